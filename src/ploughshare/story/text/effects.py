"""What an effect does, in words, for a button, the rulebook and the table's card."""

from collections.abc import Mapping

from ploughshare.colony.content.facts import Scope
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.values import Amount
from ploughshare.story.text import words
from ploughshare.story.text.grammar import listed


def describe(rules: ColonyRules, effects: do.Effects, scope: Scope | None = None) -> list[str]:
    """A clause for each effect that does anything. A scope works out amounts, names and odds."""
    return [said for each in effects if (said := _clause(rules, each, scope))]


def condition_words(rules: ColonyRules, condition: str) -> str:
    """A `when`, as a clause."""
    return condition


def modifier_words(
    rules: ColonyRules, modifies: Mapping[str, Amount], shuts: tuple[str, ...]
) -> list[str]:
    """A clause for each number that is bent and each action that is shut."""
    return [f"{number} {amount}" for number, amount in modifies.items()] + [
        f"no {s}" for s in shuts
    ]


def _clause(rules: ColonyRules, effect: do.Effect, scope: Scope | None) -> str:
    match effect:
        case do.Gain(amounts) | do.Lose(amounts):
            goods = [f"{n} {words.stock_name(rules, stock)}" for stock, n in amounts.items()]
            return f"{effect.__struct_fields__[0]} {listed(goods)}"
    return ""
