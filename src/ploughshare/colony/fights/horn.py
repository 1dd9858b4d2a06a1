"""The horn and the free muster (F3, F6)."""

from functools import partial

from msgspec.structs import replace

from ploughshare.colony.events import HornPassed, HornSounded
from ploughshare.colony.fights import hindsight, warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.fights.fight import fight
from ploughshare.colony.lives import arms
from ploughshare.colony.state.colony import Colony, HornMet, Scene
from ploughshare.colony.step import Over, Step
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules


def possible_turns(rules: ColonyRules, colony: Colony) -> range:
    """The turns on which the next horn may sound, as far as the player can know."""
    if not rules.horn.enabled:
        return range(0)
    if (told := colony.threats.horn_told) is not None:
        return range(told, told + 1)
    if colony.rumours and (ahead := warbands.prospects(rules, colony)):
        turns = [turn for each in ahead for turn in each.turns]
        return range(min(turns), max(turns) + 1)
    turns_of_year = _turns_in(rules, _next_year(rules, colony))
    return range(max(colony.turn, turns_of_year.start), turns_of_year.stop)


@cached
def _turns_in(rules: ColonyRules, year: int) -> range:
    moons = [warbands.moon_dice(rules, band, year) for band in rules.warbands] or [rules.horn.moon]
    first = rules.calendar.turn(year, min([each.lowest for each in moons]))
    return range(first, rules.calendar.turn(year, max([each.highest for each in moons])) + 1)


def next_turn(step: Step) -> int | None:
    """The secret itself; None while the names of that year's warbands are still to be spoken."""
    rules, rumours = step.rules, step.colony.rumours
    year, moon = _next_year(rules, step.colony), rules.horn.moon
    if rules.warbands:
        if rumours is None or rumours.year != year:
            return None
        if rumours.again:
            return rumours.again
        moon = warbands.moon_dice(rules, warbands.coming(step), year)
    return rules.calendar.turn(year, step.fate.secret("horn_moon", year, moon))


def sound(step: Step) -> bool:
    """Says whether there is a muster to be called this moon."""
    rules, colony = step.rules, step.colony
    if not rules.warbands:
        if due := colony.turn in possible_turns(rules, colony) and colony.turn == next_turn(step):
            step.tell(HornSounded())
        return due
    due_on = next_turn(step) if rules.horn.enabled else None
    # A ruling can name a band whose moon is past, and it then comes at once.
    if colony.rumours is None or due_on is None or colony.turn < due_on:
        return False
    band = warbands.coming(step)
    step.set(rumours=replace(colony.rumours, came=band))
    if rules.warbands[band].comes == "never":
        step.tell(HornPassed(band))
        call_off(step)
        return False
    step.tell(HornSounded(band, warbands.chief_of(rules, colony, band)))
    return True


def last_is_past(rules: ColonyRules, colony: Colony) -> bool:
    """Whether the Charter will be judged before another horn sounds."""
    unjudged = rules.charter.enabled and colony.charter is None
    return unjudged and colony.threats.horn_year >= rules.charter.years


def muster(step: Step) -> None:
    rules, colony = step.rules, step.colony
    band = colony.at_the_gate
    record = rules.warbands.get(band)

    def settle(*, held: bool) -> None:
        _record(step, band, held=held, fallen=colony.size - step.colony.size, fights=1)
        if colony.rumours and (again := second_visit(rules, colony)):
            step.set(rumours=replace(colony.rumours, again=again))
            step.set_threats(horn_told=None)
        else:
            _close_year(step)

    taken = {"harvest": rules.horn.harvest_per_point}
    for stock, amount in record.takes.items() if record else ():
        taken[stock] = taken.get(stock, 0) + amount
    force, enemy = defence(rules, colony), warbands.strength(rules, colony)
    if rules.population.lives:
        arms.stand(step, force.militia + force.settlers)
    deaths = partial(warbands.deaths, rules, colony, band)
    reckon = partial(hindsight.reckon, rules, colony) if band or rules.gear else None
    try:
        held = fight(step, "horn", force, enemy, deaths=deaths, loss_per_point=taken, reckon=reckon)
    except Over:
        settle(held=False)
        raise
    settle(held=held)
    if record and record.then:
        step.due.append(Scene(record.then))


def call_off(step: Step) -> None:
    """The year's horn, or what is left of it, passes with no fight."""
    rumours, year = step.colony.rumours, step.rules.calendar.year(step.colony.turn)
    came = rumours.came if rumours and rumours.year == year else ""
    if not came:
        step.set(rumours=None)
    _record(step, came, held=True, fallen=0, fights=0)
    _close_year(step)


def second_visit(rules: ColonyRules, colony: Colony) -> int | None:
    """Never in the last year, whose horn is the ending, nor once the year is out."""
    record = rules.warbands.get(colony.at_the_gate)
    if not record or record.comes != "twice" or (colony.rumours and colony.rumours.again):
        return None
    year, again = rules.calendar.year(colony.turn), colony.turn + record.again
    in_time = rules.calendar.year(again) == year and not warbands.is_last_year(rules, year)
    return again if in_time else None


def _record(step: Step, band: str, *, held: bool, fallen: int, fights: int) -> None:
    """A band's two visits make one year's horn, which is held only if both are."""
    horns, year = step.colony.horns, step.rules.calendar.year(step.colony.turn)
    if horns and (first := horns[-1]).year == year:
        horns, held = horns[:-1], held and first.held
        fallen, fights = fallen + first.fallen, fights + first.fights
    step.set(horns=(*horns, HornMet(year, band, held, fallen, fights)))


def _close_year(step: Step) -> None:
    rules, colony = step.rules, step.colony
    step.set_threats(horn_year=rules.calendar.year(colony.turn), horn_told=None, grudge=0)
    if (camp := colony.threats.camp) and last_is_past(rules, step.colony):
        step.set_threats(camp=replace(camp, last=True))


def _next_year(rules: ColonyRules, colony: Colony) -> int:
    return max(rules.calendar.year(colony.turn), colony.threats.horn_year + 1)
