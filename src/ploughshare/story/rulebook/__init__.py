"""The rulebook, written from the values that a game is running on."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from ploughshare.rules import MusterRules, Rules, shipped
from ploughshare.rules.keys import Difficulty, Job
from ploughshare.story.rulebook import (
    building,
    difficulty,
    forge,
    land,
    muster,
    population,
    trade,
    work,
    year,
)
from ploughshare.story.rulebook.pages import Chapter, Entry, Passage, Table, markdown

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
    return [
        Chapter(chapter.title, tuple(map(_honest, chapter.entries))) for chapter in _written(rules)
    ]


def job_entry(job: Job) -> str:
    return _JOBS.get(job, f"job-{job}")


def difficulty_entry(difficulty: Difficulty) -> str:
    """They are numbered in order from D3. A quiet moon comes of D2."""
    troubles = [
        "pests",
        "drought",
        "campaign",
        "storms",
        "camp",
        "disease",
        "pirates",
        "fire",
        "strife",
    ]
    numbers = {"quiet": "D2", "duel": "D11"} | {key: f"D{n}" for n, key in enumerate(troubles, 3)}
    return numbers.get(difficulty, f"event-{difficulty}")


def _written(rules: Rules) -> list[Chapter]:
    if isinstance(rules, MusterRules):
        return [muster.chapter(rules)]
    parts = (year, work, building, trade, forge, difficulty, population, land)
    return [part.chapter(rules) for part in parts]


@cache
def _printed() -> frozenset[tuple[str, Passage | tuple[str, ...]]]:
    """Each passage and each row of a table, with the id of its entry."""
    entries = [e for name in _AS_PRINTED for each in _written(shipped(name)) for e in each.entries]
    passages = [(e.id, passage) for e in entries for each in e.paragraphs for passage in each]
    rows = [(e.id, row) for e in entries if e.table for row in e.table.rows]
    return frozenset([*passages, *rows])


def _honest(entry: Entry) -> Entry:
    printed, table = _printed(), entry.table
    paragraphs = [
        [each if (entry.id, each) in printed else replace(each, mark="ruling") for each in passages]
        for passages in entry.paragraphs
    ]
    if table and not all((entry.id, row) in printed for row in table.rows):
        table = replace(table, mark="ruling")
    return Entry(entry.id, entry.title, paragraphs, table)
