"""The colony's rules, as a value."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.core.memo import reading
from ploughshare.rules.buildings import BuildingRules
from ploughshare.rules.content.records import (
    Deck,
    EventRules,
    Find,
    Goal,
    JobRules,
    PartnerRules,
    Recipe,
    Standing,
    StatusRules,
    StockRules,
    TableRules,
    TraitRules,
)
from ploughshare.rules.content.war import Gear, Warband
from ploughshare.rules.keys import (
    SKILLS,
    TERMS,
    Difficulty,
    EventKey,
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
    Amount,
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
from ploughshare.rules.variants import Draw, Inline, Variant


class Calendar(Section, frozen=True):
    open_moons: Annotated[SmallPositive, about("Moons of the year before winter", "T3 [R]")]
    winter_moons: Annotated[Small, about("Moons of winter, when no crop grows", "T3 [R]")]
    mercy_moons: Annotated[Count, about("First moons, in which no event kills", "T6 [R]")]

    @property
    def moons(self) -> int:
        return self.open_moons + self.winter_moons

    def year(self, turn: int) -> int:
        return (turn - 1) // (self.open_moons + self.winter_moons) + 1

    def moon(self, turn: int) -> int:
        return (turn - 1) % (self.open_moons + self.winter_moons) + 1

    def turn(self, year: int, moon: int) -> int:
        return (year - 1) * self.moons + moon

    def is_winter(self, turn: int) -> bool:
        return (turn - 1) % (self.open_moons + self.winter_moons) >= self.open_moons


class Start(Section, frozen=True):
    settlers: Annotated[int, Meta(ge=1, le=2000), about("The founders")]
    families: Annotated[Positive, about("That the founders make up")]
    youngest: Annotated[Small, about("A founder's least age")]
    oldest: Annotated[Small, about("A founder's greatest age")]
    policy: Annotated[Policy, about("The tax policy", "G2 [R]")]
    wanted_skill: Annotated[Skill, about("Of an invited newcomer, until the player picks another")]
    stores: Annotated[Goods, about("What is in store")]
    jobs: Annotated[Mapping[Job, Count], about("Settlers in each job, as far as they fit")]
    buildings: Annotated[
        Mapping[str, Annotated[int, Meta(ge=0, le=500)]], about("How many of each already stand")
    ]
    statuses: Annotated[tuple[StatusKey, ...], about("Those in force from the first moon")] = ()


class Scoring(Section, frozen=True):
    settler: Annotated[Modifier, about("Points for each settler")]
    harvest: Annotated[Modifier, about("Points for each Harvest")]
    thaler: Annotated[Modifier, about("Points for each Thaler")]
    death: Annotated[Modifier, about("Points for each death")]


class Charter(Section, frozen=True):
    enabled: Annotated[
        bool, about("Whether the goals are judged. If not, the game has no last moon")
    ]
    years: Annotated[SmallPositive, about("Until the goals are judged")]
    settlers: Annotated[Count, about("What the goal `settlers` needs")]
    harvest: Annotated[Count, about("What the goal `harvest` needs")]
    thalers: Annotated[Count, about("What the goal `thalers` needs")]
    governor: Annotated[bool, about("One must be in office when the last Investment ends")]
    fewest_settlers: Annotated[Positive, about("Below this the colony is lost at once")]
    score: Annotated[Scoring, about("What the score counts")]
    ends_at_horn: Annotated[
        bool, about("The goals are judged as the moon of the last year's horn closes")
    ] = False


class Yield(Section, frozen=True):
    plain: Annotated[Count, about("For one who is not Proficient")]
    proficient: Annotated[Count, about("For one who is Proficient")]


class Hunting(Section, frozen=True):
    places: Annotated[Limit, about("For hunters, before woods add theirs", "[R]")]
    places_per_woods: Annotated[Count, about("More for each known area of woods", "[R]")]
    plain: Annotated[Table[Count], about("Food from a hunter's die", "[P]")]
    steady: Annotated[
        Table[Count],
        about("Food from a Proficient hunter who plays safe; [R] at least 1", "[P]"),
    ]
    bold: Annotated[Table[Count], about("Food from a Proficient hunter who takes the risk", "[P]")]


class Work(Section, frozen=True):
    lumberjack: Annotated[Yield, about("Lumber a moon", "W1 [P]")]
    gatherer: Annotated[Count, about("Lumber a moon", "W2 [P]")]
    gatherers_per_house: Annotated[Limit, about("Places for each inhabited house", "W2 [R]")]
    hand: Annotated[Count, about("Food a moon from a field or orchard hand", "W3, W4 [P]")]
    proficient_pair: Annotated[Count, about("Food a moon from two Proficient hands", "W3, W4 [P]")]
    miner: Annotated[Yield, about("Parts of an Ore a moon", "W6 [P]")]
    parts_per_ore: Annotated[
        Positive,
        about("Parts that make one Ore; [R] they are pooled and carried", "W6 [P]"),
    ]
    bare_deposit_places: Annotated[
        Limit, about("For miners at a lowland deposit with no mine", "W6 [R]")
    ]
    builder: Annotated[Yield, about("Work a moon", "W7 [R]")]
    site_work: Annotated[Goods, about("Work that a site needs for each unit of its cost", "[R]")]
    hunting: Annotated[Hunting, about("What hunters bring in", "W5")]
    needs_tools: Annotated[bool, about("Each lumberjack and miner needs a set", "W1, W6 [R]")] = (
        True
    )


class Skills(Section, frozen=True):
    moons: Annotated[Positive, about("In a job, in all, to become Proficient", "[R]")]
    most: Annotated[Small, about("Skills that one settler can have", "[P]")]


class TaxPolicy(Section, frozen=True):
    tax: Annotated[Count, about("Thalers a moon")]
    per_settlers: Annotated[Count, about("1 more tax for each full number of these; 0 adds none")]
    arrivals: Annotated[Modifier, about("Added to the roll for newcomers")]


class Government(Section, frozen=True):
    good_governance: Annotated[Count, about("More tax under a Proficient Governor", "G2 [R]")]
    clerk_per_settlers: Annotated[
        Positive, about("A clerk adds 1 tax for each full number of these", "[R]")
    ]
    policies: Annotated[Mapping[Policy, TaxPolicy], about("What each tax policy does", "G2 [R]")]
    feast_cost: Annotated[Goods, about("Of one feast", "K6 [R]")]
    feast_relief: Annotated[Count, about("Hardship that a feast lifts", "K6 [R]")]
    feasts: Annotated[Count, about("That can be held in a moon", "K6 [R]")]
    election: Annotated[
        EventKey | None, about("Comes as Investment opens, while the seat is empty", "G1 [R]")
    ] = None


class Deal(Section, frozen=True):
    partner: Annotated[Partner, about("Whom it is made with")]
    give: Annotated[Goods, about("What the colony gives for one lot")]
    get: Annotated[Goods, about("What the colony gets for one lot")]
    lots: Annotated[Positive, about("Exchanges that one deal can make")] = 1
    when: Annotated[Expression, about("It is offered only while this holds")] = ""
    moons: Annotated[Small, about("What it gets comes as the moon opens, so many moons later")] = 0


class Trade(Section, frozen=True):
    barter_deals: Annotated[Limit, about("Deals a moon while there is no market", "K1 [R]")]
    market_deals: Annotated[
        Limit, about("Deals a moon with a market, before buildings add theirs", "K2 [R]")
    ]
    yearly_gift: Annotated[Goods, about("Each new year without a market", "K1 [R]")]
    market_ore_gain: Annotated[Limit, about("Ore that the market gains in a moon", "K4 [R]")]
    market_ore_most: Annotated[Limit, about("Ore that the market can hold", "K4 [R]")]
    band_cost: Annotated[Goods, about("Of a band of mercenaries", "K5 [P]")]
    band_size: Annotated[Count, about("Mercenaries in a band", "K5 [P]")]
    bands: Annotated[
        Limit, about("That can be hired in a moon, before buildings add theirs", "K5 [R]")
    ]
    deals: Annotated[Mapping[str, Deal], about("The exchanges on offer")]

    @property
    def rations_market(self) -> bool:
        return self.market_deals < UNLIMITED

    @property
    def rations_bands(self) -> bool:
        return self.bands < UNLIMITED


class Defence(Section, frozen=True):
    militia_places: Annotated[Limit, about("Before barracks add theirs", "W8 [R]")]
    needs_weapon: Annotated[
        bool, about("Militia need a firearm or a spear, and a sortie spears", "W8, D7 [R]")
    ]
    settlers_muster: Annotated[bool, about("Any other settler stands if a spear is left", "F5 [R]")]
    firearm_bonus: Annotated[Count, about("Strength that a firearm adds to its bearer", "[R]")]
    militia_per_upgrade: Annotated[
        Positive, about("Militia for each upgrade that counts", "K3 [R]")
    ]
    most_upgrades: Annotated[Limit, about("That the militia can have", "K3 [R]")]
    fence_ring: Annotated[Count, about("Sections that ring the town", "[R]")]
    fences_per_defence: Annotated[Positive, about("Sections for 1 Defence", "[R]")]
    fences_to_guard: Annotated[Positive, about("Sections that guard a deposit", "[R]")]
    drill_moons: Annotated[
        Small,
        about(
            "Until they have served so long, militia stand only as other settlers do. "
            "Above 0, a fence that is moved to the town counts from the next moon"
        ),
    ] = 0


class Forge(Section, frozen=True):
    ore: Annotated[Mapping[NativeWare, Positive], about("For one of each ware", "F1 [R]")]
    harvest_per_plough: Annotated[
        Count, about("Harvest in an open moon, with a field hand", "F2 [R]")
    ]
    harvest_per_food: Annotated[Positive, about("The year's Harvest that gives 1 Food", "F2 [R]")]
    harvest_per_pair: Annotated[
        Count, about("More Harvest for two Proficient field hands", "F2 [R]")
    ]
    pickers_per_harvest: Annotated[
        Count, about("Orchard hands for 1 Harvest; 0 earns none", "F2 [R]")
    ]
    stoked: Annotated[Count, about("More Ore that a manned forge can work in a moon, on fuel")] = 0
    fuel: Annotated[Goods, about("Burnt for each of those")] = {}
    wears: Annotated[
        Small, about("One plough in so many is worn out by a year's last reaping; 0 is none")
    ] = 0


class Horn(Section, frozen=True):
    enabled: Annotated[bool, about("Whether raiders come each year")]
    moon: Annotated[Dice, about("When they come, rolled in secret each year", "F3 [R]")]
    sides: Annotated[SmallPositive, about("Of the horn dice", "F4 [R]")]
    dice: Annotated[Small, about("Horn dice for each `per_settlers`", "F4 [R]")]
    per_settlers: Annotated[
        Positive, about("Settlers who draw that many dice, to the nearest die", "F4 [R]")
    ]
    fewest_dice: Annotated[SmallPositive, about("However small the colony", "F4 [R]")]
    dice_per_year: Annotated[Small, about("More for each year gone by", "F4 [R]")]
    most_extra_dice: Annotated[Small, about("That the years can add", "F4 [R]")]
    deaths_per_point: Annotated[Count, about("For each point short", "F6 [R]")]
    harvest_per_point: Annotated[Count, about("Burnt for each point short", "F6 [R]")]
    rumoured: Annotated[SmallPositive, about("Warbands that are named each spring")] = 3
    last_moon: Annotated[
        Dice | None, about("When the last year's warband comes, in place of its own `moon`")
    ] = None
    last_plus: Annotated[Amount, about("Added to the last year's warband")] = 0


class Difficulties(Section, frozen=True):
    size: Annotated[Table[Size], about("Which table is rolled this moon", "D1 [P]")]
    small: Annotated[Table[Difficulty], about("The event for each face", "D1 [P]")]
    medium: Annotated[Table[Difficulty], about("The event for each face", "D1 [P]")]
    large: Annotated[Table[Difficulty], about("The event for each face", "D1 [P]")]
    rest_after_one: Annotated[
        Count, about("Moons with no large one, from the second moon after it", "D2 [P]")
    ]
    rest_after_two: Annotated[Count, about("Moons with no large one after two running", "D2 [P]")]


class Pests(Section, frozen=True):
    watch: Annotated[Count, about("Settlers who must watch the fields", "[P]")]
    lose_one_in: Annotated[Positive, about("Of field Food and Harvest, if unwatched", "[R]")]


class Drought(Section, frozen=True):
    lose_one_in: Annotated[Positive, about("Of the moon's crop", "[P]")]
    carries_over: Annotated[
        bool, about("Food that was already spent is owed from later moons", "[R]")
    ] = False


class Campaign(Section, frozen=True):
    supplies: Annotated[Goods, about("That the army asks for")]
    meals: Annotated[Count, about("And Food for this many moons of the colony's eating")]
    fewest_lent: Annotated[Positive, about("Militia that it will take")]
    lent_moons: Annotated[Count, about("For which they are away")]
    favours: Annotated[Count, about("For supplies, and again for militia")]
    embargo_moons: Annotated[Count, about("With no trade, after warning the neighbours")]
    warning: Annotated[
        Literal["tells_horn", "turns_camp", "gives_sign"], about("What the neighbours do in return")
    ]


class Camp(Section, frozen=True):
    horn_dice_over: Annotated[Positive, about("Its dice are the horn dice divided by this")]
    fewest_dice: Annotated[SmallPositive, about("However small the colony")]
    growth: Annotated[Small, about("Dice added by another camp result")]
    shortfall_per_death: Annotated[Positive, about("Points short for each death")]
    most_deaths: Annotated[Count, about("In one fight")]
    price_per_die: Annotated[Goods, about("To pay it off")]
    grudge: Annotated[Count, about("Added to the next horn when it is paid off")]
    last_price_per_die: Annotated[
        Goods, about("Asked as well, once the Charter's last horn is past")
    ]


class Disease(Section, frozen=True):
    sick: Annotated[Dice, about("Settlers who fall ill", "[P]")]
    sick_again: Annotated[Dice, about("The same, if the last moon brought disease too", "[P]")]
    moons: Annotated[Count, about("For which they are ill", "[R]")]
    deaths_on_double: Annotated[Count, about("The eldest of the sick who die on a double", "[R]")]


class Pirates(Section, frozen=True):
    horn_dice_over: Annotated[Positive, about("Their dice are the horn dice divided by this")]
    fewest_dice: Annotated[SmallPositive, about("However small the colony")]
    plunder_per_point: Annotated[Goods, about("Taken for each point short")]
    points_per_death: Annotated[Positive, about("Points short for each death")]
    navy: Annotated[Table[bool], about("Whether the Navy comes and lifts the blockade")]
    navy_cost: Annotated[Goods, about("Of calling the Navy")]
    reach_sites: Annotated[
        bool, about("Plunder that the stores lack is lost from what a cancelled site gives back")
    ] = False


class Fire(Section, frozen=True):
    burns: Annotated[Table[Stock], about("The store in which it breaks out", "[R]")]
    lose_one_in: Annotated[Positive, about("Of that store", "[P]")]
    lose_one_in_with_brigade: Annotated[Positive, about("Of that store, with a brigade", "[P]")]
    house: Annotated[
        str, about("The building that burns if there is no shed and no brigade", "[R]")
    ]
    reaches_sites: Annotated[
        bool, about("Its share is lost from what a cancelled site gives back", "[R]")
    ] = False


class Strife(Section, frozen=True):
    kind: Annotated[Table[Literal["feud", "duel"]], about("What the quarrel comes to")]
    duel_deaths: Annotated[Count, about("Settlers who die in a duel")]
    peace_dice: Annotated[Dice, about("Rolled each moon of a feud")]
    peace_on: Annotated[Count, about("This or more ends a feud")]
    good_governance: Annotated[Count, about("Added to that roll under a Proficient Governor")]


class OldAge(Section, frozen=True):
    age: Annotated[Count, about("From this age")]
    dies_on: Annotated[Small, about("This face or lower")]


class Population(Section, frozen=True):
    feeding: Annotated[
        Literal["settlers", "houses"],
        about("Who eats: `settlers` by families, or each inhabited house as one family", "P1 [R]"),
    ]
    family: Annotated[Positive, about("Settlers who eat as one family", "P1 [R]")]
    food: Annotated[Count, about("For a family, each moon", "P1 [P]")]
    starve_from: Annotated[Positive, about("Hungry moons running before anyone dies", "P1 [R]")]
    deaths_per_food: Annotated[Count, about("For each Food that is missing", "P1 [R]")]
    firewood: Annotated[Count, about("Lumber for a house in a winter moon", "P2 [P]")]
    cold_kills: Annotated[Table[bool], about("Whether the cold kills", "P2 [R]")]
    hardship_rise: Annotated[
        Count, about("For each of hunger, cold, homelessness and a feud", "P3 [R]")
    ]
    hardship_fall: Annotated[Count, about("In a moon with none of them", "P3 [R]")]
    leave_at: Annotated[Positive, about("The Hardship at which settlers leave", "P3 [R]")]
    leavers: Annotated[Dice, about("Settlers who leave, before `leavers_over`", "P3 [R]")]
    leavers_over: Annotated[Positive, about("What that roll is divided by, rounded up", "P3 [R]")]
    fall_after_leaving: Annotated[Count, about("Hardship that lifts once they have gone", "P3 [R]")]
    old_age_sides: Annotated[SmallPositive, about("Of the die for old age", "P4 [R]")]
    old_age: Annotated[
        tuple[OldAge, ...], about("The faces on which the old die, by age", "P4 [R]")
    ]
    lives: Annotated[
        bool, about("Settlers have kin and gear of their own, and remember the horns they stood")
    ] = False


class Arrivals(Section, frozen=True):
    dice: Annotated[Dice, about("Newcomers in a prosperous moon", "[P]")]
    taxed_moons: Annotated[
        Count, about("Running, this one included, for a moon to be prosperous", "[R]")
    ]
    meals_in_store: Annotated[Count, about("That prosperity needs, after eating", "[R]")]
    lumber_per_house: Annotated[Count, about("In store, that prosperity needs", "[R]")]
    youngest: Annotated[Small, about("A newcomer's least age", "[R]")]
    oldest: Annotated[Small, about("A newcomer's greatest age", "[R]")]
    largest_family: Annotated[Positive, about("Among newcomers", "[R]")]
    ship: Annotated[
        EventKey | None,
        about("With one, the dice only fill berths, and this event comes when all are full", "[R]"),
    ] = None
    berths: Annotated[Positive, about("On a ship, which should land no more", "[R]")] = 12


class TerrainRules(Section, frozen=True):
    hindrance: Annotated[
        Table[Hindrance], about("What each area of it turns out to have", "X3 [P]")
    ]
    ore_on: Annotated[Count, about("This or more on the ore die finds a deposit", "X4 [P]")]
    plots: Annotated[Mapping[Hindrance, Count], about("In an area, by its hindrance", "X5 [R]")]
    needs_mine: Annotated[bool, about("Its deposits cannot be dug without a mine")]
    name: Annotated[Named | None, about("What it is called. Left out, its key")] = None
    picture: Picture = ""
    names: Annotated[
        tuple[Name, ...], Meta(max_length=300), about("For its areas. With none, they go by number")
    ] = ()


class Exploration(Section, frozen=True):
    rings: Annotated[int, Meta(ge=1, le=8), about("Of areas round the town", "X1 [R]")]
    party: Annotated[Positive, about("Settlers in one party", "X1 [P]")]
    areas: Annotated[Yield, about("That a party explores in a moon", "X1 [R]")]
    terrain: Annotated[Table[Terrain], about("Of a new area", "X2 [P]")]
    ore_sides: Annotated[SmallPositive, about("Of the ore die", "X4 [P]")]
    river_ore_bonus: Annotated[Count, about("Added to the ore die by a river", "X4 [P]")]
    town_plots: Annotated[Limit, about("Plots in the town", "X5 [R]")]
    steep_work: Annotated[Positive, about("Times the work, to build on steep ground", "X5 [R]")]
    terrains: Annotated[Mapping[Key, TerrainRules], about("The kinds of land")]
    finds: Annotated[Dice, about("How many of the rules' finds lie on one map")] = Dice(1, 2, 4)
    find_rings: Annotated[int, Meta(ge=1, le=8), about("Nearest the town, in which they lie")] = 2


class Names(Section, frozen=True):
    given: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2000), about("For settlers")]
    families: Annotated[
        tuple[Name, ...], Meta(min_length=1, max_length=2000), about("For their families")
    ]
    women: Annotated[
        tuple[Name, ...], Meta(max_length=2000), about("Given names whose bearer is “she”")
    ] = ()
    men: Annotated[
        tuple[Name, ...], Meta(max_length=2000), about("And “he”. Anyone else is “they”")
    ] = ()


class ColonyRules(Section, frozen=True, dict=True, tag="colony", tag_field="game"):
    name: Annotated[Name, about("What the rules are called. Left out, the file's name")]
    calendar: Annotated[Calendar, about("The year")]
    start: Annotated[Start, about("The colony at its founding", "T4 [R]")]
    charter: Annotated[Charter, about("When the game is judged, and how it is scored", "T5 [R]")]
    work: Annotated[Work, about("What the engine's own jobs make")]
    skills: Annotated[Skills, about("Becoming Proficient", "S1")]
    government: Annotated[Government, about("Taxes and feasts")]
    buildings: Annotated[Mapping[str, BuildingRules], about("What can be built")]
    trade: Annotated[Trade, about("Deals and mercenaries")]
    defence: Annotated[Defence, about("Militia and fences")]
    forge: Annotated[Forge, about("The smith's wares, and Harvest")]
    horn: Annotated[Horn, about("The yearly raid")]
    difficulty: Annotated[Difficulties, about("The tables that bring each moon's event")]
    pests: Annotated[Pests, about("Numbers for the event `pests`", "D3")]
    drought: Annotated[Drought, about("Numbers for the event `drought`", "D4")]
    campaign: Annotated[Campaign, about("The army's request for help", "D5 [R]")]
    camp: Annotated[Camp, about("The hostile camp", "D7 [R]")]
    disease: Annotated[Disease, about("Numbers for the event `disease`", "D8")]
    pirates: Annotated[Pirates, about("The pirates' raid and blockade", "D9 [R]")]
    fire: Annotated[Fire, about("Numbers for the event `fire`", "D10")]
    strife: Annotated[Strife, about("Feuds and duels", "D11 [R]")]
    population: Annotated[Population, about("Hunger, cold, Hardship and old age")]
    arrivals: Annotated[Arrivals, about("Newcomers", "P5")]
    exploration: Annotated[Exploration, about("The land round the town")]
    names: Annotated[Names, about("What settlers are called")]
    stocks: Annotated[Mapping[Key, StockRules], about("What is kept in the stores")]
    jobs: Annotated[Mapping[Key, JobRules], about("Work that settlers can be given")]
    partners: Annotated[Mapping[Key, PartnerRules], about("Whom the colony trades with")]
    goals: Annotated[Mapping[Key, Goal], about("The Charter's terms", "T5 [R]")]
    events: Annotated[Mapping[Key, EventRules], about("What can happen")]
    statuses: Annotated[Mapping[Key, StatusRules], about("States of the colony that last")]
    traits: Annotated[Mapping[Key, TraitRules], about("What settlers can bear")] = {}
    tables: Annotated[Mapping[Key, TableRules], about("Tables of your own")] = {}
    recipes: Annotated[Mapping[Key, Recipe], about("More wares for the forge")] = {}
    gear: Annotated[Mapping[Stock, Gear], about("What stocks do in fights and fields")] = {}
    warbands: Annotated[Mapping[Key, Warband], about("Who may come at the horn")] = {}
    deck: Annotated[Deck, about("The pace of the events that have a `weight`")] = Deck()
    standings: Annotated[Mapping[Key, Standing], about("How the colony stands with others")] = {}
    finds: Annotated[Mapping[Key, Find], about("What may lie on the map")] = {}
    words: Annotated[
        Mapping[Key, Annotated[Named, about("Its new name: a word, or `{ one = …, many = … }`")]],
        Meta(extra={"apart": True}),
        about("Other names for things: each a word, or `one = …, many = …`"),
    ] = {}
    draws: Annotated[Mapping[Key, Draw], about("The kinds of variant that a game has")] = {}
    variants: Annotated[Mapping[Key, Variant], about("Those that are laid on these rules")] = {}
    offers: Annotated[
        Mapping[Key, Inline],
        Meta(extra={"apart": True}),
        about("Variants of your own to draw: each a file, or its keys"),
    ] = {}
    kept: Inline = ""
    """Keys that house rules gave just as they were, and that a drawn variant must leave so."""
    extends: str = ""
    """The last shipped set that a file stood on, with its variants, if it was not `charter`."""

    @reading
    def undrawn(self) -> tuple[str, ...]:
        """The kinds of variant that the founding is to draw."""
        named = {each.kind for each in self.variants.values()}
        return tuple([kind for kind in self.draws if kind not in named])

    @reading
    def first_statuses(self) -> tuple[str, ...]:
        own = [key for key, each in self.statuses.items() if each.from_start]
        return tuple(dict.fromkeys([*self.start.statuses, *own]))

    @reading
    def nouns(self) -> tuple[str, ...]:
        """All that `words` can rename."""
        return tuple(dict.fromkeys([*self.stocks, *self.jobs, *self.partners, *SKILLS, *TERMS]))

    @reading
    def has_standing_modifiers(self) -> bool:
        """Whether anything but a status bends a number or shuts an action."""
        tables = (self.buildings, self.traits)
        return any(each.modifies or each.shuts for table in tables for each in table.values())

    @reading
    def last_turn(self) -> int | None:
        """The turn after which the Charter is judged, at the latest, if there is one."""
        charter, horn = self.charter, self.horn
        if not charter.enabled:
            return None
        if not (charter.ends_at_horn and horn.enabled):
            return charter.years * self.calendar.moons
        moons = [horn.last_moon or band.moon for band in self.warbands.values()] or [horn.moon]
        return self.calendar.turn(charter.years, max([each.highest for each in moons]))
