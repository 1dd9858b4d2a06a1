"""How a horn would have gone, on the same dice, with more or less of each kind of gear."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from ploughshare.colony.content.modifiers import in_force
from ploughshare.colony.events import Fought, Reckoned, Rescue
from ploughshare.colony.fights import gear, warbands
from ploughshare.colony.fights.defence import Force, defence
from ploughshare.colony.fights.toll import Settlers, armoured, toll
from ploughshare.colony.lives import arms
from ploughshare.colony.orders.forge import check_ware, recipes
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.core.fate import Fate
from ploughshare.core.raid import shortfall
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock


class _Unknowable(Exception):
    """Other dice would have been thrown, or another lot drawn."""


def reckon(rules: ColonyRules, colony: Colony, fought: Fought) -> Reckoned:
    """`colony` is as it stood when the horn sounded."""
    force = fought.force
    worth = {stock: gear.worth(rules, force.band, stock) for stock in force.gear}
    to_spare: dict[Stock, int] = {}
    rescues: list[Rescue] = []
    complete = True
    for stock in (force.gear if fought.won else _arms(rules, colony)) if fought.faces else ():
        again = _Refight(rules, colony, fought, stock)
        try:
            if fought.won:
                to_spare[stock] = again.to_spare()
            else:
                rescues.extend(again.rescues())
        except _Unknowable:
            complete = False
    modifiers = tuple(in_force(rules, colony, "defence"))
    return Reckoned(worth, to_spare, tuple(rescues), complete, modifiers)


def _arms(rules: ColonyRules, colony: Colony) -> list[Stock]:
    """Those that the forge could have made."""
    known = [each for ware, each in recipes(rules).items() if not check_ware(rules, colony, ware)]
    made = dict.fromkeys(["spears", *[stock for each in known for stock in each.gives]])
    return [stock for stock in made if gear.is_arms(rules, stock)]


def _fewest(most: int, is_enough: Callable[[int], bool]) -> int:
    """From 1 to `most`, or 0 if none is. Tries are dear, and the ends the likeliest."""
    if most < 1 or not is_enough(most):
        return 0
    return 1 if is_enough(1) else 2 + bisect_left(range(2, most), True, key=is_enough)


class _Refight:
    """With more or fewer of one kind."""

    def __init__(self, rules: ColonyRules, colony: Colony, fought: Fought, stock: Stock) -> None:
        self._rules, self._colony, self._fought, self._stock = rules, colony, fought, stock

    def to_spare(self) -> int:
        all_told = self._colony.stores[self._stock]
        fatal = _fewest(all_told, lambda fewer: self._stand(self._with(-fewer))[1] > 0)
        return fatal - 1 if fatal else all_told

    def rescues(self) -> Iterator[Rescue]:
        """The fewest more that spare a life, and the fewest that hold the line."""
        most = self._colony.size
        if self._stock in self._rules.gear and self._rules.gear[self._stock].borne == "alone":
            most = max(most, self._fought.short)
        if holding := _fewest(most, lambda more: not self._stand(self._with(more))[1]):
            yield Rescue(self._stock, holding, self._fought.fallen, held=True)
            most = holding - 1
        if self._fought.fallen and (sparing := _fewest(most, self._fewer_die)):
            yield Rescue(self._stock, sparing, self._spared(sparing), held=False)

    def _with(self, more: int) -> Colony:
        return replace(self._colony, stores=self._colony.stores.plus(self._stock, more))

    def _stand(self, colony: Colony) -> tuple[Force, int]:
        """The line, and how far short it falls."""
        rules, fought = self._rules, self._fought
        force = defence(rules, colony, fought.force.band)
        enemy = warbands.strength(rules, colony, force.band)
        if enemy.count != len(fought.faces):
            raise _Unknowable
        return force, shortfall(force.strength, enemy.total(fought.faces))

    def _fewer_die(self, more: int) -> bool:
        force, short = self._stand(colony := self._with(more))
        deaths = warbands.deaths(self._rules, colony, force.band, short)
        return deaths - len(armoured(self._rules, force)) < len(self._fought.fallen)

    def _spared(self, more: int) -> Settlers:
        rules, fought = self._rules, self._fought

        def same_lot(exposed: Sequence[int], count: int) -> Settlers:
            """A lot is drawn in order, but those whom armour saved had no straw in it."""
            if count > 0 and not set(fought.saved).isdisjoint(exposed):
                raise _Unknowable
            return tuple([each for each in fought.fallen if each in exposed][: max(0, count)])

        step = Step(rules, self._with(more), Fate(""))
        if rules.population.lives:
            arms.hand_out(step)
        force, short = self._stand(step.colony)
        deaths = warbands.deaths(rules, step.colony, force.band, short)
        fallen, _ = toll(rules, force, step.colony.people.at_home, deaths, same_lot)
        return tuple([each for each in fought.fallen if each not in fallen])
