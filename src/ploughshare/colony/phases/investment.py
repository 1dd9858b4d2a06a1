"""The end of Investment: builders work down the queue (W7), and any sortie fights (D7).

What the player does during the phase is in `orders`.
"""

from operator import attrgetter

from msgspec.structs import replace

from ploughshare.colony.economy.skills import practise
from ploughshare.colony.events import SiteWorked
from ploughshare.colony.fights import camp
from ploughshare.colony.state.people import Settler
from ploughshare.colony.step import Step
from ploughshare.rules.keys import Skill

_ID = attrgetter("id")


def end(step: Step) -> None:
    if step.colony.sites:
        _build(step)
    if step.colony.threats.camp:
        camp.fight_sortie(step, step.colony.threats.camp)
    step.set_moon(governed=step.colony.people.governor is not None)


def _build(step: Step) -> None:
    rate = step.rules.work.builder
    waiting = step.colony.people.crews["builder"]
    at_work: dict[Skill, list[Settler]] = {"carpentry": [], "masonry": []}
    sites, sorted_for = [], ""
    in_hand = 0  # Work that one site did not need goes on to the next.
    for site in step.colony.sites:
        craft = step.rules.buildings[site.kind].craft
        needed = site.work - site.done
        if in_hand < needed and craft != sorted_for:
            waiting, sorted_for = _best_first(waiting, craft), craft
        while waiting and in_hand < needed:
            builder = waiting.pop(0)
            in_hand += rate.proficient if craft in builder.skills else rate.plain
            at_work[craft].append(builder)
        work = min(in_hand, needed)
        in_hand -= work
        sites.append(replace(site, done=site.done + work))
        if work or not needed:
            step.tell(SiteWorked(site.id, site.kind, site.area, work, finished=work == needed))
    step.set(sites=tuple(sites))
    practise(step, at_work)


def _best_first(builders: list[Settler], craft: Skill) -> list[Settler]:
    """Those who know this craft, then those who know neither; the first come among equals."""
    other = "masonry" if craft == "carpentry" else "carpentry"
    ranks: tuple[list[Settler], ...] = ([], [], [], [])
    for each in sorted(builders, key=_ID):
        ranks[2 * (craft not in each.skills) + (other in each.skills)].append(each)
    return ranks[0] + ranks[1] + ranks[2] + ranks[3]
