DODGES = {}
