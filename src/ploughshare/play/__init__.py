"""Ploughshare's public Python API. docs/api.md says which members of these names are kept."""

from ploughshare.colony import commands
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.muster.prototypes.season import Work
from ploughshare.muster.prototypes.sums import Crews
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from ploughshare.play.errors import Refused
from ploughshare.play.game import ColonyGame, MusterGame
from ploughshare.play.onward import play_until_needed
from ploughshare.play.saves import Saves
from ploughshare.rules import RulesError, load_rules
from ploughshare.saves.errors import SaveError, Stale

__all__ = [
    "Allocate",
    "CallDefenders",
    "ColonyGame",
    "Crews",
    "FaceRaid",
    "MusterGame",
    "Refused",
    "RulesError",
    "SaveError",
    "Saves",
    "Stale",
    "StandingOrders",
    "Work",
    "commands",
    "load_rules",
    "play_until_needed",
]
