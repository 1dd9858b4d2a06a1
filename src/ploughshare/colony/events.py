"""Everything that can happen to the colony. Ledgers, news and chronicles are readings of these.

Every change in a stock is a `Changed`. Events belong to the turn of the last `MoonOpened`.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ploughshare.colony.economy.needs import Prosperity
from ploughshare.colony.fights.defence import Force
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.events import TableEvent
from ploughshare.colony.state.colony import Answered, Duty, Ending, Slots
from ploughshare.colony.state.land import Area
from ploughshare.colony.state.people import DepartureCause
from ploughshare.colony.state.standing import Errand
from ploughshare.core.dice import Faces
from ploughshare.rules.content.effects import Tone
from ploughshare.rules.content.modifiers import Modifier
from ploughshare.rules.keys import Difficulty, Job, Policy, Size, Skill, Stock

Fight = str
"""`sortie`, `pirates`, `horn`, or the cause of an event."""
Cause = str
"""One of `CAUSES`, or what `cause_of` gives for an event, a status or a table."""
CAUSES = frozenset(
    [
        *("founding", "ploughs", "harvest_home", "gift", "mercenaries", "feast", "forge", "owed"),
        "breakage",  # subject: the fight
        "wear",
        "shipment",  # subject: deal
        "work",  # subject: job
        *("building", "site", "cancelled"),  # subject: kind
        "tax",  # subject: a building's kind, or policy, governance, clerk or modifiers
        "trade",  # subject: deal
        *("sortie", "navy", "horn", "meal", "firewood", "referee"),
        *("hunger", "cold", "old_age", "hardship", "ruled_dead", "ruled_gone"),
    ]
)
"""The engine's own causes. The camp, the campaign and pirates go by their events' keys."""


def cause_of(key: str) -> Cause:
    """A record's key, unless the engine has a cause of that name."""
    return f"events.{key}" if key in CAUSES else key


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


class Ploughed(_Event, frozen=True):
    """Only under rules with warbands or gear. The Harvest's change follows."""

    worked: Mapping[Stock, int]
    harvest: Mapping[Stock, int]
    """For one piece: of each kind worked, and of a plough."""
    bare_hands: int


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


class OrderFollowed(_Event, frozen=True):
    """A standing order or a plan. What it did has its own events too."""

    errand: Errand
    subject: str
    """The deal, job, ware or building."""
    count: int = 1


class OrderFailed(_Event, frozen=True):
    errand: Errand
    subject: str
    """The stock, ware or building, if it is about one."""
    reason: str
    """A refusal's."""
    lacking: Stock = ""

    @classmethod
    def of(cls, errand: Errand, subject: str, why: ColonyRefusal) -> "OrderFailed":
        return cls(errand, subject, why.reason, why.subject if why.reason == "short" else "")


class BandHired(_Event, frozen=True):
    duty: Duty
    mercenaries: int


class Forged(_Event, frozen=True):
    ploughs: int
    spears: int
    tools: int
    firearms: int
    wares: Mapping[str, int] = {}
    """By the keys of the rules' recipes."""


class Elected(_Event, frozen=True):
    settler: int


class Feasted(_Event, frozen=True): ...


class DifficultyCame(_Event, frozen=True):
    """Its `Happened` follows."""

    difficulty: Difficulty
    size: Size
    faces: Faces
    """Empty when the referee chose it."""


class TableRolled(_Event, frozen=True):
    table: str
    faces: Faces
    total: int
    event: str
    """What follows: `quiet` if nothing does, and empty for a result that is text alone."""


class Happened(_Event, frozen=True):
    """An event of the rules begins."""

    event: str
    slots: Slots = {}
    """Its whole cast, and whatever else its `text` and `chronicle` name."""
    led_by: str = ""
    """The event that brought it on, and after a dot the choice that did."""
    answered: Answered | None = None
    """That choice."""


class Chose(_Event, frozen=True):
    event: str
    option: str
    slots: Slots = {}
    advisers: Slots = {}
    """Those who were heard first."""


class Said(_Event, frozen=True):
    """A line of an event's, a status's or a table's own."""

    source: str
    line: str
    slots: Slots = {}
    tone: Tone = "plain"


class DiceRolled(_Event, frozen=True):
    """What they gave is told by whatever comes next."""

    source: str
    faces: Faces


class Tested(_Event, frozen=True):
    source: str
    faces: Faces
    total: int
    """With `plus` in it."""
    plus: int
    against: int

    @property
    def passed(self) -> bool:
        return self.total >= self.against


