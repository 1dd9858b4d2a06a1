"""Rule sets whose numbers stay put when the shipped ones are tuned."""

import tomllib
from pathlib import Path

from ploughshare.rules import rules_from
from ploughshare.rules.files.catalogue import shipped_text

_PINNED = tomllib.loads(Path(__file__).with_name("pinned.toml").read_text(encoding="utf-8"))
_TABLETOP = shipped_text("tabletop")
# These hold no numbers of their own, but read those that are pinned.
_RECORDS = ("stocks", "jobs", "partners", "goals", "events", "statuses")
_PINNED |= {key: tomllib.loads(shipped_text("charter"))[key] for key in _RECORDS}


def _over(base, changes):
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _over(base[key], value) if both_tables else value
    return merged


def pinned(*changes):
    """The pinned `charter`, with each piece of TOML laid over it in turn."""
    data = _PINNED
    for text in changes:
        data = _over(data, tomllib.loads(text))
    return rules_from(data)


def pinned_tabletop(*changes):
    return pinned(_TABLETOP, *changes)


def pinned_muster(**changes):
    return rules_from({"extends": "muster", "muster": {"income": "survivors", **changes}})


CHARTER = pinned()
TABLETOP = pinned_tabletop()
DIFFICULTIES = (
    *(
        each
        for size in ("small", "medium", "large")
        for each in getattr(CHARTER.difficulty, size)[::2]
    ),
    "quiet",
)
VOCABULARY = Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8")
"""Every kind of record, effect and modifier, to lay over a set."""
WAR = Path(__file__).with_name("war.toml").read_text(encoding="utf-8")
"""Warbands, gear, fuel and a shipment, to lay over a set."""


def renaming(rules):
    """A `[words]` table that gives every noun a name with nothing of its old one."""
    rows = [f'{key} = {{ one = "Ox{n}", many = "Oxen{n}" }}' for n, key in enumerate(rules.nouns)]
    return "\n".join(["[words]", *rows])
