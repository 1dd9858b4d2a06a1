"""Rulings on settlers."""

from collections.abc import Sequence

from msgspec.structs import replace

from ploughshare.colony.economy.places import crowding
from ploughshare.colony.events import Parted
from ploughshare.colony.lives.kin import renamed
from ploughshare.colony.orders.naming import follow_family
from ploughshare.colony.orders.typed_text import check_text, line
from ploughshare.colony.orders.work import move
from ploughshare.colony.phases import newcomers
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.bounds import (
    MOST_MOONS,
    MOST_SETTLERS,
    OLDEST,
    check_range,
    check_recruit,
)
from ploughshare.colony.referee.commands import (
    AddSettler,
    EditSettler,
    Recruit,
    RemoveSettler,
    RestoreSettler,
)
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import (
    Condition,
    Departed,
    DepartureCause,
    Headcount,
    People,
    Settler,
)
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job


def enrol(step: Step, recruits: Sequence[Recruit], youngest: int, oldest: int) -> tuple[int, ...]:
    """They come as any newcomers do, and then what the player said of them replaces the draw."""
    drawn = newcomers.drawn(step, newcomers.in_families(step, len(recruits)), youngest, oldest)
    own = [_as_told(each, recruit) for each, recruit in zip(drawn, recruits, strict=True)]
    return newcomers.land(step, newcomers.introduced(step, own))


def _as_told(drawn: Settler, recruit: Recruit) -> Settler:
    name, family = line(recruit.name), line(recruit.family)
    if not family and " " in name:
        name, family = name.rsplit(" ", 1)
    return replace(
        drawn,
        name=name.removesuffix(f" {family}") or drawn.name,
        family=family or drawn.family,
        age=drawn.age if recruit.age is None else recruit.age,
        skills=tuple(dict.fromkeys(recruit.skills)),
        figure=line(recruit.figure),
    )


def check_living(colony: Colony, settler: int) -> ColonyRefusal | None:
    return None if settler in colony.people.by_id else Refusal("unknown", str(settler), "settler")


def check_add(rules: ColonyRules, colony: Colony, order: AddSettler) -> ColonyRefusal | None:
    return check_recruit(order.recruit) or check_range("settlers", colony.size + 1, MOST_SETTLERS)


def add(step: Step, order: AddSettler) -> None:
    enrol(step, [order.recruit], step.rules.arrivals.youngest, step.rules.arrivals.oldest)


def check_edit(rules: ColonyRules, colony: Colony, order: EditSettler) -> ColonyRefusal | None:
    if order.job is not None and order.job not in rules.jobs:
        return Refusal("unknown", order.job, "job")
    if unknown := [trait for trait in order.traits or () if trait not in rules.traits]:
        return Refusal("unknown", unknown[0], "trait")
    return (
        check_living(colony, order.settler)
        or check_text(order.name or "", "name", needed=order.name is not None)
        or check_text(order.family or "", "family name", needed=order.family is not None)
        or check_range("age", order.age, OLDEST)
        or check_range("moons", order.sick_moons, MOST_MOONS)
    )


def edit(step: Step, order: EditSettler) -> None:
    colony = step.colony
    old = colony.people.by_id[order.settler]
    new = replace(
        renamed(old, line(order.name or old.name), line(order.family or old.family)),
        age=old.age if order.age is None else order.age,
        skills=old.skills if order.skills is None else tuple(dict.fromkeys(order.skills)),
        traits=old.traits if order.traits is None else tuple(dict.fromkeys(order.traits)),
    )
    # Otherwise old practice would bring a struck skill back in one moon.
    struck = set(old.skills) - set(new.skills)
    practice = {skill: dict(moons) for skill, moons in colony.practice.items()}
    for skill in struck & practice.keys():
        practice[skill].pop(old.id, None)
    if order.job not in (None, old.job) and old.away_until >= colony.turn:
        condition: Condition = "sick" if old.condition == "sick" else "fit"
        new = replace(new, away_until=0, carries=None, condition=condition)
    if order.sick_moons is not None:
        new = _laid_up(colony, new, order.sick_moons)
    step.set(people=colony.people.changed([new]), practice=practice)
    follow_family(step, old.family, new.family)
    if order.job is not None and order.job != old.job:
        _post(step, old.id, order.job)


def moons_to_miss(colony: Colony, settler: Settler) -> int:
    """This moon counts only while its work is still to be done."""
    return max(0, settler.sick_until - colony.turn + (colony.open_stage == "work"))


def _laid_up(colony: Colony, settler: Settler, moons: int) -> Settler:
    at_once = colony.open_stage == "work"
    settler = replace(settler, sick_until=colony.turn + moons - at_once if moons else 0)
    if settler.condition == "away" or (moons and not at_once):
        return settler
    return replace(settler, condition="sick" if moons else "fit")


def _post(step: Step, settler_id: int, job: Job) -> None:
    jobs: dict[int, Job] = {}
    if job == "governor":
        jobs = {each.id: "idle" for each in step.colony.people.crews["governor"]}
        step.set(has_elected=True)
    move(step, jobs | {settler_id: job}, ordered=True)
    people = step.colony.people
    settler = people.by_id[settler_id]
    # One who is sick fills no place yet, but will.
    counts = Headcount({**people.counts, job: sum(each.job == job for each in people.settlers)})
    extra = any(job in jobs for jobs, _ in crowding(step.rules, step.colony, counts))
    step.set(people=people.changed([replace(settler, former="idle", supernumerary=extra)]))


def check_remove(rules: ColonyRules, colony: Colony, order: RemoveSettler) -> ColonyRefusal | None:
    return check_living(colony, order.settler) or (
        Refusal("last_settler") if colony.size == 1 else None
    )


def remove(step: Step, order: RemoveSettler) -> None:
    """Unlike a death by the rules, this never ends the game (T5)."""
    colony = step.colony
    cause: DepartureCause = "ruled_dead" if order.died else "ruled_gone"
    staying = dict(colony.people.by_id)
    gone = Departed(staying.pop(order.settler), colony.turn, cause, not order.died)
    step.set(people=People(tuple(staying.values())), departed=(*colony.departed, gone))
    step.tell(Parted((order.settler,), cause, left=gone.left))


def check_restore(
    rules: ColonyRules, colony: Colony, order: RestoreSettler
) -> ColonyRefusal | None:
    if any(each.settler.id == order.settler for each in colony.departed):
        return None
    return Refusal("unknown", str(order.settler), "departed settler")


def restore(step: Step, order: RestoreSettler) -> None:
    colony = step.colony
    was = colony.everyone()[order.settler]
    back = replace(was, job="idle", former="idle", supernumerary=False, condition="fit")
    back = replace(back, sick_until=0, away_until=0, carries=None)
    step.set(
        people=People(tuple(sorted((*colony.people.settlers, back), key=lambda each: each.id))),
        departed=tuple([each for each in colony.departed if each.settler is not was]),
    )
