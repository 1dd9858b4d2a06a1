"""When *Go on* must stop, and why, in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from ploughshare.colony.commands import Forge
from ploughshare.colony.events import (
    DifficultyCame,
    Event,
    Fought,
    Happened,
    HornPassed,
    NameStruck,
    OrderFailed,
)
from ploughshare.colony.forecast import forecast
from ploughshare.colony.orders.forge import check_forge, makeable
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.outlook import Caution
from ploughshare.story.advice.warnings import warnings
from ploughshare.story.news.history import each_of
from ploughshare.story.text import words
from ploughshare.story.text.standing import is_waiting

MOST_MOONS = 13

Stop = Literal[
    "ended", "question", "choice", "campaign", "navy", "horn", "fight", "spared",
    "rumours", "event", "loss", "warning", "failed", "forge", "split", "idle", "queue", "time",
]  # fmt: skip

_STOPS: Mapping[str, str] = {
    "ended": "The game has ended.",
    "choice": "There is a choice to make.",
    "campaign": "The {words.army} waits for your answer.",
    "navy": "The {words.navy} can be called.",
    "horn": "The horn has sounded.",
    "fight": "There has been a fight.",
    "spared": "The horn’s moon has come, and nobody with it.",
    "rumours": "There is new word of who is coming.",
    "event": "There is a card to read.",
    "loss": "The colony has lost somebody.",
    "warning": "There is a new warning.",
    "failed": "An order could not be carried out.",
    "forge": "The forge waits, and has no standing split.",
    "split": "The horn’s odds have changed: look over the split.",
    "idle": "There are idle hands that no order places.",
    "queue": "The building queue is finished.",
    "time": f"{MOST_MOONS} moons have passed, and nothing needed you.",
}
_SERIOUS = ("camp", "governor", "no_smith", "winter_hands", "empty_fields", "no_builders")
"""Warnings that are not urgent, but cost something every moon until the player answers them."""


def stop_words(rules: ColonyRules, stop: str) -> str:
    """Empty for anything that is not a reason to give."""
    return words.worded(rules, _STOPS.get(stop, ""))


def serious_warnings(rules: ColonyRules, colony: Colony) -> list[Caution]:
    # Against a warband, nothing can be bought at the last moment.
    at_war = ("horn", "idle_ploughs", *[f"goal_{goal}" for goal in rules.goals])
    serious = {*_SERIOUS, *at_war} if rules.warbands else {*_SERIOUS}
    if colony.standing_orders and colony.standing_orders.winter:
        # The order has found them all the work that there is.
        serious.remove("winter_hands")
    return [each for each in warnings(rules, colony) if each.urgent or each.key in serious]


def has_story(events: Sequence[Event]) -> bool:
    """Whether anything happened but the moon's difficulty and what that brought on."""
    routine = {each.difficulty for each in each_of(DifficultyCame, events)}
    told = each_of(Happened, events)
    return any(routine.isdisjoint([each.event, each.led_by.partition(".")[0]]) for each in told)


def split_is_stale(rules: ColonyRules, colony: Colony, lately: Iterable[Event]) -> bool:
    """Whether the horn's prospects have changed since the forge was last open to orders."""
    kept = colony.standing_orders and colony.standing_orders.forge
    news = any(isinstance(each, NameStruck | Fought | HornPassed) for each in lately)
    spring = rules.calendar.moon(colony.turn) == 1
    return bool(kept and colony.rumours and colony.stage == "work" and (news or spring))


def failures(events: Iterable[Event]) -> list[OrderFailed]:
    """A plan that is only saving up has not failed."""
    failed = [each for each in events if isinstance(each, OrderFailed)]
    return [each for each in failed if not (is_waiting(each) and each.lacking)]


def unplaced(rules: ColonyRules, colony: Colony) -> set[int]:
    """The idle for whom no standing order will find work this moon."""
    return {each.id for each in forecast(rules, colony)[0].gathered.people.crews["idle"]}


def forge_waits(rules: ColonyRules, colony: Colony) -> bool:
    if colony.standing_orders and colony.standing_orders.forge:
        return False
    orders = [Forge(wares={ware: 1}) for ware in makeable(rules, colony)]
    return any(not check_forge(rules, colony, order) for order in orders)
