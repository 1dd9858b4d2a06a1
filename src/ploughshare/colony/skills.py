"""Practice makes Proficient (S1)."""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.events import Learnt
from ploughshare.colony.people import People
from ploughshare.colony.step import Step
from ploughshare.colony.town import amenities
from ploughshare.rules.words import Job, Skill

SKILL_OF: Mapping[Job, Skill] = {
    "field": "farming",
    "orchard": "farming",
    "hunter": "hunting",
    "lumberjack": "lumberjacking",
    "miner": "mining",
    "builder": "carpentry",
    "expedition": "exploration",
    "governor": "governance",
}
"""A builder may turn out to practise Masonry instead."""


def crew_practice(step: Step, jobs: tuple[Job, ...]) -> dict[int, Skill]:
    """Of those who still have the job's skill to learn."""
    crews = step.colony.people.crews
    practised = {}
    for job in jobs:
        skill = SKILL_OF[job]
        for each in crews[job]:
            if skill not in each.skills and each.condition == "fit":
                practised[each.id] = skill
    return practised


def note_practice(step: Step, practised: Mapping[int, Skill]) -> None:
    if practised:
        step.set_moon(practised={**step.colony.moon.practised, **practised})


def learn(step: Step) -> None:
    """Credit this turn's practice, as the turn closes."""
    colony = step.colony
    needed, most = amenities(step.rules, colony.town).moons_to_learn, step.rules.skills.most
    practised = colony.moon.practised

    settlers = list(colony.people.settlers)
    for place, settler in enumerate(settlers):
        if settler.id not in practised:
            continue
        skill, skills = practised[settler.id], settler.skills
        if skills and (skill in skills or len(skills) >= most):
            continue
        practice = {**settler.practice}
        practice[skill] = moons = practice.get(skill, 0) + 1
        if moons < needed:
            settlers[place] = replace(settler, practice=practice)
        else:
            settlers[place] = replace(settler, practice=practice, skills=(*skills, skill))
            step.tell(Learnt(settler.id, skill))
    step.set(people=People(tuple(settlers)))
