"""Variants: the small files, one of each kind to a game, that make games of one set differ."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import tomli
from msgspec import Meta

from ploughshare.rules.files.catalogue import part_names, set_of, shipped_text
from ploughshare.rules.values import Key, Name, Picture, Prose, Section, about

Inline = Annotated[str, Meta(max_length=100_000)]
"""A file's keys, as one inline table of TOML."""


class Draw(Section, frozen=True, omit_defaults=True):
    """A kind of variant, such as a landing. A game that names none draws one from its seed."""

    name: Annotated[Name, about("What one of this kind is called")]
    among: Annotated[
        tuple[Key, ...], Meta(max_length=200), about("Those that can be drawn. Left out, all")
    ] = ()


class Variant(Section, frozen=True, omit_defaults=True):
    """What a variant's file says of itself."""

    kind: Annotated[Key, Meta(extra={"names": "draws"}), about("One of `draws`")]
    name: Annotated[Name, about("What it is called")]
    text: Annotated[Prose, about("A line about it, for the start page and the rulebook")] = ""
    picture: Picture = ""


def from_inline(text: str) -> dict[str, Any]:
    """Raises ValueError."""
    keys = tomli.loads(f"_ = {text or '{}'}")["_"]
    if not isinstance(keys, dict):
        raise ValueError("it is not a table")
    return keys


def declared(keys: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    """A file's own record under [variants]; empty if it has none."""
    records = keys.get("variants")
    record = records.get(key) if isinstance(records, dict) else None
    return record if isinstance(record, dict) else {}


@cache
def shipped_variants() -> Mapping[str, str]:
    """The part that each is, by its key, which is its file's name."""
    parts = {part.rpartition("/")[2]: part for part in part_names()}
    return {key: part for key, part in parts.items() if f"[variants.{key}]" in shipped_text(part)}


def variants_of(name: str) -> dict[str, str]:
    """Those of one shipped set."""
    return {key: part for key, part in shipped_variants().items() if set_of(part) == name}
