"""The rules of The Muster (M1 to M10), as a value."""

from typing import Annotated, Literal

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.rules.values import Name, Section, Small, SmallPositive


class MusterRules(Section, frozen=True, tag="muster", tag_field="game"):
    name: Name
    turns: SmallPositive
    settlers: Annotated[int, Meta(ge=1, le=1000)]
    iron: Small
    income: Literal["survivors", "fixed"]
    raid_turn: Dice
    raid_strength: Dice
    carry_over: bool
    raid_turn_known: bool
    plough_scoring: Literal["at_end", "per_turn"]
    payment: Literal["forge", "horn"]
    extends: str = ""
    """The shipped set that a file changed, if it was not `muster`."""
