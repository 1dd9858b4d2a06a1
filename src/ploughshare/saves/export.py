"""A whole game as one versioned UTF-8 JSON file, secrets included."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode

from ploughshare.colony.events import Event
from ploughshare.colony.referee.commands import ChangeRules
from ploughshare.core.encodings import as_utf8
from ploughshare.core.printable import printable
from ploughshare.rules import ColonyRules, Rules, shipped, shipped_names
from ploughshare.rules.keys import NATIVE_JOBS
from ploughshare.rules.loading import default_for
from ploughshare.saves import limits
from ploughshare.saves.checks import amendments, soundness
from ploughshare.saves.errors import SaveError, TooLarge
from ploughshare.saves.formats import key_order, migrations
from ploughshare.saves.journal import Parts, Reader, parts_of, without_state
from ploughshare.saves.limits import MOST_BYTES
from ploughshare.saves.records import AnyEntry, Details, Header, JournalDecoder, decode_rules

KIND = "ploughshare-game"
_USUAL_COMMAND = {"crews": dict.fromkeys(NATIVE_JOBS)}
_MOST_PADDING = 4
"""How many times its stored size a part of a file can be, with its marks, changes and spaces."""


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


def write(header: Header, journal: Iterable[Parts], present: Raw) -> bytes:
    """The first and last entries hold their whole states, and the others their changes."""
    details, rules = (_marked(encode(each)) for each in (header.details, header.rules))
    empty = encode(_File(KIND, migrations.current(), details, header.seed, rules, []))
    file = BytesIO()
    file.write(empty.removesuffix(b"]}"))
    for number, stored in enumerate(journal):
        entry = {field: _marked(value) for field, value in without_state(stored).items()}
        if 0 < number < header.head:
            entry["changes"] = stored["changes"]
        else:
            entry["state"] = _marked(present if number else stored["state"])
        file.write(b"," * bool(number) + encode(entry))
    file.write(b"]}")
    return file.getvalue()


def _marked(content: bytes | Raw) -> Raw:
    return Raw(encode(key_order.marked(decode(content))))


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
        # Format 1 has no marks. If its keys have been sorted, the usual order is the best guess.
        shuffled = file.format == 1 and tuple(parts_of(text)) != _File.__struct_fields__
    with _reading("in its rules, "):
        plain = _plain(file.rules, "its rules")
        limits.hold_part(len(plain), "its rules")
        rules = decode_rules(migrations.upgraded("rules", plain, file.format))
        if shuffled:
            rules = _in_usual_order(rules)
        soundness.check_rules(rules)
    with _reading():
        plain = _plain(file.details, "its details")
        details = decode(migrations.upgraded("details", plain, file.format), type=Details)
        soundness.check_details(rules, file.seed, details, len(file.journal))
    return Exported(rules, file.seed, details, _journal(file, rules, details, shuffled))


def _in_usual_order(rules: Rules) -> Rules:
    model = shipped(rules.name) if rules.name in shipped_names() else default_for(rules)
    return decode_rules(encode(key_order.like(decode(encode(rules)), decode(encode(model)))))


def _journal(file: _File, rules: Rules, details: Details, shuffled: bool) -> Iterator[AnyEntry]:
    decoder, reader, before = JournalDecoder(rules), Reader(), None
    stored_rules = encode(rules)
    history: list[Event] = []
    for number, raw in enumerate(file.journal):
        with _reading(f"in entry {number}, "):
            parts = reader.whole(parts_of(_plain(raw, "one entry")))
            limits.hold_part(len(parts["state"]), "one entry")
            if shuffled and "command" in parts:
                command = key_order.like(decode(parts["command"]), _USUAL_COMMAND)
                parts["command"] = Raw(encode(command))
            entry = decoder.decode(migrations.upgraded_entry(parts, file.format, stored_rules))
            if isinstance(old := rules, ColonyRules):
                amendments.check_change(old, entry.command, entry.state, entry.events)
                rules = entry.state.rules_in_force(old)
                if isinstance(entry.command, ChangeRules):
                    if details.table is None:
                        raise ValueError("the rules change, though the game is not at the table")
                    amendments.check_amendment(old, entry.command.rules, entry.state, history)
                history += entry.events
            soundness.check_entry(rules, entry, before)
        yield (before := entry)


def _plain(raw: Raw, where: str) -> bytes:
    """With its keys in the order that it gives for them."""
    limits.hold_part(len(raw) // _MOST_PADDING, where)
    content = bytes(raw)
    if key_order.MARK.encode() in content:
        content = encode(key_order.unmarked(decode(content)))
    return content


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
