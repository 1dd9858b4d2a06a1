"""Formats. One list of changes brings both an older database and an older export up to date."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Raw, Struct
from msgspec.json import decode, encode

Change = Callable[[dict[str, Any]], None]
"""It alters decoded JSON in place, and is given colonies and Muster seasons alike."""
Part = Literal["rules", "details", "command", "events", "state"]


class Migration(Struct, frozen=True):
    """From one format to the next. A new key in the rules takes the value that changes nothing."""

    sql: tuple[str, ...] = ()
    rules: Change | None = None
    details: Change | None = None
    command: Change | None = None
    event: Change | None = None
    state: Change | None = None
    """It is given every entry's state whole, however that is stored."""


MIGRATIONS: list[Migration] = [
    # Format 2 stores the changes between states. Every migration packs the journal afresh.
    Migration(),
]
"""The first leads from format 1 to 2. Add to the end, and never alter one that was released."""


def current() -> int:
    return len(MIGRATIONS) + 1


def since(version: int) -> list[Migration]:
    return MIGRATIONS[version - 1 :]


def upgraded(part: Part, content: bytes | Raw, version: int) -> bytes:
    """Raises ValueError if the content is not what that format held."""
    steps = [step for step in since(version) if _alters(step, part)]
    if not steps:
        return bytes(content)
    try:
        data = decode(content)
        for step in steps:
            for change, each in _targets(step, part, data):
                if change and each is not None:
                    change(each)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"its {part} cannot be read as format {version}") from error
    return encode(data)


def upgraded_entry(parts: dict[str, Raw], version: int) -> dict[str, Raw]:
    fields: tuple[Part, ...] = ("command", "events", "state")
    return parts | {
        field: Raw(upgraded(field, parts[field], version))
        for field in fields
        if field in parts and version < current()
    }


def _alters(step: Migration, part: Part) -> bool:
    hook = getattr(step, "event" if part == "events" else part)
    return bool(hook or (part == "details" and step.command))


def _targets(step: Migration, part: Part, data: Any) -> Iterator[tuple[Change | None, Any]]:
    if part == "events":
        yield from ((step.event, event) for event in data)
        return
    if part == "details" and (pending := (data.get("table") or {}).get("pending")):
        yield step.command, pending["command"]
    yield getattr(step, part), data
