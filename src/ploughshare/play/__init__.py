"""Ploughshare's public Python API. docs/api.md says which members of these names are kept."""

from ploughshare.colony import commands
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from ploughshare.play.errors import Refused
from ploughshare.play.game import ColonyGame, MusterGame
from ploughshare.play.saves import Saves
from ploughshare.rules import RulesError, load_rules
from ploughshare.saves.errors import SaveError, Stale

__all__ = [
    "Allocate",
    "CallDefenders",
    "ColonyGame",
    "FaceRaid",
    "MusterGame",
    "Refused",
    "RulesError",
    "SaveError",
    "Saves",
    "Stale",
    "commands",
    "load_rules",
]
