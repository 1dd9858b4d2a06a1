"""The hexagonal areas round the town, numbered outwards from the town at 0 (X1)."""

from collections.abc import Mapping
from functools import cache
from itertools import chain

from msgspec import Struct

from ploughshare.core.memo import reading
from ploughshare.rules.keys import Hindrance, Terrain

TOWN = 0

_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


@cache
def coordinates(rings: int) -> tuple[tuple[int, int], ...]:
    """The axial coordinates of each area. Each ring runs clockwise from its north-west corner."""
    found = [(0, 0)]
    for ring in range(1, rings + 1):
        q, r = 0, -ring
        for dq, dr in _DIRECTIONS:
            for _ in range(ring):
                found.append((q, r))
                q, r = q + dq, r + dr
    return tuple(found)


@cache
def _neighbours(rings: int) -> tuple[tuple[int, ...], ...]:
    number = {spot: area for area, spot in enumerate(coordinates(rings))}
    return tuple(
        tuple(
            sorted(number[q + dq, r + dr] for dq, dr in _DIRECTIONS if (q + dq, r + dr) in number)
        )
        for q, r in number
    )


class Area(Struct, frozen=True, omit_defaults=True):
    terrain: Terrain
    hindrance: Hindrance
    ore: bool
    name: str = ""

    @property
    def passable(self) -> bool:
        return self.hindrance != "impassable"


class Land(Struct, frozen=True, dict=True):
    rings: int
    areas: Mapping[int, Area] = {}
    """Those that have been explored."""

    def beside(self, area: int) -> tuple[int, ...]:
        return _neighbours(self.rings)[area]

    def towards(self, area: int) -> int:
        """The area of the frontier that is nearest to this one."""
        spots = coordinates(self.rings)

        def distance(other: int) -> int:
            q, r = spots[other][0] - spots[area][0], spots[other][1] - spots[area][1]
            return max(abs(q), abs(r), abs(q + r))

        return min(self.frontier, key=distance)

    def with_area(self, number: int, area: Area) -> "Land":
        """Once one more has been explored. Only it and its neighbours are looked at afresh."""
        land = Land(self.rings, {**self.areas, number: area})
        frontier, ground, deposits = set(self.frontier), self.open_ground, self.deposits
        if area.passable:
            frontier.update(self.beside(number))
            ground = tuple(sorted({*ground, number}))
            if area.ore:
                deposits = tuple(sorted({*deposits, number}))
        unknown = tuple(sorted(frontier.difference(land.areas, [TOWN])))
        land.__dict__.update(open_ground=ground, frontier=unknown, deposits=deposits)
        return land

    @reading
    def open_ground(self) -> tuple[int, ...]:
        """The town, and every known area that can be crossed and built on."""
        return (TOWN, *sorted([number for number, area in self.areas.items() if area.passable]))

    @reading
    def frontier(self) -> tuple[int, ...]:
        """Unknown areas that a party can reach, nearest first."""
        beside = _neighbours(self.rings)
        touched = set(chain.from_iterable([beside[area] for area in self.open_ground]))
        return tuple(sorted(touched.difference(self.areas, [TOWN])))

    @reading
    def deposits(self) -> tuple[int, ...]:
        return tuple([number for number in self.open_ground[1:] if self.areas[number].ore])

    @reading
    def woods(self) -> int:
        return [area.terrain for area in self.areas.values()].count("woods")
