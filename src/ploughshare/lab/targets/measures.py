"""The measures that `frontier` is tuned to, each with its 95% interval."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple, TypeVar

from ploughshare.lab.estimates import Contrast, Estimate, share
from ploughshare.lab.targets.games import Game
from ploughshare.rules import ColonyRules

MOSTLY = 0.85
"""An option that is taken more often than this is the plain answer to its event."""
FEWEST_ASKINGS = 10
_RESAMPLES = 200


class Row(NamedTuple):
    measure: str
    estimate: Estimate
    target: str = ""
    met: bool | None = None


def _held_to(measure: str, estimate: Estimate, least: float = 0, most: float = 1) -> Row:
    if least and most < 1:
        target = f"{100 * least:.0f} to {most:.0%}"
    else:
        target = f"{least:.0%} or more" if least else f"under {most:.0%}"
    return Row(measure, estimate, target, least <= estimate.value <= most)


def of_the_forge(games: Sequence[Game], rivals: Mapping[str, Sequence[Game]]) -> Iterator[Row]:
    yield _held_to("The steward wins", win_rate(games), 0.55, 0.7)
    variants = Counter([key for game in games for key in game.variants])
    for key in sorted([key for key in variants if variants[key] < len(games)]):
        yield _held_to(f"  on {key}", win_rate([g for g in games if key in g.variants]), 0.45, 0.8)
    for name, theirs in rivals.items():
        yield Row(f"`{name}` wins", win_rate(theirs))
        yield _held_to("  and is behind by", lead(games, theirs), least=0.2)

    def decile(at: int) -> Callable[[Sequence[Game]], float]:
        return lambda some: _deciles([each for game in some for each in game.arms_shares])[at]

    iron = "Arms' share of a year's iron"
    yield _held_to(f"{iron}, 10th percentile", _resampled(games, decile(0)), most=0.25)
    yield _held_to(f"{iron}, 90th percentile", _resampled(games, decile(-1)), least=0.7)
    last = _horn(games, None)
    for year in range(1, min([game.years for game in games])):
        held = _horn(games, year)
        more = ("more than the last", held.value > last.value) if year == 1 else ("", None)
        yield Row(f"Horn {year} is held", held, *more)
    yield _held_to("The last horn is held", last, 0.55, 0.75)
    yield _held_to("Defence that came from the forge", _resampled(games, _forged), least=2 / 3)


def of_variety(rules: ColonyRules, games: Sequence[Game]) -> Iterator[Row]:
    cards = {key for key, event in rules.events.items() if event.weight}
    for among, which in ((set(rules.events), "Events with a choice"), (cards, "  the deck's")):
        asked = [among.intersection([each[0] for each in game.answers]) for game in games]
        pairs = zip(asked[::2], asked[1::2], strict=False)
        if shared := [2 * len(a & b) / (len(a) + len(b)) for a, b in pairs if a or b]:
            estimate = _resampled(shared, fmean)
            yield _held_to(f"{which} that two campaigns share", estimate, most=1 / 3)
    if plain := plain_answers(games):
        hard = share(sum([taken <= MOSTLY for _, taken in plain.values()]), len(plain))
        yield _held_to(f"Events with no option best over {MOSTLY:.0%} of the time", hard, least=0.8)
    ((_, commonest),) = Counter([game.opening for game in games]).most_common(1)
    opening = share(commonest, len(games))
    yield _held_to("Games that open with the commonest five buildings", opening, most=0.3)


def win_rate(games: Sequence[Game]) -> Estimate:
    return share(sum([game.won for game in games]), len(games))


def lead(games: Sequence[Game], theirs: Sequence[Game]) -> Estimate:
    """Game by game, on the same dice."""
    contrast = Contrast()
    for one, other in zip(games, theirs, strict=False):
        contrast.wins.add(one.won - other.won)
    return contrast.win_rate()


def plain_answers(games: Sequence[Game]) -> dict[str, tuple[str, float]]:
    """For each event that asked often enough, the option taken most and its share of askings."""
    taken: dict[str, Counter[str]] = {}
    for game in games:
        for event, option, _ in game.answers:
            taken.setdefault(event, Counter())[option] += 1
    return {
        event: (option, count / options.total())
        for event, options in sorted(taken.items())
        if options.total() >= FEWEST_ASKINGS
        for option, count in options.most_common(1)
    }


def never(rules: ColonyRules, games: Sequence[Game]) -> dict[str, list[str]]:
    came = {"quiet"}.union(*[game.came for game in games])
    taken = {each[:2] for game in games for each in game.answers}
    options = [(key, each.key) for key, event in rules.events.items() for each in event.choices]
    return {
        "events": [key for key in rules.events if key not in came],
        "options": [".".join(each) for each in options if each[0] in came and each not in taken],
    }


def predictors(games: Sequence[Game]) -> dict[str, Estimate]:
    """How often each ranks a won game above a lost one, or below if that is more. Chance is 50%.

    Each is taken less its mean under the game's Charter and landing, which set its scale.
    """
    found = {}
    for name in sorted({name for game in games for name in game.signs}):
        alike: dict[tuple[str, ...], list[int]] = {}
        for game in games:
            alike.setdefault(game.variants, []).append(game.signs.get(name, 0))
        means = {variants: fmean(values) for variants, values in alike.items()}
        pairs = [(g.signs.get(name, 0) - means[g.variants], g.won) for g in games]
        sign = 1 if _ranks_above(pairs) >= 0.5 else -1
        found[name] = _resampled([(sign * value, won) for value, won in pairs], _ranks_above)
    return dict(sorted(found.items(), key=lambda each: -each[1].value))


def _ranks_above(pairs: Sequence[tuple[float, bool]]) -> float:
    counts, lost_below, above = Counter(pairs), 0, 0.0
    for value in sorted({value for value, _ in counts}):
        above += counts[value, True] * (lost_below + counts[value, False] / 2)
        lost_below += counts[value, False]
    compared = lost_below * (len(pairs) - lost_below)
    return above / compared if compared else 0.5


def _horn(games: Sequence[Game], year: int | None) -> Estimate:
    """Of this year, or else of each game's last."""
    held = [h.held for g in games for h in g.horns if h.year == (year or g.years) and h.fights]
    return share(sum(held), len(held))


def _forged(games: Sequence[Game]) -> float:
    return sum([g.defence[0] for g in games]) / (sum([g.defence[1] for g in games]) or 1)


def _deciles(values: Sequence[float]) -> list[float]:
    return quantiles(values, n=10, method="inclusive") if len(values) > 1 else [*values, 0][:1]


_Item = TypeVar("_Item")


def _resampled(items: Sequence[_Item], measure: Callable[[Sequence[_Item]], float]) -> Estimate:
    """With the bootstrap's interval."""
    luck = Random(0)
    again = [measure(luck.choices(items, k=len(items))) for _ in range(_RESAMPLES)]
    low, *_, high = quantiles(again, n=40)
    return Estimate(measure(items), low, high)
