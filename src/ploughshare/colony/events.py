"""Everything that can happen to the colony. Ledgers, news and chronicles are readings of these.

Every change in a stock is a `Changed`. Events belong to the turn of the last `MoonOpened`.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ploughshare.colony.defence import Force
from ploughshare.colony.land import Area
from ploughshare.colony.needs import Prosperity
from ploughshare.colony.people import Parting
from ploughshare.colony.state import Duty, Ending
from ploughshare.colony.table.events import TableEvent
from ploughshare.core.dice import Faces
from ploughshare.rules.words import Difficulty, Job, Policy, Size, Skill, Stock

Fight = Literal["sortie", "pirates", "horn"]
Cause = Literal[
    "founding",
    "work",  # subject: job
    "building",  # subject: kind
    "tax",  # subject: a building's kind, or policy, governance or clerk
    "ploughs",
    "harvest_home",
    "gift",
    "site",  # subject: kind
    "cancelled",  # subject: kind
    "trade",  # subject: deal
    "mercenaries",
    "feast",
    "forge",
    Difficulty,  # subject: "owed", when an earlier drought's loss is made up
    "sortie",
    "navy",
    "horn",
    "meal",
    "firewood",
    "referee",
]


class _Event(Struct, frozen=True, tag=True, gc=False): ...


class Changed(_Event, frozen=True):
    stock: Stock
    amount: int
    cause: Cause
    subject: str = ""


class Founded(_Event, frozen=True):
    settlers: tuple[int, ...]


class MoonOpened(_Event, frozen=True):
    turn: int


class JobsChanged(_Event, frozen=True):
    jobs: Mapping[int, Job]
    ordered: bool
    """False when they moved because their places were gone."""


class TaxSet(_Event, frozen=True):
    policy: Policy


class Hunted(_Event, frozen=True):
    hunters: tuple[int, ...]
    faces: Faces
    food: tuple[int, ...]


class Learnt(_Event, frozen=True):
    settler: int
    skill: Skill


class SiteLaidOut(_Event, frozen=True):
    kind: str
    area: int


class SiteCancelled(_Event, frozen=True):
    kind: str


class SiteWorked(_Event, frozen=True):
    site: int
    kind: str
    area: int
    work: int
    finished: bool


class FenceMoved(_Event, frozen=True):
    source: int
    target: int


class Traded(_Event, frozen=True):
    deal: str
    lots: int


class BandHired(_Event, frozen=True):
    duty: Duty
    mercenaries: int


class Forged(_Event, frozen=True):
    ploughs: int
    spears: int
    tools: int
    firearms: int


class Elected(_Event, frozen=True):
    settler: int


class Feasted(_Event, frozen=True): ...


class DifficultyCame(_Event, frozen=True):
    """The events up to the next `HornSounded` or `Ate` tell what it did."""

    difficulty: Difficulty
    size: Size
    faces: Faces
    """Empty when the referee chose it."""


class PestsCame(_Event, frozen=True):
    watch_needed: bool


class PestsMet(_Event, frozen=True):
    watched: bool


class FoodOwed(_Event, frozen=True):
    """A drought took this much more than the store held."""

    food: int


class SitesSpoilt(_Event, frozen=True):
    """So much less will come back if the sites are cancelled."""

    stock: Stock
    amount: int


class CampaignAnswered(_Event, frozen=True):
    supplied: bool
    lent: tuple[int, ...]


class NeighboursWarned(_Event, frozen=True):
    embargo_until: int
    horn_turn: int | None


class CampSet(_Event, frozen=True):
    area: int
    dice: int
    grew: bool


class CampTurnedAway(_Event, frozen=True):
    by: Literal["neighbours", "cabins"]


class CampGone(_Event, frozen=True):
    area: int
    paid: bool


class FellSick(_Event, frozen=True):
    faces: Faces
    settlers: tuple[int, ...]


class NavyAwaited(_Event, frozen=True):
    faces: Faces
    """Empty when it was called for a Favour."""
    came: bool


class Burnt(_Event, frozen=True):
    faces: Faces
    stock: Stock
    building: str
    """Its kind, or empty if none was lost."""
    brigade: bool


class Quarrelled(_Event, frozen=True):
    faces: Faces
    duel: bool
    feud: tuple[str, str] | None


class PeaceSought(_Event, frozen=True):
    families: tuple[str, str]
    faces: Faces
    """Empty when a feast ended the feud."""
    bonus: int
    ended: bool


class HornSounded(_Event, frozen=True): ...


class Fought(_Event, frozen=True):
    fight: Fight
    force: Force
    faces: Faces
    """Empty, with `enemy` and `short` at 0, when it was fought on the table."""
    enemy: int
    short: int
    won: bool
    fallen: tuple[int, ...]
    wounded: tuple[int, ...] = ()


class Ate(_Event, frozen=True):
    need: int
    missing: int


class Wintered(_Event, frozen=True):
    cold_houses: int
    homeless: int
    faces: Faces


class HardshipChanged(_Event, frozen=True):
    hardship: int
    change: int
    woes: tuple[Literal["hunger", "cold", "homelessness", "feud"], ...]


class Parted(_Event, frozen=True):
    settlers: tuple[int, ...]
    cause: Parting
    faces: Faces = ()


class YearEnded(_Event, frozen=True):
    year: int
    elders: tuple[int, ...]
    faces: Faces


class ProsperityJudged(_Event, frozen=True):
    prosperity: Prosperity
    ruled: bool | None = None
    """The referee's word, which outweighs the checklist."""

    @property
    def prosperous(self) -> bool:
        return self.prosperity.met if self.ruled is None else self.ruled


class Arrived(_Event, frozen=True):
    faces: Faces
    bonus: int
    settlers: tuple[int, ...]


class Explored(_Event, frozen=True):
    number: int
    area: Area
    faces: Faces
    party: tuple[int, ...]
    """Empty when it was found because a camp was set there."""


class Renamed(_Event, frozen=True):
    settler: int
    former_name: str
    former_family: str


class Ended(_Event, frozen=True):
    ending: Ending


Event = (
    Changed
    | Founded
    | MoonOpened
    | JobsChanged
    | TaxSet
    | Hunted
    | Learnt
    | SiteLaidOut
    | SiteCancelled
    | SiteWorked
    | FenceMoved
    | Traded
    | BandHired
    | Forged
    | Elected
    | Feasted
    | DifficultyCame
    | PestsCame
    | PestsMet
    | FoodOwed
    | SitesSpoilt
    | CampaignAnswered
    | NeighboursWarned
    | CampSet
    | CampTurnedAway
    | CampGone
    | FellSick
    | NavyAwaited
    | Burnt
    | Quarrelled
    | PeaceSought
    | HornSounded
    | Fought
    | Ate
    | Wintered
    | HardshipChanged
    | Parted
    | YearEnded
    | ProsperityJudged
    | Arrived
    | Explored
    | Renamed
    | Ended
    | TableEvent
)
