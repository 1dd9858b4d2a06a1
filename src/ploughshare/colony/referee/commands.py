"""What only a game in table mode can be told: the referee's rulings, notes and reminders."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ploughshare.colony.state.land import TOWN
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Difficulty, Hindrance, Job, Skill, Stock, Terrain

Threat = str
"""`camp`, `blockade`, `feud`, `embargo`, `campaign`, `choice`, `horn`, `cooldown`, or a status."""


class _Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True): ...


class _Ruling(_Command, frozen=True, kw_only=True):
    reason: str = ""


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    """A settler of the player's own. Fate draws a name, family or age that is left out."""

    name: str = ""
    family: str = ""
    age: int | None = None
    skills: tuple[Skill, ...] = ()
    figure: str = ""


class SetStores(_Ruling, frozen=True):
    """Say what these stocks hold, and perhaps what Hardship stands at."""

    amounts: Mapping[Stock, int] = {}
    hardship: int | None = None


class AddSettler(_Ruling, frozen=True):
    recruit: Recruit = Recruit()


class EditSettler(_Ruling, frozen=True):
    """Whatever is None stays as it is."""

    settler: int
    name: str | None = None
    family: str | None = None
    age: int | None = None
    skills: tuple[Skill, ...] | None = None
    job: Job | None = None
    """They keep it even if it has no place for them. One who was lent comes home."""
    sick_moons: int | None = None
    """Moons of work that they will miss."""
    traits: tuple[str, ...] | None = None


class RemoveSettler(_Ruling, frozen=True):
    settler: int
    died: bool = False


class RestoreSettler(_Ruling, frozen=True):
    """Bring back one who died or left."""

    settler: int


class AddBuilding(_Ruling, frozen=True):
    kind: str
    area: int = TOWN
    count: int = 1


class EditBuilding(_Ruling, frozen=True):
    """Make one building into another kind, or stand it elsewhere."""

    kind: str
    area: int
    new_kind: str
    new_area: int


class RemoveBuilding(_Ruling, frozen=True):
    kind: str
    area: int = TOWN


class FinishSite(_Ruling, frozen=True):
    """The building stands at once."""

    site: int


class SetArea(_Ruling, frozen=True):
    """Say what an area holds, whether or not it has been explored."""

    area: int
    terrain: Terrain
    hindrance: Hindrance = "none"
    ore: bool = False


class RemoveArea(_Ruling, frozen=True):
    """Make an area unexplored again."""

    area: int


class ChooseDifficulty(_Ruling, frozen=True):
    """Name this turn's difficulty. "quiet" waives it, and None leaves it to the dice again."""

    difficulty: Difficulty | None


class EndThreat(_Ruling, frozen=True):
    threat: Threat


class BringOn(_Ruling, frozen=True):
    """Make an event happen, roll a table or start a status now, whatever its `when` says."""

    what: Literal["events", "tables", "statuses"]
    key: str


class DeclareProsperity(_Ruling, frozen=True):
    """Say whether this turn is prosperous. None leaves it to the rules again."""

    prosperous: bool | None


class SetRumours(_Ruling, frozen=True):
    """Say which warbands may still come this year. To name one is to choose it."""

    bands: tuple[str, ...]


class EditHorn(_Ruling, frozen=True):
    """Correct the record of a year's horn. Nobody dies or comes back by it."""

    year: int
    held: bool
    fallen: int


class MoveShipment(_Ruling, frozen=True):
    """Say when the goods of a deal that are due on `turn` will come. With None they are lost."""

    deal: str
    turn: int
    new_turn: int | None


class ChangeRules(_Ruling, frozen=True):
    """Play on under these rules. They are held whole, so no later shipped set can alter them."""

    rules: ColonyRules


Ruling = (
    SetStores
    | AddSettler
    | EditSettler
    | RemoveSettler
    | RestoreSettler
    | AddBuilding
    | EditBuilding
    | RemoveBuilding
    | FinishSite
    | SetArea
    | RemoveArea
    | ChooseDifficulty
    | EndThreat
    | BringOn
    | DeclareProsperity
    | SetRumours
    | EditHorn
    | MoveShipment
    | ChangeRules
)
"""Each marks the game as refereed."""


class WriteNote(_Command, frozen=True):
    """A note for the chronicle, under this turn or an earlier one."""

    text: str
    turn: int | None = None
    settler: int | None = None
    area: int | None = None


class StrikeNote(_Command, frozen=True):
    note: int


class PinReminder(_Command, frozen=True):
    """It shows from that turn until it is dismissed."""

    text: str
    turn: int


class DismissReminder(_Command, frozen=True):
    reminder: int


class SetFigure(_Command, frozen=True):
    """Say which miniature stands for a settler."""

    settler: int
    figure: str


Memo = WriteNote | StrikeNote | PinReminder | DismissReminder | SetFigure
"""These change nothing in play."""
