"""Setting settlers to work. Jobs stand until they are changed or their places are gone."""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.commands import MoveSettler, SetHunting, SetJobs
from ploughshare.colony.events import JobsChanged
from ploughshare.colony.people import Settler
from ploughshare.colony.places import FARM_JOBS, crowding
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.skills import SKILL_OF
from ploughshare.colony.state import Colony
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.words import Job


def check_jobs(rules: ColonyRules, colony: Colony, order: SetJobs) -> ColonyRefusal | None:
    now = colony.people.counts
    for job, count in order.crews.items():
        if job not in now:
            return Refusal("unknown", job, "job")
        if job in ("idle", "governor"):
            return Refusal("not_by_order", job)
        if count < 0:
            return Refusal("negative")
    lent = len([each for each in colony.people.crews["militia"] if each.condition == "away"])
    if order.crews.get("militia", lent) < lent:
        return Refusal("militia_lent", have=lent)
    wanted = sum([count - now[job] for job, count in order.crews.items()])
    free = now["idle"] - _sick_released(colony, order.crews)
    if wanted > free:
        return Refusal("not_enough_settlers", need=wanted, have=free)
    return _check_room(rules, colony, {**now, **order.crews})


def set_jobs(step: Step, order: SetJobs) -> None:
    crews = step.colony.people.crews
    moves: dict[int, Job] = {}
    free = list(crews["idle"])
    open_places: dict[Job, int] = {}
    for job, count in order.crews.items():
        if count > len(crews[job]):
            open_places[job] = count - len(crews[job])
        elif count < len(crews[job]):
            released = _released(crews[job], job, count)
            moves |= {each.id: "idle" for each in released}
            free += [each for each in released if each.condition == "fit"]
    # Those who know a job get it before anyone is placed who does not.
    for needs_aptitude in (True, False):
        for job, count in open_places.items():
            chosen = _best_for(job, free, needs_aptitude=needs_aptitude)[:count]
            open_places[job] -= len(chosen)
            taken = {each.id: job for each in chosen}
            moves |= taken
            free = [each for each in free if each.id not in taken]
    move(step, moves, ordered=True)


def check_move(rules: ColonyRules, colony: Colony, order: MoveSettler) -> ColonyRefusal | None:
    settler = colony.people.by_id.get(order.settler)
    counts = dict(colony.people.counts)
    if settler is None:
        return Refusal("unknown", str(order.settler), "settler")
    if order.job not in counts:
        return Refusal("unknown", order.job, "job")
    if order.job == "governor":
        return Refusal("not_by_order", order.job)
    if settler.job == "governor":
        return Refusal("in_office", str(settler.id))
    if settler.condition == "away":
        return Refusal("away", str(settler.id))
    if settler.condition == "sick":
        return None if order.job == "idle" else Refusal("sick", str(settler.id))
    counts[settler.job] -= 1
    counts[order.job] += 1
    return _check_room(rules, colony, counts)


def move_settler(step: Step, order: MoveSettler) -> None:
    if step.colony.people.by_id[order.settler].job != order.job:
        move(step, {order.settler: order.job}, ordered=True)


def check_hunting(rules: ColonyRules, colony: Colony, order: SetHunting) -> ColonyRefusal | None:
    settler = colony.people.by_id.get(order.settler)
    if settler is None:
        return Refusal("unknown", str(order.settler), "settler")
    if order.style not in ("steady", "bold"):
        return Refusal("unknown", order.style, "way of hunting")
    if "hunting" not in settler.skills:
        return Refusal("not_proficient", str(settler.id), "hunting")
    return None


def set_hunting(step: Step, order: SetHunting) -> None:
    people = step.colony.people
    step.set(people=people.changed([replace(people.by_id[order.settler], hunting=order.style)]))


def move(step: Step, jobs: Mapping[int, Job], *, ordered: bool) -> None:
    if not jobs:
        return
    people, turn = step.colony.people, step.colony.turn
    moved = []
    for settler_id, job in jobs.items():
        settler = people.by_id[settler_id]
        # A job held only between two orders of one turn is not one to go back to.
        former = settler.former if settler.since == turn else settler.job
        former = former if ordered and former != "governor" else "idle"
        moved.append(replace(settler, job=job, since=turn, former=former, supernumerary=False))
    step.set(people=people.changed(moved))
    step.tell(JobsChanged(jobs, ordered))


def make_room(step: Step) -> None:
    """Where a job has more hands than places, the last to join go back to what they did before."""
    rules = step.rules
    displaced: dict[int, Settler] = {}
    counts = dict(step.colony.people.counts)
    if step.colony.refereed:
        for job, crew in step.colony.people.crews.items():
            counts[job] -= sum([each.supernumerary for each in crew])
    while crowded := next(crowding(rules, step.colony, counts), None):
        jobs, refusal = crowded
        crews = step.colony.people.crews
        blamed = jobs[:1] if refusal.reason == "no_weapons" else jobs
        hands = [s for job in blamed for s in crews[job] if not s.supernumerary]
        movable = [each for each in hands if each.id not in displaced]
        last = max(movable, key=lambda each: (each.condition != "away", each.since, each.id))
        displaced[last.id] = last
        counts[last.job] -= 1
    moves: dict[int, Job] = {}
    for settler in displaced.values():
        tried = {**counts, settler.former: counts[settler.former] + 1}
        if settler.condition == "fit" and not any(crowding(rules, step.colony, tried)):
            counts, moves[settler.id] = tried, settler.former
        else:
            moves[settler.id] = "idle"
    move(step, moves, ordered=False)


def _check_room(
    rules: ColonyRules, colony: Colony, counts: Mapping[Job, int]
) -> ColonyRefusal | None:
    """Only a crew that grows can be refused, so there is always a way out of a crowded job."""
    now = colony.people.counts
    if rules.calendar.is_winter(colony.turn):
        for job in FARM_JOBS:
            if counts[job] > now[job]:
                return Refusal("winter", job)
    for jobs, refusal in crowding(rules, colony, counts):
        if any(counts[job] > now[job] for job in jobs):
            return refusal
    return None


def _sick_released(colony: Colony, wanted: Mapping[Job, int]) -> int:
    """The sick who would give up a post, and so free no hand for other work."""
    crews = colony.people.crews
    posts: tuple[Job, ...] = ("militia", "clerk")
    return sum(
        each.condition == "sick"
        for job in posts
        if wanted.get(job, len(crews[job])) < len(crews[job])
        for each in _released(crews[job], job, wanted[job])
    )


def _aptitude(settler: Settler, job: Job) -> tuple[bool, int]:
    skill = SKILL_OF.get(job)
    if job == "builder" and "masonry" in settler.skills:
        skill = "masonry"
    return (skill in settler.skills, settler.practice.get(skill, 0)) if skill else (False, 0)


def _released(crew: list[Settler], job: Job, keep: int) -> list[Settler]:
    """Those who cannot work elsewhere keep their places, then the most apt."""
    ranked = sorted(
        crew,
        key=lambda s: (s.condition == "away", s.condition == "sick", _aptitude(s, job), -s.since),
        reverse=True,
    )
    return ranked[keep:]


def _best_for(job: Job, free: list[Settler], *, needs_aptitude: bool) -> list[Settler]:
    if needs_aptitude:
        apt = [each for each in free if any(_aptitude(each, job))]
        return sorted(apt, key=lambda each: _aptitude(each, job), reverse=True)
    return sorted(free, key=lambda each: (len(each.skills), sum(each.practice.values())))
