"""Finding out what an area holds (X2 to X4)."""

from ploughshare.colony.content import finds
from ploughshare.colony.events import Explored
from ploughshare.colony.state.land import Area
from ploughshare.colony.step import Step
from ploughshare.core.dice import Dice


def survey(step: Step, number: int, party: tuple[int, ...]) -> Area:
    """The dice are keyed by the area alone, so the land is the same whenever it is found."""
    rules = step.rules.exploration
    find = step.rules.finds.get(step.colony.finds.get(number, ""))
    lies_in, hindered_by = (find.terrain, find.hindrance) if find else (None, None)
    terrain_face = _face(step, "terrain", number, rules.terrain, lies_in)
    terrain = rules.terrain[terrain_face - 1]
    ground = rules.terrains[terrain]
    hindrance_face = _face(step, "hindrance", number, ground.hindrance, hindered_by)
    hindrance = ground.hindrance[hindrance_face - 1]
    (ore_face,) = step.fate.roll("ore", number, Dice(1, rules.ore_sides))
    ore = ore_face + (rules.river_ore_bonus if hindrance == "river" else 0) >= ground.ore_on

    name = _name(step, number, ground.names) if ground.names else ""
    area = Area(terrain, hindrance, ore, name)
    step.set(land=step.colony.land.with_area(number, area))
    if number in (aims := step.colony.aims):
        step.set(aims=tuple([aim for aim in aims if aim != number]))
    step.tell(Explored(number, area, (terrain_face, hindrance_face, ore_face), party))
    if find:
        finds.reach(step, number, party)
    return area


def _face(step: Step, purpose: str, number: int, table: tuple[str, ...], given: str | None) -> int:
    if given:
        return table.index(given) + 1
    return step.fate.roll(purpose, number, Dice(1, len(table)))[0]


def _name(step: Step, number: int, names: tuple[str, ...]) -> str:
    """Each area has its own place in the list, and passes on only from a name that is taken."""
    first = (step.fate.draw("area_names", 0) + number) % len(names)
    taken = {area.name for area in step.colony.land.areas.values()}
    return next((name for name in names[first:] + names[:first] if name not in taken), "")
