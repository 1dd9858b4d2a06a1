"""What the shipped files' comments say about each key."""

import re
from functools import cache

from ploughshare.rules.loading import Rules, default_for, shipped_text

_LINE = re.compile(
    r"(?:\[(?P<table>[\w.]+)\]|(?P<key>\w+) = [^#]*|(?P<more> +))\s*(?:#(?P<note>.*))?"
)


def notes(rules: Rules) -> dict[str, str]:
    """By dotted key, tables included."""
    return _notes(default_for(rules).name)


@cache
def _notes(name: str) -> dict[str, str]:
    found: dict[str, str] = {}
    table = key = above = ""
    for text in shipped_text(name).splitlines():
        if line := _LINE.fullmatch(text):
            table = line["table"] or table
            key = line["table"] or (f"{table}.{line['key']}" if line["key"] else key)
            if table and (note := line["note"] or above):
                found[key] = " ".join(f"{found.get(key, '')} {note}".split())
        # A comment on a line of its own is about the key below it.
        above = text[1:] if text.startswith("#") else ""
    return found