class Spoilt(_Event, frozen=True):
    """A share was taken, even if it came to nothing. The stocks' changes follow."""

    cause: Cause
    what: str
    """A stock, or `crop`: the Food and Harvest that the moon had brought in by then."""
    one_in: int

    def share_of(self, whole: int) -> int:
        return whole // self.one_in


class BuildingBurnt(_Event, frozen=True):
    kind: str


class BuildingGiven(_Event, frozen=True):
    kind: str
    area: int


class StatusBegan(_Event, frozen=True):
    status: str
    until: int
    """Its last turn, or `UNLIMITED`."""


class StatusEnded(_Event, frozen=True):
    status: str


class TraitChanged(_Event, frozen=True):
    settlers: tuple[int, ...]
    trait: str
    borne: bool


class Shifted(_Event, frozen=True):
    standing: str
    change: int
    level: int


class CutShort(_Event, frozen=True):
    """An event or a table was passed over, as there were too many."""

    source: str


class Produced(_Event, frozen=True):
    """What each worker of a job rolled for."""

    job: Job
    stock: Stock
    settlers: tuple[int, ...]
    faces: Faces
    amounts: tuple[int, ...]


class Unsupplied(_Event, frozen=True):
    """So many workers of a job, or buildings of a kind, lacked what they take."""

    cause: Literal["work", "building"]
    subject: str
    count: int


class FoodOwed(_Event, frozen=True):
    """A spoilt crop came to this much more than the store held."""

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
    """Of the event's last roll."""
    settlers: tuple[int, ...]
    moons: int
    wounded: bool = False


class WentAway(_Event, frozen=True):
    settlers: tuple[int, ...]
    moons: int


class NavyAwaited(_Event, frozen=True):
    faces: Faces
    """Empty when it was called for a Favour."""
    came: bool


class Quarrelled(_Event, frozen=True):
    faces: Faces
    feud: tuple[str, str] | None


class PeaceSought(_Event, frozen=True):
    families: tuple[str, str]
    faces: Faces
    """Empty when a feast ended the feud."""
    bonus: int
    ended: bool


class NamesSpoken(_Event, frozen=True):
    bands: tuple[str, ...]


class NameStruck(_Event, frozen=True):
    band: str


class HornSounded(_Event, frozen=True):
    band: str = ""
    chief: str = ""
    """The band whose chief leads it."""


class HornPassed(_Event, frozen=True):
    """The year's band was one that never comes."""

    band: str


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
    foe: str = ""
    """As an event calls it."""
    saved: tuple[int, ...] = ()
    """Those of the wounded who would have died but for their armour."""


class Rescue(Struct, frozen=True):
    """What so many more of one kind would have done, on the same dice."""

    stock: Stock
    more: int
    spared: tuple[int, ...]
    held: bool


class Reckoned(_Event, frozen=True):
    """It follows a horn's `Fought`, under rules with warbands or gear."""

    worth: Mapping[Stock, int]
    """The Defence of one piece of each kind that was borne."""
    to_spare: Mapping[Stock, int] = {}
    """If the line held: how many of a kind it could have done without."""
    rescues: tuple[Rescue, ...] = ()
    complete: bool = True
    """False if something is left out, because other dice would have been thrown."""
    modifiers: tuple[Modifier, ...] = ()
    """Those that make up the force's."""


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
    cause: DepartureCause
    faces: Faces = ()
    left: bool = False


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
    """Empty when an event brought them."""
    bonus: int
    settlers: tuple[int, ...]


class Explored(_Event, frozen=True):
    number: int
    area: Area
    faces: Faces
    party: tuple[int, ...]
    """Empty when an event made it known, as when a camp was set there."""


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
    | Ploughed
    | Learnt
    | SiteLaidOut
    | SiteCancelled
    | SiteWorked
    | FenceMoved
    | Traded
    | OrderFollowed
    | OrderFailed
    | BandHired
    | Forged
    | Elected
    | Feasted
    | DifficultyCame
    | TableRolled
    | Happened
    | Chose
    | Said
    | DiceRolled
    | Tested
    | Spoilt
    | BuildingBurnt
    | BuildingGiven
    | StatusBegan
    | StatusEnded
    | TraitChanged
    | Shifted
    | CutShort
    | Produced
    | Unsupplied
    | FoodOwed
    | SitesSpoilt
    | CampaignAnswered
    | NeighboursWarned
    | CampSet
    | CampTurnedAway
    | CampGone
    | FellSick
    | WentAway
    | NavyAwaited
    | Quarrelled
    | PeaceSought
    | NamesSpoken
    | NameStruck
    | HornSounded
    | HornPassed
    | Fought
    | Reckoned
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
