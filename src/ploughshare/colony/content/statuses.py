"""Statuses and traits, as they begin and end."""

from collections.abc import Iterable

from msgspec.structs import replace

from ploughshare.colony.events import StatusBegan, StatusEnded, TraitChanged
from ploughshare.colony.state.people import Settler, ids
from ploughshare.colony.step import Step
from ploughshare.rules.values import UNLIMITED


def begin(step: Step, key: str) -> None:
    status, colony = step.rules.statuses[key], step.colony
    until = min(UNLIMITED, colony.turn + status.moons)
    step.set(statuses={**colony.statuses, key: until})
    if status.name:
        step.tell(StatusBegan(key, until))


def end(step: Step, keys: Iterable[str]) -> None:
    for key in keys:
        if key in step.colony.statuses:
            step.set(statuses={k: n for k, n in step.colony.statuses.items() if k != key})
            if step.rules.statuses[key].name:
                step.tell(StatusEnded(key))


def expire(step: Step) -> None:
    """As a moon closes."""
    lasting, turn = step.colony.statuses, step.colony.turn
    if over := [key for key, until in lasting.items() if until <= turn]:
        end(step, sorted(over))
    if step.colony.people.governor is None:
        end_with_governor(step)


def end_with_governor(step: Step) -> None:
    lasting = sorted(step.colony.statuses)
    end(step, [key for key in lasting if step.rules.statuses[key].ends_with_governor])


def mark(step: Step, settlers: Iterable[Settler], trait: str, *, borne: bool) -> None:
    changed = [
        replace(each, traits=tuple([t for t in each.traits if t != trait] + [trait] * borne))
        for each in settlers
        if (trait in each.traits) != borne
    ]
    if changed:
        step.set(people=step.colony.people.changed(changed))
        step.tell(TraitChanged(ids(changed), trait, borne))
