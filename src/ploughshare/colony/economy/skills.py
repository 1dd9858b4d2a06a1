"""Practice makes Proficient (S1)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ploughshare.colony.events import Learnt
from ploughshare.colony.state.people import POSTS, People, Settler
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.rules.keys import Job, Skill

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


def by_skill(people: People, jobs: Iterable[Job]) -> dict[Skill, list[Settler]]:
    """The fit hands of these jobs, under the skill that each job teaches."""
    at_work: dict[Skill, list[Settler]] = {}
    crews = people.crews
    for job in jobs:
        if crew := crews[job]:
            if job in POSTS:
                crew = [each for each in crew if each.condition == "fit"]
            skill = SKILL_OF[job]
            at_work[skill] = at_work[skill] + crew if skill in at_work else crew
    return at_work


def practise(step: Step, at_work: Mapping[Skill, Iterable[Settler]]) -> None:
    """Note those who worked at a skill and could yet learn it."""
    most, practised = step.rules.skills.most, dict(step.colony.moon.practised)
    for skill, crew in at_work.items():
        learners = []
        for each in crew:
            if not each.skills or (skill not in each.skills and len(each.skills) < most):
                learners.append(each.id)
        if learners:
            practised[skill] = practised.get(skill, ()) + tuple(learners)
    if practised != step.colony.moon.practised:
        step.set_moon(practised=practised)


def learn(step: Step) -> None:
    """Credit this turn's practice, as the turn closes."""
    colony = step.colony
    needed = amenities(step.rules, colony.town).moons_to_learn
    practice = dict(colony.practice)
    ready: dict[int, Skill] = {}
    for skill, learners in colony.moon.practised.items():
        moons = practice[skill] = dict(practice.get(skill, ()))
        for learner in learners:
            so_far = moons[learner] = moons.get(learner, 0) + 1
            if so_far >= needed:
                ready[learner] = skill
    step.set(practice=practice, people=_made_proficient(step, ready) if ready else colony.people)


def _made_proficient(step: Step, ready: Mapping[int, Skill]) -> People:
    people, most = step.colony.people, step.rules.skills.most
    proficient = []
    for number, skill in sorted(ready.items()):
        settler = people.by_id.get(number)
        # Since the morning they may have died, or been given skills by the referee.
        if settler and skill not in settler.skills and len(settler.skills) < most:
            proficient.append(replace(settler, skills=(*settler.skills, skill)))
            step.tell(Learnt(number, skill))
    return people.changed(proficient)
