"""The game inside a visitor's browser. `scripts/build_site.py` makes a folder of it."""
