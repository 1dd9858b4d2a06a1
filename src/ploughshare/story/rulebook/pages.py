"""What a rulebook is made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from ploughshare.story.text.grammar import sentence, spans
from ploughshare.story.text.markup import escaped

Mark = Literal["printed", "ruling"]
"""Printed in a source, or not: a ruling of ours or a house rule."""

_Result = TypeVar("_Result")


class Passage(Struct, frozen=True):
    text: str
    mark: Mark


class Table(Struct, frozen=True):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    mark: Mark


class Entry(Struct, frozen=True):
    id: str
    title: str
    paragraphs: list[list[Passage]]
    table: Table | None = None


class Chapter(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]


def printed(text: str, when: object = True) -> Passage | None:
    """It must hold no value but printed ones, or tuning a ruling would cost it its mark."""
    return Passage(sentence(text), "printed") if when else None


def ruling(text: str, when: object = True) -> Passage | None:
    return Passage(sentence(text), "ruling") if when else None


def entry(
    id: str, title: str, *paragraphs: Iterable[Passage | None], table: Table | None = None
) -> Entry:
    kept = [[passage for passage in paragraph if passage] for paragraph in paragraphs]
    return Entry(id, title, [paragraph for paragraph in kept if paragraph], table)


def tabulated(mark: Mark, head: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    return Table(tuple(head), tuple([tuple(map(str, row)) for row in rows]), mark)


def faces(table: Sequence[_Result], result: _Result) -> str:
    """Those that give this result, as in "5–6"."""
    return spans([at for at, each in enumerate(table, 1) if each == result], "or") or "no face"


def by_face(table: Sequence[_Result], words: Callable[[_Result], str] = str) -> str:
    """As in "1–3 Lumber, 4–6 Food"."""
    return ", ".join([f"{faces(table, each)} {words(each)}" for each in dict.fromkeys(table)])


def markdown(chapters: Iterable[Chapter]) -> str:
    """Chapters are second-level headings, for a page that has a title of its own."""
    blocks = ["What follows [P] is printed in a source, and what follows [R] is a ruling."]
    for chapter in chapters:
        blocks.append(f"## {escaped(chapter.title)}")
        for each in chapter.entries:
            number = f"{each.id}. " if each.id[0].isupper() else ""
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
