"""Ways of writing a thing that are turned into its one stored form before it is read."""

from collections.abc import Iterator, Mapping
from typing import Any

from ploughshare.rules.files.layers import Keys
from ploughshare.rules.values import KEY

_LONGEST_NAME = 60


def in_full(layer: Keys, default: Keys) -> Keys:
    """One file's keys, spelt so that they lie squarely over another's."""
    full = dict(layer)
    if isinstance(words := layer.get("words"), dict):
        keys = _keys_by_name(default)
        spelt = {name: keys.get(name.lower().removeprefix("the "), name) for name in words}
        # Given under both spellings, the other one is left to be faulted.
        full["words"] = {
            name if spelt[name] in words or _defines(layer, name) else spelt[name]: word
            for name, word in words.items()
        }
    for table in ("buildings", "statuses", "traits"):
        if isinstance(records := layer.get(table), dict):
            full[table] = {key: _with_flat_modifiers(each) for key, each in records.items()}
    return full


def with_sentences_as_events(whole: Keys) -> Keys:
    """A sentence in a difficulty table is an event that does nothing."""
    tables, events = whole.get("difficulty"), whole.get("events")
    if not isinstance(tables, dict) or not isinstance(events, dict):
        return whole
    tables, events = dict(tables), dict(events)
    for size in ("small", "medium", "large"):
        if isinstance(rows := tables.get(size), dict):
            tables[size] = dict(rows)
            for faces, result in rows.items():
                if isinstance(result, str) and _is_sentence(result.strip()):
                    key = tables[size][faces] = "_".join([size, *_digits(faces)])
                    events[key] = _event(result.strip(), size)
    return whole | {"difficulty": tables, "events": events}


def _is_sentence(text: str) -> bool:
    return bool(text) and not KEY.fullmatch(text) and not text[-1].isalnum()


def _digits(faces: str) -> list[str]:
    return "".join(each if each.isdigit() else " " for each in faces[:9]).split()


def _event(sentence: str, size: str) -> Keys:
    short = len(sentence) <= _LONGEST_NAME and "{" not in sentence and sentence.rstrip(".")
    return {"name": short} if short else {"name": f"A {size} matter", "text": sentence}


def _keys_by_name(default: Keys) -> Mapping[str, str]:
    """`Sevari` for `neighbours`, and `thaler` for `thalers`."""
    found = {}
    for table in ("stocks", "jobs", "partners"):
        for key, record in default[table].items():
            name = record["name"]
            for each in (*(name.values() if isinstance(name, dict) else [name]), key):
                found[each.lower().removeprefix("the ")] = key
    return found


def _defines(layer: Keys, name: str) -> bool:
    tables = (layer.get(table) for table in ("stocks", "jobs", "partners"))
    return any(isinstance(each, dict) and name in each for each in tables)


def _with_flat_modifiers(record: Any) -> Any:
    if isinstance(record, dict) and isinstance(record.get("modifies"), dict):
        return record | {"modifies": dict(_flattened(record["modifies"]))}
    return record


def _flattened(entries: Keys, within: str = "") -> Iterator[tuple[str, object]]:
    """A dotted key is the same with its quotes or without."""
    for name, value in entries.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{within}{name}.")
        else:
            yield within + name, value
