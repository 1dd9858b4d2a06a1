"""Saved games: the database, and export files."""
