"""The rules of The Muster (M1 to M10), as a value."""

from typing import Annotated, Literal

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.rules.values import Name, Section, Small, SmallPositive, about


class MusterRules(Section, frozen=True, tag="muster", tag_field="game"):
    name: Annotated[Name, about("What the rules are called. Left out, the file's name")]
    turns: Annotated[SmallPositive, about("In a season", "M1 [P]")]
    settlers: Annotated[int, Meta(ge=1, le=1000), about("At the start", "M1 [P]")]
    iron: Annotated[Small, about("A turn", "M1 [P]")]
    income: Annotated[
        Literal["survivors", "fixed"],
        about("`survivors`: each brings a share of the iron. `fixed` ignores the lost", "M8 [R]"),
    ]
    raid_turn: Annotated[Dice, about("Rolled in secret", "M5 [P]")]
    raid_strength: Annotated[Dice, about("Rolled when the raid comes", "M7 [P]")]
    carry_over: Annotated[
        bool, about("If false, every turn's iron must be forged that turn", "M2 [P]")
    ]
    raid_turn_known: Annotated[bool, about("The player is told the turn at the start", "M5 [P]")]
    plough_scoring: Annotated[
        Literal["at_end", "per_turn"],
        about("`per_turn`: one forged on turn t scores (turns + 1 - t) / turns", "M3 [P]"),
    ]
    payment: Annotated[
        Literal["forge", "horn"],
        about(
            "`horn`: all iron becomes ploughs, and each Defender costs one, the newest first",
            "M6 [P]",
        ),
    ]
    extends: str = ""
    """The shipped set that a file changed, if it was not `muster`."""
