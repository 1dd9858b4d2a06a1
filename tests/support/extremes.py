"""The furthest values that each key of a rules file will take."""

from msgspec import inspect as shape

from ploughshare.rules import RulesError
from ploughshare.rules.files.shapes import mark, members, verbs
from ploughshare.rules.files.writing import changed
from ploughshare.rules.settings import nested, settings

_NAMES = ["", "log_house", "wheat_field", "smithy", "fence", "ore_mine"]
_NUMBERS = ["gives.hunter.food", "places.field", "defence", "horn", "meal", "tax", "deals", "forge"]
_EFFECTS = [
    effect
    for n in (-10_000, 10_000)
    for effect in (
        *({verb: {"food": n}} for verb in ("gain", "lose")),
        *({verb: n} for verb in ("hardship", "arrive", "reveal")),
        {"spoil": "crop", "one_in": n},
        {"fight": "100d100", "plus": n, "deaths": n},
        {"if": "true", "then": [{"pick": "all", "count": n}, {"wound": "all", "moons": n}]},
        {"if": "true", "then": [{"pick": "all", "count": n}, {"kill": "all"}]},
    )
]
_SAMPLES = {
    "stocks": ["food", "ore", "harvest"],
    "jobs": ["field", "hunter", "smith", "militia", "watch"],
    "wares": ["tools", "firearms"],
    "partners": ["neighbours", "homeland"],
    "terrains": ["woods", "mountains"],
    "events": ["quiet", "disease", "camp", "duel"],
    "statuses": ["pests", "storms"],
}
_EXPRESSIONS = ["", "true", "false", "1000000 * 1000000", "-1000000", "1 // 0"]


def extremes(kind):
    if table := mark(kind, "names"):
        return _SAMPLES.get(table, _NAMES)
    match kind:
        case shape.Metadata(shape.VarTupleType(item)) if mark(kind, "table"):
            return [{"1": each} for each in extremes(item)]
        case shape.Metadata() if mark(kind, "expression"):
            return _EXPRESSIONS
        case shape.Metadata(shape.DictType(_, values)) if mark(kind, "dotted"):
            return [dict.fromkeys(_NUMBERS, each) for each in extremes(values)]
        case shape.Metadata() if mark(kind, "key"):
            return ["food", "governor"]
        case shape.Metadata(inner):
            return extremes(inner)
        case shape.UnionType() if verbs(kind):
            return _EFFECTS
        case shape.UnionType():
            return [each for member in members(kind) for each in extremes(member)]
    return _unmarked(kind)


def _unmarked(kind):
    match kind:
        case shape.IntType(ge=least, le=most):
            return [least, most]
        case shape.BoolType():
            return [False, True]
        case shape.LiteralType(words):
            return list(words)
        case shape.StrType():
            return _NAMES
        case shape.DictType(keys, values):
            names = [name for name in extremes(keys) if name not in ("", "idle")]
            return [dict.fromkeys(names, each) for each in (False, *extremes(values))]
        case shape.VarTupleType(item):
            return [[], *([each] for each in extremes(item))]
        case shape.StructType(fields=fields) if kind.cls.__name__ != "Dice":
            return [{field.name: extremes(field.type)[end] for field in fields} for end in (0, -1)]
    return ["1d1", "1d1-1000", "100d100+1000"]


def at_extremes(rules, key):
    """Each extreme of this key that passes `check`, with the rules that it gives."""
    for value in extremes(settings(rules)[key].kind):
        try:
            yield value, changed(rules, nested(key, value))
        except RulesError:
            continue
