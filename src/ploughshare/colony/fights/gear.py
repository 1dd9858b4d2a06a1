"""What the rules' gear adds to a fight and to the fields."""

from collections.abc import Mapping, Sequence

from ploughshare.colony.state.colony import Stores
from ploughshare.colony.state.people import People, Settler, ids
from ploughshare.core.dice import Dice
from ploughshare.core.memo import cached, remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.war import Borne
from ploughshare.rules.keys import Stock


def times_over(rules: ColonyRules, band: str, *names: str) -> int:
    """How many times a thing counts against a band, by the first of its names that it lists."""
    for name in names if band else ():
        if name in (counts := rules.warbands[band].counts):
            return counts[name]
    return 1


@cached
def worth(rules: ColonyRules, band: str, stock: Stock) -> int:
    """The Defence of one piece against this band. A spear that has no record gives 1."""
    gear = rules.gear.get(stock)
    if gear is None:
        return times_over(rules, band, stock, "weapon")
    return gear.defence * times_over(rules, band, stock, gear.borne or "weapon")


def is_arms(rules: ColonyRules, stock: Stock) -> bool:
    return stock == "spears" or (stock in rules.gear and bool(rules.gear[stock].borne))


@cached
def rack(rules: ColonyRules, band: str, borne: Borne) -> tuple[Stock, ...]:
    """The gear that is borne in this way, in the order in which it is handed out: best first."""
    stocks = ["spears"] * (borne == "weapon")
    stocks += [key for key, each in rules.gear.items() if each.borne == borne and key != "spears"]
    return tuple(sorted(stocks, key=lambda stock: -worth(rules, band, stock)))


@cached
def _peaceable(rules: ColonyRules) -> frozenset[str]:
    return frozenset([key for key, trait in rules.traits.items() if not trait.fights])


def will_fight(rules: ColonyRules, settlers: Sequence[Settler]) -> Sequence[Settler]:
    if not rules.traits or not (traits := _peaceable(rules)):
        return settlers
    return [each for each in settlers if not each.traits or traits.isdisjoint(each.traits)]


@remembered
def willing(rules: ColonyRules, people: People) -> dict[int, None]:
    """`will_fight` for the whole town, as a set that keeps its order."""
    return dict.fromkeys(ids(will_fight(rules, people.settlers)))


def handed_out(
    rules: ColonyRules, band: str, borne: Borne, in_store: Mapping[Stock, int], hands: int
) -> dict[Stock, int]:
    given = {}
    for stock in rack(rules, band, borne):
        if hands and (held := in_store.get(stock)):
            given[stock] = count = min(hands, held)
            hands -= count
    return given


def is_pitched(fight: str) -> bool:
    """Whether gear breaks even if it is won. Any other foe makes off when the town stands."""
    return fight in ("horn", "sortie")


def breakage(
    rules: ColonyRules, stores: Stores, borne: Mapping[Stock, int], enemy: Dice, *, horn: bool
) -> dict[Stock, int]:
    """What a fight uses up of the gear that is borne in it. Only a horn can undo a year's work."""
    shares = {stock: rules.gear[stock].breaks for stock in borne if stock in rules.gear}
    lost = {s: min(borne[s] // one_in, stores[s]) for s, one_in in shares.items() if one_in}
    if not horn:
        lost = {s: min(n, enemy.count) for s, n in lost.items() if rules.gear[s].borne != "alone"}
    return {stock: count for stock, count in lost.items() if count}


@cached
def _field_gear(rules: ColonyRules) -> list[tuple[Stock, int, int]]:
    """Each stock, with its Harvest and its hands: the most Harvest for a hand first."""
    kinds = [("ploughs", rules.forge.harvest_per_plough, 1)]
    kinds += [(key, each.harvest, each.hands) for key, each in rules.gear.items() if each.harvest]
    return sorted(kinds, key=lambda each: -each[1] / each[2])


def ploughing(rules: ColonyRules, stores: Stores, hands: int) -> int:
    """The Harvest that so many field hands earn in a moon with the ploughs in store."""
    worked, harvests, _ = in_the_fields(rules, stores, hands)
    return sum([count * harvests[stock] for stock, count in worked.items()])


def in_the_fields(
    rules: ColonyRules, stores: Stores, hands: int
) -> tuple[dict[Stock, int], dict[Stock, int], int]:
    """`ploughing` in full: the pieces worked, the Harvest of each, and the hands left bare."""
    worked, harvests = {}, {"ploughs": rules.forge.harvest_per_plough}
    for stock, harvest, needed in _field_gear(rules):
        if hands >= needed and (held := stores[stock]):
            count = min(held, hands // needed)
            worked[stock], harvests[stock] = count, harvest
            hands -= count * needed
    return worked, harvests, hands
