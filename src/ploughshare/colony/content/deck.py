"""The deck: events that come by their weight, once each, at an even pace."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate
from operator import attrgetter

from ploughshare.colony.content import scenes
from ploughshare.colony.content.facts import holds
from ploughshare.colony.state.colony import Scene
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.chains import reached_from

_TURN = attrgetter("turn")


@cached
def weights(rules: ColonyRules) -> Mapping[str, int]:
    return {key: event.weight for key, event in rules.events.items() if event.weight}


@cached
def _uncounted(rules: ColonyRules) -> frozenset[str]:
    """Difficulties, tables, finds and offers come regardless, and would crowd the deck out."""
    sizes = rules.difficulty
    starts = [f"events.{key}" for key in (*sizes.small, *sizes.medium, *sizes.large)]
    starts += [f"events.{find.event}" for find in rules.finds.values()]
    starts += [f"tables.{key}" for key, each in rules.tables.items() if each.rolled != "on_demand"]
    brought = [key.removeprefix("events.") for key in reached_from(rules, starts)]
    return frozenset(brought + [key for key, event in rules.events.items() if event.offers])


def deal(step: Step) -> None:
    """Last in the moon, when it is known whether anything else has asked a question."""
    if not _is_due(step):
        return
    left = dict(weights(step.rules))
    for key in step.colony.spent:
        left.pop(key, None)
    while left:
        key = _drawn(left, step.fate.draw(f"deck.card#{len(left)}", step.colony.turn))
        if acting := scenes.prepared(step, Scene(key)):
            scenes.act(acting)
            return
        del left[key]


def _is_due(step: Step) -> bool:
    """The further the questions so far lag behind the pace, the likelier a card is."""
    rules, colony, every = step.rules, step.colony, step.rules.deck.every
    if not holds(rules, colony, rules.deck.when):
        return False
    lag = colony.turn - every * len(colony.answers.keys() - _uncounted(rules))
    silence = colony.turn - max(map(_TURN, colony.answers.values()), default=0)
    if not silence:
        return lag >= 3 * every
    return silence >= 2 * every or step.fate.draw("deck.due", colony.turn) % (2 * every) < lag


def _drawn(weights: Mapping[str, int], number: int) -> str:
    ends = list(accumulate(weights.values()))
    return list(weights)[bisect_right(ends, number % ends[-1])]
