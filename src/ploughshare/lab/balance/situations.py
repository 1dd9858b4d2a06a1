"""Stated situations in which a choice might earn its keep. No price or effect is ever changed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ploughshare.lab.game_record import Campaign
from ploughshare.lab.tally import Tally
from ploughshare.rules import ColonyRules, RulesError
from ploughshare.rules.files.writing import changed
from ploughshare.rules.keys import Difficulty
from ploughshare.rules.values import Goods
from ploughshare.story.text import words
from ploughshare.story.text.grammar import counted, listed, times

_Change = tuple[str, dict[str, Any]]


class Situation(NamedTuple):
    words: str
    rules: ColonyRules
    luck: Difficulty | None = None
    at_least: int = 0

    def holds(self, one: Campaign, other: Campaign) -> bool:
        """Difficulties follow the dice alone, so the longer game tells the luck of both."""
        if self.luck is None:
            return True
        return max(one.luck.get(self.luck, 0), other.luck.get(self.luck, 0)) >= self.at_least


def ordinary(rules: ColonyRules) -> Situation:
    return Situation("in ordinary games", rules)


def spells_of_luck(tally: Tally) -> Iterator[Situation]:
    """For each difficulty, the ordinary games that had most of it: half of them at most."""
    for difficulty in tally.rules.events:
        games = {n: count for (kind, n), count in tally.luck.items() if kind == difficulty}
        often = [n for n in games if 2 * sum(games[m] for m in games if m >= n) <= tally.games]
        if often and difficulty != "quiet":
            name = words.difficulty_name(tally.rules, difficulty)
            said = f"in games in which “{name}” came at least {times(min(often))}"
            yield Situation(said, tally.rules, difficulty, min(often))


def other_starts(rules: ColonyRules, turns: int | None) -> Iterator[Situation]:
    """Another start, another land, or dice that keep falling one way."""
    for said, changes in (*_starts(rules, turns), *_lands(rules), *_dice(rules)):
        # House rules may stand so near a limit that a change would pass it.
        with suppress(RulesError):
            other = changed(rules, changes)
            if isinstance(other, ColonyRules) and other != rules:
                yield Situation(said, other)


def _starts(rules: ColonyRules, turns: int | None) -> Iterator[_Change]:
    start = rules.start
    gifts: list[Goods] = [
        {"food": 60, "lumber": 120, "ore": 10, "thalers": 30},
        {"spears": 12, "firearms": 6},
    ]
    for gift in gifts:
        stores = {stock: start.stores.get(stock, 0) + more for stock, more in gift.items()}
        yield (
            f"starting with a further {words.goods_listed(rules, gift)}",
            {"start": {"stores": stores}},
        )
    yield (
        f"starting with no {words.stock_name(rules, 'tools')}",
        {"start": {"stores": {"tools": 0}}},
    )
    bare = {"ore": 0, "trinkets": 0, "firearms": 0}
    lacking = listed([words.stock_name(rules, stock) for stock in bare], "or")
    yield f"starting with no {lacking}", {"start": {"stores": bare}}
    tripled = {
        "settlers": 3 * start.settlers,
        "families": 3 * start.families,
        "stores": {stock: 3 * count for stock, count in start.stores.items()},
        "buildings": {kind: 3 * count for kind, count in start.buildings.items()},
    }
    yield "starting with three times the settlers, stores and buildings", {"start": tripled}
    crowd = {"settlers": start.settlers + 8, "families": start.families + 2}
    yield "starting with eight more settlers and nothing more for them", {"start": crowd}
    if turns is None:
        years = rules.charter.years + 2
        yield f"in a campaign of {counted(years, 'year')}", {"charter": {"years": years}}


def _lands(rules: ColonyRules) -> Iterator[_Change]:
    faces = f"1-{len(rules.exploration.terrain)}"
    for terrain in dict.fromkeys(rules.exploration.terrain):
        said = f"in a land that is all {words.terrain_name(rules, terrain)}"
        yield said, {"exploration": {"terrain": {faces: terrain}}}


def _dice(rules: ColonyRules) -> Iterator[_Change]:
    for size in dict.fromkeys(rules.difficulty.size):
        table = getattr(rules.difficulty, size)
        for difficulty in dict.fromkeys(table):
            if difficulty not in ("quiet", "storms", "disease"):  # Nothing can be done about these.
                said = (
                    f"when every {size} difficulty is “{words.difficulty_name(rules, difficulty)}”"
                )
                yield said, {"difficulty": {size: {f"1-{len(table)}": difficulty}}}
