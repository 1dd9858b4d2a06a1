"""Rule sets whose numbers stay put when the shipped ones are tuned."""

import tomllib
from importlib.resources import files
from pathlib import Path

from ploughshare.rules import rules_from

_PINNED = tomllib.loads(Path(__file__).with_name("pinned.toml").read_text(encoding="utf-8"))
_TABLETOP = (files("ploughshare.rules") / "sets" / "tabletop.toml").read_text(encoding="utf-8")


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
