"""A colony's roster and ledger, as CSV for a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ploughshare.colony.events import Changed, Event
from ploughshare.colony.state.colony import Colony
from ploughshare.core.formulas import format_for
from ploughshare.reports.spreadsheet import as_csv
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import dated
from ploughshare.story.news.ledger import ledger
from ploughshare.story.text import words


def roster_csv(colony: Colony) -> bytes:
    """The living settlers, in a form that can found another colony."""
    rows = [
        (s.name, s.family, s.age, "; ".join(s.skills), s.figure, s.job, s.condition)
        for s in colony.people.settlers
    ]
    return _csv("name family age skills figure job condition", rows)


def ledger_csv(rules: ColonyRules, events: Iterable[Event]) -> bytes:
    """A row for every change in a stock, which goes by its key. The founding is turn 0."""
    held: Counter[str] = Counter()
    rows = []
    for turn, event in dated(events):
        if isinstance(event, Changed):
            held[event.stock] += event.amount
            (line,) = ledger(rules, [event], event.stock)
            change = (event.stock, event.amount, held[event.stock], line.source)
            rows.append((turn, words.date(rules, turn), *change))
    return _csv("turn date stock change balance cause", rows)


def _csv(header: str, rows: Iterable[Sequence[object]]) -> bytes:
    marked = ((*row, format_for(*row)) for row in rows)
    return as_csv([[*header.split(), "ploughshare_format"], *marked])
