"""A whole game as one versioned UTF-8 JSON file, secrets included."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode

from ploughshare.core.encodings import as_utf8
from ploughshare.core.printable import printable
from ploughshare.rules import Rules
from ploughshare.saves import limits, migrations, soundness
from ploughshare.saves.errors import SaveError, TooLarge
from ploughshare.saves.limits import MOST_BYTES
from ploughshare.saves.records import AnyEntry, Details, Header, decode_rules, entry_decoder

__all__ = ["MOST_BYTES", "Exported", "read", "write"]

KIND = "ploughshare-game"


class _Label(Struct):
    kind: str = ""
    format: int = 0


class _Stub(Struct, gc=False):
    sealed: bool


class _Outline(Struct):
    """Enough to count the entries in little memory."""

    journal: list[_Stub]


class _File(Struct):
    kind: str
    format: int
    details: Raw
    seed: str
    rules: Raw
    journal: list[Raw]


class Exported(Struct, frozen=True):
    rules: Rules
    seed: str
    details: Details
    journal: Iterator[AnyEntry]
    """Each entry is checked as it is reached, and raises SaveError if it cannot be."""


def write(header: Header, journal: Iterable[bytes]) -> bytes:
    details, rules = Raw(encode(header.details)), Raw(encode(header.rules))
    empty = encode(_File(KIND, migrations.current(), details, header.seed, rules, []))
    file = BytesIO()
    file.write(empty.removesuffix(b"]}"))
    for number, entry in enumerate(journal):
        file.write(b"," * bool(number) + entry)
    file.write(b"]}")
    return file.getvalue()


def read(content: bytes) -> Exported:
    if len(content) > MOST_BYTES:
        raise TooLarge(f"A game file holds at most {MOST_BYTES // limits.MB} MB.")
    with _reading():
        text = as_utf8(content)
        _check_label(decode(text, type=_Label))
        limits.hold(len(decode(text, type=_Outline).journal), limits.MOST_ENTRIES, "commands")
        file = decode(text, type=_File)
        if not file.journal:
            raise ValueError("its journal is empty")
    with _reading("in its rules, "):
        rules = decode_rules(_part("rules", file.rules, file.format))
        soundness.check_rules(rules)
    with _reading():
        details = decode(_part("details", file.details, file.format), type=Details)
        soundness.check_details(rules, file.seed, details, len(file.journal))
    return Exported(rules, file.seed, details, _journal(file, rules))


def _journal(file: _File, rules: Rules) -> Iterator[AnyEntry]:
    decoder, before = entry_decoder(rules), None
    for number, raw in enumerate(file.journal):
        with _reading(f"in entry {number}, "):
            entry = decoder.decode(_part("entry", raw, file.format))
            soundness.check_entry(rules, entry, before)
        yield (before := entry)


def _part(part: Literal["rules", "details", "entry"], raw: Raw, version: int) -> bytes:
    where = "one entry" if part == "entry" else f"its {part}"
    limits.hold_bytes(len(raw), limits.MOST_PART_BYTES, where)
    return migrations.upgraded(part, bytes(raw), version)


@contextmanager
def _reading(where: str = "") -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise SaveError("This is not a Ploughshare game: it is nested too deeply.") from None
    except (msgspec.DecodeError, ValueError) as error:
        cause = printable(str(error)[:300])
        raise SaveError(f"This is not a whole Ploughshare game: {where}{cause}.") from error


def _check_label(label: _Label) -> None:
    if label.kind != KIND or label.format < 1:
        raise SaveError("This file is not an exported Ploughshare game.")
    if label.format > migrations.current():
        raise SaveError("This game is from a newer Ploughshare. Upgrade to open it.")
