"""The difference between two JSON values. It knows nothing of the game.

A change is one of:

    a number, text, true, false or null     the new value
    {part: change, ...}                     these keys of an object, or places of a list, change
    [dropped, added, {part: change, ...}]   first some parts go, and others are added at the end

`added` is a list of keys for an object, and a count for a list. So the order of an object's keys is
kept, though no change depends on the order of its own.

Values stay as bytes until a change reaches into them, since most of a large state never changes.
"""

from typing import Any

from msgspec import Raw
from msgspec.json import Decoder

Value = Any
"""JSON, of which any part may still be a `Raw`. `msgspec.json.encode` closes it again."""

_OPENERS: dict[int, Decoder[Any]] = {
    ord("{"): Decoder(dict[str, Raw]),
    ord("["): Decoder(list[Raw]),
}


def opened(value: Value) -> Value:
    """An object or a list is split into its parts, which stay closed."""
    if type(value) is Raw and (opener := _OPENERS.get(memoryview(value)[0])):
        return opener.decode(value)
    return value


def between(old: Value, new: Value) -> Any:
    """Each is closed, or opened one level."""
    new = opened(new)
    if type(new) is Raw:
        return new
    old = opened(old)
    alike = type(old) is type(new)
    compare = _of_objects if type(new) is dict else _of_lists
    dropped, added, parts = compare(old if alike else type(new)(), new)
    return parts if alike and not (dropped or added) else [dropped, added, parts]


def applied(value: Value, change: Any) -> Value:
    """The value is altered in place. Raises ValueError if the change does not fit it."""
    try:
        return _applied(value, change)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("its changes do not fit the state before it") from error


def _of_objects(old: dict[str, Raw], new: dict[str, Raw]) -> tuple[Any, Any, dict[str, Any]]:
    dropped: list[str] = []
    added = list(new)
    if (kept := [key for key in old if key in new]) == added[: len(kept)]:
        dropped, added = [key for key in old if key not in new], added[len(kept) :]
    else:
        dropped, old = list(old), {}
    parts = {key: between(was, now) for key, now in new.items() if (was := old.get(key)) != now}
    return dropped, added, parts


def _of_lists(old: list[Raw], new: list[Raw]) -> tuple[Any, Any, dict[str, Any]]:
    dropped: list[int] = []
    parts: dict[str, Any] = {}
    places: dict[bytes, int] = {}
    staying: set[bytes] = set()
    at = 0
    for place, item in enumerate(new):
        was = old[at] if at < len(old) else None
        if was is not None and was != item:
            # Where some have gone from the middle, those after them have only moved up.
            places = places or {bytes(each): number for number, each in enumerate(old)}
            if (found := places.get(bytes(item), 0)) > at:
                staying = staying or set(map(bytes, new))
                if bytes(was) not in staying:
                    dropped += range(at, found)
                    at, was = found, item
        if was != item:
            parts[str(place)] = between(was, item)
        at += 1
    return [*dropped, *range(at, len(old))], max(0, at - len(old)), parts


def _applied(value: Value, change: Any) -> Value:
    value = opened(value)
    if type(change) is list:
        dropped, added, change = change
        value = _reshaped(value, dropped, added, len(change))
    listed = type(value) is list
    for part, inner in change.items():
        key = int(part) if listed else part
        value[key] = _applied(value[key], inner) if type(inner) in (dict, list) else inner
    return value


def _reshaped(value: Value, dropped: list[Any], added: int | list[str], changed: int) -> Value:
    gone = set(dropped)
    if isinstance(added, list):
        kept = value.items() if type(value) is dict else ()
        return {key: each for key, each in kept if key not in gone} | dict.fromkeys(added)
    if added > changed:
        raise LookupError
    items = value if type(value) is list else []
    return [each for place, each in enumerate(items) if place not in gone] + [None] * added
