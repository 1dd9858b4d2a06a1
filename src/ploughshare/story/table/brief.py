"""The brief for a battle that is to be fought on the table."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.content.acting import Awaited
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.fights import defence, gear, horn, warbands
from ploughshare.colony.fights.defence import Force
from ploughshare.colony.state.colony import Camp, Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.people import Settler
from ploughshare.colony.state.town import amenities
from ploughshare.core.raid import Battle
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.effects import Fight
from ploughshare.rules.values import Goods
from ploughshare.story.table.cards import told
from ploughshare.story.table.origins import asked_in, content_origin, native_purpose
from ploughshare.story.text import war, words
from ploughshare.story.text.effects import describe
from ploughshare.story.text.grammar import capital, counted, listed, the

_INCHES = 4
_ROAD = "road"
_LEADERS = ("Sela Marrow", "Joss Varrick", "Ottavia Crake", "Dunstan Roake", "Mirren Gaunt")
_SHIPS = ("Grey Petrel", "Widow’s Wage", "Sea Adder", "Long Patience", "Bittern", "Red Herring")
_BANDS = ("Ash Ford", "Crow Ridge", "Two Rivers", "Black Larch", "Salt Lick", "High Pass")
_Ranks = tuple[tuple[str, str], ...]


class Fighter(Struct, frozen=True):
    settler: Settler
    weapon: str
    """With any other gear."""


class Brief(Struct, frozen=True):
    title: str
    fighters: tuple[Fighter, ...]
    hired: int
    bystanders: tuple[Settler, ...]
    """At risk, but not under arms."""
    strength: str
    enemy: str
    enemy_strength: str
    enemies: _Ranks
    """Who, and with what. The rules give only dice, so this is a suggestion."""
    ground: tuple[tuple[str, str], ...]
    stakes: tuple[str, ...]
    band: str
    """The warband, if it is one."""
    look: tuple[str, ...]
    """What is seen and known of it."""
    unborne: tuple[str, ...]
    """Gear that needs no bearer."""
    wear: tuple[str, ...]
    """What the rules say of the gear in this fight, as its result is entered."""


def brief(
    rules: ColonyRules, colony: Colony, battle: Battle, about: Awaited | None = None
) -> Brief:
    battle = replace(battle, purpose=native_purpose(rules, battle.purpose))
    camp = colony.threats.camp if battle.purpose == "sortie" else None
    force = defence.sortie(rules, colony) if camp else defence.defence(rules, colony)
    band = force.band if battle.purpose == "horn" else ""
    armed, dice = force.militia + force.settlers, battle.enemy
    force = replace(force, modifiers=force.modifiers + battle.strength - force.strength)
    if origin := content_origin(rules, battle.purpose, about):
        scope, (fight, *_) = asked_in(rules, colony, origin, about)
        assert isinstance(fight, Fight)
        foe = words.worded(rules, fight.foe)
        title, enemy = f"{origin.name(rules)}: a fight with {foe}", capital(foe)
        enemies: _Ranks = ((counted(max(1, round(dice.mean)), "figure"), "As you see fit"),)
        stakes = _stakes_of_event(scope, fight)
    elif band:
        title, enemy = _horn_title(rules, colony, band), capital(war.band_name(rules, band))
        enemies = _ranks_of(rules, colony, band, battle)
        stakes = _stakes(rules, colony, battle)
    else:
        title = _title(rules, battle, camp)
        enemy, enemies = _enemy(rules, battle, camp.area if camp else battle.turn)
        stakes = _stakes(rules, colony, battle)
    return Brief(
        title=title,
        fighters=tuple(_fighters(rules, colony, force)),
        hired=force.mercenaries,
        bystanders=tuple([colony.people.by_id[n] for n in battle.at_risk if n not in armed]),
        strength=_strength(rules, force),
        enemy=enemy,
        enemy_strength=f"Strength {dice}: from {dice.lowest} to {dice.highest}.",
        enemies=enemies,
        ground=tuple(_ground(rules, colony, camp.area if camp else TOWN)),
        stakes=tuple(stakes),
        band=band,
        look=tuple(_look(rules, colony, band)) if band else (),
        unborne=tuple(
            words.amount(rules, stock, count)
            for stock, count in force.gear.items()
            if stock in rules.gear and rules.gear[stock].borne == "alone"
        ),
        wear=tuple(_wear(rules, colony, force, battle)),
    )


def _horn_title(rules: ColonyRules, colony: Colony, band: str) -> str:
    last = warbands.is_last_year(rules, rules.calendar.year(colony.turn))
    again = bool(colony.rumours and colony.rumours.again == colony.turn)
    return (
        f"The {'last ' * last}horn has sounded{' again' * again} for {war.band_name(rules, band)}"
    )


def _look(rules: ColonyRules, colony: Colony, band: str) -> Iterator[str]:
    record, chief = rules.warbands[band], warbands.chief_of(rules, colony, band)
    yield " ".join([words.worded(rules, each) for each in (record.arrival, record.text)])
    year, leader = rules.calendar.year(colony.turn), rules.warbands[chief]
    remembered = words.worded(rules, leader.returning)
    if any(each.band == chief and each.fights and each.year < year for each in colony.horns):
        yield told([f"{leader.chief} has been here before", *filter(None, [remembered])])
    if counts := war.counts_words(rules, band):
        yield f"Against it, {'; '.join(counts)}."


def _ranks_of(rules: ColonyRules, colony: Colony, band: str, battle: Battle) -> _Ranks:
    chief = rules.warbands[warbands.chief_of(rules, colony, band)].chief
    count = max(0, round(battle.enemy.mean) - 1)
    followers = [(f"{count} {words.noun(rules, 'raiders', count)}", "As you see fit")]
    return ((chief, "Its chief"), *followers * (count > 0))


def _wear(rules: ColonyRules, colony: Colony, force: Force, battle: Battle) -> Iterator[str]:
    horn = battle.purpose == "horn"
    if lost := gear.breakage(rules, colony.stores, force.gear, battle.enemy, horn=horn):
        goods = words.goods_listed(rules, lost)
        when = "Win or lose" if gear.is_pitched(battle.purpose) else "If it is lost"
        yield f"{when}, the fight uses up {goods}. That is booked for you: do not enter it."
    if saving := [each for each in force.gear if each in rules.gear and rules.gear[each].saves]:
        worn = listed([words.stock_name(rules, each) for each in saving], "or")
        yield f"By the rules, one who falls in {worn} is only wounded, for 1 moon."


def _title(rules: ColonyRules, battle: Battle, camp: Camp | None) -> str:
    if camp:
        return capital(f"{the(words.crew(rules, 'sortie'))} against area {camp.area}")
    if battle.purpose == "pirates":
        return capital(f"{words.noun(rules, 'pirates', 2)} attack the town")
    return "The horn has sounded"


def by_the_dice(rules: ColonyRules, fight: str, band: str = "") -> str:
    """What a shortfall costs, as a guide to a fair result."""
    if fight == "pirates":
        plunder = words.goods_listed(rules, rules.pirates.plunder_per_point)
        points = rules.pirates.points_per_death
        return f"Each point short loses {plunder}, and every {points} cost a life."
    if fight == "sortie":
        return (
            f"One dies for every {counted(rules.camp.shortfall_per_death, 'point')} short, "
            f"rounded up, and {rules.camp.most_deaths} at most."
        )
    return war.toll_words(rules, band)


def _fighters(rules: ColonyRules, colony: Colony, force: Force) -> Iterator[Fighter]:
    bonus = rules.defence.firearm_bonus
    spare = force.firearm_bonus // bonus - force.firearms if bonus else 0
    # Outside a sortie, a settler stands only because there is a spear.
    speared = rules.defence.needs_weapon or bool(force.settlers and not _marching(colony, force))
    firearm, spear = (capital(words.stock_name(rules, each, 1)) for each in ("firearms", "spears"))
    racks = (
        (force.militia, [firearm] * force.firearms + [spear] * force.spears),
        (force.settlers, [firearm] * spare + [spear] * len(force.settlers) * speared),
    )
    borne = defence.bearers(rules, force)
    for bearers, rack in racks:
        for place, each in enumerate(bearers):
            own = [stock for stock, who in borne.items() if each in who]
            names = [words.stock_name(rules, stock, 1) for stock in own]
            if not set(own) & set(gear.rack(rules, force.band, "weapon")):
                names.insert(0, [*rack[place:], "Hand weapon"][0])
            yield Fighter(colony.people.by_id[each], capital(", ".join(names)))


def _marching(colony: Colony, force: Force) -> bool:
    return all(colony.people.by_id[each].job == "sortie" for each in force.settlers)


def _strength(rules: ColonyRules, force: Force) -> str:
    extras = (
        (force.firearm_bonus, words.stock_name(rules, "firearms")),
        (force.upgrades, words.stock_name(rules, "upgrades")),
        (force.from_gear, "gear"),
        (force.fences, "fences"),
        (force.buildings, "buildings"),
        (force.modifiers, "the circumstances"),
    )
    parts = listed([f"{count} for {what}" for count, what in extras if count])
    return f"Strength {force.strength}" + (f", with {parts}." if parts else ".")


def _enemy(rules: ColonyRules, battle: Battle, number: int) -> tuple[str, _Ranks]:
    """A figure for each point of the average roll. A camp keeps its names while it stands."""
    leader, followers = _LEADERS[number % len(_LEADERS)], max(0, round(battle.enemy.mean) - 1)
    shooting = followers // 3
    if battle.purpose == "pirates":
        name, kind = f"The crew of the {_SHIPS[number % len(_SHIPS)]}", "pirates"
        leader, arms = f"Captain {leader}", ("Sabre and pistol", "Muskets", "Cutlasses")
    else:
        name, kind = f"The {_BANDS[number % len(_BANDS)]} band", "raiders"
        spears = capital(words.stock_name(rules, "spears"))
        leader, arms = f"{leader}, its leader", ("Axe", "Bows", spears)
    ranks = zip((shooting, followers - shooting), arms[1:], strict=True)
    return name, (
        (leader, arms[0]),
        *[(f"{n} {words.noun(rules, kind, n)}", arm) for n, arm in ranks if n],
    )


def _ground(rules: ColonyRules, colony: Colony, area: int) -> Iterator[tuple[str, str]]:
    land = colony.land
    standing = Counter([each.kind for each in colony.town.buildings if each.area == area])
    houses = [k for k in standing if k != _ROAD and not rules.buildings[k].effects.fence]
    yield "Terrain", "The town" if area == TOWN else words.area_words(rules, land.areas[area])
    yield "Fences", _sections(amenities(rules, colony.town).fences.get(area, 0))
    yield "Roads", _sections(standing[_ROAD])
    yield (
        "Buildings",
        capital(listed([words.a_building(rules, k, standing[k]) for k in houses])) or "None",
    )
    near = [
        f"{words.area_words(rules, land.areas[n])} ({n})"
        for n in land.beside(area)
        if n in land.areas
    ]
    near += ["The town"] * (TOWN in land.beside(area))
    yield "Beside it", "; ".join(near) or "Unexplored land"


def _sections(count: int) -> str:
    return (
        f"{counted(count, 'section')} of {_INCHES}″, {count * _INCHES}″ in all" if count else "None"
    )


def _stakes(rules: ColonyRules, colony: Colony, battle: Battle) -> Iterator[str]:
    stores, pirates = colony.stores, battle.purpose == "pirates"
    if battle.purpose == "sortie":
        yield "Win, and the camp is gone. Otherwise it goes on stopping trade and unguarded mines."
    else:
        lives = counted(len(battle.at_risk), "life", "lives")
        takes = rules.warbands[colony.at_the_gate].takes if colony.at_the_gate else {}
        wanted: Goods = rules.pirates.plunder_per_point if pirates else {"harvest": 1, **takes}
        held = [words.amount(rules, stock, stores[stock]) for stock in wanted if stores[stock]]
        yield f"{capital(listed([lives, *held]))}."
    if pirates:
        yield f"Win or lose, they blockade the coast until {the(words.noun(rules, 'navy'))} comes."
    if again := horn.second_visit(rules, colony):
        yield f"Win or lose, it comes again in {words.date(rules, again)}."
    yield f"By the dice: {by_the_dice(rules, battle.purpose, colony.at_the_gate)}"


def _stakes_of_event(scope: Scope, fight: Fight) -> Iterator[str]:
    for way, effects in (("win", fight.won), ("lose", fight.lost)):
        if follows := told(describe(scope.rules, effects, scope)):
            yield f"If you {way}, beside any losses that you enter: {follows}"
    yield f"By the dice: {told(describe(scope.rules, (fight,), scope))}"
