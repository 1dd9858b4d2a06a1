"""What a study's records show, and its report."""
