"""The game inside a visitor's browser. `building` makes a folder of it."""
