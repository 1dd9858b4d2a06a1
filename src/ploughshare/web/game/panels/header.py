"""The year's track, and the stocks with their ledgers."""

from msgspec import Struct

from ploughshare.colony.events import Changed, Event
from ploughshare.colony.fights import horn
from ploughshare.rules.keys import NATIVE_STOCKS, Stock
from ploughshare.story.news.history import each_of
from ploughshare.story.news.ledger import Line, ledger
from ploughshare.web.game.panels.work import income
from ploughshare.web.game.sheet import Sheet

_CHIEF: tuple[Stock, ...] = ("food", "lumber", "ore", "thalers")
_MOST_IN_VIEW = 8
"""Of the stocks that the rules add. Any more go with the other stores."""


class Moon(Struct, frozen=True):
    number: int
    past: bool
    now: bool
    winter: bool
    horn: bool


class Account(Struct, frozen=True):
    stock: Stock
    held: int
    expected: list[Line]
    this_moon: list[Line]
    last_moon: list[Line]

    @property
    def change(self) -> int:
        return sum(line.amount for line in self.expected)

    @property
    def is_blank(self) -> bool:
        return not (self.held or self.expected or self.this_moon or self.last_moon)


class Header(Struct, frozen=True):
    track: list[Moon]
    chief: list[Account]
    added: list[Account]
    others: list[Account]


def header(sheet: Sheet) -> Header:
    runs = [_by_stock(run) for run in (_coming(sheet), sheet.this_moon, sheet.last_moon)]
    accounts = [
        Account(
            stock,
            sheet.colony.stores[stock],
            *[ledger(sheet.rules, run.get(stock, ()), stock) for run in runs],
        )
        for stock in sheet.rules.stocks
    ]
    chief = [each for each in accounts if each.stock in _CHIEF]
    rules = sheet.rules
    # With warbands, gear and fuel are in view at the forge, and a term's stock at the foot.
    terms = [goal.have.removeprefix("stock.") for goal in rules.goals.values()]
    shown = (*rules.gear, *rules.forge.fuel, *terms) if rules.warbands else ()
    elsewhere = (*NATIVE_STOCKS, *shown)
    added = [each for each in accounts if each.stock not in elsewhere][:_MOST_IN_VIEW]
    in_view = {each.stock for each in chief + added}
    others = [each for each in accounts if each.stock not in in_view and not each.is_blank]
    return Header(_track(sheet), chief, added, others)


def _by_stock(events: list[Event]) -> dict[Stock, list[Changed]]:
    changes: dict[Stock, list[Changed]] = {}
    for change in each_of(Changed, events):
        changes.setdefault(change.stock, []).append(change)
    return changes


def _coming(sheet: Sheet) -> list[Event]:
    """One whole round of income and eating from here, so that the figure is always a moon's."""
    if not sheet.colony.open_stage and len(sheet.ahead) > 1:
        # Some of this moon's outlay is already paid, so only the next moon is a whole one.
        return list(sheet.ahead[1].events)
    events = list(sheet.ahead[0].events) if sheet.ahead else []
    for later in sheet.ahead[1:]:
        events += income(sheet.rules, later.events)
    return events


def _track(sheet: Sheet) -> list[Moon]:
    calendar, now = sheet.rules.calendar, sheet.colony.turn
    horn_turns = horn.possible_turns(sheet.rules, sheet.colony)
    first = calendar.turn(calendar.year(now), 1)
    return [
        Moon(
            calendar.moon(turn),
            turn < now,
            turn == now,
            calendar.is_winter(turn),
            turn in horn_turns,
        )
        for turn in range(first, first + calendar.moons)
    ]
