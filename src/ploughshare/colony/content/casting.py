"""Who is in an event: those whom an earlier one hands on, its cast, and its advisers."""

from ploughshare.colony.content.acting import Acting
from ploughshare.colony.state.colony import Cast, Colony
from ploughshare.colony.state.people import Settler
from ploughshare.rules.content.facts import roles_read
from ploughshare.rules.content.records import EventRules


def handed_on(colony: Colony, cast: Cast, event: EventRules) -> Cast:
    """Only a role that the event `remembers` keeps the dead and the departed."""
    here = colony.people.by_id
    present = {
        role: tuple([each for each in cast[role] if each in here])
        for role in event.cast
        if role in cast
    }
    return present | {role: cast.get(role, ()) for role in event.remembers}


def is_away(colony: Colony, cast: Cast, event: EventRules) -> bool:
    """Whether someone whom the event needs is alive, but not at home."""
    here = colony.people.by_id
    needed = [each for role in event.cast for each in cast.get(role, ())]
    return any(each in here and here[each].condition == "away" for each in needed)


def fill_cast(acting: Acting, event: EventRules) -> bool:
    """The role that fewest can fill goes first, once any that its condition reads are filled."""
    if not all(acting.cast[role] for role in event.cast if role in acting.cast):
        return False
    able: dict[str, list[int]] = {}
    while unfilled := [role for role in event.cast if role not in acting.cast]:
        ready = []
        for at, role in enumerate(unfilled):
            if roles_read(condition := event.cast[role]).isdisjoint(unfilled[:at]):
                if role not in able:
                    able[role] = acting.eligible(condition, _free(acting))
                if not able[role]:
                    return False
                ready.append(role)
        role = min(ready, key=lambda role: len(able[role]))
        acting.fill(role, drawn := acting.lot(f"cast.{role}", role, able.pop(role), 1))
        # Only a condition that reads this role need be asked again.
        able = {
            other: [each for each in settlers if each not in drawn]
            for other, settlers in able.items()
            if role not in roles_read(event.cast[other])
        }
    return True


def fill_advisers(acting: Acting, event: EventRules) -> None:
    """Nothing hangs on who they are, so the table is not asked to draw lots for them."""
    step = acting.step
    for role, condition in event.advisers.items() if step.worded else ():
        free = _free(acting)
        # The first who fits, from a place drawn by lot, which spares asking it of the whole town.
        at = step.fate.draw(acting.purpose(f"advisers.{role}"), step.colony.turn) % max(
            1, len(free)
        )
        if adviser := acting.first_eligible(condition, free[at:] + free[:at]):
            acting.fill(role, (adviser,))


def _free(acting: Acting) -> list[Settler]:
    free = dict(acting.step.colony.people.by_id)
    for settlers in acting.cast.values():
        for each in settlers:
            free.pop(each, None)
    return list(free.values())
