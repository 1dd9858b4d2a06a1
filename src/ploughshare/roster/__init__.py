"""Rosters as people paste and save them, read into recruits."""

from ploughshare.roster.errors import RosterError
from ploughshare.roster.grid import MOST_BYTES
from ploughshare.roster.reading import preview, read_file, read_text
from ploughshare.roster.records import FIELDS, Choices, Field, Roster
from ploughshare.roster.text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "FIELDS",
    "MOST_BYTES",
    "Choices",
    "Field",
    "Roster",
    "RosterError",
    "preview",
    "read_file",
    "read_text",
]
