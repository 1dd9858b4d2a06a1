"""Rosters as people paste and save them, read into recruits."""

from ploughshare.roster.errors import RosterError
from ploughshare.roster.files import MOST_BYTES
from ploughshare.roster.reading import Roster, read_file, read_text

__all__ = ["MOST_BYTES", "Roster", "RosterError", "read_file", "read_text"]
