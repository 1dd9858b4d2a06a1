"""How each term of the Charter is going. "Cannot" is said only of what no play could do."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ploughshare.colony.charter import Term, terms
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.economy.places import places
from ploughshare.colony.forecast import forecast
from ploughshare.colony.state.colony import Colony, HornMet
from ploughshare.core.memo import cached, remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import names_in
from ploughshare.story.advice.bargain import Course, crops, judged, made_in
from ploughshare.story.advice.coming import moons_ahead, settlers_by
from ploughshare.story.advice.fields import harvest_to_come
from ploughshare.story.advice.reach import Reach, most_harvest, reach
from ploughshare.story.advice.splits import known_wares
from ploughshare.story.text import words
from ploughshare.story.text.grammar import counted

Going = Literal["well", "open", "behind", "cannot"]
_FLOWING = ("stock", "settlers")


class Pace(NamedTuple):
    going: Going
    brief: str
    warning: str = ""


def paces(rules: ColonyRules, colony: Colony, course: Course) -> dict[str, Pace]:
    """By goal, with the forge going on in this way."""
    known, key = _known(rules, colony), course.key
    if key not in known:
        asked = terms(rules, colony) if judged(rules, colony) else ()
        known[key] = {term.what: _pace(rules, colony, term, course) for term in asked}
    return known[key]


@remembered
def _known(rules: ColonyRules, colony: Colony) -> dict[Hashable, dict[str, Pace]]:
    """The terms and the warnings both ask."""
    return {}


def _pace(rules: ColonyRules, colony: Colony, term: Term, course: Course) -> Pace:
    if is_of_horns(rules, term.what):
        return _of_horns(rules, colony, term)
    have = rules.goals[term.what].have.strip()
    if not term.met and (best := reach(rules, colony, have)).most < term.need:
        return _out_of_reach(rules, term, best)
    if have == "stock.harvest":
        return _of_harvest(rules, colony, term, course)
    return _by_forecast(rules, colony, term)


def _out_of_reach(rules: ColonyRules, term: Term, best: Reach) -> Pace:
    name, charter = words.record_name(rules, "goals", term.what), words.noun(rules, "charter")
    reached = f"“{name}” can reach at most {best.most} of {term.need}"
    if best.certain:
        return Pace("cannot", "cannot be met", f"the {charter} cannot be won: {reached}")
    return Pace("cannot", "out of reach", f"only luck can win the {charter}: {reached}")


@cached
def is_of_horns(rules: ColonyRules, goal: str) -> bool:
    """Whether it asks only which horns were held."""
    record = rules.goals[goal]
    read = {path[0] for each in (record.have, str(record.need)) for path in names_in(each)}
    return read - {"year", "rules"} in ({"held"}, {"horns_held"}, {"held", "horns_held"})


def _of_horns(rules: ColonyRules, colony: Colony, term: Term) -> Pace:
    """The term is judged on every way in which the horns that are left could go."""
    years, past = rules.charter.years, colony.threats.horn_year
    name = words.record_name(rules, "goals", term.what)
    # A band that was not held at its first visit has won its year.
    left = range(max([past, *[each.year for each in colony.horns if not each.held]]) + 1, years + 1)
    known = tuple([each for each in colony.horns if each.year not in left])
    end = replace(
        colony, turn=judged(rules, colony)[-1], threats=replace(colony.threats, horn_year=years)
    )

    def is_met(lost: range) -> bool:
        horns = known + tuple([HornMet(year, "", held=year not in lost) for year in left])
        scope, goal = Scope(rules, replace(end, horns=horns)), rules.goals[term.what]
        return scope.number(goal.have) >= scope.number(goal.need)

    counts = range(len(left) + 1)
    early = [n for n in counts if is_met(left[:n])]
    late = [n for n in counts if is_met(left[len(left) - n :])]
    if not (early or late):
        charter = words.noun(rules, "charter")
        return Pace(
            "cannot", "cannot be met", f"the {charter} cannot be won: “{name}” is past saving"
        )
    if len(early) == len(counts):
        return Pace("well", "assured")
    if late == [0] and len(early) == len(left) > 1:
        return Pace("open", f"in Year {years}")
    if spare := max(early, default=0):
        return Pace("open", f"may lose {spare} of {len(left)}")
    return Pace("open", "hold the next" if len(left) == 1 else f"hold all {len(left)}")


def _of_harvest(rules: ColonyRules, colony: Colony, term: Term, course: Course) -> Pace:
    if term.met:
        return Pace("well", "met")
    ends, first = judged(rules, colony), colony.turn + (colony.open_stage != "work")
    harvest, charter = words.noun(rules, "harvest", 2), words.noun(rules, "charter")
    reached = term.have + harvest_at_pace(rules, colony, course)
    left = crops(rules, first, ends[0])
    brief = f"heading for {reached}"
    if reached >= term.need:
        return Pace("well", brief)
    if not left:
        short = f"{term.need - term.have} short"
        return Pace("behind", short, f"{harvest} is {short}, and the {charter} is soon judged")
    hours = max([moon.hours for moon in moons_ahead(rules, colony).values()], default=0)
    wares = known_wares(rules, colony)
    most = most_harvest(rules, colony, wares, hours)
    if wares and hours and most < term.need:
        why = f"even making no arms, this forge brings {harvest} to only {most} of {term.need}"
        return Pace("behind", brief, why)
    if colony.turn <= ends[0] // 2:
        return Pace("open", brief)
    why = f"at this pace, {harvest} will reach {reached} of the {charter}'s"
    return Pace("behind", brief, f"{why} {term.need}")


def harvest_at_pace(rules: ColonyRules, colony: Colony, course: Course) -> int:
    """That is still to come by the Charter, with today's field hands."""
    later = course.later
    if course.basis == "standing":
        # While a moon's end waits for an answer, its forging is already done.
        later = made_in(forecast(rules, colony, 1 if colony.open_stage else 2)[-1].events)
    return harvest_to_come(rules, colony, field_hands(rules, colony), course.about_to_make, later)


