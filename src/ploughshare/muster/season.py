"""A season of The Muster: its state, commands, events and reasons to refuse."""

from typing import Literal

from msgspec import Struct

from ploughshare.core.dice import Faces
from ploughshare.core.refusal import Refusal

Stage = Literal["forge", "horn", "mustered", "ended"]


class _Event(Struct, frozen=True, tag=True): ...


class IronCame(_Event, frozen=True):
    turn: int
    iron: int


class Allocated(_Event, frozen=True):
    turn: int
    ploughs: int
    spears: int


class HornSounded(_Event, frozen=True):
    turn: int


class Mustered(_Event, frozen=True):
    defenders: int
    settlers: int


class Raided(_Event, frozen=True):
    turn: int
    defenders: int
    faces: Faces
    strength: int
    lost: int


class SeasonEnded(_Event, frozen=True): ...


Event = IronCame | Allocated | HornSounded | Mustered | Raided | SeasonEnded


class Season(Struct, frozen=True, tag="muster", tag_field="game"):
    """All that the player may know."""

    turn: int
    stage: Stage
    settlers: int
    iron: int = 0
    iron_shares: int = 0
    """Survivors' shares that do not yet make a whole iron (M8)."""
    ploughs: tuple[int, ...] = ()
    """For each plough owned, the turn on which it was forged."""
    spears: int = 0
    defenders: int = 0
    raid: Raided | None = None
    known_raid_turn: int | None = None


class _Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True): ...


class Allocate(_Command, frozen=True):
    """Forge iron into ploughs and spears, and end the turn."""

    ploughs: int = 0
    spears: int = 0


class CallDefenders(_Command, frozen=True):
    """The muster. Only where it is paid for at the horn is there a number to choose."""

    defenders: int | None = None


class FaceRaid(_Command, frozen=True):
    """Roll the Raid Strength."""


Command = Allocate | CallDefenders | FaceRaid

Reason = Literal[
    "wrong_stage",
    "negative",
    "short_of_iron",
    "iron_must_be_forged",
    "no_spears_to_forge",
    "muster_is_free",
    "too_many_defenders",
    "no_such_gear",
    "no_chain",
    "too_few_hands",
    "nothing_to_burn",
    "short_of",
    "past_forge_limit",
]
MusterRefusal = Refusal[Reason]
