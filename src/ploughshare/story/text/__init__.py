"""English: grammar, what things are called, and why a command is refused."""
