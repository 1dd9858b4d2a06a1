"""The solver's exact fractions, as a reader wants them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ploughshare.muster.frontier import Rung
from ploughshare.rules import MusterRules
from ploughshare.story.text.grammar import counted

_MOST_PLACES = 6


def figure(amount: Fraction | int) -> str:
    """For a sentence: with no trailing zeros."""
    return re.sub(r"\.0+$|(?<=[1-9])0$", "", tabled(amount))


def tabled(amount: Fraction | int) -> str:
    """For a column: to two places, or as many more as show that it is not 0."""
    size, places = abs(Fraction(amount)), 2
    while 0 < size * 10**places < Fraction(1, 2):
        if places == _MOST_PLACES:
            return "almost 0"
        places += 1
    whole, rest = divmod(int(size * 10**places + Fraction(1, 2)), 10**places)
    return f"{'−' if amount < 0 else ''}{whole:,}.{rest:0{places}}"


def signed(amount: Fraction) -> str:
    return ("+" if amount > 0 else "") + tabled(amount)


def settlers(amount: Fraction | int) -> str:
    if not amount:
        return "nobody"
    return f"{figure(amount)} settler{'' if figure(amount) == '1' else 's'}"


def span(numbers: Sequence[int]) -> str:
    """As in "7" and "7 to 10"."""
    low, high = min(numbers), max(numbers)
    return str(low) if low == high else f"{low} to {high}"


def arm(rules: MusterRules) -> str:
    """What the player gives ploughs up for."""
    return "Defender" if rules.payment == "horn" else "spear"


def arms(rules: MusterRules, counts: Sequence[int]) -> str:
    """As in "8 spears" and "7 to 11 spears"."""
    if not any(counts):
        return f"no {arm(rules)}s"
    if len(set(counts)) == 1:
        return counted(counts[0], arm(rules))
    return f"{span(counts)} {arm(rules)}s"


def prices(rung: Rung) -> str:
    """The prices of a life at which a plan is best."""
    if rung.up_to is None:
        return f"over {figure(rung.above)}" if rung.above else "0 or more"
    if not rung.above:
        return f"up to {figure(rung.up_to)}"
    return f"{figure(rung.above)} to {figure(rung.up_to)}"


def as_written(value: object) -> str:
    """A rule's value as a rules file has it."""
    return str(value).lower() if isinstance(value, int) else f'"{value}"'
