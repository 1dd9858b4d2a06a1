"""Finding out what an area holds (X2 to X4)."""

from ploughshare.colony.events import Explored
from ploughshare.colony.state.land import Area, Land
from ploughshare.colony.step import Step
from ploughshare.core.dice import Dice


def survey(step: Step, number: int, party: tuple[int, ...]) -> Area:
    """The dice are keyed by the area alone, so the land is the same whenever it is found."""
    rules = step.rules.exploration

    def die(purpose: str, sides: int) -> int:
        return step.fate.roll(purpose, number, Dice(1, sides))[0]

    terrain_face = die("terrain", len(rules.terrain))
    terrain = rules.terrain[terrain_face - 1]
    ground = rules.terrains[terrain]
    hindrance_face = die("hindrance", len(ground.hindrance))
    hindrance = ground.hindrance[hindrance_face - 1]
    ore_face = die("ore", rules.ore_sides)
    ore = ore_face + (rules.river_ore_bonus if hindrance == "river" else 0) >= ground.ore_on

    area, land, aims = Area(terrain, hindrance, ore), step.colony.land, step.colony.aims
    step.set(
        land=Land(land.rings, {**land.areas, number: area}),
        aims=tuple([aim for aim in aims if aim != number]),
    )
    step.tell(Explored(number, area, (terrain_face, hindrance_face, ore_face), party))
    return area
