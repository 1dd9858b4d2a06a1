"""Who may come at the next horn, and the colony moon by moon until then."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony import turn
from ploughshare.colony.content import scenes
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.events import ProsperityJudged
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.warbands import Prospect
from ploughshare.colony.forecast import Expected
from ploughshare.colony.orders.forge import capacity, unstoked
from ploughshare.colony.phases import population
from ploughshare.colony.phases.newcomers import welcome_by_families
from ploughshare.colony.state.armoury import Armoury
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.colony.state.people import People
from ploughshare.colony.step import Over, Step
from ploughshare.core.memo import remembered
from ploughshare.core.raid import Battle, BattleResult
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.content.effects import Arrive, Effects
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.content.facts import FACTS
from ploughshare.rules.keys import Stock
from ploughshare.rules.values import UNLIMITED, Goods
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.news.history import each_of

_MOST_ADDED = 200


@remembered
def foes(rules: ColonyRules, colony: Colony) -> list[Prospect]:
    """The rumoured bands that are left or, between a horn and the spring, all that may be named."""
    if not (rules.warbands and (turns := next_horn(rules, colony))):
        return []
    return warbands.prospects(rules, colony) or unnamed(rules, colony, turns[0])


def unnamed(rules: ColonyRules, colony: Colony, first: int) -> list[Prospect]:
    """The bands that may be named in the year of this turn, and come no sooner."""
    calendar, year = rules.calendar, rules.calendar.year(first)
    spring = Scope(rules, replace(colony, turn=calendar.turn(year, 1)))
    able = [key for key, band in rules.warbands.items() if spring.holds(band.when)]
    able = able or list(rules.warbands)
    met = {each.band for each in colony.horns if each.fights and warbands.is_last_year(rules, year)}
    found, names = [], min(rules.horn.rumoured, len(able))
    left = names
    for group in ([b for b in able if b in met], [b for b in able if b not in met]):
        named = min(left, len(group))
        left -= named
        for band in group if named else ():
            chance = Fraction(named, names * len(group))
            moons = warbands.moon_dice(rules, band, year).odds()
            dated = {max(first, calendar.turn(year, m)): chance * c for m, c in moons.items()}
            found.append(Prospect(band, dated))
    return found


def _real(rules: ColonyRules, bands: list[Prospect]) -> list[Prospect]:
    return [each for each in bands if rules.warbands[each.band].comes != "never"]


def horns_ahead(rules: ColonyRules, colony: Colony) -> list[int]:
    """The middling turn of the next horn, and of each after it until the Charter is judged."""
    if not (coming := foes(rules, colony)):
        return []
    calendar = rules.calendar
    later = range(calendar.year(min(coming[0].turns)) + 1, rules.charter.years + 1)
    turns = []
    for bands in [coming, *[unnamed(rules, colony, calendar.turn(year, 1)) for year in later]]:
        if dates := [date for each in _real(rules, bands) for date in each.turns.items()]:
            turns.append(round(fmean(*zip(*dates, strict=True))))
    return turns


@remembered
def drawn_by_each(rules: ColonyRules, colony: Colony) -> float:
    """What one more settler adds to the next horn, over the bands that may come."""
    # The horn grows by whole dice, so it is measured over the settlers that make one such step.
    more = min(rules.horn.per_settlers, _MOST_ADDED)
    grown = People(tuple(islice(cycle(colony.people.settlers), colony.size + more)))
    real = _real(rules, foes(rules, colony))

    def growth(foe: Prospect) -> float:
        eve = replace(colony, turn=min(foe.turns))
        before, after = (
            warbands.strength(rules, each, foe.band) for each in (eve, replace(eve, people=grown))
        )
        return (after.mean - before.mean) / more

    return fmean(map(growth, real), [float(each.chance) for each in real]) if real else 0


def second_visit(rules: ColonyRules, colony: Colony, band: str, first: int) -> int | None:
    """The turn on which a band that comes on this one would be back."""
    record, year = rules.warbands[band], rules.calendar.year(first)
    is_second = colony.rumours and colony.rumours.year == year and colony.rumours.again
    if record.comes != "twice" or is_second or warbands.is_last_year(rules, year):
        return None
    return first + record.again if rules.calendar.year(first + record.again) == year else None


class _Middling(Expected):
    def fight(self, battle: Battle) -> BattleResult:
        """A sortie that settled nothing would march again, and break more, in every moon."""
        return BattleResult(won=battle.strength >= battle.enemy.mean)


class Moon(NamedTuple):
    at_forge: Colony
    hours: int
    """What the forge could work, given fuel enough."""
    unstoked: int
    at_horn: Colony


@remembered
def moons_ahead(rules: ColonyRules, colony: Colony) -> dict[int, Moon]:
    """By turn, with middling dice and newcomers, and no forging but by standing order.

    Nobody starves or leaves: jobs never changed would shrink the raid, and flatter the odds.
    """
    visits = [(each.band, when) for each in foes(rules, colony) for when in each.turns]
    turns = {second_visit(rules, colony, *each) or each[1] for each in visits}
    moons: dict[int, Moon] = {}
    set_aside: Counter[Stock] = Counter()
    for number in range(colony.turn, max(turns, default=0) + 1):
        colony = replace(colony, turn=number, hungry_moons=0, hardship=0)
        moons[number], colony = _play(rules, colony, set_aside)
    return moons


def settlers_by(rules: ColonyRules, colony: Colony, turn: int) -> int:
    """As forecast until the next horn, and then at the town's pace since its founding."""
    moons = moons_ahead(rules, colony)
    known = min(turn, max(moons, default=turn))
    seen = moons[known].at_horn if known in moons else colony
    grown = max(0, seen.size - rules.start.settlers)
    return seen.size + grown * (turn - seen.turn) // seen.turn


