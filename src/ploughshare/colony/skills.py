"""Practice makes Proficient (S1)."""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.events import Learnt
from ploughshare.colony.people import Settler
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
    crews = step.colony.people.crews
    return {
        each.id: SKILL_OF[job] for job in jobs for each in crews[job] if each.condition == "fit"
    }


def note_practice(step: Step, practised: Mapping[int, Skill]) -> None:
    if practised:
        step.set_moon(practised={**step.colony.moon.practised, **practised})


def learn(step: Step) -> None:
    """Credit this turn's practice, as the turn closes."""
    colony = step.colony
    needed, most = amenities(step.rules, colony.town).moons_to_learn, step.rules.skills.most
    practised = colony.moon.practised
    learners: list[Settler] = []
    for settler in colony.people.settlers:
        skill = practised.get(settler.id)
        if skill is None or skill in settler.skills or len(settler.skills) >= most:
            continue
        moons = settler.practice.get(skill, 0) + 1
        learner = replace(settler, practice={**settler.practice, skill: moons})
        if moons >= needed:
            learner = replace(learner, skills=(*settler.skills, skill))
            step.tell(Learnt(settler.id, skill))
        learners.append(learner)
    step.set(people=colony.people.changed(learners))
