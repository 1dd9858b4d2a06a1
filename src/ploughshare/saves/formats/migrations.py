"""Formats. One list of changes brings both an older database and an older export up to date."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Raw, Struct
from msgspec.json import decode, encode

from ploughshare.saves.formats import format_1

Change = Callable[[dict[str, Any]], None]
"""It alters decoded JSON in place, and is given colonies and Muster seasons alike."""
Retelling = Callable[[list[dict[str, Any]], dict[str, Any]], list[dict[str, Any]]]
"""Given one entry's events and the game's upgraded rules, it gives the events as they now are."""
Part = Literal["rules", "details", "command", "events", "state"]


class Migration(Struct, frozen=True):
    """From one format to the next. A new key in the rules takes the value that changes nothing."""

    sql: tuple[str, ...] = ()
    rules: Change | None = None
    details: Change | None = None
    command: Change | None = None
    events: Retelling | None = None
    state: Change | None = None
    """It is given every entry's state whole, however that is stored."""


_FORMAT_2 = (
    "ALTER TABLE studies ADD COLUMN checksum INTEGER",
    "ALTER TABLE testers ADD COLUMN checksum INTEGER",
    "ALTER TABLE played_seasons ADD COLUMN checksum INTEGER",
    """CREATE TABLE balance_reports (
        id TEXT PRIMARY KEY,
        made TEXT NOT NULL,
        ordered BLOB NOT NULL,
        report BLOB NOT NULL,
        checksum INTEGER
    )""",
    """CREATE TABLE reviews (
        game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
        version INTEGER NOT NULL,
        history BLOB NOT NULL,
        report BLOB NOT NULL,
        results BLOB NOT NULL,
        checksum INTEGER NOT NULL
    )""",
)

MIGRATIONS: list[Migration] = [
    # Format 2 also stores the changes between states, but every migration packs the journal afresh.
    Migration(_FORMAT_2, rules=format_1.rules, events=format_1.events, state=format_1.state),
]
"""The first leads from format 1 to 2. Add to the end, and never alter one that was released."""


def current() -> int:
    return len(MIGRATIONS) + 1


def since(version: int) -> list[Migration]:
    return MIGRATIONS[version - 1 :]


def upgraded(part: Part, content: bytes | Raw, version: int, rules: bytes = b"{}") -> bytes:
    """Events need the upgraded `rules`. Raises ValueError if it is not what that format held."""
    steps = [step for step in since(version) if _alters(step, part)]
    if not steps:
        return bytes(content)
    try:
        data = decode(content)
        for step in steps:
            data = _altered(step, part, data, rules)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"its {part} cannot be read as format {version}") from error
    return encode(data)


def upgraded_entry(parts: dict[str, Raw], version: int, rules: bytes) -> dict[str, Raw]:
    fields: tuple[Part, ...] = ("command", "events", "state")
    return parts | {
        field: Raw(upgraded(field, parts[field], version, rules))
        for field in fields
        if field in parts and version < current()
    }


def _alters(step: Migration, part: Part) -> bool:
    return bool(getattr(step, part) or (part == "details" and step.command))


def _altered(step: Migration, part: Part, data: Any, rules: bytes) -> Any:
    if part == "events" and step.events:
        return step.events(data, _decoded(rules))
    if part == "details" and step.command and (pending := (data.get("table") or {}).get("pending")):
        step.command(pending["command"])
    if (change := getattr(step, part)) and data is not None:
        change(data)
    return data


@lru_cache(maxsize=1)
def _decoded(rules: bytes) -> dict[str, Any]:
    return decode(rules, type=dict[str, Any])
