"""The rulebook, written from the values that a game is running on."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules, MusterRules, PrototypeRules, Rules, shipped
from ploughshare.rules.keys import Difficulty, Job
from ploughshare.story.muster.briefing import briefing
from ploughshare.story.rulebook import reader
from ploughshare.story.rulebook.events import NUMBERS
from ploughshare.story.rulebook.naming import with_usual_names
from ploughshare.story.rulebook.pages import Chapter, Entry, Passage, Table, markdown
from ploughshare.story.rulebook.values import values

__all__ = [
    "Chapter",
    "Entry",
    "Passage",
    "Table",
    "difficulty_entry",
    "job_entry",
    "markdown",
    "rulebook",
]

_CHAPTERS = (
    *("year", "work", "building", "trade", "forge", "warbands"),
    *("difficulty", "events", "lasting", "population", "land"),
)
_AS_PRINTED = ("muster", "tabletop")
"""The rule sets that follow the sources. `charter` adds to them, as with the Church's tithe."""

_JOBS: Mapping[Job, str] = {
    "idle": "jobs",
    "lumberjack": "W1",
    "gatherer": "W2",
    "field": "W3",
    "orchard": "W4",
    "hunter": "W5",
    "miner": "W6",
    "builder": "W7",
    "militia": "W8",
    "expedition": "W9",
    "smith": "F1",
    "governor": "G1",
    "clerk": "W10",
    "watch": "D3",
    "sortie": "D7",
}


def rulebook(rules: Rules) -> list[Chapter]:
    """A passage or a table is marked as printed only while it reads as the sources have it."""
    return _checked(rules, rules) if isinstance(rules, MusterRules) else list(_of_colony(rules))


def job_entry(job: Job) -> str:
    return _JOBS.get(job, f"job-{job}")


def difficulty_entry(event: Difficulty) -> str:
    """Of any event. A quiet moon is told under D2, and a duel under D11."""
    return {"quiet": "D2", "duel": "D11", **NUMBERS}.get(event, f"event-{event}")


@cached
def _of_colony(rules: ColonyRules) -> list[Chapter]:
    try:
        return _checked(rules, with_usual_names(rules))
    except ValueError:
        # Content that reads a new name, as `rules.words.food` does, cannot be told without it.
        return _checked(rules, rules)


def _written(rules: Rules) -> list[Chapter]:
    given = values(rules)
    names = ["muster"] if isinstance(rules, MusterRules) else _CHAPTERS
    if isinstance(rules, PrototypeRules):
        names, given = ["prototype"], given | {"briefing": briefing(rules)}
    return [each for name in names if (each := reader.chapter(name, given)).entries]


def _checked(rules: Rules, unrenamed: Rules) -> list[Chapter]:
    """The marks are judged under the usual names, since a new name changes no rule."""
    book = _written(rules)
    judged = book if unrenamed == rules else _written(unrenamed)
    return [
        Chapter(chapter.title, tuple(map(_honest, chapter.entries, twin.entries)))
        for chapter, twin in zip(book, judged, strict=True)
    ]


@cache
def _printed() -> frozenset[tuple[str, Passage | tuple[str, ...]]]:
    """Each passage and each row of a table, with the id of its entry."""
    entries = [e for name in _AS_PRINTED for each in _written(shipped(name)) for e in each.entries]
    passages = [(e.id, passage) for e in entries for each in e.paragraphs for passage in each]
    rows = [(e.id, row) for e in entries if e.table for row in e.table.rows]
    return frozenset([*passages, *rows])


def _honest(entry: Entry, twin: Entry) -> Entry:
    printed, table = _printed(), entry.table
    paragraphs = [
        [
            passage if (entry.id, judged) in printed else replace(passage, mark="ruling")
            for passage, judged in zip(*pair, strict=True)
        ]
        for pair in zip(entry.paragraphs, twin.paragraphs, strict=True)
    ]
    if table and twin.table and any((entry.id, row) not in printed for row in twin.table.rows):
        table = replace(table, mark="ruling")
    return replace(entry, paragraphs=paragraphs, table=table)
