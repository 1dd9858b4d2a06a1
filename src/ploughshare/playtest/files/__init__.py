"""A study's files: exports as JSON and CSV, and what goes to a tester's site and comes back."""
