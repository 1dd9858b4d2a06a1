"""Setting settlers to work. Jobs stand until they are changed or their places are gone."""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.commands import MoveSettler, SetHunting, SetJobs
from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy.places import FARM_JOBS, crowding
from ploughshare.colony.events import JobsChanged
from ploughshare.colony.fights.defence import militia_at_home
from ploughshare.colony.orders.picking import picked, released
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Headcount, Settler
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job


def check_jobs(rules: ColonyRules, colony: Colony, order: SetJobs) -> ColonyRefusal | None:
    now, wanted = colony.people.counts, 0
    for job, count in order.crews.items():
        if job not in rules.jobs:
            return Refusal("unknown", job, "job")
        if job in ("idle", "governor"):
            return Refusal("not_by_order", job)
        if count < 0:
            return Refusal("negative")
        wanted += count - now[job]
    free = now["idle"]
    if "militia" in order.crews:
        lent = now["militia"] - len(militia_at_home(colony))
        if order.crews["militia"] < lent:
            return Refusal("militia_lent", have=lent)
        free -= _sick_released(rules, colony, "militia", order.crews["militia"])
    if "clerk" in order.crews:
        free -= _sick_released(rules, colony, "clerk", order.crews["clerk"])
    if wanted > free:
        return Refusal("not_enough_settlers", need=wanted, have=free)
    return _check_room(rules, colony, Headcount({**now, **order.crews}))


def set_jobs(step: Step, order: SetJobs) -> None:
    colony = step.colony
    crews = colony.people.crews
    moves: dict[int, Job] = {}
    free = list(crews["idle"])
    open_places: dict[Job, int] = {}
    for job, count in order.crews.items():
        more = count - len(crews[job])
        if more > 0:
            open_places[job] = more
        elif more < 0:
            for each in released(step.rules, colony, job, count):
                moves[each.id] = "idle"
                if each.condition == "fit":
                    free.append(each)
    move(step, moves | picked(step.rules, colony, free, open_places), ordered=True)


def check_move(rules: ColonyRules, colony: Colony, order: MoveSettler) -> ColonyRefusal | None:
    settler = colony.people.by_id.get(order.settler)
    counts = Headcount(colony.people.counts)
    if settler is None:
        return Refusal("unknown", str(order.settler), "settler")
    if order.job not in rules.jobs:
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
    turn, people = step.colony.turn, step.colony.people
    by_id, moved = people.by_id, []
    for number, job in jobs.items():
        settler = by_id[number]
        # A job held only between two orders of one turn is not one to go back to.
        former = settler.former if settler.since == turn else settler.job
        former = former if ordered and former != "governor" else "idle"
        moved.append(replace(settler, job=job, since=turn, former=former, supernumerary=False))
    step.set(people=people.changed(moved))
    step.tell(JobsChanged(jobs, ordered))


def make_room(step: Step) -> None:
    """Where a job has more hands than places, the last to join go back to what they did before."""
    rules, colony = step.rules, step.colony
    crews, counts = colony.people.crews, Headcount(colony.people.counts)
    if colony.refereed:
        for job, crew in crews.items():
            counts[job] -= sum([each.supernumerary for each in crew])
    displaced: dict[int, Settler] = {}
    while crowded := next(crowding(rules, colony, counts), None):
        jobs, refusal = crowded
        blamed = jobs[:1] if refusal.reason == "no_weapons" else jobs
        hands = [s for job in blamed for s in crews[job] if not s.supernumerary]
        movable = [each for each in hands if each.id not in displaced]
        if not movable:
            break
        movable.sort(key=lambda each: (each.condition != "away", each.since, each.id), reverse=True)
        for last in movable[: refusal.need - refusal.have]:
            displaced[last.id] = last
            counts[last.job] -= 1
    if not displaced:
        return
    moves: dict[int, Job] = dict.fromkeys(displaced, "idle")
    full: set[Job] = {"idle"}
    for settler in displaced.values():
        if settler.condition == "fit" and (job := settler.former) not in full:
            counts[job] += 1
            if any(crowding(rules, colony, counts)):
                counts[job] -= 1
                full.add(job)
            else:
                moves[settler.id] = job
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
            return check_open(rules, colony, f"job.{refusal.subject}") or refusal
    return None


def _sick_released(rules: ColonyRules, colony: Colony, post: Job, keep: int) -> int:
    """The sick who would give up a post, and so free no hand for other work."""
    if keep >= colony.people.counts[post]:
        return 0
    return [each.condition for each in released(rules, colony, post, keep)].count("sick")