def _play(rules: ColonyRules, colony: Colony, set_aside: Counter[Stock]) -> tuple[Moon, Colony]:
    step = Step(rules, colony, _Middling(rules, worst=False))
    moon = Moon(colony, 0, 0, colony)
    with suppress(Over):
        if colony.open_stage == "work":
            turn.bring_in_work(step)
        if colony.open_stage:
            step.set(stage="investment", agenda=(), choice=None)
            moon = _invest(step, set_aside)
        turn.foresee(step)
        if any(each.prosperous for each in each_of(ProsperityJudged, step.events)):
            _arrive(step)
    after = step.colony
    if after.size < colony.size:
        after = replace(after, people=colony.people)
    return moon, replace(after, stage="work", agenda=(), choice=None)


def _arrive(step: Step) -> None:
    """A ship is an event, which no forecast plays. A middling family lands with the rest."""
    due = len(step.due)
    population.arrive(step)
    if not (key := step.rules.arrivals.ship):
        return
    for _ in step.due[due:]:
        ship = step.rules.events[key]
        landed = landed_by(step.rules, step.colony, ship.do)
        families = [each.family.size if each.family else 0 for each in ship.choices]
        welcome_by_families(step, landed + (round(fmean(families)) if families else 0))


def landed_by(rules: ColonyRules, colony: Colony, effects: Effects) -> int:
    """With middling dice. Any that turn on the event's own cast or rolls are left out."""
    landed = 0
    for amount in [each.arrive for each in effects if isinstance(each, Arrive)]:
        if dice := as_dice(amount):
            landed += round(dice.mean)
        elif all(head in FACTS or head == "rules" for head, *_ in names_in(str(amount))):
            landed += Scope(rules, colony).number(amount)
    return landed


def _invest(step: Step, set_aside: Counter[Stock]) -> Moon:
    rules, colony = step.rules, step.colony
    at_forge = replace(colony, stores=added(colony.stores, set_aside))
    fuelled = added(colony.stores, dict.fromkeys(rules.forge.fuel, UNLIMITED))
    shut = check_open(rules, colony, "forge")
    hours = 0 if shut else capacity(rules, replace(colony, stores=fuelled))
    if (
        colony.standing_orders
        and "ore" in colony.standing_orders.buy
        and not colony.standing_orders.forge
    ):
        # The order buys only what the forge has used, so that must leave the stores meanwhile.
        used = min(capacity(rules, colony), colony.stores.ore)
        step.set(stores=colony.stores.plus("ore", -used))
        set_aside["ore"] += used
    eve = Step(rules, step.colony, step.fate)
    turn.close_investment(eve)
    scenes.statuses_act(eve, "before_difficulty")
    # Who owns each piece changes no odds, and is slow to work out.
    at_horn = replace(eve.colony, stores=added(eve.colony.stores, set_aside), armoury=Armoury())
    return Moon(at_forge, hours, unstoked(rules, colony) - colony.moon.ore_forged, at_horn)


def added(stores: Stores, goods: Goods) -> Stores:
    for stock, amount in goods.items():
        if amount:
            stores = stores.plus(stock, max(amount, -stores[stock]))
    return stores
