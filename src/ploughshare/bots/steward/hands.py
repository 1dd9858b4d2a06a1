"""The fit settlers, as they are dealt out to the jobs."""

from operator import itemgetter

from ploughshare.bots.steward import habits, market
from ploughshare.bots.steward.outlook import Outlook
from ploughshare.bots.steward.plans import Wish
from ploughshare.bots.steward.ventures import Venture
from ploughshare.bots.steward.works import is_wanted_anyway, kept_back
from ploughshare.colony.content.facts import holds
from ploughshare.colony.content.modifiers import bonus
from ploughshare.colony.economy.places import places, tools
from ploughshare.rules.keys import Job, Stock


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
        self.crews = now.knowledge.no_crews.copy()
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
        hand, bag = now.rules.work.hand, now.knowledge.bag
        self._feeders: dict[Job, float] = {"field": hand, "orchard": hand, "hunter": bag}
        self._used: dict[Stock, int] = {}
        if now.ventures or now.knowledge.altered_jobs:
            self._allow_for_additions()

    def _allow_for_additions(self) -> None:
        now, feeders = self.now, self._feeders
        rules, colony = now.rules, now.view.colony
        for job, when in now.knowledge.conditions.items():
            if not holds(rules, colony, when):
                self.vacant[job] = 0
        for job, each in feeders.items():
            if job in now.knowledge.altered_jobs:
                feeders[job] = max(0, each + bonus(rules, colony, f"gives.{job}.food"))
        for kind, food, lumber in now.knowledge.supplies:
            count = colony.town.counts.get(kind, 0)
            self.food += count * food
            self.lumber += count * lumber
        for job, takes, made, gain in now.ventures.jobs if now.ventures else ():
            if gain > 0 and not any(takes.values()):
                feeders[job] = made.get("food", 0)
        self._feeders = dict(sorted(feeders.items(), key=itemgetter(1), reverse=True))

    def staff(self, least: float, most: int) -> None:
        """Bring the crew of each added job that gains more than `least` up to `most`."""
        for venture in self.now.ventures.jobs if self.now.ventures else ():
            while venture.gain > least and self.crews[venture.job] < most and self._join(venture):
                pass

    def keep_pace(self) -> None:
        """With what the Charter's goals ask of the added jobs."""
        for venture, crew in self.now.ventures.paced if self.now.ventures else ():
            urgent = venture._replace(gain=max(venture.gain, 2 * habits.FIRST_CALL))
            while self.crews[venture.job] < crew and self._join(urgent):
                pass

    def _join(self, venture: Venture) -> bool:
        """One more worker, if there is a place and all that the job takes can be spared."""
        job, takes, gives, gain = venture
        now, used = self.now, self._used
        assert now.ventures
        if not self.free or self.vacant[job] <= 0:
            return False
        food, lumber = takes.get("food", 0), takes.get("lumber", 0)
        others = {stock: n for stock, n in takes.items() if n and stock not in ("food", "lumber")}
        for stock, amount in others.items():
            if used.get(stock, 0) + amount > market.usable(now, now.ventures, stock, gain):
                return False
        kept = self.keep_food if gain > habits.FIRST_CALL else now.food_wanted
        fed = not food or self.feed(kept + food)
        if not (fed and (not lumber or self.fell(self.keep_lumber + lumber)) and self.add(job, 1)):
            return False
        for stock, amount in others.items():
            used[stock] = used.get(stock, 0) + amount
        self.food += gives.get("food", 0) - food
        self.lumber += int(gives.get("lumber", 0)) - lumber
        return True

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

    def plough(self, crew: int) -> None:
        self.food += self.fill("field", crew) * self.now.rules.work.hand

    def add_with_tools(self, job: Job, more: int) -> int:
        joined = self.add(job, more if more < self.tools else self.tools)
        self.tools -= joined
        return joined

    def feed(self, wanted: float) -> bool:
        """Raise the Food in store to this. Says whether there were the hands for it."""
        if self.food >= wanted:
            return True
        for job, each in self._feeders.items():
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
