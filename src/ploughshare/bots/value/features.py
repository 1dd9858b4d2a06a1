"""A colony at the opening of a moon, as named numbers. A player could know them all.

Buildings and statuses count only by what they do. Given a weight of its own, each would be fitted
to the few games that had it, and a review would find faults that are not there.
"""

from collections.abc import Iterator
from math import cos, exp, inf, log, log1p, pi, sin, sqrt

from msgspec.structs import replace

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.horns import last_sure_turn
from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.bots.steward.outlook import Outlook
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.bots.view import View
from ploughshare.colony.charter import terms
from ploughshare.colony.content.modifiers import in_force
from ploughshare.colony.economy.ground import plots_left
from ploughshare.colony.fights import gear, warbands
from ploughshare.colony.fights.defence import defence, horn_strength
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_STOCKS

_Named = Iterator[tuple[str, float]]
_BENT = ("forge", "stoked", "wears", "horn", "defence", "tax", "meal", "arrivals")


def features(rules: ColonyRules, colony: Colony) -> dict[str, float]:
    """Any that is left out is nought."""
    now = Outlook(knowledge_of(rules, frozenset()), View(rules, colony))
    found = dict.fromkeys([f"variant.{key}" for key in rules.name.split("+")[1:]], 1.0)
    found.update(_calendar(now, colony))
    found.update(_charter(now, colony))
    found.update(_town(now, colony))
    found.update(_troubles(colony))
    found.update(_modifiers(rules, colony))
    if now.stakes:
        found.update(_next_horn(now.stakes))
        found.update(_last_horn(now.stakes, colony))
    else:
        found.update(_horn(now, colony))
    return found


def moons_left(rules: ColonyRules, colony: Colony) -> int:
    """That are sure to be played, with this one."""
    return max(1, last_sure_turn(rules, colony.turn) - colony.turn + 1)


def _within(most: float, value: float) -> float:
    return max(-most, min(most, value))


def _likely(lead: float) -> float:
    """A lead as a chance. Every term must be met, so it is the logarithms of these that add up."""
    return 1 / (1 + exp(-_within(5, lead)))


def _calendar(now: Outlook, colony: Colony) -> _Named:
    calendar = now.rules.calendar
    angle = 2 * pi * colony.turn / calendar.moons
    yield from [("moon.sin", sin(angle)), ("moon.cos", cos(angle)), ("winter", now.winter)]
    yield from [("left", now.left), ("left.root", sqrt(now.left)), ("open_left", now.open_left)]
    yield "turn.log", log1p(colony.turn)
    yield "horns_left", now.rules.charter.years - colony.threats.horn_year
    yield "horn_in", 0 if now.horn_in is None else 1 / (1 + now.horn_in)


def _charter(now: Outlook, colony: Colony) -> _Named:
    rules, left = now.rules, now.left + 1
    for term in terms(rules, colony):
        short = (term.need - term.have) / term.need
        yield f"short.{term.what}", max(-0.3, short)
        yield f"haste.{term.what}", max(-0.1, short) / sqrt(left)
        yield f"likely.{term.what}.now", log(_likely(2 - 60 * short / left))
        if term.what == "horns":
            spare = rules.charter.years - colony.threats.horn_year - term.need + term.have
            yield from [("horns.past_saving", 3.0 * (spare < 0)), ("horns.none_spare", spare == 0)]
        if term.what == "settlers":
            yield "ahead.settlers", _within(3, (now.growth * left / term.need - short) * 20 / left)
        if term.what == "harvest":
            rate = gear.ploughing(rules, colony.stores, now.ploughmen)
            reaped = rate * (now.open_left + (not now.winter))
            ahead = now.stakes.harvest_ahead if now.stakes else term.have + reaped
            yield "ploughing", rate / term.need
            yield "ahead.harvest", min(1.3, ahead / term.need)
            doubt = (now.open_left + 1) * (1 + now.open_left / 3)
            yield "likely.harvest", log(_likely(1.5 + (ahead - term.need) / doubt))
            # A plough's worth of work now earns for all the moons left, and so does each later one.
            yield "wanted.harvest", _within(4, (term.need - ahead) / (now.open_left + 2) ** 2)
    yield "horns_lost", len([each for each in colony.horns if not each.held])


def _town(now: Outlook, colony: Colony) -> _Named:
    rules, town, stores, size = now.rules, now.town, colony.stores, max(1, now.size)
    yield from [("size", size), ("size.log", log1p(size)), ("forge", now.forge_size)]
    yield "beds_spare", _within(12, town.beds - size)
    yield "meals", min(6, stores.food / max(1, now.meal))
    yield "plots_left", log1p(max(0, plots_left(rules, colony)))
    yield "building", log1p(sum([each.work - each.done for each in colony.sites]))
    yield "tax", sum(town.tax.values())
    yield from [("berths", colony.berths_taken), ("taxed", min(2, colony.taxed_moons))]
    yield "governed", colony.people.governor is not None
    yield "skilled", len([each for each in colony.people.settlers if each.skills]) / size
    yield "unfit", len([each for each in colony.people.settlers if each.condition != "fit"]) / size
    yield "ploughmen", now.ploughmen / size
    for stock in NATIVE_STOCKS:
        yield f"stock.{stock}", sqrt(max(0, stores[stock]))
    for stock, amount in stores.others.items():
        yield f"stock.{stock}", sqrt(max(0, amount))
    for job, places in town.places.items():
        yield f"places.{job}", sqrt(places)
    yield from [("market", town.market), ("deals", town.deals), ("walls", town.defence)]
    yield "food_given", sqrt(sum(town.food.values()))
    for key in rules.standings:
        yield f"standing.{key}", colony.standing(rules, key)


