"""Who is picked for a job, and who is let go, when only the size of a crew is ordered."""

from collections.abc import Iterable, Mapping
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
    gifts, left = knacks(rules), {each.id: each for each in free}
    for job, count in wanted.items():
        apt = _apt(colony, left.values(), job) if job in SKILL_OF else []
        if job in gifts and (marked := knacks_among(gifts[job], left.values())):
            gifted = [number for number, more in marked.items() if more > 0]
            apt = gifted + [number for number in apt if number not in marked]
        for number in apt[:count]:
            jobs[number] = job
            del left[number]
        vacancies += [job] * (count - len(apt))
    if vacancies:
        line = _least_trained(colony, left.values())
        for job in vacancies[: len(line)]:
            at = 0
            if job in gifts:
                able = (n for n, each in enumerate(line) if knack(gifts[job], left[each]) >= 0)
                at = next(able, 0)
            jobs[line.pop(at)] = job
    return jobs


def released(rules: ColonyRules, colony: Colony, job: Job, keep: int) -> list[Settler]:
    """Those who cannot work elsewhere keep their places, then the most apt, then the first come."""
    crew = colony.people.crews[job]
    if not keep:
        return crew
    crew = sorted(crew, key=_SINCE)
    if job in SKILL_OF:
        rest = {each.id: each for each in crew}
        crew = [*map(rest.pop, _apt(colony, crew, job)), *rest.values()]
    if (of_job := knacks(rules).get(job)) and (marked := knacks_among(of_job, crew)):
        crew.sort(key=lambda each: -marked.get(each.id, 0))
    if job in POSTS:
        crew.sort(key=lambda each: ("away", "sick", "fit").index(each.condition))
    return crew[keep:]


def _apt(colony: Colony, settlers: Iterable[Settler], job: Job) -> list[int]:
    """Those who know anything of the job: the Proficient, and then by their moons of practice."""
    skill, builds = SKILL_OF[job], job == "builder"
    moons, merits = colony.practice.get(skill, {}), {}
    for each in settlers:
        if builds and "masonry" in each.skills:
            merits[each.id] = UNLIMITED + colony.practice.get("masonry", {}).get(each.id, 0)
        elif skill in each.skills:
            merits[each.id] = UNLIMITED + moons.get(each.id, 0)
        elif each.id in moons:
            merits[each.id] = moons[each.id]
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _least_trained(colony: Colony, settlers: Iterable[Settler]) -> list[int]:
    """By their skills, and then by their moons of practice."""
    training = {each.id: UNLIMITED * len(each.skills) for each in settlers}
    for moons in colony.practice.values():
        for number in moons.keys() & training.keys():
            training[number] += moons[number]
    return sorted(training, key=training.__getitem__)
