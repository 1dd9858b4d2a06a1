"""What an event follows from: an earlier event, and the choice that was made in it."""

from collections.abc import Sequence

from ploughshare.colony.events import Chose, Event, Happened
from ploughshare.colony.state.colony import Slots
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import slots_in
from ploughshare.story.news.history import each_of
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.lines import filled


def led_by(event: Happened) -> tuple[str, str]:
    """The earlier event's key and its option's. Either may be empty."""
    source, _, option = event.led_by.partition(".")
    return source, option


def label(rules: ColonyRules, cast: Cast, chose: Chose) -> str:
    """What its button said, without a full stop. Empty if the rules no longer have it."""
    record = rules.events.get(chose.event)
    for each in record.choices if record else ():
        if record and each.key == chose.option:
            unknown: Slots = {
                slot.path[0]: "someone" if slot.path[0] in record.cast else "some"
                for slot in slots_in(each.label)
                if slot.path[0] != "words"
            }
            return filled(rules, cast, each.label, {**unknown, **chose.slots}).rstrip(".")
    return ""


def choice_label(rules: ColonyRules, cast: Cast, event: Happened, events: Sequence[Event]) -> str:
    """Of the choice that brought this event on, which may lie before these events."""
    if event.answered:
        return label(rules, cast, Chose(*led_by(event), event.answered.slots))
    made = [each for each in each_of(Chose, events) if (each.event, each.option) == led_by(event)]
    return label(rules, cast, made[0] if len(made) == 1 else Chose(*led_by(event), event.slots))
