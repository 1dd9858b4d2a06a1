"""Reads a chapter from its template in `chapters/`, which is Jinja with these marks:

    # A chapter's title
    ## D7. A numbered entry
    ## D. One that takes the next number #its-id
    [P] A printed passage, which may run on
      over indented lines.
    [R if horn.enabled] A ruling that is there only sometimes.
    [R] | A table's | head
        | and one | row

A blank line parts paragraphs. Every value is percent-encoded on its way in and decoded on its way
out, so that nothing in an author's text can be taken for a mark.
"""

import re
from collections.abc import Mapping
from importlib.resources import files
from urllib.parse import quote, unquote

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from ploughshare.story.rulebook.pages import Chapter, Entry, Mark, Passage, Table
from ploughshare.story.text.grammar import capital

_SOMETIMES = re.compile(r"^\[([PR]) if (.+?)\](?=\s)(.*(?:\n .*)*)", re.MULTILINE)
_HEADING = re.compile(r"(?:([A-Z])(\d*)\. )?(.*?)(?: #(\S+))?\s*")
_MARKS: Mapping[str, Mark] = {"P": "printed", "R": "ruling"}


def _source(name: str) -> str:
    text = (files(__package__) / "chapters" / name).read_text(encoding="utf-8")
    # Tags leave blank lines of their own, so the writer's are marked first.
    return _SOMETIMES.sub(r"{% if \2 %}[\1]\3{% endif %}", text).replace("\n\n", "\n¶\n")


_TEMPLATES = Environment(
    loader=FunctionLoader(_source),
    undefined=StrictUndefined,
    autoescape=True,
    finalize=lambda value: value if isinstance(value, Markup) else quote(str(value)),
)


def chapter(name: str, values: Mapping[str, object]) -> Chapter:
    opening, *sections = _TEMPLATES.get_template(f"{name}.txt").render(values).split("\n## ")
    entries, last = [], 0
    for section in sections:
        heading, _, body = section.partition("\n")
        found = _HEADING.fullmatch(heading)
        assert found
        letter, digits, title, link = found.groups("")
        last = int(digits) if digits else last + bool(letter)
        number = letter and f"{letter}{last}"
        entries.append(Entry(unquote(link) or number, _line(title), *_body(body), number))
    return Chapter(_line(opening.partition("# ")[2].partition("\n")[0]), tuple(entries))


def _body(text: str) -> tuple[list[list[Passage]], Table | None]:
    paragraphs, table = [], None
    for paragraph in text.split("¶"):
        _, *parts = re.split(r"\[([PR])\]", paragraph)
        passages = []
        for letter, words in zip(parts[::2], parts[1::2], strict=True):
            if words.lstrip().startswith("|"):
                lines = re.split(r"^\s*\|", words, flags=re.MULTILINE)[1:]
                head, *rows = [tuple(map(_plain, line.split("|"))) for line in lines]
                table = Table(head, tuple(rows), _MARKS[letter]) if rows else None
            elif words.strip():
                passages.append(Passage(_line(words), _MARKS[letter]))
        paragraphs.append(passages)
    return [each for each in paragraphs if each], table


def _plain(text: str) -> str:
    return " ".join(unquote(text).split())


def _line(text: str) -> str:
    return capital(_plain(text))
