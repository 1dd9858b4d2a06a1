"""Writes docs/reference.md and docs/rules.schema.json from the rule types.

A test fails when either is out of date.
"""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import Template

from msgspec import NODEFAULT
from msgspec import inspect as shape

from ploughshare.colony.content.effects import MOST_POSTPONED
from ploughshare.colony.content.scenes import MOST_IN_A_MOON, MOST_ON_DEMAND
from ploughshare.core.dice import Dice
from ploughshare.rules import ColonyRules, PrototypeRules
from ploughshare.rules.checks import clashes as checking
from ploughshare.rules.content import expressions, modifiers, pictures
from ploughshare.rules.content.effects import Effect
from ploughshare.rules.content.facts import FACTS, OF_A_SETTLER, Fact
from ploughshare.rules.content.scene_checking import MOST_EFFECTS
from ploughshare.rules.files.reading import DEEPEST_EFFECT
from ploughshare.rules.files.schema import schema_text
from ploughshare.rules.files.shapes import (
    bare,
    description,
    fields_of,
    is_keyed,
    mark,
    members,
    shape_of,
    verbs,
)
from ploughshare.rules.files.text import inline
from ploughshare.rules.files.writing import written
from ploughshare.rules.keys import SKILLS, TERMS
from ploughshare.rules.loading import MOST_LAYERS
from ploughshare.rules.sections.economy import Yield
from ploughshare.rules.sections.people import OldAge
from ploughshare.rules.values import HEAD, Noun

DOCS = Path(__file__).parents[1] / "docs"

PROSE = Path(__file__).with_name("reference.md.in")

LIMITS = {
    "Sets and files in a stack": MOST_LAYERS,
    "Stocks": checking.MOST_STOCKS,
    "Jobs": checking.MOST_JOBS,
    "Events": checking.MOST_EVENTS,
    "Records of each other kind": checking.MOST_ENTRIES,
    "Effects in an event, with its choices, or in a status": MOST_EFFECTS,
    "Lists within lists, in an event": DEEPEST_EFFECT,
    "Characters in an expression": expressions.LONGEST,
    "Depth of an expression": expressions.DEEPEST,
    "What an expression can give, either side of 0": expressions.LARGEST,
    "Events and rolls on tables in a moon; any more are cut short": MOST_IN_A_MOON,
    "Of those, before a roll on demand is refused": MOST_ON_DEMAND,
    "Events that are waiting to come `later`": MOST_POSTPONED,
}


def table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [list(heads), *rows]
    text = ["| " + " | ".join(map(str, line)) + " |" for line in lines]
    return "\n".join([text[0], "|---" * len(lines[0]) + "|", *text[1:]])


