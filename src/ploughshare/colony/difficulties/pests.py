"""D3. Pests call for a field watch next turn."""

from ploughshare.colony.events import PestsCame, PestsMet
from ploughshare.colony.step import Step


def strike(step: Step) -> None:
    next_turn = step.colony.turn + 1
    in_season = not step.rules.calendar.is_winter(next_turn)
    if in_season:
        step.set_threats(pests_turn=next_turn)
    step.tell(PestsCame(watch_needed=in_season))


def raid_fields(step: Step, food: int, points: int) -> tuple[int, int]:
    """What is left of the fields' Food and Harvest points."""
    rules = step.rules.pests
    watched = step.colony.people.counts["watch"] >= rules.watch
    step.tell(PestsMet(watched))
    if watched:
        return food, points
    return (
        food - step.take("food", food // rules.lose_one_in, "pests"),
        points - step.take("harvest", points // rules.lose_one_in, "pests"),
    )
