"""The horns and the forge as tables of text, with a column for each side or bot."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ploughshare.colony.economy.needs import times
from ploughshare.colony.orders.forge import recipes
from ploughshare.lab import figures
from ploughshare.lab.horns import Met
from ploughshare.lab.tally import Tally
from ploughshare.rules.keys import Stock
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital


class Grid(NamedTuple):
    title: str
    columns: list[str]
    rows: dict[str, list[str]]


def grids(tallies: Mapping[str, Tally]) -> list[Grid]:
    """Those that have anything in them."""
    found = [
        _grid("Won, by what was drawn", tallies, _by_variant),
        _grid("Horns held", tallies, by_year),
        _grid("Held against", tallies, _by_band),
        _grid("Forged, a game", tallies, _forged),
    ]
    return [each for each in found if each.rows]


def _grid(title: str, tallies: Mapping[str, Tally], of: Callable[[Tally], dict[str, str]]) -> Grid:
    columns = [of(tally) if tally.games else {} for tally in tallies.values()]
    names = dict.fromkeys([name for column in columns for name in column])
    rows = {name: [column.get(name, "") for column in columns] for name in names}
    return Grid(title, list(tallies), rows)


def by_year(tally: Tally) -> dict[str, str]:
    return {f"Year {year}": _held(met) for year, met in tally.horns.by_year.items()}


def _by_variant(tally: Tally) -> dict[str, str]:
    variants = tally.rules.variants
    return {
        variants[key].name: f"{figures.percent(each.won / each.games)} of {each.games}"
        for key, each in tally.variants.drawn().items()
    }


def _by_band(tally: Tally) -> dict[str, str]:
    return {
        words.record_name(tally.rules, "warbands", band): _held(met)
        for band, met in tally.horns.by_band.items()
    }


def _held(met: Met) -> str:
    if met.share_held is None:
        return f"no fight in {met.came}" if met.came else "none met"
    return f"{figures.percent(met.share_held)} of {met.fought}"


def _forged(tally: Tally) -> dict[str, str]:
    """By what the orders made, so that two recipes for one thing share a row."""
    rules = tally.rules
    made: Counter[Stock] = Counter()
    for ware, recipe in recipes(rules).items():
        made += Counter(times(recipe.gives, tally.forged[ware]))
    return {
        capital(words.stock_name(rules, stock)): f"{count / tally.games:.1f}"
        for stock, count in made.items()
    }
