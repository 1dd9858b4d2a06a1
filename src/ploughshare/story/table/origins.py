"""Finding, from a roll's or a lot's purpose, the place in the rules that asks for it."""

from collections.abc import Iterator
from typing import NamedTuple

from ploughshare.colony.content.acting import FIRST_KEYS, Awaited
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.content.scenes import scope_of
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.story.text import words

_NAMED = {first: named for named, first in FIRST_KEYS.items() if first != "pirates"}
"""The pirates' fight is the engine's own, whichever event brings it on."""


class Origin(NamedTuple):
    table: str
    """`events`, `statuses`, `tables` or `jobs`."""
    key: str
    place: str
    repeat: int = 0
    """How often it has been asked already this moon; for a job, which of each worker's dice."""

    def name(self, rules: ColonyRules) -> str:
        if self.table == "jobs":
            stock = self.place.removeprefix("gives.")
            # Faces that were set aside can outlast their job, if the referee changes the rules.
            if self.key in rules.jobs and stock in rules.stocks:
                return f"{words.job_name(rules, self.key)}, for {words.stock_name(rules, stock)}"
            return self.key
        return words.record_name(rules, self.table, self.key)

    def effects(self, rules: ColonyRules) -> do.Effects:
        """The effect that asks, and then all that will follow it. Empty if no effect asks."""
        lists = _lists(rules, self.table, self.key)
        return next(filter(None, [_from(self.place, *each) for each in lists]), ())


def content_origin(rules: ColonyRules, purpose: str, about: Awaited | None = None) -> Origin | None:
    """None for a question of the engine's own."""
    origin = _origin(rules, purpose)
    if origin and about:
        # Several effects of an event can share one of format 1's purposes.
        origin = origin._replace(place=about.place)
    return origin if native_purpose(rules, purpose) == purpose else None


def native_purpose(rules: ColonyRules, purpose: str) -> str:
    """The purpose that the engine's own mechanic has when no added event brings it on."""
    origin = _origin(rules, purpose)
    match origin.effects(rules) if origin else ():
        case (do.Native(mechanic), *_):
            return mechanic
    return purpose


def asked_in(
    rules: ColonyRules, colony: Colony, origin: Origin, about: Awaited | None
) -> tuple[Scope, do.Effects]:
    """What the asking effect can see; and the origin's effects, the first as it was worked out."""
    scope = scope_of(rules, colony, about.scene) if about and about.scene else Scope(rules, colony)
    effects = origin.effects(rules)
    return scope, (about.effect, *effects[1:]) if about and about.effect else effects


def _origin(rules: ColonyRules, purpose: str) -> Origin | None:
    if purpose in _NAMED:
        key, name = _NAMED[purpose]
        own = rules.events[key].effects() if key in rules.events else ()
        place = next((at for at, effect in own if _fills(effect) == name), f"cast.{name}")
        return Origin("events", key, place)
    dotted, _, repeat = purpose.partition("#")
    match dotted.split(".", 2):
        case ["events" | "statuses" | "tables" | "jobs" as table, key, place]:
            return Origin(table, key, place, int(repeat) if repeat.isdecimal() else 0)
    return None


def _fills(effect: do.Effect) -> str:
    match effect:
        case do.Throw(name=name) | do.Pick(name):
            return name
    return ""


def _lists(rules: ColonyRules, table: str, key: str) -> Iterator[tuple[do.Effects, str]]:
    if table == "statuses" and key in rules.statuses:
        yield rules.statuses[key].do, "do"
    elif table == "events" and key in rules.events:
        yield rules.events[key].do, "do"
        for number, choice in enumerate(rules.events[key].choices, 1):
            yield choice.do, f"choices[{number}].do"


def _from(place: str, effects: do.Effects, within: str) -> do.Effects:
    for number, effect in enumerate(effects, 1):
        here = f"{within}[{number}]"
        if place.startswith(here):
            inner = [_from(place, e, f"{here}.{way}") for way, e in do.branches(effect).items()]
            return next(filter(None, inner), (effect,)) + effects[number:]
    return ()