def _troubles(colony: Colony) -> _Named:
    threats = colony.threats
    yield from [("hardship", colony.hardship), ("hungry", min(3, colony.hungry_moons))]
    yield from [("camp", threats.camp is not None), ("blockade", threats.blockade)]
    yield from [("feud", threats.feud is not None), ("grudge", threats.grudge)]
    yield "deaths", sqrt(colony.deaths)
    yield "embargo", threats.embargo_until >= colony.turn


def _modifiers(rules: ColonyRules, colony: Colony) -> _Named:
    """Each by how long it will last, which today's numbers do not show."""
    left = moons_left(rules, colony)
    for number in _BENT:
        if bending := list(in_force(rules, colony, number)):
            last = [colony.statuses[m.key] if m.bearer == "statuses" else inf for m in bending]
            moons = [min(left, each - colony.turn + 1) for each in last]
            spans = list(zip([each.amount for each in bending], moons, strict=True))
            yield f"bent.{number}", sum([amount * moons for amount, moons in spans])
            yield f"bent.{number}.last", sum([amount for amount, moons in spans if moons == left])


def _horn(now: Outlook, colony: Colony) -> _Named:
    if now.horn_in is not None:
        rules = now.rules
        margin = defence(rules, colony).strength - now.defence_wanted
        yield "margin", _within(30, margin)
        yield "margin.haste", _within(8, margin / (1 + now.horn_in))


def _next_horn(stakes: Stakes) -> _Named:
    margin, reach, holds, whole = 0.0, 0.0, 0.0, 0.0
    for foe, kit in zip(stakes.foes, stakes.kits, strict=True):
        for moons, chance in foe.dates:
            then = kit.reach(stakes.rate * (moons + 1)) - foe.mean
            margin += chance * _within(60, kit.defence - foe.mean)
            reach += chance * _within(6, then / foe.spread)
            holds += chance * _likely(then / foe.spread)
            whole += chance
    horn = "last" if stakes.is_last else "next"
    yield from [(f"{horn}.margin", margin), (f"{horn}.reach", reach), (f"{horn}.holds", holds)]
    yield f"{horn}.likely", log(holds / whole) if whole else 0
    yield from [("is_last", stakes.is_last), ("comes", whole), ("forge.rate", stakes.rate)]


def _last_horn(stakes: Stakes, colony: Colony) -> _Named:
    """Whoever brings it, against all the iron that the Harvest will leave for it."""
    rules, left = stakes.rules, moons_left(stakes.rules, colony)
    end = replace(colony, turn=rules.last_turn or 0)
    bands = [each.band for each in colony.horns if each.fights and each.band]
    dice = [warbands.strength(rules, end, band) for band in bands] or [horn_strength(rules, end)]
    strength = sum([each.mean for each in dice]) / len(dice) * bool(bands)
    arms = sum([stakes.armoury.lasting[s][0] * colony.stores[s] for s in stakes.armoury.arms])
    yield from [("arms", arms), ("arms.haste", arms / (left + 3)), ("last.strength", strength)]
    yield "iron_to_come", stakes.rate * left

    ore = stakes.ore_given + stakes.town.places.get("miner", 0) * habits.ORE_A_MINER
    yield from [("ore", ore), ("ore.given", stakes.ore_given), ("stoked", stakes.stoked)]
    fed = min(stakes.forge_size, ore + colony.stores.ore / left)
    for name, rate in (("forge", max(1, stakes.forge_size)), ("fed", max(1, fed))):
        share = _share_for_ploughs(stakes, rate * left)
        spare = (1 - share) * rate * left
        yield from [(f"{name}.share", share), (f"{name}.ploughs", share * rate * left)]
        yield f"{name}.spare", spare / sqrt(left + 4)
        yield f"{name}.lead", (spare + arms - strength) / sqrt(left + 4) * bool(bands)


def _share_for_ploughs(stakes: Stakes, work: float) -> float:
    """Of the work that is left, were they made first. Each earns less than the one before."""
    earns = stakes.earning_moons(0) * habits.REAPED * max(1, stakes.repertoire.most_harvest)
    lack = (stakes.harvest_asked - stakes.harvest_ahead) / max(1, work * earns / 2)
    return 1 - sqrt(1 - max(-0.5, lack)) if lack < 1 else min(1.5, lack)
