"""A whole game as one versioned UTF-8 JSON file, secrets included."""

from collections.abc import Sequence

import msgspec
from msgspec import Raw, Struct

from ploughshare.colony.table.setup import check_setup
from ploughshare.rules import ColonyRules, Rules
from ploughshare.rules.checking import faults_of
from ploughshare.saves.errors import SaveError
from ploughshare.saves.records import AnyEntry, Details, Header, Table, entry_type

KIND = "ploughshare-game"
FORMAT = 1
MOST_BYTES = 256 * 1024 * 1024


class _Label(Struct):
    kind: str = ""
    format: int = 0


class _File(Struct):
    kind: str
    format: int
    details: Details
    seed: str
    rules: Rules
    journal: list[Raw]


class Exported(Struct, frozen=True):
    rules: Rules
    seed: str
    details: Details
    journal: list[AnyEntry]


def write(header: Header, journal: Sequence[AnyEntry]) -> bytes:
    entries = [Raw(msgspec.json.encode(entry)) for entry in journal]
    file = _File(KIND, FORMAT, header.details, header.seed, header.rules, entries)
    return msgspec.json.encode(file)


def read(content: bytes) -> Exported:
    if len(content) > MOST_BYTES:
        raise SaveError(f"A game file holds at most {MOST_BYTES // 2**20} MB.")
    try:
        # Editors add a byte-order mark, which JSON does not allow.
        content = content.removeprefix(b"\xef\xbb\xbf")
        _check_label(msgspec.json.decode(content, type=_Label))
        file = msgspec.json.decode(content, type=_File)
        decoder = msgspec.json.Decoder(entry_type(file.rules))
        journal = [decoder.decode(entry) for entry in file.journal]
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise SaveError(f"This is not a whole Ploughshare game: {error}.") from error
    if not journal:
        raise SaveError("This is not a whole Ploughshare game: its journal is empty.")
    if faults := faults_of(file.rules):
        raise SaveError(f"This game's rules cannot be played: {faults[0]}.")
    if (table := file.details.table) and not _suits(file.rules, table, len(journal)):
        raise SaveError("This is not a whole Ploughshare game: its table does not fit its rules.")
    return Exported(file.rules, file.seed, file.details, journal)


def _suits(rules: Rules, table: Table, entries: int) -> bool:
    if not isinstance(rules, ColonyRules) or (table.setup and check_setup(rules, table.setup)):
        return False
    return table.pending is None or 0 <= table.pending.head < entries


def _check_label(label: _Label) -> None:
    if label.kind != KIND:
        raise SaveError("This file is not an exported Ploughshare game.")
    if label.format > FORMAT:
        raise SaveError("This game is from a newer Ploughshare. Upgrade to open it.")
