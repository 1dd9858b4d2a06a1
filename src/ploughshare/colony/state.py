"""The colony's public state: all that a player may know, and nothing else."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from ploughshare.colony.land import Land
from ploughshare.colony.people import Departed, People, Settler
from ploughshare.colony.town import Site, Town
from ploughshare.rules.words import Difficulty, Policy, Skill, Stock

Stage = Literal["work", "investment", "campaign", "navy", "horn", "ended"]
"""Where the turn waits for the player. Only the first two come every turn."""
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

    def __getitem__(self, stock: Stock) -> int:
        amount: int = getattr(self, stock)
        return amount

    def plus(self, stock: Stock, amount: int) -> "Stores":
        # In a third of the time that `replace` takes for a field named at run time.
        changed = replace(self)
        force_setattr(changed, stock, getattr(self, stock) + amount)
        return changed


class ThisMoon(Struct, frozen=True):
    """What the turn has seen so far. It is wiped when the next one opens."""

    crop: int = 0
    """Food income that a drought can take (D4)."""
    harvest: int = 0
    deals: int = 0
    bands: int = 0
    mercenaries: Mapping[Duty, int] = {}
    militia_sent: int = 0
    ore_forged: int = 0
    feasts: int = 0
    practised: Mapping[Skill, tuple[int, ...]] = {}
    """Who has worked at each skill, of those who could yet learn it."""
    governed: bool = False
    storms: bool = False
    ruled_difficulty: Difficulty | None = None
    ruled_prosperous: bool | None = None


class Camp(Struct, frozen=True):
    area: int
    dice: int
    last: bool = False
    """The Charter's last horn is past, so no grudge can be settled at one."""


class Threats(Struct, frozen=True):
    camp: Camp | None = None
    camp_forewarned: bool = False
    """The neighbours will turn the next camp away."""
    blockade: bool = False
    feud: tuple[str, str] | None = None
    pests_turn: int = 0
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
    """What a drought took of Food that was already spent (D4)."""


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

    @property
    def size(self) -> int:
        return len(self.people.settlers)

    @property
    def deaths(self) -> int:
        return sum(each.died for each in self.departed)

    def practice_of(self, settler: int) -> dict[Skill, int]:
        return {skill: moons[settler] for skill, moons in self.practice.items() if settler in moons}

    def everyone(self) -> dict[int, Settler]:
        """Every settler who has ever lived here."""
        return {each.settler.id: each.settler for each in self.departed} | dict(self.people.by_id)
