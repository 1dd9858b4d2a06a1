"""What testers are asked, in the same words on screen and on paper."""

from typing import NamedTuple


class Question(NamedTuple):
    key: str
    label: str
    text: str
    lowest: str
    highest: str


BEFORE = (
    Question("ready", "Felt ready", "How ready do you feel for this raid?", "not at all", "fully"),
    Question(
        "hurt",
        "Giving up ploughs hurt",
        "How much did giving up ploughs hurt?",
        "not at all",
        "a great deal",
    ),
    Question(
        "risky",
        "Early turns felt risky",
        "How risky did the early turns feel?",
        "not at all",
        "very risky",
    ),
)
"""Asked before Strength is rolled, so that luck cannot colour them."""

WEIGHTY = Question(
    "weighty",
    "Muster felt weighty",
    "How weighty did the muster feel?",
    "not at all",
    "very weighty",
)
CHANGE = "What would you change?"
ALL = (*BEFORE, WEIGHTY)
