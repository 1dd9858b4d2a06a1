"""What jobs and buildings take and give by their records, and what modifiers add to that."""

from collections.abc import Sequence

from msgspec.structs import replace

from ploughshare.colony.content.facts import Scope, holds
from ploughshare.colony.content.modifiers import bonuses
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.economy.spoiling import gain
from ploughshare.colony.events import Produced, Unsupplied
from ploughshare.colony.state.people import Settler, ids
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_YIELDS, Job, Stock


@cached
def goods_of(rules: ColonyRules, way: str, job: Job) -> tuple[Stock, ...]:
    """All that a job `takes` or `gives`, or can be made to, but for the engine's own yield."""
    prefix = f"{way}.{job}."
    bent = [each.removeprefix(prefix) for each in modifiers(rules) if each.startswith(prefix)]
    own = NATIVE_YIELDS.get(job) if way == "gives" else None
    return tuple([s for s in dict.fromkeys([*getattr(rules.jobs[job], way), *bent]) if s != own])


@cached
def added_jobs(rules: ColonyRules) -> tuple[Job, ...]:
    return tuple([job for job in rules.jobs if job not in NATIVE_JOBS])


@cached
def altered_jobs(rules: ColonyRules) -> frozenset[Job]:
    """The engine's own jobs that a record or a modifier adds to. Most rules have none."""
    bent = {each.split(".")[1] for each in modifiers(rules) if each.startswith(("gives", "takes"))}
    added = {key for key, job in rules.jobs.items() if job.takes or job.gives or job.when}
    return frozenset(bent | added)


def supplied(step: Step, job: Job, crew: list[Settler]) -> list[Settler]:
    """Those of the crew who can work this moon, each having taken what the job takes."""
    rules, colony = step.rules, step.colony
    record = rules.jobs[job]
    if not crew or not holds(rules, colony, record.when):
        return []
    if not (stocks := goods_of(rules, "takes", job)):
        return crew
    needs = {}
    for stock in stocks:
        bent = bonuses(rules, colony, f"takes.{job}.{stock}", crew)
        needs[stock] = [max(0, record.takes.get(stock, 0) + more) for more in bent]
    taken, working = {stock: sum(each) for stock, each in needs.items()}, crew
    if cannot_pay(colony.stores, taken):
        taken, working = dict.fromkeys(stocks, 0), []
        for at, worker in enumerate(crew):
            more = {stock: taken[stock] + each[at] for stock, each in needs.items()}
            if not cannot_pay(colony.stores, more):
                taken = more
                working.append(worker)
    step.pay(taken, "work", job)
    if short := len(crew) - len(working):
        step.tell(Unsupplied("work", job, short))
    return working


def bent_yield(step: Step, job: Job, crew: list[Settler], amount: int) -> int:
    """The yield of one of the engine's own jobs, with what modifies it."""
    if not crew or job not in altered_jobs(step.rules):
        return amount
    number = f"gives.{job}.{NATIVE_YIELDS[job]}"
    return max(0, amount + sum(bonuses(step.rules, step.colony, number, crew)))


def give(step: Step, job: Job, crew: list[Settler]) -> None:
    """What the job's record says that each of these workers makes."""
    for stock in goods_of(step.rules, "gives", job) if crew else ():
        made, faces = _made(step, job, stock, crew)
        bent = bonuses(step.rules, step.colony, f"gives.{job}.{stock}", crew)
        each = tuple([max(0, a + b) for a, b in zip(made, bent, strict=True)])
        if faces:
            step.tell(Produced(job, stock, ids(crew), faces, each))
        gain(step, stock, sum(each), "work", job)


def _made(
    step: Step, job: Job, stock: Stock, crew: list[Settler]
) -> tuple[Sequence[int], tuple[int, ...]]:
    """By each worker, and the faces if it was rolled for."""
    gives = step.rules.jobs[job].gives.get(stock, 0)
    if isinstance(gives, int):
        return [gives] * len(crew), ()

    def one_each(sides: int, die: int = 0) -> tuple[int, ...]:
        purpose = f"jobs.{job}.gives.{stock}" + (f"#{die}" if die else "")
        return step.fate.roll_each(purpose, step.colony.turn, ids(crew), sides)

    if isinstance(gives, tuple):
        faces = one_each(len(gives))
        return [gives[face - 1] for face in faces], faces
    if dice := as_dice(gives):
        thrown = list(zip(*[one_each(dice.sides, die) for die in range(dice.count)], strict=True))
        return [dice.total(each) for each in thrown], sum(thrown, ())
    scope = Scope(step.rules, step.colony)
    return [scope.of(each).number(gives) for each in crew], ()


def run_buildings(step: Step) -> None:
    """Each pays its upkeep, or stands idle until it next can; and each that works yields."""
    town = step.colony.town
    idle: dict[str, int] = {}
    for kind in running(step.rules):
        building, count = step.rules.buildings[kind], town.counts.get(kind, 0)
        if not count:
            continue
        affordable = [step.colony.stores[s] // n for s, n in building.takes.items() if n]
        working = min([count, *affordable])
        step.pay({stock: n * working for stock, n in building.takes.items()}, "building", kind)
        for stock, amount in building.gives.items():
            gain(step, stock, amount * working, "building", kind)
        if working < count:
            idle[kind] = count - working
            step.tell(Unsupplied("building", kind, count - working))
    if idle or town.idle:
        step.set(town=replace(town, idle=idle))


@cached
def running(rules: ColonyRules) -> tuple[str, ...]:
    return tuple([kind for kind, each in rules.buildings.items() if each.takes or each.gives])
