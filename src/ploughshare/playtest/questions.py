"""What testers are asked, in the same words on screen and on paper."""

from typing import Literal

from msgspec import Struct

from ploughshare.rules import ColonyRules, Rules
from ploughshare.story.text import words

Kind = Literal["scale", "yes_no", "text"]
When = Literal["horn", "end"]
"""`horn` is at the first, and before its dice are rolled, so that luck cannot colour the answer."""
Answer = int | str | None
"""From 1 to 7 on a scale, 1 for yes and 0 for no, or text."""

CHANGE = "What would you change?"
POINTS: dict[Kind, range] = {"scale": range(1, 8), "yes_no": range(2)}


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    text: str
    kind: Kind = "scale"
    when: When = "end"
    lowest: str = "not at all"
    highest: str = "very much"


def usual(rules: Rules) -> tuple[Question, ...]:
    """Those of every study. Their keys are the fields of `Ratings`."""
    ploughs, turns = "ploughs", "turns"
    if isinstance(rules, ColonyRules):
        ploughs, turns = words.stock_name(rules, "ploughs"), "moons"
    return (
        Question("ready", "How ready do you feel for this raid?", when="horn", highest="fully"),
        Question(
            "hurt", f"How much did giving up {ploughs} hurt?", when="horn", highest="a great deal"
        ),
        Question(
            "risky", f"How risky did the early {turns} feel?", when="horn", highest="very risky"
        ),
        Question("weighty", "How weighty did the muster feel?", highest="very weighty"),
    )


def own_key(place: int) -> str:
    return f"q{place + 1}"
