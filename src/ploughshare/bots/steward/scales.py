"""What things are worth to the steward, in points of score, whatever rules they come from."""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.horns import last_sure_turn
from ploughshare.bots.steward.knowledge import Knowledge
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.economy.needs import meal
from ploughshare.colony.economy.places import places
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.core.memo import reading
from ploughshare.rules.buildings import BuildingRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.content.records import StatusRules, TraitRules
from ploughshare.rules.keys import Stock


class Scales:
    """For one colony as it stands."""

    def __init__(self, knowledge: Knowledge, colony: Colony) -> None:
        self.knowledge, self.rules, self.colony = knowledge, knowledge.rules, colony
        self.prices = knowledge.prices
        end = self.rules.last_turn or 0
        self.judged = colony.turn <= end
        self.last_turn = colony.turn + habits.HORIZON
        if self.judged:
            self.last_turn = last_sure_turn(self.rules, colony.turn)
        self.left = self.last_turn - colony.turn
        self.life = max(0, self.rules.charter.score.settler) + habits.HAND * (self.left + 1)

    @reading
    def needs(self) -> Mapping[str, int]:
        """What each goal will ask for when the Charter is judged."""
        if not (self.judged and self.knowledge.weighed):
            return {}
        end = Scope(self.rules, replace(self.colony, turn=self.last_turn))
        return {k: need for k, goal in self.knowledge.weighed if (need := end.number(goal.need))}

    def goods(self, goods: Mapping[Stock, float]) -> float:
        return sum([self.prices[stock] * amount for stock, amount in goods.items()])

    def gain(self, before: Colony, after: Colony) -> float:
        """How much better off a colony is, within one moon."""
        if after is before:
            return 0
        if after.ending and after.ending.verdict == "lost":
            return -habits.RUIN
        gain = habits.HARDSHIP * (before.hardship - after.hardship)
        if self.needs:
            gain += self._unmet_now if before is self.colony else self._unmet(before)
            gain -= self._unmet(after)
        gain += habits.AREA * (len(after.land.areas) - len(before.land.areas))
        if after.stores is not before.stores:
            gain += self._stores(before.stores, after.stores)
        if after.people is not before.people:
            gain += self._people(after) - self._people(before) + self._traits(before, after)
        if after.town is not before.town:
            gain += self._town(after) - self._town(before)
        if after.threats is not before.threats:
            gain += self._threats(before) - self._threats(after)
        for key, level in (
            after.standings.items() if after.standings is not before.standings else ()
        ):
            worth = self.rules.standings[key].worth * habits.FOOD
            gain += worth * (level - before.standing(self.rules, key))
        for key, moons in self.longer(before, after).items():
            gain += self.of_status(key, moons)
        return gain

    def of_status(self, key: str, moons: int) -> float:
        return moons * self.a_moon(self.rules.statuses[key])

    def longer(self, before: Colony, after: Colony) -> dict[str, int]:
        """How many more moons each status has to run, or fewer."""
        if after.statuses is before.statuses:
            return {}

        def moons(colony: Colony, key: str) -> int:
            return max(0, min(colony.statuses.get(key, 0), self.last_turn) - colony.turn + 1)

        old, new = before.statuses, after.statuses
        keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        return {key: more for key in keys if (more := moons(after, key) - moons(before, key))}

    def a_moon(self, record: BuildingRules | StatusRules | TraitRules) -> float:
        """What its modifiers and its shut actions come to."""
        own = isinstance(record, TraitRules)
        bent = [
            self._bent(number, constant(self.rules, amount), own=own)
            for number, amount in record.modifies.items()
        ]
        return sum(bent) - sum(map(self._shut, record.shuts))

    def _bent(self, number: str, amount: int, *, own: bool) -> float:
        colony = self.colony
        match number.split("."):
            case [way, job, stock]:
                crew = max(colony.people.counts[job], habits.UNMANNED) / (colony.size if own else 1)
                return amount * crew * self.prices[stock] * (1 if way == "gives" else -1)
            case ["places", job]:
                vacant = places(self.rules, colony)[job] - colony.people.counts[job]
                felt = min(0, amount + vacant) if amount < 0 else amount * (vacant <= 0)
                return max(-colony.size, min(felt, habits.SETTLERS_EACH)) * habits.LABOUR
            case ["meal"]:
                return -amount * self.prices["food"]
            case ["tax"]:
                return amount * self.prices["thalers"]
            case ["arrivals"]:
                return amount * self.life * habits.PROSPEROUS
        return amount * habits.BENT[number]

    def _shut(self, action: str) -> float:
        if action == "arrivals" and self.colony.has_elected:
            return max(habits.SHUT, self.knowledge.newcomers * self.life)
        if action.startswith("job."):
            crew = self.colony.people.counts[action.removeprefix("job.")]
            return max(crew, habits.UNMANNED) * habits.ABED
        return habits.SHUT

    def _unmet(self, colony: Colony) -> float:
        """A goal counts by how far off it is, and towards the end by whether it is met at all."""
        scope, goals, cost = Scope(self.rules, colony), self.rules.goals, 0.0
        for key, need in self.needs.items():
            if (short := need - scope.number(goals[key].have)) > 0:
                cost += habits.GOAL * (short / abs(need) + 1 / (1 + self.left))
        return cost

    @reading
    def _unmet_now(self) -> float:
        return self._unmet(self.colony)

    @reading
    def _meal(self) -> int:
        return meal(self.rules, self.colony)

    def _stores(self, old: Stores, new: Stores) -> float:
        gain = habits.HUNGER * (min(self._meal, new.food) - min(self._meal, old.food))
        return gain + self.goods(old.changes_to(new))

    def _people(self, colony: Colony) -> float:
        people, turn, last = colony.people, colony.turn, self.last_turn
        absent = [s for s in people.settlers if s.sick_until > turn or s.away_until > turn]
        abed = sum([min(max(each.sick_until, each.away_until), last) - turn for each in absent])
        worth = colony.size * self.life + colony.deaths * self.rules.charter.score.death
        return worth - abed * habits.ABED

    def _traits(self, before: Colony, after: Colony) -> float:
        if not self.rules.traits:
            return 0
        old, new = before.people.bearers, after.people.bearers
        if old is new:
            return 0
        more = [(key, n) for key in {**old, **new} if (n := new.get(key, 0) - old.get(key, 0))]
        return self.left * sum([n * self.a_moon(self.rules.traits[key]) for key, n in more])

    def _town(self, colony: Colony) -> float:
        """A building is worth what it cost, and what it will yield."""
        worth = 0.0
        for kind, count in colony.town.counts.items():
            building, design = self.rules.buildings[kind], self.knowledge.designs.get(kind)
            a_moon = self.goods(building.gives) - self.goods(building.takes) + self.a_moon(building)
            a_moon += self.goods({"thalers": building.effects.tax, "food": building.effects.food})
            worth += count * ((design.price if design else 0) + a_moon * self.left)
        return worth

    def _threats(self, colony: Colony) -> float:
        threats = colony.threats
        troubles = bool(threats.camp) + threats.blockade + bool(threats.feud)
        return troubles * habits.TROUBLE + threats.food_owed * self.prices["food"]
