"""What it takes for newcomers to come."""

from msgspec import Struct

from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy import needs
from ploughshare.colony.events import (
    ProsperityJudged,
)
from ploughshare.colony.forecast import forecast
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of
from ploughshare.story.text import words


class Check(Struct, frozen=True):
    text: str
    met: bool


def prosperity_checklist(rules: ColonyRules, colony: Colony) -> list[Check]:
    """What it takes for newcomers to come this moon (P5). Empty if it will not be judged."""
    events = [event for moon in forecast(rules, colony) for event in moon.events]
    judged = each_of(ProsperityJudged, events)
    if not judged:
        return []
    has, asked = judged[0].prosperity, rules.arrivals
    food = asked.meals_in_store * needs.meal(rules, colony)
    lumber = asked.lumber_per_house * needs.inhabited_houses(rules, colony)
    running = "this moon" if asked.taxed_moons == 1 else f"{asked.taxed_moons} moons running"
    checks = (
        (asked.taxed_moons, Check(f"Tax paid {running}", has.taxed)),
        (True, Check("No hostile camp", has.no_camp)),
        (True, Check("No blockade", has.no_blockade)),
        (True, Check("No feud", has.no_feud)),
        (True, Check("Everyone fed", has.fed)),
        (rules.calendar.is_winter(colony.turn), Check("Every house warm", has.warm)),
        (True, Check("A bed for everyone", has.housed)),
        (food, Check(f"{words.amount(rules, 'food', food)} left after eating", has.food_in_store)),
        (
            lumber,
            Check(f"{words.amount(rules, 'lumber', lumber)} left in store", has.lumber_in_store),
        ),
    )
    found = [check for applies, check in checks if applies]
    if shut := check_open(rules, colony, "arrivals"):
        found.append(Check(f"No “{words.record_name(rules, shut.other, shut.subject)}”", False))
    return found
