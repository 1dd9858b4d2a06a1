"""The furthest values that each key of a rules file will take."""

from msgspec import inspect as shape

from ploughshare.rules import RulesError
from ploughshare.rules.settings import nested, settings
from ploughshare.rules.shapes import mark
from ploughshare.rules.writing import changed

_NAMES = ["", "log_house", "wheat_field", "smithy", "fence", "ore_mine"]


def extremes(kind):
    match kind:
        case shape.Metadata(shape.VarTupleType(item)) if mark(kind, "table"):
            return [{"1": each} for each in extremes(item)]
        case shape.Metadata(inner):
            return extremes(inner)
        case shape.IntType(ge=least, le=most):
            return [least, most]
        case shape.BoolType():
            return [False, True]
        case shape.LiteralType(words):
            return list(words)
        case shape.StrType():
            return _NAMES
        case shape.DictType(keys, values):
            names = [name for name in extremes(keys) if name not in ("", "idle", "governor")]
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
