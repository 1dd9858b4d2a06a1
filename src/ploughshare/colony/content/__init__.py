"""Plays the records of `rules/content`: events, tables, statuses, traits and their effects."""