def ticked(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def sort_of(kind: shape.Type) -> str:
    """What is written for it, in a few words."""
    if names := mark(kind, "names"):
        return f"key in {names}"
    match inner := bare(kind):
        case shape.UnionType():
            return either(inner)
        case shape.VarTupleType(item, max_length=most):
            if verbs(item):
                return "effects"
            whole = "die's table" if mark(kind, "table") else f"list{up_to(most)}"
            return f"{whole}: {sort_of(item)}"
        case shape.DictType(keys, values, max_length=most):
            if mark(keys, "names") == "stocks" and isinstance(bare(values), shape.IntType):
                return "goods"
            each = f"of {scalar(keys)}" if isinstance(bare(keys), shape.LiteralType) else "key"
            return f"for each {each}{up_to(most)}: {sort_of(values)}"
        case shape.StructType(cls):
            return (
                "dice" if cls is Dice else ticked(fields_of(inner)) if is_small(inner) else "below"
            )
    return scalar(kind)


def scalar(kind: shape.Type) -> str:
    match bare(kind):
        case shape.LiteralType(words):
            return ticked(words)
        case shape.IntType(ge=least, le=most):
            return "number or `unlimited`" if mark(kind, "limit") else f"{least:,} to {most:,}"
        case shape.BoolType():
            return "true or false"
    return next((each for each in ("expression", "key") if mark(kind, each)), "text")


def either(union: shape.UnionType) -> str:
    kinds = members(union)
    if any(getattr(bare(each), "cls", None) is Noun for each in kinds):
        return "name"
    if any(mark(each, "expression") for each in kinds):
        return "amount" + " or die's table" * any(mark(each, "table") for each in kinds)
    return sort_of(kinds[0])


def up_to(most: int | None) -> str:
    return f" (up to {most:,})" if most else ""


def is_small(kind: shape.Type) -> bool:
    """It is written in a line, and has no heading."""
    return getattr(bare(kind), "cls", None) in (Yield, OldAge)


def default_of(field: shape.Field) -> str:
    if field.default in (NODEFAULT, None, "", ()) or fields_of(field.type):
        return ""
    return f"`{inline(written(field.default, field.type))}`"


def key_rows(kind: shape.Type) -> Iterator[list[str]]:
    for key, field in fields_of(kind).items():
        name = f"**`{key}`**" if field.required else f"`{key}`"
        yield [name, sort_of(field.type), default_of(field), description(field.type)]


def parts(kind: shape.Type, path: str = "") -> Iterator[tuple[str, str, shape.Type]]:
    """Each heading that a file can have, with what is said of it and the type under it."""
    for key, field in fields_of(kind).items():
        inner, heading = bare(field.type), f"{path}.{key}".lstrip(".")
        if isinstance(inner, shape.DictType):
            inner, heading = bare(inner.value_type), f"{heading}.KEY"
        elif isinstance(inner, shape.VarTupleType):
            inner = bare(inner.item_type)
        if is_keyed(inner) and fields_of(inner) and not is_small(inner):
            listed = isinstance(bare(field.type), shape.VarTupleType)
            said = f"{description(field.type)}."
            yield f"[[{heading}]]" if listed else f"[{heading}]", said, inner
            yield from parts(inner, heading)


def is_record(heading: str) -> bool:
    return "KEY" in heading and "policies" not in heading


def records() -> Iterator[str]:
    for heading, said, kind in parts(shape_of(ColonyRules)):
        if is_record(heading):
            yield f"### `{heading}`\n\n{said}"
            yield table(["Key", "Value", "Left out", "Meaning"], key_rows(kind))


def sections() -> Iterator[str]:
    season = (
        "[muster]",
        "The Muster, in place of all the colony's keys.",
        shape_of(PrototypeRules),
    )
    for heading, said, kind in (*parts(shape_of(ColonyRules)), season):
        if not is_record(heading):
            rows = [
                [f"`{key}`", sort_of(field.type), description(field.type)]
                for key, field in fields_of(kind).items()
                if key not in HEAD
            ]
            yield f"### `{heading}`\n\n{said}"
            yield table(["Key", "Value", "Meaning"], rows)


def effects() -> str:
    rows = []
    for kind in verbs(shape_of(Effect)).values():
        (verb, sort, _, said), *others = key_rows(kind)
        does = " ".join(inspect.getdoc(kind.cls).split())
        rows.append([verb, "", sort, "", f"{does} *{said}*"])
        rows += [["", *row] for row in others]
    return table(["Verb", "With", "Value", "Left out", "Meaning"], rows)


def facts(known: Mapping[str, Fact]) -> str:
    sorts = {"truth": "true or false"}
    rows = (
        [
            f"`{name}{'.KEY' * bool(fact.keys)}`",
            sorts.get(fact.kind.sort, fact.kind.sort),
            fact.help,
        ]
        for name, fact in known.items()
    )
    return table(["Fact", "Gives", "Meaning"], rows)


def drawings() -> str:
    tables = {subject: [] for subjects in pictures.SUBJECTS.values() for subject in subjects}
    for records_of, subjects in pictures.SUBJECTS.items():
        for subject in subjects:
            tables[subject].append(records_of)
    rows = ([", ".join(users), ticked(pictures.names_of(each))] for each, users in tables.items())
    parts = (
        [f"events, as a {each}", ticked(pictures.names_of(each))] for each in ("place", "prop")
    )
    return table(["For", "Pictures"], [*rows, *parts])


def page() -> str:
    def forms(head: str, meaning: str, known: Mapping[str, str]) -> str:
        return table([head, meaning], ([f"`{form}`", said] for form, said in known.items()))

    return Template(PROSE.read_text(encoding="utf-8")).substitute(
        records="\n\n".join(records()),
        effects=effects(),
        facts=facts(FACTS),
        of_a_settler=facts(OF_A_SETTLER),
        numbers=forms("`modifies`", "Adds to", modifiers.NUMBERS),
        actions=forms("`shuts`", "Then", modifiers.ACTIONS),
        skills=ticked(SKILLS),
        terms=ticked(TERMS),
        pictures=drawings(),
        limits=table(["Of", "At most"], ([what, f"{most:,}"] for what, most in LIMITS.items())),
        sections="\n\n".join(sections()),
    )


WRITTEN = {DOCS / "reference.md": page, DOCS / "rules.schema.json": schema_text}

if __name__ == "__main__":
    for path, text in WRITTEN.items():
        path.write_text(text(), encoding="utf-8", newline="\n")
