"""The lines that an event's author wrote for the chronicle, and whom each of them names."""

from typing import NamedTuple

from ploughshare.colony.events import Chose, Event, Happened
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import slots_in
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.lines import filled


class Mention(NamedTuple):
    line: str
    settlers: tuple[int, ...]


def own_line(rules: ColonyRules, chose: Chose) -> str:
    choices = rules.events[chose.event].choices if chose.event in rules.events else ()
    return next((each.chronicle for each in choices if each.key == chose.option), "")


def mention(rules: ColonyRules, cast: Cast, event: Event) -> Mention | None:
    """Nothing unless its line names somebody."""
    match event:
        case Chose(slots=slots):
            line = own_line(rules, event)
        case Happened(key, slots) if key in rules.events:
            line = next(iter(rules.events[key].chronicle), "")
        case _:
            return None
    roles = [slots.get(slot.path[0]) for slot in slots_in(line)]
    named = dict.fromkeys([each for role in roles if isinstance(role, tuple) for each in role])
    return Mention(filled(rules, cast, line, slots), tuple(named)) if named else None
