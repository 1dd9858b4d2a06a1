"""When the next horn may sound, and whether the Charter could bear its loss.

Both follow from little of a colony, and so are worked out once for all games under these rules.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.content.facts import Scope
from ploughshare.colony.fights import horn, warbands
from ploughshare.colony.state.colony import Colony, HornMet
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.values import Amount

Dates = Mapping[str, list[tuple[int, float]]]
"""For each band that may come next, moons from now and their chances."""

_OF_HORNS = frozenset(["held", "horns_held"])
_MOST_KEPT = 20_000


@cached
def last_sure_turn(rules: ColonyRules, turn: int) -> int:
    """Of a Charter that is still to be judged. Its last horn may end it early."""
    end = rules.last_turn or 0
    if rules.charter.ends_at_horn and rules.horn.enabled:
        moon = (rules.horn.last_moon or rules.horn.moon).lowest
        return min(end, max(turn, rules.calendar.turn(rules.charter.years, moon)))
    return end


def asked_at(rules: ColonyRules, colony: Colony, turn: int, need: Amount) -> int:
    """What a goal would need, were the colony judged as it is on that turn."""
    if (fixed := fixed_need(rules, need)) is not None:
        return fixed
    return Scope(rules, replace(colony, turn=turn)).number(need)


@cached
def fixed_need(rules: ColonyRules, need: Amount) -> int | None:
    """None if it depends on the colony."""
    reads_colony = any(path[0] != "rules" for path in names_in(str(need)))
    return None if reads_colony else constant(rules, need)


class Horns:
    def __init__(self, rules: ColonyRules) -> None:
        self.rules = rules
        self._dates: dict[tuple[object, ...], Dates] = {}
        self._musts: dict[tuple[object, ...], bool] = {}
        self.goals = []
        for goal in rules.goals.values():
            read = {path[0] for each in (goal.have, str(goal.need)) for path in names_in(each)}
            if read & _OF_HORNS and read <= {*_OF_HORNS, "year", "rules"}:
                self.goals.append(goal)

    def dates(self, colony: Colony, year: int, *, judged: bool) -> Dates:
        rules, threats, rumours = self.rules, colony.threats, colony.rumours
        if not rules.horn.enabled or (judged and year > rules.charter.years):
            return {}
        if rumours is None or threats.horn_year >= rumours.year:
            return self._unnamed(colony, year, last=judged and year == rules.charter.years)
        due = bool(colony.open_stage) or "horn" in colony.agenda
        key = (colony.turn, due, threats.horn_told, rumours.came, rumours.again, *rumours.left)
        if key not in self._dates:
            if len(self._dates) >= _MOST_KEPT:
                self._dates.clear()
            self._dates[key] = {
                band: [(turn - colony.turn, float(chance)) for turn, chance in turns.items()]
                for band, turns in warbands.prospects(rules, colony)
            }
        return self._dates.get(key) or self._unnamed(colony, year, last=False)

    def _unnamed(self, colony: Colony, year: int, *, last: bool) -> Dates:
        rules, turns = self.rules, horn.possible_turns(self.rules, colony)
        if not rules.warbands:
            return {"": [(turn - colony.turn, 1 / len(turns)) for turn in turns]} if turns else {}
        # No names are spoken yet, but in the last year those who have been met will be.
        met = [each.band for each in colony.horns if each.fights] if last else []
        bands = list(dict.fromkeys(met[-rules.horn.rumoured :])) or [""]
        dice = [warbands.moon_dice(rules, band, year) for band in bands if band]
        turn = rules.calendar.turn(year, dice[0].lowest) if dice else turns[len(turns) * 2 // 3]
        return {band: [(turn - colony.turn, 1 / len(bands))] for band in bands}

    def must_hold(self, colony: Colony, year: int) -> bool:
        """Whether a goal that would be met if every horn were held is lost with this year's."""
        past = [each for each in colony.horns if each.year < year]
        key = (year, *[(each.year, each.held) for each in past])
        if key not in self._musts:
            self._musts[key] = self._met(colony, past, year, year) < self._met(
                colony, past, year, 0
            )
        return self._musts[key]

    def _met(self, colony: Colony, past: list[HornMet], first: int, lost: int) -> int:
        rules = self.rules
        years = range(first, rules.charter.years + 1)
        end = replace(
            colony,
            turn=rules.last_turn or 0,
            horns=(*past, *[HornMet(year, "", held=year != lost) for year in years]),
            threats=replace(colony.threats, horn_year=rules.charter.years),
        )
        scope = Scope(rules, end)
        return sum([scope.number(goal.have) >= scope.number(goal.need) for goal in self.goals])