@remembered
def field_hands(rules: ColonyRules, colony: Colony) -> int:
    """In winter they are at other work, and will go back. So will the sick."""
    winter = rules.calendar.is_winter(colony.turn)
    if colony.stage == "work" and colony.standing_orders:
        colony = forecast(rules, colony)[0].gathered
    hands = [s for s in colony.people.settlers if "field" in (s.job, s.former if winter else "")]
    return min(len(hands), places(rules, colony)["field"])


def _by_forecast(rules: ColonyRules, colony: Colony, term: Term) -> Pace:
    """What flows goes on at the rate of the moons until the next horn. The rest comes in steps."""
    have, end = rules.goals[term.what].have, judged(rules, colony)[0]
    ahead = [moon.at_horn for turn, moon in moons_ahead(rules, colony).items() if turn <= end]
    first, last = (ahead[0], ahead[-1]) if ahead else (colony, colony)
    now, then = (Scope(rules, each).number(have) for each in (first, last))
    name, charter = words.record_name(rules, "goals", term.what), words.noun(rules, "charter")
    by_ship = have == "settlers" and rules.arrivals.ship
    # With the horn at the gate there is no next moon to take a rate from.
    has_rate = by_ship or last.turn > first.turn
    if has_rate and any(path[0] in _FLOWING for path in names_in(have)) and term.need > 1:
        reached = max(0, now + (then - now) * (end - first.turn) // max(1, last.turn - first.turn))
        if by_ship:
            # They come by the shipload, of which a forecast may see one or none.
            reached = settlers_by(rules, colony, end)
        brief = f"heading for {reached}"
        why = f"at this pace, “{name}” will reach {reached} of the {charter}'s {term.need}"
        lags = colony.turn > end // 2
    else:
        reached, short = then, term.need - then
        brief = "met" if term.met else "under way"
        if short > 0:
            brief = "not yet" if term.need == 1 else f"{short} to go"
        left = counted(end - colony.turn + 1, "moon")
        why = f"the {charter} asks for “{name}”: {brief}, with {left} left"
        # It lags once the next step is overdue, were the steps spread evenly with time to spare.
        lags = colony.turn > end * (then + 1) // (term.need + 1)
    if reached >= term.need:
        return Pace("well", brief)
    return Pace("behind", brief, why) if lags else Pace("open", brief)
