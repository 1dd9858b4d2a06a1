"""How large the Charter's last horn will be, while other horns are still to come before it."""

from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.state.colony import Colony, HornMet
from ploughshare.colony.state.people import People
from ploughshare.core.memo import remembered
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.bargain import judged
from ploughshare.story.advice.coming import foes, moons_ahead, settlers_by, unnamed


class LastHorn(NamedTuple):
    turn: int
    """The earliest."""
    settlers: int
    """At the town's pace, but no fewer than the Charter asks for."""
    strength: int
    """A middling throw, over the bands that may come, if every horn before it is held."""
    weakest: int
    strongest: int
    if_lost: int
    """What each of those horns adds to that if it is lost."""
    defence: int
    """Of today's town, over the same bands."""
    forging: int | None
    """Moons in which today's forge would make up the difference in spears, if it can."""


@remembered
def last_horn(rules: ColonyRules, colony: Colony) -> LastHorn | None:
    """None once it is the next horn, whose odds are known."""
    years, past = rules.charter.years, colony.threats.horn_year
    if not (rules.charter.ends_at_horn and foes(rules, colony) and past + 1 < years):
        return None
    if not (ends := judged(rules, colony)):
        return None
    turn, size = ends[0], max(settlers_by(rules, colony, ends[0]), rules.charter.settlers)
    met = {each.year for each in colony.horns}
    held = [HornMet(year, "", held=True) for year in range(past + 1, years) if year not in met]
    eve = replace(
        colony,
        turn=turn,
        people=People(tuple(islice(cycle(colony.people.settlers), size))),
        statuses={key: until for key, until in colony.statuses.items() if until >= turn},
        threats=replace(colony.threats, horn_year=years - 1, grudge=0),
        horns=(*colony.horns, *held),
    )
    bands = {
        each.band: float(each.chance)
        for each in unnamed(rules, eve, turn)
        if rules.warbands[each.band].comes != "never"
    }
    if not bands:
        return None

    def mean(by_band: dict[str, float]) -> int:
        return round(sum([bands[band] * n for band, n in by_band.items()]) / sum(bands.values()))

    def throws(town: Colony) -> dict[str, float]:
        return {band: warbands.strength(rules, town, band).mean for band in bands}

    thrown = throws(eve)
    lost = replace(eve, horns=(*eve.horns[:-1], replace(eve.horns[-1], held=False)))
    strength, ours = mean(thrown), mean({b: defence(rules, colony, b).strength for b in bands})
    hours = max([moon.hours for moon in moons_ahead(rules, colony).values()], default=0)
    work = max(0, strength - ours) * recipes(rules)["spears"].work
    return LastHorn(
        turn,
        size,
        strength,
        weakest=round(min(thrown.values())),
        strongest=round(max(thrown.values())),
        if_lost=mean({band: more - thrown[band] for band, more in throws(lost).items()}),
        defence=ours,
        forging=ceil(work / hours) if hours else None,
    )
