"""A colony's chance to win and its final score, estimated without playing it out."""

from functools import cache
from importlib.resources import files

from msgspec.json import decode

from ploughshare.bots.value.model import Value, Weights
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.loading import is_shipped

__all__ = ["Value", "shipped_weights", "value_for"]


@cached
def value_for(rules: ColonyRules) -> Value | None:
    """None for any rules but those that it was fitted on: one changed number could mislead it."""
    weights = shipped_weights(rules)
    return Value(rules, weights) if weights else None


def shipped_weights(rules: ColonyRules) -> Weights | None:
    base, *added = rules.name.split("+")
    weights = _fitted(base)
    if weights and all(f"variant.{key}" in weights.names for key in added) and is_shipped(rules):
        return weights
    return None


@cache
def _fitted(name: str) -> Weights | None:
    fitted = {each.name: each for each in (files(__name__) / "fitted").iterdir()}
    file = fitted.get(f"{name}.json")
    return decode(file.read_bytes(), type=Weights) if file else None
