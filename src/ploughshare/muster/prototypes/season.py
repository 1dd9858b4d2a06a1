"""What a prototype adds to a season's state, commands and events."""

from collections.abc import Mapping

from ploughshare.core.dice import Faces
from ploughshare.muster import season
from ploughshare.muster.prototypes.sums import Crews, Stock
from ploughshare.rules.prototypes import PrototypeRules


class Work(season.Allocate, frozen=True):
    """Set the crews, forge, and end the turn."""

    gear: Mapping[str, int] = {}
    crews: Crews = Crews()


class Mined(season.IronCame, frozen=True):
    faces: Faces
    shares: int
    """Those left to carry."""


class Worked(season.Allocated, frozen=True):
    gear: Mapping[str, int]
    crews: Crews
    unfed: int


class Fought(season.Raided, frozen=True):
    raid: int
    """Its place among the rules' raids, from 0."""
    defence: int
    ploughs_taken: int
    spears_broken: int
    fallen: tuple[int, ...]
    """Places on the roll of names."""


class PrototypeSeason(season.Season, frozen=True, tag="muster-prototype"):
    """`turn` is counted on through the seasons."""

    raid: Fought | None = None
    """The latest."""
    gear: Mapping[str, int] = {}
    wood: int = 0
    charcoal: int = 0
    iron_faces: Faces = ()
    """This turn's, where iron comes by dice."""
    iron_lost: int = 0
    score: int = 0
    """The Harvest if nothing more is gained or lost, in parts of which `turns` make 1."""
    at_gate: int | None = None
    """The raid for which the horn has sounded."""
    fought: tuple[Fought, ...] = ()
    told: tuple[int, ...] = ()
    """Where they are known, each raid's turn of this season, or 0 if it will not come."""
    roll: tuple[int, ...] = ()
    """Where they have names, the living, in the order in which they are handed spears."""

    def stock(self, rules: PrototypeRules) -> Stock:
        gear = [self.gear.get(key, 0) for key in rules.gear]
        return (self.iron, self.wood, self.charcoal, len(self.ploughs), self.spears, *gear)


Command = season.Command | Work
Event = season.Event | Mined | Worked | Fought
