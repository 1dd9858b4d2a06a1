"""The answers to the event that waits."""

from ploughshare.colony.content.acting import slots_of
from ploughshare.colony.content.scenes import scope_of
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.lines import filled


def labels(rules: ColonyRules, colony: Colony) -> dict[str, str]:
    """What each choice of the event that waits is called, by its key."""
    assert colony.choice
    scope, cast = scope_of(rules, colony, colony.choice.scene), Cast(colony)
    return {
        each.key: filled(rules, cast, each.label, slots_of(scope, each.label))
        for each in rules.events[colony.choice.event].choices
    }
