"""What things are worth to the steward, in points of score, whatever rules they come from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress
from operator import is_not

from msgspec.structs import replace

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.horns import last_sure_turn
from ploughshare.bots.steward.knowledge import Knowledge
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.economy.needs import meal
from ploughshare.colony.economy.places import places
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.colony.state.people import Settler
from ploughshare.core.memo import reading
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.content.records import StatusRules, TraitRules
from ploughshare.rules.keys import Stock
from ploughshare.rules.sections.buildings import BuildingRules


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
        if not self.judged:
            return {}
        if (fixed := self.knowledge.needs) is not None:
            return fixed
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
            gain += self._people(before, after)
        if after.town is not before.town:
            gain += self._town(before, after)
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
        old, new, more = before.statuses, after.statuses, {}
        for key in {**old, **new}:
            if old.get(key) != new.get(key) and (
                moons := self._to_run(after, key) - self._to_run(before, key)
            ):
                more[key] = moons
        return more

    def _to_run(self, colony: Colony, key: str) -> int:
        return max(0, min(colony.statuses.get(key, 0), self.last_turn) - colony.turn + 1)

    def a_moon(self, record: BuildingRules | StatusRules | TraitRules) -> float:
        """What its modifiers and its shut actions come to."""
        own = isinstance(record, TraitRules)
        if not (record.modifies or record.shuts):
            return 0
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

    def _people(self, before: Colony, after: Colony) -> float:
        old, new = before.people.settlers, after.people.settlers
        gain = (len(new) - len(old)) * self.life
        if after.departed is not before.departed:
            gain += (after.deaths - before.deaths) * self.rules.charter.score.death
        turn = after.turn
        traits: dict[str, int] = defaultdict(int)
        for sign, settlers in zip((-1, 1), _differing(old, new), strict=True):
            for each in settlers:
                if each.sick_until > turn or each.away_until > turn:
                    abed = min(max(each.sick_until, each.away_until), self.last_turn) - turn
                    gain -= sign * abed * habits.ABED
                for trait in each.traits:
                    traits[trait] += sign
        a_moon = [n * self.a_moon(self.rules.traits[key]) for key, n in traits.items() if n]
        return gain + self.left * sum(a_moon)

    def _town(self, before: Colony, after: Colony) -> float:
        """A building is worth what it cost, and what it will yield."""
        old, new, worth = before.town.counts, after.town.counts, 0.0
        for kind in {**old, **new}:
            if not (count := new.get(kind, 0) - old.get(kind, 0)):
                continue
            building, design = self.rules.buildings[kind], self.knowledge.designs.get(kind)
            a_moon = self.goods(building.gives) - self.goods(building.takes) + self.a_moon(building)
            a_moon += self.goods({"thalers": building.effects.tax, "food": building.effects.food})
            worth += count * ((design.price if design else 0) + a_moon * self.left)
        return worth

    def _threats(self, colony: Colony) -> float:
        threats = colony.threats
        troubles = bool(threats.camp) + threats.blockade + bool(threats.feud)
        return troubles * habits.TROUBLE + threats.food_owed * self.prices["food"]


def _differing(old: Sequence[Settler], new: Sequence[Settler]) -> tuple[list[Settler], ...]:
    """Each, less those who are in both just as they were, as most are."""
    if len(new) < len(old):
        kept = {id(each) for each in old}.intersection(map(id, new))
        return tuple([[each for each in side if id(each) not in kept] for side in (old, new)])
    changed = list(map(is_not, old, new))
    return list(compress(old, changed)), [*compress(new, changed), *new[len(old) :]]
