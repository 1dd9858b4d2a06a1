"""The colony's public state: all that a player may know, and nothing else."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, force_setattr, replace

from ploughshare.colony.state.armoury import Armoury
from ploughshare.colony.state.land import Land
from ploughshare.colony.state.people import Departed, People, Settler
from ploughshare.colony.state.standing import Plan, StandingOrders
from ploughshare.colony.state.town import Site, Town
from ploughshare.core.dice import Faces
from ploughshare.core.memo import reading
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_STOCKS, Difficulty, Policy, Skill, Stock, Ware

Stage = Literal["work", "investment", "campaign", "navy", "choice", "horn", "ended"]
"""Where the turn waits for the player. Only the first two come every turn."""
Phase = Literal[
    "work",
    "investment",
    "statuses",
    "difficulty",
    "campaign",
    "navy",
    "fortunes",
    "horn",
    "population",
    "exploration",
    "deck",
    "close",
]
"""The engine's own steps on an agenda. `turn.py` says what each does."""
Cast = Mapping[str, tuple[int, ...]]
"""The settlers in each role."""
Rolls = Mapping[str, int | str]
Slots = Mapping[str, int | str | tuple[int, ...]]
"""What fills each {slot} of a line: a number, a word, or a role's settlers."""
Duty = Literal["guard", "explore", "sortie"]
Verdict = Literal["won", "missed", "lost", "given_up"]


class Stores(Struct, frozen=True, gc=False):
    food: int = 0
    lumber: int = 0
    ore: int = 0
    thalers: int = 0
    trinkets: int = 0
    firearms: int = 0
    tools: int = 0
    ploughs: int = 0
    spears: int = 0
    harvest: int = 0
    favours: int = 0
    upgrades: int = 0
    others: Mapping[Stock, int] = {}
    """Those that the rules add. `stores[key]` reads any stock."""

    def __getitem__(self, stock: Stock) -> int:
        amount: int = getattr(self, stock) if stock in _FIELDS else self.others.get(stock, 0)
        return amount

    def plus(self, stock: Stock, amount: int) -> "Stores":
        if stock not in _FIELDS:
            return replace(self, others={**self.others, stock: self[stock] + amount})
        # In a third of the time that `replace` takes for a field named at run time.
        changed = replace(self)
        force_setattr(changed, stock, getattr(self, stock) + amount)
        return changed

    def changes_to(self, later: "Stores") -> dict[Stock, int]:
        """Of the stocks that differ."""
        # The last field is `others`, which has no place among the names.
        both = zip(Stores.__struct_fields__[:-1], astuple(self), astuple(later), strict=False)
        changes = {stock: now - was for stock, was, now in both if was != now}
        if later.others is not self.others:
            for stock in {**self.others, **later.others}:
                if more := later.others.get(stock, 0) - self.others.get(stock, 0):
                    changes[stock] = more
        return changes


_FIELDS = frozenset(NATIVE_STOCKS)


class Answered(Struct, frozen=True):
    """A choice that was made."""

    option: str
    turn: int
    slots: Slots = {}
    """Of its label, as it read then."""


class Scene(Struct, frozen=True, tag="event", omit_defaults=True):
    """An event or a table in play, with all that it knows."""

    source: str
    cast: Cast = {}
    rolls: Rolls = {}
    area: int | None = None
    """The one whose exploring brought it on."""
    faces: Faces = ()
    """Of its last roll."""
    led_by: str = ""
    """The event that brought it on, and after a dot the choice that did."""
    occurrence: int = 0
    """How often it has come already this moon. Each time has dice of its own."""
    ruled: bool = False
    """The referee brought it on, whatever its `when` says."""
    answered: Answered | None = None
    """The choice in `led_by`."""


class TableDue(Struct, frozen=True, tag="table"):
    scene: Scene


class Choice(Struct, frozen=True, tag="choice"):
    event: str
    options: tuple[str, ...]
    """The keys of the choices that are open."""
    scene: Scene
    offered: tuple[str, ...] = ()
    """Those that were drawn, if the event offers only some."""
    families: Mapping[str, tuple[Settler, ...]] = {}
    """Who would land with each answer."""


class Postponed(Struct, frozen=True):
    turn: int
    scene: Scene


Task = Phase | Scene | TableDue | Choice


class ThisMoon(Struct, frozen=True, gc=False):
    """What the turn has seen so far. It is wiped when the next one opens."""

    crop: int = 0
    """Food from the land, of which a drought or the like can take a share (D4)."""
    harvest: int = 0
    deals: int = 0
    bands: int = 0
    mercenaries: Mapping[Duty, int] = {}
    militia_sent: int = 0
    ore_forged: int = 0
    fences_brought: int = 0
    """Sections moved to the town's ring, where the rules make them wait a moon to count."""
    feasts: int = 0
    practised: Mapping[Skill, tuple[int, ...]] = {}
    """Who has worked at each skill, of those who could yet learn it."""
    governed: bool = False
    happened: tuple[str, ...] = ()
    """Events and rolls on tables, by their dotted keys."""
    ruled_difficulty: Difficulty | None = None
    ruled_prosperous: bool | None = None
    traded: tuple[str, ...] = ()
    """The deals made, which standing orders must not undo."""


class Camp(Struct, frozen=True):
    area: int
    dice: int
    last: bool = False
    """The Charter's last horn is past, so no grudge can be settled at one."""


