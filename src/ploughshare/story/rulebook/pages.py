"""What a rulebook is made of, and the same as Markdown."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ploughshare.story.text.markup import escaped

Mark = Literal["printed", "ruling"]
"""Printed in a source, or not: a ruling of ours or a house rule."""


class Passage(Struct, frozen=True):
    text: str
    mark: Mark


class Table(Struct, frozen=True):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    mark: Mark


class Entry(Struct, frozen=True):
    id: str
    """What links use: its number, or for a record, its sort and key: `building-inn`."""
    title: str
    paragraphs: list[list[Passage]]
    table: Table | None = None
    number: str = ""


class Chapter(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]


def markdown(chapters: Iterable[Chapter]) -> str:
    """Chapters are second-level headings, for a page that has a title of its own."""
    blocks = ["What follows [P] is printed in a source, and what follows [R] is a ruling."]
    for chapter in chapters:
        blocks.append(f"## {escaped(chapter.title)}")
        for each in chapter.entries:
            number = each.number and f"{each.number}. "
            blocks.append(f"### {number}{escaped(each.title)}")
            blocks += map(_paragraph, each.paragraphs)
            blocks += [_table(each.table)] if each.table else []
    return "\n\n".join(blocks) + "\n"


_TAGS = {"printed": "[P]", "ruling": "[R]"}


def _paragraph(passages: list[Passage]) -> str:
    words, mark = [], None
    for passage in passages:
        if passage.mark != mark:
            mark = passage.mark
            words.append(_TAGS[mark])
        words.append(escaped(passage.text))
    return " ".join(words)


def _table(table: Table) -> str:
    head, *rows = [list(map(escaped, row)) for row in (table.head, *table.rows)]
    head[0] = f"{_TAGS[table.mark]} {head[0]}"
    return "\n".join([f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)])
