"""How one colony fared, moon by moon."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from markupsafe import Markup
from msgspec import Struct

from ploughshare.colony.charter import terms
from ploughshare.colony.events import Changed, Event, HornSounded
from ploughshare.colony.state.colony import Colony
from ploughshare.reports import charts
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.news.history import by_turn
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, small


class Figure(Struct, frozen=True):
    title: str
    summary: str
    svg: Markup


def fortunes(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Figure]:
    moons = by_turn(events)
    held: Counter[Stock] = Counter()
    stores = []
    for turn in range(colony.turn + 1):
        for event in moons.get(turn, ()):
            if isinstance(event, Changed):
                held[event.stock] += event.amount
        stores.append(held.copy())
    horns = [turn for turn, happened in moons.items() if HornSounded in map(type, happened)]

    def of(*stocks: Stock) -> dict[str, list[int]]:
        return {capital(words.stock_name(rules, s)): [each[s] for each in stores] for s in stocks}

    # What the Charter asks of whatever a goal simply counts.
    judged = terms(rules, colony) if rules.charter.enabled else ()
    asked = {rules.goals[term.what].have.strip(): term.need for term in judged}
    shown: list[tuple[Stock, ...]] = [("thalers",)]
    shown += (
        [("harvest",), ("spears", "ploughs")] if rules.horn.enabled else [("food",), ("lumber",)]
    )
    shown += [(s,) for s in rules.stocks if f"stock.{s}" in asked and (s,) not in shown]
    return [
        _figure({"Settlers": _settlers(colony)}, asked.get("settlers"), horns),
        *[
            _figure(of(*s), asked.get(f"stock.{s[0]}") if len(s) == 1 else None, horns)
            for s in shown
        ],
    ]


def _settlers(colony: Colony) -> list[int]:
    change = Counter(settler.arrived for settler in colony.everyone().values())
    change.subtract(gone.turn for gone in colony.departed)
    return list(accumulate(change[turn] for turn in range(colony.turn + 1)))


def _figure(lines: dict[str, list[int]], goal: int | None, horns: list[int]) -> Figure:
    last = max(len(counts) for counts in lines.values()) - 1
    counted = [0, goal or 0, *(count for counts in lines.values() for count in counts)]
    moons = charts.numbers([0, last], "Moon", whole=True, margin=0)
    up = charts.numbers(counted, whole=True)
    chart = charts.Chart(moons, up, 330, 150)
    for turn in horns:
        chart.line([(turn, up.low), (turn, up.high)], charts.WASHES[3], width=3, opacity=0.45)
    if goal:
        chart.line([(0, goal), (last, goal)], charts.INK, width=1, dash="5 4")
    for (name, counts), wash in zip(lines.items(), charts.WASHES, strict=False):
        chart.line(enumerate(counts), wash, key=name if len(lines) > 1 else "")
    summary = " ".join(
        f"{name}: {counts[0]} at the start, {max(counts)} at most, {counts[-1]} at the end."
        for name, counts in lines.items()
    )
    return Figure(capital(" and ".join(map(small, lines))), summary, chart.svg())
