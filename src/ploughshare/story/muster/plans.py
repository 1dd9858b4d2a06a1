"""A set of Muster rules, and a plan for them, in words and rows."""

from typing import NamedTuple

from ploughshare.muster.plan import Line, iron_left
from ploughshare.rules import MusterRules
from ploughshare.story.muster.figures import span
from ploughshare.story.text.grammar import counted

AFTER_THE_RAID = "After the raid, forge all iron into ploughs at once, any left over included."
OUR_READING = (
    "That banked iron can be spent all at once is our reading: the source says only that it is "
    "carried forward."
)


class Turn(NamedTuple):
    turn: int
    ploughs: int
    spears: int
    iron_left: int


def turns(rules: MusterRules, line: Line) -> list[Turn]:
    rows = zip(line.allocations, iron_left(rules, line), strict=True)
    return [Turn(n, each.ploughs, each.spears, left) for n, (each, left) in enumerate(rows, 1)]


def heading(rules: MusterRules, line: Line) -> str:
    """When a line of a plan applies, where the player forges spears."""
    if rules.raid_turn_known:
        return f"Told that the raid comes on turn {line.dates[0]}"
    return "Until the horn sounds"


def rules_in_brief(rules: MusterRules) -> str:
    dates = span([rules.raid_turn.lowest, rules.raid_turn.highest])
    parts = (
        (True, f"{counted(rules.turns, 'turn')}, {counted(rules.settlers, 'settler')}"),
        (True, f" and {rules.iron} iron a turn."),
        (True, f" A raid of Strength {rules.raid_strength} comes on turn {dates}"),
        (rules.raid_turn_known and rules.raid_turn.varies, ", and the player is told which"),
        (True, "."),
        (rules.income == "fixed", " Income is fixed."),
        (not rules.carry_over, " Iron cannot be banked."),
        (rules.plough_scoring == "per_turn", " Ploughs score by the turn."),
        (rules.payment == "horn", " Defenders are paid for at the horn."),
    )
    return "".join(words for holds, words in parts if holds)
