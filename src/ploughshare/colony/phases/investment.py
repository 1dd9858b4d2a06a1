"""The end of Investment: builders work down the queue (W7), and any sortie fights (D7).

What the player does during the phase is in `orders`.
"""

from msgspec.structs import replace

from ploughshare.colony.economy.skills import practise
from ploughshare.colony.events import SiteWorked
from ploughshare.colony.fights import camp
from ploughshare.colony.state.people import Settler
from ploughshare.colony.step import Step
from ploughshare.rules.keys import Skill


def end(step: Step) -> None:
    if step.colony.sites:
        _build(step)
    camp.fight_sortie(step)
    step.set_moon(governed=step.colony.people.governor is not None)


def _build(step: Step) -> None:
    rate = step.rules.work.builder
    waiting = step.colony.people.crews["builder"].copy()
    at_work: dict[Skill, list[Settler]] = {"carpentry": [], "masonry": []}
    sites, sorted_for = [], ""
    in_hand = 0  # Work that one site did not need goes on to the next.
    for site in step.colony.sites:
        craft = step.rules.buildings[site.kind].craft
        needed = site.work - site.done
        if in_hand < needed and craft != sorted_for and len(waiting) > 1:
            sorted_for = craft
            # Taken from the end: those who know this craft, then those who know neither.
            other: Skill = "masonry" if craft == "carpentry" else "carpentry"
            waiting.sort(key=lambda s: (craft in s.skills, other not in s.skills, -s.id))
        while waiting and in_hand < needed:
            builder = waiting.pop()
            in_hand += rate.proficient if craft in builder.skills else rate.plain
            at_work[craft].append(builder)
        work = min(in_hand, needed)
        in_hand -= work
        sites.append(replace(site, done=site.done + work))
        if work or not needed:
            step.tell(SiteWorked(site.id, site.kind, site.area, work, finished=work == needed))
    step.set(sites=tuple(sites))
    practise(step, at_work)
