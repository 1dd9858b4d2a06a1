"""Where each settler stands: in the fields, at the wood's edge, or in the street by their work."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.web.art.plan import CLEARING, GREEN, GROUND, STREET, Box, Lot, Plan

_FIGURE = 50
"""The height and width of a settler as drawn."""
_IN_STREET = ((0, STREET), (-32, STREET), (32, STREET))
_IN_FIELD = ((-12, -2), (14, -34), (30, -3), (-28, -33))
_ON_THE_LAND: tuple[Job, ...] = ("field", "orchard")
_AFAR: Mapping[Job, int] = {
    "miner": 190,
    "hunter": 300,
    "gatherer": 380,
    "sortie": 450,
    "expedition": 560,
}
"""How far across the sheet each of these works, beyond the town."""
_AFAR_PITCH = 23
_MOST = 160


class Figure(NamedTuple):
    job: Job
    settler: int
    x: float
    y: float
    """With `x`, where the feet are on the sheet."""
    size: float

    @property
    def box(self) -> Box:
        side = _FIGURE * self.size
        return Box(self.x - side / 2, self.y - side, self.x + side / 2, self.y)


_Spot = tuple[float, float, float]


OutOfDoors = tuple[tuple[int, Job], ...]
"""Settlers, each with the work at which they are seen."""


def out_of_doors(rules: ColonyRules, colony: Colony) -> OutOfDoors:
    """The sick and the lent are out of sight."""
    resting = _ON_THE_LAND if rules.calendar.is_winter(colony.turn) else ()
    fit = [each for each in colony.people.settlers[:_MOST] if each.condition == "fit"]
    return tuple([(each.id, "idle" if each.job in resting else each.job) for each in fit])


def crowd(rules: ColonyRules, people: OutOfDoors, plan: Plan) -> list[Figure]:
    """Without whoever finds no room."""
    crews: dict[Job, list[int]] = {}
    for settler, job in people:
        crews.setdefault(job, []).append(settler)
    ground = _Ground(rules, plan)
    # Small crews choose first, so that the smith is not crowded from the forge.
    return [
        Figure(job, settler, *spot)
        for job in sorted(crews, key=lambda job: len(crews[job]))
        for settler, spot in zip(crews[job], ground.spots(job), strict=False)
    ]


class _Ground:
    def __init__(self, rules: ColonyRules, plan: Plan) -> None:
        self._rules, self._plan = rules, plan
        self._size = plan.view.zoom * STREET / _FIGURE
        self._afar = list(range(40, 650, _AFAR_PITCH))
        whole = [each.lot for each in plan.placed if each.lot.size == 1]
        self._streets = {lot: list(_IN_STREET) for lot in (GREEN, CLEARING, *whole)}
        self._streets |= {each.lot: [(0, STREET)] for each in plan.placed if each.lot.size < 1}

    def spots(self, job: Job) -> Iterator[_Spot]:
        """Free places to stand, the fittest first. Each is taken as it is given."""
        workplaces = self._workplaces(job)
        if job in _ON_THE_LAND:
            yield from (self._at(lot, spot) for spot in _IN_FIELD for lot in workplaces)
        if job in _AFAR:
            self._afar.sort(key=lambda x: abs(x - _AFAR[job]))
            while self._afar:
                yield self._afar.pop(0), GROUND.top - 2, min(self._size, 0.44)
        home = workplaces[0] if workplaces else GREEN
        if job == "builder":
            yield from self._before(workplaces, most=2)
        near = sorted(self._streets, key=lambda lot: abs(lot.x - home.x) + abs(lot.y - home.y))
        yield from self._before(near, most=len(_IN_STREET))

    def _before(self, lots: list[Lot], most: int) -> Iterator[_Spot]:
        for lot in lots:
            free = self._streets[lot]
            for _ in range(min(most, len(free))):
                yield self._at(lot, free.pop(0))

    def _workplaces(self, job: Job) -> list[Lot]:
        placed, buildings = self._plan.placed, self._rules.buildings
        if job == "lumberjack":
            return [CLEARING]
        if job == "builder":
            return [each.lot for each in placed if each.site]
        standing = [(each.lot, buildings[each.kind].effects) for each in placed if each.standing]
        if job == "governor":
            return [lot for lot, effects in standing if effects.seat]
        wanted = "field" if job == "watch" else job
        return [lot for lot, effects in standing if wanted in effects.places]

    def _at(self, lot: Lot, spot: tuple[int, int]) -> _Spot:
        zoom, x, y = self._plan.view
        return (lot.x + spot[0]) * zoom + x, (lot.y + spot[1]) * zoom + y, self._size
