"""Where each stock comes from, and where it goes."""

from collections.abc import Iterable, Iterator

from ploughshare.colony.economy.production import goods_of
from ploughshare.colony.orders.forge import recipes
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.keys import NATIVE_YIELDS, Stock, Ware
from ploughshare.story.text import words
from ploughshare.story.text.grammar import article
from ploughshare.story.text.war import patterns


def _all_wares(rules: ColonyRules, forge: str) -> list[Ware]:
    """Its own, and any that no forge has to itself."""
    claimed = {ware for each in rules.buildings.values() for ware in each.effects.wares}
    return [*rules.buildings[forge].effects.wares, *[w for w in rules.recipes if w not in claimed]]


def wares_of(rules: ColonyRules, forge: str) -> list[Ware]:
    """Those that need no pattern."""
    return [ware for ware in _all_wares(rules, forge) if ware not in patterns(rules)]


def patterns_of(rules: ColonyRules, forges: Iterable[str]) -> dict[Ware, str]:
    made = {ware for forge in forges for ware in _all_wares(rules, forge)}
    return {ware: status for ware, status in patterns(rules).items() if ware in made}


def made_at(rules: ColonyRules, forge: str) -> list[str]:
    names = dict.fromkeys([words.ware_name(rules, ware) for ware in wares_of(rules, forge)])
    return [*names, *["what your patterns allow"] * bool(patterns_of(rules, [forge]))]


def reworks(rules: ColonyRules) -> bool:
    """Whether the forge can make one of its own wares into another."""
    made = {stock for recipe in recipes(rules).values() for stock in recipe.gives}
    return any(made & recipe.takes.keys() for recipe in rules.recipes.values())


def one_of(rules: ColonyRules, ware: Ware) -> str:
    """As in "a plough" and "a batch of 6 nails"."""
    made = recipes(rules)[ware].gives
    if list(made.values()) == [1]:
        return article(words.stock_name(rules, next(iter(made)), 1))
    return f"a batch of {words.goods_listed(rules, made)}"


def flows(rules: ColonyRules, stock: Stock) -> tuple[list[str], list[str]]:
    """What gives it, and what takes it."""
    dealings = _dealings(rules)
    gained = [name for name, gives, _ in dealings if stock in gives]
    spent = [name for name, _, takes in dealings if stock in takes]
    return list(dict.fromkeys(gained)), list(dict.fromkeys(spent))


@cached
def obtainable(rules: ColonyRules) -> frozenset[Stock]:
    """All that the colony can ever have."""
    found = {stock for _, gives, _ in _dealings(rules) for stock in gives}
    if "ploughs" in found or rules.forge.harvest_per_pair or rules.forge.pickers_per_harvest:
        found.add("harvest")
    return frozenset({*found, *NATIVE_YIELDS.values(), "thalers", "favours"})


@cached
def _dealings(rules: ColonyRules) -> list[tuple[str, set[Stock], set[Stock]]]:
    def some(goods: Iterable[tuple[Stock, object]]) -> set[Stock]:
        return {stock for stock, amount in goods if amount}

    found = [
        (
            words.crew(rules, job),
            {*goods_of(rules, "gives", job)},
            {*goods_of(rules, "takes", job)},
        )
        for job in rules.jobs
    ]
    return found + [(name, some(gives), some(takes)) for name, gives, takes in _others(rules)]


_Amounts = Iterable[tuple[Stock, object]]


def _others(rules: ColonyRules) -> Iterator[tuple[str, _Amounts, _Amounts]]:
    yield "the landing (T4)", rules.start.stores.items(), ()
    yield "the yearly gift (K1)", rules.trade.yearly_gift.items(), ()
    for kind, building in rules.buildings.items():
        costs = [*building.cost.items(), *building.takes.items()]
        yield words.a_building(rules, kind), building.gives.items(), costs
        for ware in _all_wares(rules, kind) if building.effects.forge else ():
            recipe = recipes(rules)[ware]
            takes = [*recipe.takes.items(), *rules.forge.fuel.items()]
            yield "the forge (F1)", recipe.gives.items(), takes
    for deal in rules.trade.deals.values():
        yield f"trade with {words.noun(rules, deal.partner)}", deal.get.items(), deal.give.items()
    effects = [each for event in rules.events.values() for _, each in event.effects()]
    effects += [each for status in rules.statuses.values() for _, each in do.every(status.do)]
    gains = [n for each in effects if isinstance(each, do.Gain) for n in each.gain.items()]
    costs = [n for e in rules.events.values() for each in e.choices for n in each.cost.items()]
    yield "events", gains, costs
