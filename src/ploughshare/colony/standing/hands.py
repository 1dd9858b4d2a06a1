"""Keeping builders for the queue, and finding work for the idle and for farm hands in winter."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ploughshare.colony.commands import Build, MoveSettler
from ploughshare.colony.economy.places import FARM_JOBS
from ploughshare.colony.events import OrderFailed, OrderFollowed
from ploughshare.colony.orders import building, work
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.colony.state.standing import Errand, StandingOrders
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job

NOT_BY_ORDER: tuple[Job, ...] = ("idle", "governor")
_SPARED_FOR_BUILDING: tuple[Job, ...] = ("idle", "gatherer", "lumberjack", "hunter")


def place(step: Step, orders: StandingOrders) -> None:
    """Whoever the player moved this moon stays put, and a crew that they cut is not made up."""
    rules, colony = step.rules, step.colony
    moved = [each for each in colony.people.settlers if each.since == colony.turn]
    cut = {each.former for each in moved} - {"idle"}
    jobs = [job for job in orders.newcomers if job not in cut]

    def free(*crews: Job) -> list[Settler]:
        """The idle who have just lost their places are free too, as nobody ordered that."""
        return [
            each
            for job in crews
            for each in sorted(step.colony.people.crews[job], key=lambda each: len(each.skills))
            if each.condition == "fit"
            and (each.since < colony.turn or each.job == each.former == "idle")
        ]

    if orders.winter and rules.calendar.moon(colony.turn) == 1:
        away = free(*[job for job in orders.newcomers if job not in FARM_JOBS])
        back = [each for each in away if each.former in FARM_JOBS and _in_winter(rules, each)]
        _move(step, "winter", [(each, [each.former]) for each in back if each.former not in cut])
    # Against warbands, a moon of cold forge cannot be made up later.
    cold = rules.warbands and orders.forge and not step.colony.people.counts["smith"]
    if cold and jobs and "smith" not in cut:
        _move(step, "newcomers", [(each, ["smith"]) for each in free("idle", *jobs[::-1])[:1]])
    missing = orders.builders - step.colony.people.counts["builder"]
    if missing > 0 and "builder" not in cut and _has_building_to_do(rules, colony):
        _fill(step, "builders", free(*_SPARED_FOR_BUILDING)[:missing], ["builder"], missing)
    if orders.newcomers and (idle := free("idle")):
        _fill(step, "newcomers", idle, jobs, len(idle))
    if orders.winter and rules.calendar.is_winter(colony.turn):
        # A record can give them other work, which goes on in winter.
        resting = free(*[job for job in FARM_JOBS if not rules.jobs[job].gives])
        indoors = [job for job in jobs if job not in FARM_JOBS]
        _move(step, "winter", [(each, indoors) for each in resting])


def _in_winter(rules: ColonyRules, settler: Settler) -> bool:
    return settler.since > 0 and rules.calendar.is_winter(settler.since)


def _has_building_to_do(rules: ColonyRules, colony: Colony) -> bool:
    orders = [Build(each.kind, each.area) for each in colony.plans]
    return bool(colony.sites) or any(not building.check_build(rules, colony, o) for o in orders)


def _fill(
    step: Step, errand: Errand, hands: list[Settler], jobs: Sequence[Job], wanted: int
) -> None:
    if _move(step, errand, [(each, jobs) for each in hands]) < wanted:
        lack = "not_enough_settlers" if len(hands) < wanted else "no_places"
        step.tell(OrderFailed(errand, "", lack))


def _move(step: Step, errand: Errand, wishes: Iterable[tuple[Settler, Sequence[Job]]]) -> int:
    """Each takes the first of their jobs that has room. Says how many did."""
    placed: Counter[Job] = Counter()
    for settler, jobs in wishes:
        for job in jobs:
            if not work.check_move(step.rules, step.colony, order := MoveSettler(settler.id, job)):
                work.move_settler(step, order)
                placed[job] += 1
                break
    for job, count in placed.items():
        step.tell(OrderFollowed(errand, job, count))
    return placed.total()
