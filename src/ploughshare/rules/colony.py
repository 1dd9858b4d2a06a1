"""The colony's rules, as a value. `sets/charter.toml` says what each key means."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.core.memo import reading
from ploughshare.rules.buildings import BuildingRules
from ploughshare.rules.content.records import (
    EventRules,
    Goal,
    JobRules,
    PartnerRules,
    Recipe,
    StatusRules,
    StockRules,
    TableRules,
    TraitRules,
)
from ploughshare.rules.keys import (
    SKILLS,
    TERMS,
    Difficulty,
    Hindrance,
    Job,
    NativeWare,
    Partner,
    Policy,
    Size,
    Skill,
    StatusKey,
    Stock,
    Terrain,
)
from ploughshare.rules.values import (
    UNLIMITED,
    Count,
    Expression,
    Goods,
    Key,
    Limit,
    Modifier,
    Name,
    Named,
    Picture,
    Positive,
    Section,
    Small,
    SmallPositive,
    Table,
    about,
)


class Calendar(Section, frozen=True):
    open_moons: SmallPositive
    winter_moons: Small
    mercy_moons: Count

    @property
    def moons(self) -> int:
        return self.open_moons + self.winter_moons

    def year(self, turn: int) -> int:
        return (turn - 1) // self.moons + 1

    def moon(self, turn: int) -> int:
        return (turn - 1) % self.moons + 1

    def turn(self, year: int, moon: int) -> int:
        return (year - 1) * self.moons + moon

    def is_winter(self, turn: int) -> bool:
        return (turn - 1) % (self.open_moons + self.winter_moons) >= self.open_moons


class Start(Section, frozen=True):
    settlers: Annotated[int, Meta(ge=1, le=2000)]
    families: Positive
    youngest: Small
    oldest: Small
    policy: Policy
    wanted_skill: Skill
    stores: Goods
    jobs: Mapping[Job, Count]
    buildings: Mapping[str, Annotated[int, Meta(ge=0, le=500)]]
    statuses: Annotated[tuple[StatusKey, ...], about("Those in force from the first moon")] = ()


class Scoring(Section, frozen=True):
    settler: Modifier
    harvest: Modifier
    thaler: Modifier
    death: Modifier


class Charter(Section, frozen=True):
    enabled: bool
    years: SmallPositive
    settlers: Count
    harvest: Count
    thalers: Count
    governor: bool
    fewest_settlers: Positive
    score: Scoring


class Yield(Section, frozen=True):
    plain: Count
    proficient: Count


class Hunting(Section, frozen=True):
    places: Limit
    places_per_woods: Count
    plain: Table[Count]
    steady: Table[Count]
    bold: Table[Count]


class Work(Section, frozen=True):
    lumberjack: Yield
    gatherer: Count
    gatherers_per_house: Limit
    hand: Count
    proficient_pair: Count
    miner: Yield
    parts_per_ore: Positive
    bare_deposit_places: Limit
    builder: Yield
    site_work: Goods
    hunting: Hunting
    needs_tools: bool = True


class Skills(Section, frozen=True):
    moons: Positive
    most: Small


class TaxPolicy(Section, frozen=True):
    tax: Count
    per_settlers: Count
    arrivals: Modifier


class Government(Section, frozen=True):
    good_governance: Count
    clerk_per_settlers: Positive
    policies: Mapping[Policy, TaxPolicy]
    feast_cost: Goods
    feast_relief: Count
    feasts: Count


class Deal(Section, frozen=True):
    partner: Partner
    give: Goods
    get: Goods
    lots: Positive = 1
    when: Annotated[Expression, about("It is offered only while this holds")] = ""


class Trade(Section, frozen=True):
    barter_deals: Limit
    market_deals: Limit
    yearly_gift: Goods
    market_ore_gain: Limit
    market_ore_most: Limit
    band_cost: Goods
    band_size: Count
    bands: Limit
    deals: Mapping[str, Deal]

    @property
    def rations_market(self) -> bool:
        return self.market_deals < UNLIMITED

    @property
    def rations_bands(self) -> bool:
        return self.bands < UNLIMITED


class Defence(Section, frozen=True):
    militia_places: Limit
    needs_weapon: bool
    settlers_muster: bool
    firearm_bonus: Count
    militia_per_upgrade: Positive
    most_upgrades: Limit
    fence_ring: Count
    fences_per_defence: Positive
    fences_to_guard: Positive


class Forge(Section, frozen=True):
    ore: Mapping[NativeWare, Positive]
    harvest_per_plough: Count
    harvest_per_food: Positive
    harvest_per_pair: Count
    pickers_per_harvest: Count


class Horn(Section, frozen=True):
    enabled: bool
    moon: Dice
    sides: SmallPositive
    dice: Small
    per_settlers: Positive
    fewest_dice: SmallPositive
    dice_per_year: Small
    most_extra_dice: Small
    deaths_per_point: Count
    harvest_per_point: Count


class Difficulties(Section, frozen=True):
    size: Table[Size]
    small: Table[Difficulty]
    medium: Table[Difficulty]
    large: Table[Difficulty]
    rest_after_one: Count
    rest_after_two: Count


class Pests(Section, frozen=True):
    watch: Count
    lose_one_in: Positive


class Drought(Section, frozen=True):
    lose_one_in: Positive
    carries_over: bool = False


class Campaign(Section, frozen=True):
    supplies: Goods
    meals: Count
    fewest_lent: Positive
    lent_moons: Count
    favours: Count
    embargo_moons: Count
    warning: Literal["tells_horn", "turns_camp"]


class Camp(Section, frozen=True):
    horn_dice_over: Positive
    fewest_dice: SmallPositive
    growth: Small
    shortfall_per_death: Positive
    most_deaths: Count
    price_per_die: Goods
    grudge: Count
    last_price_per_die: Goods


class Disease(Section, frozen=True):
    sick: Dice
    sick_again: Dice
    moons: Count
    deaths_on_double: Count


class Pirates(Section, frozen=True):
    horn_dice_over: Positive
    fewest_dice: SmallPositive
    plunder_per_point: Goods
    points_per_death: Positive
    navy: Table[bool]
    navy_cost: Goods
    reach_sites: bool = False


class Fire(Section, frozen=True):
    burns: Table[Stock]
    lose_one_in: Positive
    lose_one_in_with_brigade: Positive
    house: str
    reaches_sites: bool = False


class Strife(Section, frozen=True):
    kind: Table[Literal["feud", "duel"]]
    duel_deaths: Count
    peace_dice: Dice
    peace_on: Count
    good_governance: Count


class OldAge(Section, frozen=True):
    age: Count
    dies_on: Small


class Population(Section, frozen=True):
    feeding: Literal["settlers", "houses"]
    family: Positive
    food: Count
    starve_from: Positive
    deaths_per_food: Count
    firewood: Count
    cold_kills: Table[bool]
    hardship_rise: Count
    hardship_fall: Count
    leave_at: Positive
    leavers: Dice
    leavers_over: Positive
    fall_after_leaving: Count
    old_age_sides: SmallPositive
    old_age: tuple[OldAge, ...]


class Arrivals(Section, frozen=True):
    dice: Dice
    taxed_moons: Count
    meals_in_store: Count
    lumber_per_house: Count
    youngest: Small
    oldest: Small
    largest_family: Positive


class TerrainRules(Section, frozen=True):
    hindrance: Table[Hindrance]
    ore_on: Count
    plots: Mapping[Hindrance, Count]
    needs_mine: bool
    name: Annotated[Named | None, about("What it is called. Left out, its key")] = None
    picture: Picture = ""


class Exploration(Section, frozen=True):
    rings: Annotated[int, Meta(ge=1, le=8)]
    party: Positive
    areas: Yield
    terrain: Table[Terrain]
    ore_sides: SmallPositive
    river_ore_bonus: Count
    town_plots: Limit
    steep_work: Positive
    terrains: Mapping[Key, TerrainRules]


class Names(Section, frozen=True):
    given: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2000)]
    families: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2000)]


class ColonyRules(Section, frozen=True, dict=True, tag="colony", tag_field="game"):
    name: Name
    calendar: Calendar
    start: Start
    charter: Charter
    work: Work
    skills: Skills
    government: Government
    buildings: Mapping[str, BuildingRules]
    trade: Trade
    defence: Defence
    forge: Forge
    horn: Horn
    difficulty: Difficulties
    pests: Pests
    drought: Drought
    campaign: Campaign
    camp: Camp
    disease: Disease
    pirates: Pirates
    fire: Fire
    strife: Strife
    population: Population
    arrivals: Arrivals
    exploration: Exploration
    names: Names
    stocks: Mapping[Key, StockRules]
    jobs: Mapping[Key, JobRules]
    partners: Mapping[Key, PartnerRules]
    goals: Mapping[Key, Goal]
    events: Mapping[Key, EventRules]
    statuses: Mapping[Key, StatusRules]
    traits: Mapping[Key, TraitRules] = {}
    tables: Mapping[Key, TableRules] = {}
    recipes: Mapping[Key, Recipe] = {}
    words: Annotated[
        Mapping[Key, Named], about("Another name for a stock, a job, a partner, a skill or a term")
    ] = {}
    extends: str = ""
    """The shipped set that a file changed, if it was not `charter`."""

    @reading
    def nouns(self) -> tuple[str, ...]:
        """All that `words` can rename."""
        return tuple(dict.fromkeys([*self.stocks, *self.jobs, *self.partners, *SKILLS, *TERMS]))

    @property
    def last_turn(self) -> int | None:
        """The turn after which the Charter is judged, if there is one."""
        return self.charter.years * self.calendar.moons if self.charter.enabled else None
