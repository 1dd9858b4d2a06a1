"""The short forms that an effect's keys take beside expressions: dice, and the rules' own keys."""

import re
from collections.abc import Callable
from functools import lru_cache

from ploughshare.core.dice import Dice, parse_dice
from ploughshare.core.memo import cached
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.expressions import Path, compiled, parsed, path_of
from ploughshare.rules.content.facts import setting
from ploughshare.rules.values import Amount

_DICE = re.compile(r"\s*\d*\s*d\s*\d+\s*(?:[-+−–]\s*\d+\s*)?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def as_dice(amount: Amount) -> Dice | None:
    """None if it is a number or an expression. Raises ValueError for impossible dice."""
    return parse_dice(amount) if isinstance(amount, str) and _DICE.fullmatch(amount) else None


@cached
def thrown(rules: ColonyRules, roll: str) -> Dice | tuple[int | str, ...]:
    """The dice, or the die's table, that a roll names. Raises ValueError."""
    if not roll.startswith("rules."):
        return parse_dice(roll)
    found = setting(rules, (path_of(parsed(roll)) or ())[1:])
    if isinstance(found, Dice):
        return found
    if isinstance(found, tuple) and found and all(isinstance(each, int | str) for each in found):
        return tuple([each if isinstance(each, str) else int(each) for each in found])
    raise ValueError(f"`{roll[:60]}` holds neither dice nor a die's table")


def constant(rules: ColonyRules, amount: Amount) -> int:
    """An amount that reads nothing but `rules.` keys."""
    if isinstance(amount, int):
        return amount

    def reader(path: Path) -> Callable[[ColonyRules], object]:
        return lambda given: setting(given, path[1:])

    return int(compiled(amount, reader)(rules))
