"""The best blind forges, found by the cross-entropy method.

A plan is a list of numbers from 0 to 1. Each round draws plans about a mean, plays them all on the
same few seeds, and moves the mean to the best fifth. It starts from what the steward forged.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from statistics import fmean, pstdev

from ploughshare.bots.steward.blind import Calendar, Period
from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.colony.orders.forge import recipes
from ploughshare.lab.batch import Batch
from ploughshare.lab.targets.games import Entry, Game, play_all
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Ware

ROUNDS = 6
FEWEST_GAMES = 240
_GAMES_A_PLAN = 6
_PARTS = 20
_SPREAD = 0.15
_FIRST_NUMBER = 1_000_001
"""The search plays games far from those that are measured."""

Plan = Sequence[float]


def best_split(batch: Batch, rules: ColonyRules, stewards: Sequence[Game], games: int) -> str:
    """The name of a bot."""
    wares = ["ploughs", *_arms(rules)]

    def calendar(plan: Plan) -> Calendar:
        return Calendar((Period(1, 1, _parts(dict(zip(wares, plan, strict=True)))),))

    made = _made(stewards, lambda year, moon: True)
    return _climb(batch, rules, _shares(made, wares), calendar, games)


def best_calendar(batch: Batch, rules: ColonyRules, stewards: Sequence[Game], games: int) -> str:
    """Each year has a mix of arms, and a share of the forge for them in each of three seasons."""
    arms, open_moons = _arms(rules), rules.calendar.open_moons
    each_year, years = len(arms) + 5, max([game.years for game in stewards])

    def calendar(plan: Plan) -> Calendar:
        periods = []
        for year in range(years):
            *mix, starts, ends, before, during, after = plan[year * each_year :][:each_year]
            first = 1 + round(starts * open_moons)
            moons = (1, first, max(first, 1 + round(ends * (open_moons + 1))))
            for moon, share in dict(zip(moons, (before, during, after), strict=True)).items():
                armed = {w: share * n / (sum(mix) or 1) for w, n in zip(arms, mix, strict=True)}
                periods.append(Period(year + 1, moon, _parts({"ploughs": 1 - share, **armed})))
        return Calendar(tuple(periods))

    start: list[float] = []
    for year in range(1, years + 1):
        start += _as_the_steward(stewards, arms, year, open_moons)
    return _climb(batch, rules, start, calendar, games)


def _as_the_steward(games: Sequence[Game], arms: list[Ware], year: int, open_moons: int) -> Plan:
    def made(first: int, last: int) -> Counter[Ware]:
        return _made(games, lambda y, moon: y == year and first <= moon <= last)

    def armed(first: int, last: int) -> float:
        return 1 - _shares(made(first, last), ["ploughs", *arms])[0]

    first, last = open_moons // 3 + 1, open_moons - 1
    seasons = [armed(1, first - 1), armed(first, last), armed(last + 1, 2 * open_moons)]
    dates = [(first - 1) / open_moons, last / (open_moons + 1)]
    return [*_shares(made(1, 2 * open_moons), arms), *dates, *seasons]


def _arms(rules: ColonyRules) -> list[Ware]:
    """Those that need no pattern. A blind forge makes a better pattern in their place."""
    pieces = knowledge_of(rules, frozenset()).wares.pieces
    return [each.ware for each in pieces if each.fights and not recipes(rules)[each.ware].when]


def _made(games: Iterable[Game], on: Callable[[int, int], bool]) -> Counter[Ware]:
    return sum((Counter(m) for g in games for date, m in g.forged.items() if on(*date)), Counter())


def _shares(made: Counter[Ware], wares: Sequence[Ware]) -> list[float]:
    return [made[ware] / (sum([made[each] for each in wares]) or 1) for ware in wares]


def _parts(shares: Mapping[Ware, float]) -> dict[Ware, int]:
    whole = sum(shares.values()) or 1
    parts = {ware: n for ware, share in shares.items() if (n := round(_PARTS * share / whole))}
    return parts or {"ploughs": 1}


def _climb(
    batch: Batch, rules: ColonyRules, mean: Plan, calendar: Callable[[Plan], Calendar], games: int
) -> str:
    """A sixth of the games is kept to choose among the means that the rounds came to."""
    luck, spread = Random(batch.seed), [_SPREAD] * len(mean)
    count = games * 5 // 6 // ROUNDS // _GAMES_A_PLAN

    def ranked(plans: Sequence[Plan], first: int, each: int) -> list[Plan]:
        numbers = range(_FIRST_NUMBER + first, _FIRST_NUMBER + first + each)
        entries = [Entry(f"blind:{calendar(plan)}", numbers) for plan in plans]
        played = play_all(batch, "Searching", rules, entries)
        merits = [sum([game.nearness for game in its]) for its in played]
        return [plans[at] for at in sorted(range(len(plans)), key=lambda at: -merits[at])]

    means = [mean]
    for done in range(ROUNDS):
        plans = [
            [min(1, max(0, luck.gauss(*each))) for each in zip(mean, spread, strict=True)]
            for _ in range(count)
        ]
        best = ranked(plans, done * _GAMES_A_PLAN, _GAMES_A_PLAN)[: max(2, count // 5)]
        columns = list(zip(*best, strict=True))
        mean = [(was + 2 * fmean(each)) / 3 for was, each in zip(mean, columns, strict=True)]
        spread = [(was + pstdev(each)) / 2 for was, each in zip(spread, columns, strict=True)]
        means.append(mean)
    finalists = means[:: ROUNDS // 2]
    winner = ranked(finalists, ROUNDS * _GAMES_A_PLAN, games // 6 // len(finalists))[0]
    return f"blind:{calendar(winner)}"
