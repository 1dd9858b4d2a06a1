"""Notes, reminders, and which figure is whose. Notes are kept only as events: they can be long."""

from collections.abc import Iterable

from msgspec.structs import replace

from ploughshare.colony.events import Event
from ploughshare.colony.orders.typed_text import LONGEST_LINE, LONGEST_NOTE, check_text, line, lines
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.bounds import MOST_MOONS, check_on_map, check_range
from ploughshare.colony.referee.events import Noted, NoteStruck
from ploughshare.colony.referee.settlers import check_living
from ploughshare.colony.state.colony import Colony, Reminder
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

MOST_REMINDERS = 100


def notes(events: Iterable[Event]) -> list[Noted]:
    """Those that have not been struck out."""
    kept: dict[int, Noted] = {}
    for event in events:
        if isinstance(event, Noted):
            kept[event.id] = event
        elif isinstance(event, NoteStruck):
            kept.pop(event.id, None)
    return list(kept.values())


def check_note(rules: ColonyRules, colony: Colony, order: do.WriteNote) -> ColonyRefusal | None:
    if order.settler is not None and order.settler not in colony.everyone():
        return Refusal("unknown", str(order.settler), "settler")
    return (
        check_text(order.text, "note", LONGEST_NOTE)
        or check_range("turn", order.turn, colony.turn, least=1)
        or check_on_map(colony.land, order.area or 0)
    )


def note(step: Step, order: do.WriteNote) -> None:
    number, turn = step.colony.last_note + 1, order.turn or step.colony.turn
    step.set(last_note=number)
    step.tell(Noted(number, lines(order.text), turn, order.settler, order.area))


def check_strike(rules: ColonyRules, colony: Colony, order: do.StrikeNote) -> ColonyRefusal | None:
    return (
        None if 1 <= order.note <= colony.last_note else Refusal("unknown", str(order.note), "note")
    )


def strike(step: Step, order: do.StrikeNote) -> None:
    step.tell(NoteStruck(order.note))


def check_pin(rules: ColonyRules, colony: Colony, order: do.PinReminder) -> ColonyRefusal | None:
    return (
        check_text(order.text, "reminder", LONGEST_LINE)
        or check_range("turn", order.turn, colony.turn + MOST_MOONS, least=colony.turn)
        or check_range("reminders", len(colony.reminders) + 1, MOST_REMINDERS)
    )


def pin(step: Step, order: do.PinReminder) -> None:
    pinned = step.colony.reminders
    new = Reminder(max((each.id for each in pinned), default=0) + 1, order.turn, line(order.text))
    step.set(reminders=tuple(sorted((*pinned, new), key=lambda each: each.turn)))


def check_dismiss(
    rules: ColonyRules, colony: Colony, order: do.DismissReminder
) -> ColonyRefusal | None:
    if any(each.id == order.reminder for each in colony.reminders):
        return None
    return Refusal("unknown", str(order.reminder), "reminder")


def dismiss(step: Step, order: do.DismissReminder) -> None:
    step.set(reminders=tuple([each for each in step.colony.reminders if each.id != order.reminder]))


def check_figure(rules: ColonyRules, colony: Colony, order: do.SetFigure) -> ColonyRefusal | None:
    return check_living(colony, order.settler) or check_text(order.figure, "figure", needed=False)


def set_figure(step: Step, order: do.SetFigure) -> None:
    people = step.colony.people
    step.set(
        people=people.changed([replace(people.by_id[order.settler], figure=line(order.figure))])
    )
