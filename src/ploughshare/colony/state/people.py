"""The settlers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from ploughshare.core.memo import reading
from ploughshare.rules.keys import NATIVE_JOBS, Job, Skill

Condition = Literal["fit", "sick", "away"]
HuntingStyle = Literal["steady", "bold"]
Weapon = Literal["firearms", "spears"]
Tie = Literal["head", "spouse", "child", "sibling", "cousin"]
DepartureCause = str
"""Why a settler is gone: `hunger`, `cold`, `old_age`, `hardship`, `sortie`, `horn`, `ruled_dead`,
`ruled_gone`, or the cause of an event."""

POSTS: tuple[Job, ...] = ("militia", "clerk", "governor")
"""Jobs that stay filled while their holders are sick or lent (D8)."""


class Life(Struct, frozen=True, gc=False, omit_defaults=True):
    household: int = 0
    """The settler who headed their family when it came; 0 if the rules keep no kin."""
    tie: Tie = "head"
    """What they are to that one."""
    horns: tuple[int, ...] = ()
    """The turns on which they stood at one."""
    came_aged: int = 0
    came_as: tuple[str, str] | None = None
    """Their name and family, if those have changed since."""


class Settler(Struct, frozen=True, gc=False):
    id: int
    name: str
    family: str
    age: int
    arrived: int = 0
    job: Job = "idle"
    since: int = 0
    former: Job = "idle"
    """The job to go back to if this one comes to an end."""
    skills: tuple[Skill, ...] = ()
    hunting: HuntingStyle = "steady"
    condition: Condition = "fit"
    """For this turn. It follows `sick_until` and `away_until` when the next one opens."""
    sick_until: int = 0
    away_until: int = 0
    carries: Weapon | None = None
    """The weapon taken along when lent."""
    supernumerary: bool = False
    """The referee gave them a job that had no room, so they take up none of its places."""
    figure: str = ""
    """The miniature that stands for them on the player's table."""
    traits: tuple[str, ...] = ()
    life: Life = Life()


_ID = attrgetter("id")


def ids(settlers: Iterable[Settler]) -> tuple[int, ...]:
    return tuple(map(_ID, settlers))


class Departed(Struct, frozen=True):
    settler: Settler
    turn: int
    cause: DepartureCause
    left: bool = False

    @property
    def died(self) -> bool:
        return not self.left


class _Crews(dict[Job, list[Settler]]):
    """A job that the rules add has an entry only while someone holds it."""

    __slots__ = ()

    def __missing__(self, job: Job) -> list[Settler]:
        return []


_NO_CREWS: dict[Job, list[Settler]] = {job: [] for job in NATIVE_JOBS}
"""Shared, as any crew may be, and so never changed."""
_NO_HEADS: dict[Job, int] = dict.fromkeys(NATIVE_JOBS, 0)


class Headcount(dict[Job, int]):
    """Like `Counter`, but quick to make."""

    __slots__ = ()

    def __missing__(self, job: Job) -> int:
        return 0


class People(Struct, frozen=True, dict=True):
    """The living settlers, in order of arrival."""

    settlers: tuple[Settler, ...] = ()

    @classmethod
    def of(cls, by_id: Mapping[int, Settler], bearers: Mapping[str, int] | None = None) -> "People":
        """With the readings that are already to hand."""
        people = cls(tuple(by_id.values()))
        people.__dict__["by_id"] = by_id
        if bearers is not None:
            people.__dict__["bearers"] = bearers
        return people

    @reading
    def by_id(self) -> Mapping[int, Settler]:
        return {settler.id: settler for settler in self.settlers}

    @reading
    def crews(self) -> Mapping[Job, list[Settler]]:
        """Who fills each job this turn. The sick leave their places open, unless it is a post."""
        return self._sort_by_job()[0]

    @reading
    def counts(self) -> Mapping[Job, int]:
        return self._sort_by_job()[1]

    def _sort_by_job(self) -> tuple[_Crews, Headcount]:
        """Whoever asks for the one soon asks for the other, so both are kept."""
        held: defaultdict[Job, list[Settler]] = defaultdict(list)
        for settler in self.settlers:
            if settler.condition == "fit" or settler.job in POSTS:
                held[settler.job].append(settler)
        crews, counts = _Crews(_NO_CREWS), Headcount(_NO_HEADS)
        for job, crew in held.items():
            crews[job], counts[job] = crew, len(crew)
        self.__dict__.update(crews=crews, counts=counts)
        return crews, counts

    @reading
    def bearers(self) -> Mapping[str, int]:
        """How many bear each trait."""
        return _with_traits({}, self.settlers)

    @reading
    def households(self) -> Mapping[int, list[Settler]]:
        found: dict[int, list[Settler]] = {}
        for settler in self.settlers:
            if settler.life.household:
                found.setdefault(settler.life.household, []).append(settler)
        return found

    @reading
    def at_home(self) -> tuple[int, ...]:
        """Everyone but the lent militia (F5)."""
        return tuple([settler.id for settler in self.settlers if settler.condition != "away"])

    @property
    def governor(self) -> Settler | None:
        in_office = self.crews["governor"]
        return in_office[0] if in_office else None

    @property
    def well_governed(self) -> bool:
        governor = self.governor
        return governor is not None and "governance" in governor.skills

    def joined_by(self, come: Sequence[Settler]) -> "People":
        by_id, bearers = dict(self.by_id), self.__dict__.get("bearers")
        idle = self.crews["idle"].copy()
        for settler in come:
            by_id[settler.id] = settler
            if settler.job == "idle" and settler.condition == "fit":
                idle.append(settler)
        people = People.of(by_id, None if bearers is None else _with_traits(dict(bearers), come))
        if len(idle) == len(self.crews["idle"]) + len(come):
            # As they nearly always do, they leave every other crew as it was.
            crews, counts = _Crews(self.crews, idle=idle), Headcount(self.counts, idle=len(idle))
            people.__dict__.update(crews=crews, counts=counts)
        return people

    def changed(self, settlers: Collection[Settler]) -> "People":
        """The same people, with these in place of their former selves."""
        if not settlers:
            return self
        by_id, bearers = dict(self.by_id), self.__dict__.get("bearers")
        for settler in settlers:
            if settler.id in by_id:
                if bearers is not None and settler.traits != by_id[settler.id].traits:
                    bearers = None
                by_id[settler.id] = settler
        return People.of(by_id, bearers)


def _with_traits(bearers: dict[str, int], settlers: Iterable[Settler]) -> dict[str, int]:
    for settler in settlers:
        for trait in settler.traits:
            bearers[trait] = bearers.get(trait, 0) + 1
    return bearers