class Threats(Struct, frozen=True, gc=False):
    camp: Camp | None = None
    camp_forewarned: bool = False
    """The neighbours will turn the next camp away."""
    blockade: bool = False
    feud: tuple[str, str] | None = None
    embargo_until: int = 0
    last_difficulty: Difficulty = "quiet"
    last_large: int | None = None
    barred_from: int = 0
    barred_until: int = 0
    """With `barred_from`, the turns on which no large difficulty can come (D2)."""
    horn_year: int = 0
    """The last year in which the horn sounded."""
    horn_told: int | None = None
    """The turn of the next horn, once the neighbours have told it."""
    grudge: int = 0
    """Added to the next horn by camps that were paid off."""
    food_owed: int = 0
    """Of a spoilt crop that was already spent (D4)."""


class Rumours(Struct, frozen=True):
    """The warbands that were named in a year's spring."""

    year: int
    names: tuple[str, ...]
    struck: tuple[str, ...] = ()
    came: str = ""
    """The one that it was, once its moon has come."""
    again: int = 0
    """The turn on which it comes back, if it does."""

    @property
    def left(self) -> list[str]:
        return [name for name in self.names if name not in self.struck]


class HornMet(Struct, frozen=True):
    """One year's horn."""

    year: int
    band: str
    """Empty under rules with no warbands."""
    held: bool = True
    fallen: int = 0
    fights: int = 1


class Shipment(Struct, frozen=True):
    """What a deal got, on its way."""

    turn: int
    deal: str
    lots: int


class Ending(Struct, frozen=True):
    verdict: Verdict
    turn: int
    score: int | None


class Reminder(Struct, frozen=True):
    id: int
    turn: int
    text: str


class Colony(Struct, frozen=True, dict=True, tag="colony", tag_field="game"):
    turn: int
    stage: Stage
    stores: Stores
    people: People
    town: Town
    land: Land
    policy: Policy
    wanted_skill: Skill
    practice: Mapping[Skill, Mapping[int, int]] = {}
    """Each settler's moons at each skill. Most gain one every turn, and are spared a copy."""
    sites: tuple[Site, ...] = ()
    moon: ThisMoon = ThisMoon()
    threats: Threats = Threats()
    aims: tuple[int, ...] = ()
    """Areas to explore first."""
    invitations: int = 0
    """Newcomers who will arrive Proficient in `wanted_skill`."""
    hardship: int = 0
    hungry_moons: int = 0
    taxed_moons: int = 0
    ore_parts: int = 0
    market_ore: int = 0
    year_harvest: int = 0
    has_elected: bool = False
    departed: tuple[Departed, ...] = ()
    last_settler: int = 0
    last_site: int = 0
    families: int = 0
    """How many have come, in all."""
    charter: Ending | None = None
    """The Charter's judgement, which stands if play goes on."""
    ending: Ending | None = None
    refereed: bool = False
    reminders: tuple[Reminder, ...] = ()
    last_note: int = 0
    agenda: tuple[Task, ...] = ()
    """What is left of the turn, while it waits anywhere but at `work` and `investment`."""
    choice: Choice | None = None
    statuses: Mapping[str, int] = {}
    """Those in force, each with its last turn."""
    later: tuple[Postponed, ...] = ()
    spent: tuple[str, ...] = ()
    """Events that come only once, and have."""
    answers: Mapping[str, Answered] = {}
    """The last to each event."""
    standings: Mapping[str, int] = {}
    """The levels of those that have shifted."""
    finds: Mapping[int, str] = {}
    """What lies in areas still unexplored. A player is shown only its hint."""
    rumours: Rumours | None = None
    horns: tuple[HornMet, ...] = ()
    shipments: tuple[Shipment, ...] = ()
    armoury: Armoury = Armoury()
    amended_rules: ColonyRules | None = None
    """Those in force, once a referee has changed them. Held here, they are undone with the rest."""
    plans: tuple[Plan, ...] = ()
    standing_orders: StandingOrders | None = None
    split_made: Mapping[Ware, int] = {}
    """What standing orders have forged since their split was set."""
    berths_taken: int = 0
    """On the next ship."""

    def rules_in_force(self, otherwise: ColonyRules) -> ColonyRules:
        return self.amended_rules or otherwise

    @property
    def open_stage(self) -> Literal["work", "investment"] | None:
        """The stage whose orders are still open, though a choice may have broken in on it."""
        stage = self.agenda[-1] if self.agenda else self.stage
        return "work" if stage == "work" else "investment" if stage == "investment" else None

    @property
    def at_the_gate(self) -> str:
        """The warband whose horn has sounded, while it waits to be answered."""
        rumours = self.rumours
        if rumours is None or self.stage != "horn":
            return ""
        # The stage outlasts the fight, while the muster's step plays the rest of the turn.
        fought = self.threats.horn_year >= rumours.year or rumours.again > self.turn
        return "" if fought else rumours.came

    @property
    def governed(self) -> bool:
        """Once Investment has ended, what counts is who was in office then."""
        cut_short = self.ending is not None and self.ending != self.charter
        still_open = self.open_stage or cut_short
        return self.people.governor is not None if still_open else self.moon.governed

    @property
    def size(self) -> int:
        return len(self.people.settlers)

    @property
    def deaths(self) -> int:
        return len([each for each in self.departed if not each.left])

    @reading
    def bereaved(self) -> frozenset[int]:
        """The households that have lost someone at a horn."""
        return frozenset([d.settler.life.household for d in self.departed if d.cause == "horn"])

    def standing(self, rules: ColonyRules, key: str) -> int:
        record = rules.standings[key]
        return min(self.standings.get(key, record.start), len(record.levels) - 1)

    def practice_of(self, settler: int) -> dict[Skill, int]:
        return {skill: moons[settler] for skill, moons in self.practice.items() if settler in moons}

    def everyone(self) -> dict[int, Settler]:
        """Every settler who has ever lived here."""
        return {each.settler.id: each.settler for each in self.departed} | dict(self.people.by_id)
