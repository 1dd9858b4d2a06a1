"""How each term of the Charter is going. "Cannot" is said only of what no play or luck could do."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ploughshare.colony.charter import Term, terms
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.economy.places import places
from ploughshare.colony.fights.gear import ploughing
from ploughshare.colony.forecast import forecast
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.state.colony import Colony, HornMet
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.effects import Gain
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.content.mentions import all_effects
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.keys import Stock, Ware
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice.bargain import Wares, crops, judged, net
from ploughshare.story.advice.coming import added, moons_ahead
from ploughshare.story.advice.splits import known_wares, tills
from ploughshare.story.text import words
from ploughshare.story.text.grammar import counted

Going = Literal["well", "open", "behind", "cannot"]
_FLOWING = ("stock", "settlers")


class Pace(NamedTuple):
    going: Going
    brief: str
    warning: str = ""


def paces(rules: ColonyRules, colony: Colony, forging: Wares) -> dict[str, Pace]:
    """By goal, with what is about to be forged."""
    if not judged(rules, colony):
        return {}
    return {term.what: _pace(rules, colony, term, forging) for term in terms(rules, colony)}


def _pace(rules: ColonyRules, colony: Colony, term: Term, forging: Wares) -> Pace:
    if is_of_horns(rules, term.what):
        return _of_horns(rules, colony, term)
    if rules.goals[term.what].have.strip() == "stock.harvest":
        return _of_harvest(rules, colony, term, forging)
    return _by_forecast(rules, colony, term)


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


def _of_harvest(rules: ColonyRules, colony: Colony, term: Term, forging: Wares) -> Pace:
    if term.met:
        return Pace("well", "met")
    ends, first = judged(rules, colony), colony.turn + (colony.open_stage != "work")
    harvest, charter = words.noun(rules, "harvest", 2), words.noun(rules, "charter")
    if _only_by_forging(rules):
        every = _best_rate(rules, list(recipes(rules))) * _most_hours(rules)
        if (most := _most_harvest(rules, colony, every)) < term.need:
            why = f"the {charter} cannot be won: {harvest} can reach at most {most} of {term.need}"
            return Pace("cannot", "cannot be met", why)
    stores = added(colony.stores, net(rules, colony, forging))
    rate, left = ploughing(rules, stores, field_hands(rules, colony)), crops(rules, first, ends[0])
    reached = term.have + rate * left
    brief = f"heading for {reached}"
    if reached >= term.need:
        return Pace("well", brief)
    if not left:
        short = f"{term.need - term.have} short"
        return Pace("behind", short, f"{harvest} is {short}, and the {charter} is soon judged")
    hours = max([moon.hours for moon in moons_ahead(rules, colony).values()], default=0)
    wares = known_wares(rules, colony)
    most = _most_harvest(rules, colony, _best_rate(rules, wares) * hours)
    if wares and hours and most < term.need:
        why = f"even making no arms, this forge brings {harvest} to only {most} of {term.need}"
        return Pace("behind", brief, why)
    if colony.turn <= ends[0] // 2:
        return Pace("open", brief)
    why = f"at this pace, {harvest} will reach {reached} of the {charter}'s"
    return Pace("behind", brief, f"{why} {term.need}")


def field_hands(rules: ColonyRules, colony: Colony) -> int:
    """In winter they are at other work, and will go back. So will the sick."""
    winter = rules.calendar.is_winter(colony.turn)
    if colony.stage == "work" and colony.standing_orders:
        colony = forecast(rules, colony)[0].gathered
    hands = [s for s in colony.people.settlers if "field" in (s.job, s.former if winter else "")]
    return min(len(hands), places(rules, colony)["field"])


def _most_harvest(rules: ColonyRules, colony: Colony, growth: Fraction) -> int:
    """With hands for all gear, the latest end, and the yield raised by this much every moon."""
    rate, total = Fraction(ploughing(rules, colony.stores, UNLIMITED)), Fraction(0)
    for turn in range(colony.turn, judged(rules, colony)[-1] + 1):
        later = turn > colony.turn
        if (later or colony.open_stage == "work") and not rules.calendar.is_winter(turn):
            total += rate
        if later or colony.open_stage:
            rate += growth
    return colony.stores.harvest + int(total)


def _best_rate(rules: ColonyRules, wares: list[Ware]) -> Fraction:
    """The most Harvest a moon that one of the forge's hours can make."""
    earns = {key: gear.harvest for key, gear in rules.gear.items()}
    earns["ploughs"] = rules.forge.harvest_per_plough
    rates = [
        Fraction(sum([earns.get(stock, 0) * n for stock, n in each.gives.items()]), each.work)
        for each in map(recipes(rules).__getitem__, wares)
    ]
    return max(rates, default=Fraction(0))


@cached
def _most_hours(rules: ColonyRules) -> int:
    """Of every forge that could ever stand, with all that could ever help them."""
    hours = rules.forge.stoked + sum(
        [b.effects.forge * max(1, b.limit) for b in rules.buildings.values()]
    )
    for bearer, key, amount in [
        m for n in ("forge", "stoked") for m in modifiers(rules).get(n, ())
    ]:
        times = {"statuses": 1, "traits": UNLIMITED}.get(bearer) or max(
            1, rules.buildings[key].limit
        )
        hours += max(0, amount) * times
    return hours


@cached
def _only_by_forging(rules: ColonyRules) -> bool:
    """Whether all Harvest comes from gear in the fields, and all that gear from the forge."""
    if rules.forge.harvest_per_pair or rules.forge.pickers_per_harvest:
        return False
    made = [stock for each in rules.recipes.values() for stock in each.gives]
    return "harvest" not in made and not any(
        stock == "harvest" or tills(rules, stock) for stock in _given(rules)
    )


def _given(rules: ColonyRules) -> Iterator[Stock]:
    """By anything but the forge."""
    yield from [s for _, each in all_effects(rules) if isinstance(each, Gain) for s in each.gain]
    yield from [stock for each in rules.jobs.values() for stock in each.gives]
    yield from [stock for each in rules.buildings.values() for stock in each.gives]
    yield from [stock for each in rules.trade.deals.values() for stock in each.get]
    yield from rules.trade.yearly_gift
    yield from [each.rpartition(".")[2] for each in modifiers(rules) if each.startswith("gives.")]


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
            # They come by the shipload, of which a forecast may see none.
            grown = max(0, term.have - rules.start.settlers)
            reached = term.have + grown * max(0, end - colony.turn) // colony.turn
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
