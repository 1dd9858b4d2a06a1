"""Who is picked for a job, and who is let go, when only the size of a crew is ordered."""

from collections.abc import Mapping
from operator import attrgetter

from ploughshare.colony.economy.skills import SKILL_OF
from ploughshare.colony.lives.knacks import knack, knacks, knacks_among
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import POSTS, Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.rules.values import UNLIMITED

_SINCE = attrgetter("since")


def picked(
    rules: ColonyRules, colony: Colony, free: list[Settler], wanted: Mapping[Job, int]
) -> dict[int, Job]:
    """Those who know a job get it before anyone is placed who does not, and the inept last."""
    jobs: dict[int, Job] = {}
    vacancies: list[Job] = []
    gifts = knacks(rules)
    for job, count in wanted.items():
        apt = _apt(colony, free, job) if free and job in SKILL_OF else []
        if job in gifts and (marked := knacks_among(gifts[job], free)):
            gifted = [each for each in free if marked.get(each.id, 0) > 0]
            apt = gifted + [each for each in apt if each.id not in marked]
        if apt := apt[:count]:
            for each in apt:
                jobs[each.id] = job
            free = [each for each in free if each.id not in jobs]
            count -= len(apt)
        vacancies += [job] * count
    if vacancies:
        free = list(_least_trained(colony, free))
        for job in vacancies[: len(free)]:
            at = 0
            if job in gifts and knack(gifts[job], free[0]) < 0:
                at = next((n for n, each in enumerate(free) if knack(gifts[job], each) >= 0), 0)
            jobs[free.pop(at).id] = job
    return jobs


def released(rules: ColonyRules, colony: Colony, job: Job, keep: int) -> list[Settler]:
    """Those who cannot work elsewhere keep their places, then the most apt, then the first come."""
    crew = colony.people.crews[job]
    if not keep:
        return crew
    crew = sorted(crew, key=_SINCE)
    if job in SKILL_OF:
        apt = _apt(colony, crew, job)
        known = {each.id for each in apt}
        crew = apt + [each for each in crew if each.id not in known]
    if (of_job := knacks(rules).get(job)) and (marked := knacks_among(of_job, crew)):
        crew.sort(key=lambda each: -marked.get(each.id, 0))
    if job in POSTS:
        crew.sort(key=lambda each: ("away", "sick", "fit").index(each.condition))
    return crew[keep:]


def _apt(colony: Colony, settlers: list[Settler], job: Job) -> list[Settler]:
    """Those who know anything of the job: the Proficient, and then by their moons of practice."""
    skill = SKILL_OF[job]
    moons = colony.practice.get(skill, {})
    masons = colony.practice.get("masonry", {})
    ranks, builds = [], job == "builder"
    for place, each in enumerate(settlers):
        if builds and "masonry" in each.skills:
            ranks.append((-UNLIMITED - masons.get(each.id, 0), place))
        elif skill in each.skills:
            ranks.append((-UNLIMITED - moons.get(each.id, 0), place))
        elif each.id in moons:
            ranks.append((-moons[each.id], place))
    ranks.sort()
    return [settlers[place] for _, place in ranks]


def _least_trained(colony: Colony, settlers: list[Settler]) -> list[Settler]:
    if len(settlers) < 2:
        return settlers
    skills, ranks = colony.practice.values(), []
    for place, each in enumerate(settlers):
        settler, practised = each.id, 0
        for moons in skills:
            if settler in moons:
                practised += moons[settler]
        ranks.append((len(each.skills), practised, place))
    ranks.sort()
    return [settlers[rank[2]] for rank in ranks]
