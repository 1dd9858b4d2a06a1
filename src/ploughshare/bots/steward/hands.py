"""The fit settlers, as they are dealt out to the jobs."""

from ploughshare.bots.steward.outlook import Outlook
from ploughshare.bots.steward.plans import Wish
from ploughshare.bots.steward.works import is_wanted_anyway, kept_back
from ploughshare.colony.economy.places import places, tools
from ploughshare.rules.keys import NATIVE_JOBS, Job

_NO_CREWS: dict[Job, int] = {job: 0 for job in NATIVE_JOBS if job not in ("idle", "governor")}


class Hands:
    """The crews so far, and the Food and Lumber that they would leave in store."""

    def __init__(self, now: Outlook) -> None:
        colony = now.view.colony
        people, stores = colony.people, colony.stores
        self.now = now
        self.vacant = vacant = dict(places(now.rules, colony))
        if now.winter:
            vacant["field"] = vacant["orchard"] = 0
        for job in now.knowledge.barred_jobs:
            vacant[job] = 0
        self.crews = _NO_CREWS.copy()
        self.free = sum(people.counts.values()) - people.counts["governor"]
        # The sick and the lent keep their posts.
        for settler in people.crews["militia"] + people.crews["clerk"]:
            if settler.condition != "fit":
                self.crews[settler.job] += 1
                self.free -= 1
                vacant[settler.job] -= 1
        self.tools = tools(now.rules, colony)
        self.food: float = stores.food + sum(now.town.food.values()) - colony.threats.food_owed
        self.lumber = stores.lumber
        self.keep_lumber, self.keep_food = kept_back(now)

    def add(self, job: Job, more: int) -> int:
        """Put this many more to the job, as far as hands and places go. Says how many joined."""
        if more > self.free:
            more = self.free
        if more > self.vacant[job]:
            more = self.vacant[job]
        if more <= 0:
            return 0
        self.crews[job] += more
        self.vacant[job] -= more
        self.free -= more
        return more

    def fill(self, job: Job, crew: int) -> int:
        return self.add(job, crew - self.crews[job])

    def add_with_tools(self, job: Job, more: int) -> int:
        joined = self.add(job, more if more < self.tools else self.tools)
        self.tools -= joined
        return joined

    def feed(self, wanted: float) -> bool:
        """Raise the Food in store to this. Says whether there were the hands for it."""
        if self.food >= wanted:
            return True
        hand = self.now.rules.work.hand
        job: Job
        for job, each in (("field", hand), ("orchard", hand), ("hunter", self.now.knowledge.bag)):
            if each:
                self.food += each * self.add(job, -int((self.food - wanted) // each))
            if self.food >= wanted:
                return True
        return False

    def fell(self, wanted: int) -> bool:
        """The same for Lumber."""
        work = self.now.rules.work
        if self.lumber < wanted and (each := work.lumberjack.plain):
            more = -((self.lumber - wanted) // each)
            self.lumber += each * self.add_with_tools("lumberjack", more)
        if self.lumber < wanted and (each := work.gatherer):
            self.lumber += each * self.add("gatherer", -((self.lumber - wanted) // each))
        return self.lumber >= wanted

    def build(self, work: int) -> None:
        self.add("builder", -(-work // (self.now.rules.work.builder.plain or 1)))

    def provide_for(self, wishes: list[Wish]) -> None:
        """Find each site its goods and its builders, until one must wait for Lumber."""
        for design, _, _ in wishes:
            if not self.free:
                return
            fed = not design.food or self.feed(self.keep_food + design.food)
            if not fed and not is_wanted_anyway(self.now, design, self.food):
                continue
            if design.lumber and not self.fell(self.keep_lumber + design.lumber):
                return
            self.food -= design.food
            self.lumber -= design.lumber
            self.build(design.work)
