"""What to write instead, when a key or a value is not one that a rules file can hold."""

from collections.abc import Collection, Mapping

from msgspec import inspect as shape

from ploughshare.rules.content.effects import Effect
from ploughshare.rules.faults import nearest, remedy
from ploughshare.rules.files.shapes import bare, description, fields_of, mark, shape_of, verbs
from ploughshare.rules.keys import NATIVE_STOCKS, TABLE_OF
from ploughshare.rules.sections.buildings import Effects
from ploughshare.rules.values import KEY

_ALSO_CALLED = {
    "takes": ("upkeep", "input", "inputs", "consumes", "uses", "cost", "give"),
    "gives": ("yield", "yields", "output", "outputs", "produces", "makes", "get"),
    "do": ("effect", "effects", "result", "then"),
    "when": ("if", "condition", "requires", "needs"),
    "needs": ("requires",),
    "choices": ("options", "option"),
    "label": ("text", "name"),
    "name": ("title", "label"),
    "text": ("description", "help"),
    "moons": ("duration", "turns", "lasts"),
    "one": ("singular",),
    "many": ("plural",),
    "passed": ("success", "won"),
    "failed": ("failure", "lost"),
    "won": ("passed", "success"),
    "lost": ("failed", "failure"),
    "against": ("target", "difficulty"),
    "results": ("rows", "entries"),
    "dice": ("roll", "die"),
}
"""What an author may well call each key, and no likeness of spelling would show."""

_ELSEWHERE = {
    ("EventRules", "chance"): "an event has no odds of its own; give it a row on a table",
    ("JobRules", "needs"): "give the building `effects = { places = { JOB = 2 } }` instead",
    ("StartStatus", "moons"): "how long it lasts goes in the status's own record",
}


def meant(name: str, section: shape.StructType) -> str | None:
    """The section's key that this one most likely stands for."""
    fields = fields_of(section)
    called = (key for key in fields if name.lower() in _ALSO_CALLED.get(key, ()))
    return next(called, None) or nearest(name, fields)


def no_such_key(name: str, section: shape.StructType, outer: Mapping[str, shape.Type]) -> str:
    """`outer` has the sections that this one is within, by their dotted keys."""
    fields = fields_of(section)
    if homes := [f"`{key}`" for key, field in fields.items() if name in fields_of(field.type)]:
        return f"no such key here; it goes in {' or '.join(homes)}"
    if advice := _ELSEWHERE.get((section.cls.__name__, name)):
        return f"no such key; {advice}"
    if "do" in fields and name in _verbs():
        return f"is an effect, and goes in a list: `do = [{{ {name} = … }}]`"
    if section.cls is Effects and name in NATIVE_STOCKS:
        return f"no such key; beside `effects`, give `gives = {{ {name} = … }}`"
    if name == "when" and section.tag in _verbs():
        return "no such key; put the effect in `{ if = …, then = […] }`"
    if key := meant(name, section):
        return f"no such key; did you mean `{key}`?"
    for place, kind in reversed(list(outer.items())):
        if name in fields_of(kind):
            home = f"directly under `[{place}]`" if place else "at the top of the file"
            return f"no such key here; it goes {home}"
    return f"no such key; {remedy(name, fields)}"


def no_such_effect(keys: Collection[str]) -> str:
    if not keys:
        return "is empty; give an effect, such as { gain = { food = 2 } }"
    owners = {key: [v for v, kind in _verbs().items() if key in fields_of(kind)] for key in keys}
    if stray := next((key for key in keys if not owners[key]), None):
        return f"`{stray[:40]}` is not an effect; {remedy(stray, _verbs())}"
    key = min(keys, key=lambda key: len(owners[key]))
    wanted = " or ".join(f"`{verb}`" for verb in owners[key])
    return f"`{key}` is not an effect; put it in the same {{ }} as its {wanted}"


def no_such_record(name: str, table: str, known: Collection[str]) -> str:
    advice, heading = remedy(name, known), f"`[{TABLE_OF.get(table, table)}.{name[:60]}]`"
    if not KEY.fullmatch(name):
        return advice
    return advice + (f" If it is new, add {heading}" if "?" in advice else f", or add {heading}")


def missing(kind: shape.Type) -> str:
    said = description(kind)
    meaning = f" ({said[0].lower()}{said[1:]})" if said else ""
    return f"is missing; give it a value{meaning}{such_as(kind)}"


def such_as(kind: shape.Type) -> str:
    like = "{ 1-2 = …, 3-6 = … }" if mark(kind, "table") else mark(kind, "like")
    return f", such as {like}" if like else ""


def _verbs() -> Mapping[str, shape.StructType]:
    return verbs(bare(shape_of(Effect)))
