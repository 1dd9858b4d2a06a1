"""Whether a game's history can be read under rules that the referee has changed."""

from collections.abc import Iterable, Iterator, Mapping

from ploughshare.colony.events import Event, Explored
from ploughshare.colony.referee.commands import BringOn, ChangeRules, EditSettler
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.saves.checks import content_soundness, soundness


def check_amendment(
    old: ColonyRules, new: ColonyRules, colony: Colony, history: Iterable[Event]
) -> None:
    """`colony` is as the change leaves it. Raises ValueError with the cause."""
    soundness.check_rules(new)
    everyone, kept = colony.everyone(), _records(new)
    any_gone = any(had.keys() - kept[kind].keys() for kind, had in _records(old).items())
    for event in history if any_gone else ():
        soundness.check_event(new, colony, everyone, event)
        for kind, key in _also_named(event):
            soundness.check_known(kind, [key], kept[kind])
    soundness.check_colony(new, colony)


def check_change(
    old: ColonyRules, command: object, colony: Colony, events: Iterable[Event]
) -> None:
    """That an imported entry's rules changed by its own ruling, or else did not change."""
    rulings = [each for each in events if isinstance(each, Ruled)]
    told = [(r.superseded, r.ruling.rules) for r in rulings if isinstance(r.ruling, ChangeRules)]
    new = colony.rules_in_force(old)
    if isinstance(command, ChangeRules):
        fits = told == [(old, new)] and command.rules == new
        fits = fits and old.calendar.moons == new.calendar.moons
    else:
        fits = not told and (new is old or new == old) and not any(r.superseded for r in rulings)
    if not fits:
        raise ValueError("its rules are not those that the referee ruled")


def _records(rules: ColonyRules) -> Mapping[str, Mapping[str, object]]:
    others = {"building": rules.buildings, "deal": rules.trade.deals}
    return {**content_soundness.known(rules), **others, "terrain": rules.exploration.terrains}


def _also_named(event: Event) -> Iterator[tuple[str, str]]:
    match event:
        case Explored(area=area):
            yield "terrain", area.terrain
        case Ruled(BringOn(what="statuses", key=key)):
            yield "status", key
        case Ruled(EditSettler(traits=traits)):
            yield from (("trait", trait) for trait in traits or ())
        case Ruled(ruling) if terrain := getattr(ruling, "terrain", ""):
            yield "terrain", terrain
