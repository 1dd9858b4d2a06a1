"""Studies with people: running them, keeping their records, and reading the results."""
