"""Calling settlers by name, the dead and the departed too, and by the name of the time."""

from collections.abc import Sequence

from msgspec.structs import replace

from ploughshare.colony.events import Event, Renamed
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.text.grammar import listed, number
from ploughshare.story.text.names import full_name


class Cast:
    def __init__(self, colony: Colony) -> None:
        self.colony = colony
        self.settlers = colony.everyone()

    def name(self, settler: int) -> str:
        return full_name(self.settlers[settler])

    def names(self, settlers: Sequence[int], most: int = 4) -> str:
        """As in "Ilse and Veit Falk", or "Ilse Falk, Jörg Rabe and three others"."""
        named = settlers if len(settlers) <= most else settlers[: most - 1]
        families = self.families(named)
        if len(families) == 1 and len(named) == len(settlers):
            given = listed([self.settlers[each].name for each in named])
            return f"{given} {next(iter(families))}".strip()
        others = len(settlers) - len(named)
        return listed(
            [self.name(each) for each in named] + [f"{number(others)} others"] * (others > 0)
        )

    def families(self, settlers: Sequence[int]) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for each in settlers:
            found.setdefault(self.settlers[each].family, []).append(each)
        return found


class Casts:
    """The cast just after each of these events, given the colony as they left it."""

    def __init__(self, colony: Colony, events: Sequence[Event]) -> None:
        self.last = self.first = Cast(colony)
        # By identity, since equal events can lie on either side of a renaming.
        self._earlier: dict[int, Cast] = {}
        for event in reversed(events):
            if self.first is not self.last:
                self._earlier[id(event)] = self.first
            if type(event) is Renamed:
                self.first = Cast(_undone(self.first.colony, event))
            elif type(event) is Ruled and event.superseded:
                self.first = Cast(replace(self.first.colony, amended_rules=event.superseded))

    def at(self, event: Event) -> Cast:
        return self._earlier.get(id(event), self.last)

    def rules_at(self, event: Event, present: ColonyRules) -> ColonyRules:
        """Those in force then, by which the event is to be told."""
        return self.at(event).colony.rules_in_force(present)


def former_name(event: Renamed) -> str:
    return f"{event.former_name} {event.former_family}".strip()


def _undone(colony: Colony, event: Renamed) -> Colony:
    now = colony.everyone()[event.settler]
    was = replace(now, name=event.former_name, family=event.former_family)
    departed = [replace(d, settler=was) if d.settler is now else d for d in colony.departed]
    return replace(colony, people=colony.people.changed([was]), departed=tuple(departed))
