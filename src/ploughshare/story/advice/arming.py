"""The next horn: the odds as the orders stand, and with all that could be ready by then.

Both are for the earliest moon in which it can sound, since its true date is a secret.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony import engine
from ploughshare.colony.commands import Forge, HireBand
from ploughshare.colony.content.modifiers import modified
from ploughshare.colony.economy.needs import times
from ploughshare.colony.economy.places import places
from ploughshare.colony.fights import defence, horn
from ploughshare.colony.forecast import forecast
from ploughshare.colony.orders.forge import capacity, check_ware, ordered, recipes
from ploughshare.colony.state.colony import Colony, ThisMoon
from ploughshare.colony.state.people import People, Settler
from ploughshare.colony.state.town import amenities
from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from ploughshare.core.memo import remembered
from ploughshare.core.outcome import Done
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock, Ware
from ploughshare.story.text.grammar import counted, listed
from ploughshare.story.text.names import amount, crew, worker


class Arms(NamedTuple):
    """What is added to the colony's defences."""

    spears: int = 0
    militia: int = 0
    bands: int = 0


class Arming:
    """A colony's prospects at the horn, after this moon's forging if that is given."""

    def __init__(self, rules: ColonyRules, colony: Colony, forged: Forge | None = None) -> None:
        self._rules, self._colony = rules, colony
        self._forged = ordered(forged or Forge())
        self._added = _net(rules, self._forged)
        self._investments, self._eve = _until_the_horn(rules, colony)
        self.turn = self._eve.turn
        self.dice: Dice = defence.horn_strength(rules, self._eve)

    def strength(self, arms: Arms) -> int:
        eve = self._eve
        guards = eve.moon.mercenaries.get("guard", 0) + arms.bands * self._rules.trade.band_size
        posted = [replace(each, job="militia") for each in islice(self._recruits(), arms.militia)]
        stores = eve.stores.plus("spears", arms.spears)
        for stock, change in self._added.items():
            stores = stores.plus(stock, max(change, -stores[stock]))
        armed = replace(
            eve,
            stores=stores,
            people=eve.people.changed(posted),
            moon=replace(eve.moon, mercenaries={"guard": guards}),
        )
        return defence.defence(self._rules, armed).strength

    def most(self) -> Arms:
        """From the Ore and Thalers in sight, with nothing bought and nothing more built."""
        rules, eve, spears = self._rules, self._eve, self._spears()
        room = places(rules, eve)["militia"] - eve.people.counts["militia"]
        if rules.defence.needs_weapon:
            weapons = spears + sum([eve.stores[s] + self._added[s] for s in ("firearms", "spears")])
            room = min(room, weapons - eve.people.counts["militia"])
        in_time = self.turn > self._colony.turn or self._colony.open_stage == "work"
        return Arms(spears, max(0, room) if in_time else 0, _bands(rules, eve))

    def needed(self) -> Arms:
        """As little of `most` as gives the same chance."""
        arms = self.most()
        enough = min(self.strength(arms), self.dice.highest)
        for field in ("bands", "spears", "militia"):
            arms = self._trimmed(arms, field, enough)
        return arms

    def _trimmed(self, arms: Arms, field: str, enough: int) -> Arms:
        def cut_to(count: int) -> Arms:
            return arms._replace(**{field: count})

        counts = range(getattr(arms, field))
        return cut_to(bisect_left(counts, enough, key=lambda n: self.strength(cut_to(n))))

    def _recruits(self) -> Iterator[Settler]:
        fit = (each for each in self._eve.people.settlers if each.condition == "fit")
        return (each for each in fit if each.job not in ("militia", "governor"))

    def _spears(self) -> int:
        rules, spears = self._rules, 0
        spent = Counter({stock: -change for stock, change in self._added.items()})
        for moon in self._investments:
            work = self._work(moon)
            for ware, recipe in recipes(rules).items():
                if recipe.gives.get("spears") and not check_ware(rules, moon, ware):
                    supplied = [
                        (moon.stores[s] - spent[s]) // n for s, n in recipe.takes.items() if n
                    ]
                    made = max(0, min([work // recipe.work, *supplied]))
                    spent.update({stock: made * n for stock, n in recipe.takes.items()})
                    spears, work = spears + made * recipe.gives["spears"], work - made * recipe.work
        return spears

    def _work(self, moon: Colony) -> int:
        rules = self._rules
        if moon.turn == self._colony.turn and self._colony.open_stage == "investment":
            chosen = [count * recipes(rules)[ware].work for ware, count in self._forged.items()]
            return capacity(rules, moon) - sum(chosen)
        # Until the work is in, there is time to appoint smiths.
        manned = amenities(rules, moon.town).forges[: places(rules, moon)["smith"]]
        return modified(rules, moon, "forge", sum(manned)) if manned else 0


def _net(rules: ColonyRules, wares: Mapping[Ware, int]) -> Counter[Stock]:
    """What forging these does to the stores."""
    change: Counter[Stock] = Counter()
    for ware, count in wares.items():
        change.update(times(recipes(rules)[ware].gives, count))
        change.subtract(times(recipes(rules)[ware].takes, count))
    return change


def to_arm(rules: ColonyRules, arms: Arms) -> str:
    """As in "forge 4 spears and hire 3 guards"."""
    # "Militia" does for one as well as for many.
    renamed = crew(rules, "militia") == worker(rules, "militia", 2)
    posted = worker(rules, "militia", arms.militia) if renamed else crew(rules, "militia")
    deeds = (
        (arms.spears, f"forge {amount(rules, 'spears', arms.spears)}"),
        (arms.militia, f"post {arms.militia} {posted}"),
        (arms.bands, f"hire {counted(arms.bands * rules.trade.band_size, 'guard')}"),
    )
    return listed([deed for count, deed in deeds if count])


def next_horn(rules: ColonyRules, colony: Colony) -> range:
    """The turns on which it may sound: none, if the Charter is judged first."""
    return range(0) if horn.last_is_past(rules, colony) else horn.possible_turns(rules, colony)


@remembered
def _until_the_horn(rules: ColonyRules, colony: Colony) -> tuple[list[Colony], Colony]:
    """The colony at each Investment that is left, and as the horn will find it."""
    turn = next_horn(rules, colony)[0]
    if colony.stage == "choice" and colony.open_stage:
        # The orders that the choice broke in on can still be given.
        colony = replace(colony, stage=colony.open_stage, choice=None, agenda=())
    if turn == colony.turn and colony.stage != "work":
        return [colony] * (colony.stage == "investment"), colony
    moons = [each.gathered for each in forecast(rules, colony, turn - colony.turn + 1)]
    last = moons[-1] if moons else colony
    # A forecast starves a colony whose jobs are never changed, and that would flatter the odds.
    people = colony.people
    if turn > colony.turn:
        people = People(tuple([_on(turn, each) for each in people.settlers]))
    statuses = {key: until for key, until in last.statuses.items() if until >= turn}
    eve = replace(last, turn=turn, stage="investment", people=people, statuses=statuses)
    eve = replace(eve, moon=ThisMoon(), choice=None, agenda=())
    return [each for each in moons if each.stage == "investment"], eve


def _on(turn: int, settler: Settler) -> Settler:
    away, sick = settler.away_until >= turn, settler.sick_until >= turn
    if not away and not sick and settler.condition == "fit":
        return settler
    return replace(settler, condition="away" if away else "sick" if sick else "fit")


@remembered
def _bands(rules: ColonyRules, eve: Colony) -> int:
    """Guards who can be hired in the horn's moon, as far as they could ever be of use."""
    most = defence.horn_strength(rules, eve).highest
    for hired in range(most):
        outcome = engine.step(rules, eve, HireBand("guard"), Fate(""))
        if not isinstance(outcome, Done):
            return hired
        eve = outcome.state
    return most
