"""One click's worth of sense: work for the idle, leaving the player's crews alone."""

from collections import Counter

from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.bots.steward.ventures import Ventures
from ploughshare.colony.commands import SetJobs
from ploughshare.colony.economy import needs
from ploughshare.colony.economy.places import FARM_JOBS, places, tools
from ploughshare.colony.economy.production import added_jobs
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Headcount
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job

_FOOD_JOBS: tuple[Job, ...] = ("field", "orchard", "hunter")
_STOOD_IN_FOR: tuple[Job, ...] = (*_FOOD_JOBS, "miner", "lumberjack", "builder", "gatherer")
_LEAST_MISSED: tuple[Job, ...] = ("gatherer", "hunter", "orchard", "lumberjack", "builder", "field")


def placement(rules: ColonyRules, colony: Colony) -> SetJobs | None:
    """Place the idle, who first stand in for the sick. None if there is nothing to do.

    Only a field watch that is due, or a forge with Ore and no smith, takes a hand from other work.
    Farm hands count as idle in winter, and go back to the land in spring.
    """
    if colony.stage != "work":
        return None
    crews, stores = _Crews(rules, colony), colony.stores
    if rules.calendar.moon(colony.turn) == 1:
        crews.recall_to_land(colony)
    if crews.counts["field"]:
        crews.draft("watch")
    if stores.ore:
        crews.draft("smith", 1)
    sick = Counter([each.job for each in colony.people.settlers if each.condition == "sick"])
    for job in (*_STOOD_IN_FOR, *added_jobs(rules)):
        crews.add(job, sick[job])
    crews.add("field", stores.ploughs - crews.counts["field"])
    if stores.food < needs.meal(rules, colony) * (1 + rules.arrivals.meals_in_store):
        for job in _FOOD_JOBS:
            crews.add(job)
    crews.add("clerk", colony.size // rules.government.clerk_per_settlers)
    if crews.room["smith"] and not colony.threats.camp:
        crews.add("miner")
        crews.add("smith", 1 - crews.counts["smith"])
    unbuilt = sum([site.work - site.done for site in colony.sites])
    crews.add("builder", unbuilt - crews.counts["builder"])
    crews.add_to_ventures(rules, colony, well_paid=True)
    for job in ("lumberjack", *_FOOD_JOBS, "gatherer"):
        crews.add(job)
    crews.add_to_ventures(rules, colony, well_paid=False)
    exploring = crews.counts["expedition"] + crews.idle
    crews.add("expedition", crews.idle - exploring % rules.exploration.party)
    crews.rest_on_land()
    before = colony.people.counts
    changed = {job: count for job, count in crews.counts.items() if count != before[job]}
    return SetJobs(changed) if changed else None


class _Crews:
    def __init__(self, rules: ColonyRules, colony: Colony) -> None:
        self.counts = Headcount(colony.people.counts)
        self.idle = self.counts.pop("idle")
        self.room = dict(places(rules, colony))
        self.tools = tools(rules, colony)
        self.wintering: dict[Job, int] = {}
        if rules.calendar.is_winter(colony.turn):
            self.wintering = {job: self.counts[job] for job in FARM_JOBS}
            self.idle += sum(self.wintering.values())
            self.counts |= dict.fromkeys(FARM_JOBS, 0)
            self.room |= dict.fromkeys(FARM_JOBS, 0)

    def rest_on_land(self) -> None:
        """Farm hands for whom winter has no work keep their places for the spring."""
        self.room |= self.wintering
        for job in self.wintering:
            self.add(job)

    def recall_to_land(self, colony: Colony) -> None:
        """Those who left the land for the winter go back, unless they were moved this moon."""
        for job in _LEAST_MISSED:
            for settler in colony.people.crews[job]:
                home = settler.former
                wintered = (
                    home in FARM_JOBS and job not in FARM_JOBS and settler.since < colony.turn
                )
                if wintered and self.counts[home] < self.room[home]:
                    self.counts[job] -= 1
                    self.counts[home] += 1

    def add(self, job: Job, most: int | None = None) -> None:
        """Give the job idle hands, as far as its places and tools go."""
        counts = self.counts
        more = min(self.idle if most is None else most, self.idle, self.room[job] - counts[job])
        if job in ("lumberjack", "miner"):
            more = min(more, self.tools - counts["lumberjack"] - counts["miner"])
        if more > 0:
            counts[job] += more
            self.idle -= more

    def add_to_ventures(self, rules: ColonyRules, colony: Colony, *, well_paid: bool) -> None:
        """Added jobs that gain, as far as the stores can supply them beside this moon's meal."""
        if not (self.idle and added_jobs(rules)):
            return
        ventures = Ventures(knowledge_of(rules, frozenset()), colony)
        spare = colony.stores.plus("food", -needs.meal(rules, colony))
        for job, takes, _, gain in ventures.jobs:
            if gain > ventures.wage * well_paid:
                supplied = min([colony.size, *[spare[s] // n for s, n in takes.items() if n]])
                self.add(job, supplied - self.counts[job])
            for stock, amount in takes.items():
                spare = spare.plus(stock, -amount * self.counts[job])

    def draft(self, job: Job, crew: int | None = None) -> None:
        """Fill the job, with the hands least missed elsewhere if too few are idle."""
        missing = min(self.room[job], crew or self.room[job]) - self.counts[job]
        if missing > self.idle + sum([self.counts[other] for other in _LEAST_MISSED]):
            return
        for other in _LEAST_MISSED:
            freed = max(0, min(missing - self.idle, self.counts[other]))
            self.counts[other] -= freed
            self.idle += freed
        self.add(job, missing)
