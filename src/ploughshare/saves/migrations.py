"""Formats. One list of changes brings both an older database and an older export up to date."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.json import decode, encode

Change = Callable[[dict[str, Any]], None]
"""It alters decoded JSON in place, and is given colonies and Muster seasons alike."""


class Migration(Struct, frozen=True):
    """From one format to the next. A new key in the rules takes the value that changes nothing."""

    sql: tuple[str, ...] = ()
    rules: Change | None = None
    details: Change | None = None
    entry: Change | None = None


MIGRATIONS: list[Migration] = []
"""The first leads from format 1 to 2. Add to the end, and never alter one that was released."""


def current() -> int:
    return len(MIGRATIONS) + 1


def since(version: int) -> list[Migration]:
    return MIGRATIONS[version - 1 :]


def upgraded(part: Literal["rules", "details", "entry"], content: bytes, version: int) -> bytes:
    """Raises ValueError if the content is not what that format held."""
    changes = [change for each in since(version) if (change := getattr(each, part))]
    if not changes:
        return content
    try:
        data = decode(content, type=dict[str, Any])
        for change in changes:
            change(data)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"its {part} cannot be read as format {version}") from error
    return encode(data)
