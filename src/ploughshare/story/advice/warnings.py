"""What will go wrong if nothing is changed, said while there is still time."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import Forge
from ploughshare.colony.economy import needs
from ploughshare.colony.economy.places import FARM_JOBS
from ploughshare.colony.events import (
    Ate,
    Changed,
    HardshipChanged,
    Parted,
    ProsperityJudged,
    Spoilt,
    Wintered,
)
from ploughshare.colony.fights import defence
from ploughshare.colony.forecast import Forecast, forecast
from ploughshare.colony.orders.forge import capacity
from ploughshare.colony.phases.exploration import parties
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import People
from ploughshare.colony.state.town import amenities
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.advice.odds import against_camp, horn_odds
from ploughshare.story.news.history import each_of
from ploughshare.story.text.grammar import agree, counted, listed, percent, sentence, share
from ploughshare.story.text.words import a_building, building_name, kinds_with, workers

_NOTICE = 4
"""Moons of warning before the winter or the horn."""
_NEAR = 3
"""Moons that are forecast when the winter is further off than that."""
_FAIR_ODDS = Fraction(3, 4)
_EVEN_ODDS = Fraction(1, 2)
_FAR_SHORT = Fraction(3, 4)
"""Of the Charter's Harvest. A growing colony makes up a smaller gap."""


class Caution(Struct, frozen=True):
    key: str
    text: str
    urgent: bool
    rule: str
    """The id of its entry in the rulebook."""


class Check(Struct, frozen=True):
    text: str
    met: bool


class _Outlook(NamedTuple):
    rules: ColonyRules
    colony: Colony
    ahead: list[Forecast]

    @property
    def is_last_moon(self) -> bool:
        """Nothing that is put off until next moon will be in time for the Charter."""
        return self.colony.turn == self.rules.last_turn

    def when(self, turn: int) -> str:
        near = {0: "this moon", 1: "next moon"}
        return near.get(turn - self.colony.turn) or f"in Moon {self.rules.calendar.moon(turn)}"


def warnings(rules: ColonyRules, colony: Colony, split: Forge | None = None) -> list[Caution]:
    """The urgent first, and the gravest first among those. None once the orders are all given.

    `split` is what the player has chosen to forge when the moon ends.
    """
    if colony.stage not in ("work", "investment"):
        return []
    outlook = _Outlook(rules, colony, forecast(rules, colony, _horizon(rules, colony.turn)))
    watches = (
        *(_food, _firewood, partial(_horn, split=split), _sortie, _hardship, _beds, _pests),
        *(_threats, _office, partial(_forge, split=split), _sites, _hands, _horn_growth, _pace),
    )
    found = [caution for watch in watches for caution in watch(outlook)]
    # The stake calls for nothing of its own, so it gives way to what does.
    return sorted(found, key=lambda caution: (not caution.urgent, caution.key == "horn_stake"))


def _horizon(rules: ColonyRules, turn: int) -> int:
    calendar = rules.calendar
    moon = calendar.moon(turn)
    if moon + _NOTICE > calendar.open_moons:
        return max(_NEAR, calendar.moons - moon + 1)
    return _NEAR


def _caution(key: str, rule: str, text: str, *, urgent: bool = False) -> Caution:
    return Caution(key, sentence(text), urgent, rule)


def _missing(moon: Forecast) -> int:
    return sum([ate.missing for ate in each_of(Ate, moon.events)])


def _food(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    if missing := _missing(ahead[0]):
        text = f"{missing} Food short this moon: {_toll(ahead[0])}"
        yield _caution("hunger", "P1", text, urgent=True)
    elif worst := _failed_hunt(rules, colony):
        yield _caution("hunger", "P1", f"if the hunt fails this moon, {_toll(worst)}", urgent=True)
    elif lean := next((moon.turn for moon in ahead if _missing(moon)), None):
        lasts = "will not last the winter: it " if rules.calendar.is_winter(lean) else ""
        text = f"Food {lasts}runs out {outlook.when(lean)}"
        yield _caution("food", "P1", text, urgent=lean == colony.turn + 1)


def _toll(moon: Forecast) -> str:
    dead = [n for p in each_of(Parted, moon.events) if p.cause == "hunger" for n in p.settlers]
    return f"{counted(len(dead), 'settler')} will starve" if dead else "the colony will go hungry"


def _failed_hunt(rules: ColonyRules, colony: Colony) -> Forecast | None:
    """The moon with the worst hunt, if that leaves the colony short."""
    if colony.stage != "work" or colony.stores.food >= needs.meal(rules, colony):
        return None
    worst = forecast(rules, colony, worst=True)[0]
    return worst if _missing(worst) else None


def _firewood(outlook: _Outlook) -> Iterator[Caution]:
    for moon in outlook.ahead:
        if cold := sum([each.cold_houses for each in each_of(Wintered, moon.events)]):
            text = (
                f"firewood will not last: {counted(cold, 'house')} cold {outlook.when(moon.turn)}"
            )
            yield _caution("firewood", "P2", text, urgent=moon.turn <= outlook.colony.turn + 1)
            return


def _horn(outlook: _Outlook, split: Forge | None) -> Iterator[Caution]:
    rules, colony, _ = outlook
    turns = next_horn(rules, colony)
    if not turns or turns[0] > colony.turn + _NOTICE:
        return
    raid = horn_odds(rules, colony, split)
    if raid and (chance := raid.as_ordered.chance) < _FAIR_ODDS:
        if len(turns) == 1:
            when = outlook.when(turns[0])
        elif turns[0] == colony.turn:
            when = "from now"
        else:
            when = f"from Moon {rules.calendar.moon(turns[0])}"
        odds = f"{percent(chance)} to hold" if chance else "cannot hold"
        if (armed := percent(raid.armed.chance)) != percent(chance):
            odds += f" as ordered, {armed} if you arm"
        yield _caution("horn", "F6", f"horn {when}: {odds}", urgent=turns[0] <= colony.turn + 1)
        if stake := _stake(rules):
            yield _caution("horn_stake", "F6", f"each spear short at the horn costs {stake}")


def _stake(rules: ColonyRules) -> str:
    deaths, burnt = rules.horn.deaths_per_point, rules.horn.harvest_per_point
    lost = [agree(deaths, "a life", f"{deaths} lives")] if deaths else []
    lost += [f"{burnt} Harvest"] if burnt else []
    return listed(lost)


def _horn_growth(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    turns, year = next_horn(rules, colony), rules.calendar.year
    # Newcomers arrive after the horn, so they count only towards one in a later moon.
    if not turns or turns[-1] <= colony.turn or year(turns[-1]) != year(colony.turn):
        return
    if rules.arrivals.taxed_moons and not colony.people.governor:
        return
    most = rules.arrivals.dice.highest + rules.government.policies[colony.policy].arrivals
    settlers, dice = colony.people.settlers, defence.horn_dice(rules, colony)
    for more in range(1, most + 1):
        grown = replace(colony, people=People(settlers + settlers[:1] * more))
        if defence.horn_dice(rules, grown) > dice:
            yield _caution("horn_die", "F4", f"the horn gains a die at {grown.size} settlers")
            return


def _sortie(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    sortie = against_camp(rules, colony)
    if sortie and sortie.strength and (chance := sortie.chance) < _EVEN_ODDS:
        odds = f"has {percent(chance)} to win" if chance else "cannot win"
        yield _caution("sortie", "D7", f"the sortie goes this moon, and {odds}", urgent=True)


def _threats(outlook: _Outlook) -> Iterator[Caution]:
    threats = outlook.colony.threats
    if threats.camp:
        text = "the hostile camp stops newcomers, trade by land and unguarded mines"
        yield _caution("camp", "D7", text)
    if threats.blockade:
        yield _caution("blockade", "D9", "the blockade stops newcomers and trade with the homeland")
    if threats.feud:
        cure = "; a feast would end it" if outlook.rules.government.feasts else ""
        yield _caution("feud", "D11", f"the feud stops newcomers and raises Hardship{cure}")


def _hardship(outlook: _Outlook) -> Iterator[Caution]:
    woes: list[str] = []
    for moon in outlook.ahead[:2]:
        woes += [woe for each in each_of(HardshipChanged, moon.events) for woe in each.woes]
        if any(each.cause == "hardship" for each in each_of(Parted, moon.events)):
            # A line has room for two.
            why = listed([woe.replace("feud", "a feud") for woe in dict.fromkeys(woes)][:2])
            state = f"rises with {why}" if why else "is high"
            text = f"Hardship {state}: settlers leave {outlook.when(moon.turn)}"
            yield _caution("hardship", "P3", text, urgent=moon is outlook.ahead[0])
            return


def _pace(outlook: _Outlook) -> Iterator[Caution]:
    """Silent in winter, when there is no present rate to go by."""
    rules, colony, ahead = outlook
    last, is_winter = rules.last_turn, rules.calendar.is_winter
    if last is None or colony.turn <= last // 2 or is_winter(colony.turn):
        return
    first = colony.turn + (colony.stage != "work")
    growing = len([turn for turn in range(first, last + 1) if not is_winter(turn)])
    rate = max(colony.moon.harvest, *map(_earned, ahead[:2]))
    reached, asked = colony.stores.harvest + rate * growing, rules.charter.harvest
    if growing and reached < asked * _FAR_SHORT:
        text = f"at this pace, Harvest will reach {reached} of the Charter's {asked}"
        yield _caution("pace", "T5", text)


def _earned(moon: Forecast) -> int:
    changes = each_of(Changed, moon.events)
    return sum([max(0, each.amount) for each in changes if each.stock == "harvest"])


def _beds(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    if homeless := needs.homeless(rules, colony):
        text = f"{counted(homeless, 'settler')} {agree(homeless, 'has', 'have')} no bed"
        if outlook.is_last_moon:
            yield _caution("homeless", "S2", text)
        elif amenities(rules, ahead[0].after.town).beds >= colony.size:
            yield _caution("homeless", "S2", f"{text} until next moon")
        else:
            yield _caution("homeless", "S2", f"{text}: build a house", urgent=True)


def _pests(outlook: _Outlook) -> Iterator[Caution]:
    pests = outlook.rules.pests
    unwatched = any(each.cause == "pests" for each in each_of(Spoilt, outlook.ahead[0].events))
    if unwatched and outlook.colony.people.counts["field"]:
        part = share(pests.lose_one_in)
        text = f"set a field watch of {pests.watch}, or pests take {part} of the crop"
        yield _caution("pests", "D3", text, urgent=True)


def _office(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    if colony.people.governor or not amenities(rules, colony.town).seat:
        return
    if outlook.is_last_moon and rules.charter.governor:
        yield _caution(
            "governor", "T5", "elect a Governor this moon, or lose the Charter", urgent=True
        )
    else:
        yield _caution("governor", "G1", "no tax is paid until you elect a Governor")


def _forge(outlook: _Outlook, split: Forge | None) -> Iterator[Caution]:
    """Only a forge that makes ploughs or spears is wasted by standing idle."""
    rules, colony, _ = outlook
    kinds = [
        kind
        for kind in kinds_with(rules, "forge")
        if {"ploughs", "spears"} & set(rules.buildings[kind].effects.wares)
    ]
    town = amenities(rules, colony.town)
    if not kinds or not _worth_forging(rules, colony):
        return
    if not town.forges:
        if colony.stage == "investment" and not any(site.kind in kinds for site in colony.sites):
            text = f"no ploughs or spears until you lay out {a_building(rules, kinds[0])}"
            yield _caution("no_forge", "F1", text)
    elif not colony.people.counts["smith"]:
        later = ": appoint one next moon" if colony.stage == "investment" else ""
        yield _caution("no_smith", "F1", f"the forge has no smith{later}")
    elif colony.stage == "investment" and not colony.moon.ore_forged and not split:
        if ore := min(colony.stores.ore, capacity(rules, colony)):
            yield _caution("unforged", "F1", f"nothing forged yet: {ore} Ore could be worked")
        else:
            yield _caution("no_ore", "F1", "the forge has no Ore: trade for some, or mine it")


def _worth_forging(rules: ColonyRules, colony: Colony) -> bool:
    """Whether a horn or a crop is still to come before the Charter is judged."""
    last = rules.last_turn
    if last is None or colony.turn > last or next_horn(rules, colony):
        return True
    return not all(map(rules.calendar.is_winter, range(colony.turn + 1, last + 1)))


def _sites(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    builders = colony.people.counts["builder"]
    waiting = [site for site in colony.sites if site.done < site.work]
    if waiting and not builders:
        text = f"nobody is building the {building_name(rules, waiting[0].kind)}"
        yield _caution("no_builders", "W7", text)
    elif builders and not waiting and colony.stage == "investment":
        crew = workers(rules, "builder", builders)
        text = f"{crew} {agree(builders, 'has', 'have')} nothing to build"
        yield _caution("no_sites", "W7", text)


def _hands(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    counts = colony.people.counts
    if counts["expedition"] and colony.land.frontier and not parties(rules, colony):
        who = "a lone explorer" if counts["expedition"] == 1 else "the explorers"
        text = f"{who} cannot set out: a party takes {rules.exploration.party}"
        yield _caution("lone_explorer", "X1", text)
    if colony.stage != "work":
        return
    if idle := counts["idle"]:
        yield _caution(
            "idle", "jobs", f"{counted(idle, 'settler')} {agree(idle, 'is', 'are')} idle"
        )
    farming = sum([counts[job] for job in FARM_JOBS])
    if not rules.calendar.is_winter(colony.turn):
        if not counts["field"] and amenities(rules, colony.town).places.get("field"):
            yield _caution("empty_fields", "W3", "nobody is working the fields")
    elif farming:
        text = f"{counted(farming, 'farm hand')} {agree(farming, 'has', 'have')} no work in winter"
        yield _caution("winter_hands", "W3", text)


def prosperity_checklist(rules: ColonyRules, colony: Colony) -> list[Check]:
    """What it takes for newcomers to come this moon (P5). Empty if it will not be judged."""
    events = [event for moon in forecast(rules, colony) for event in moon.events]
    judged = each_of(ProsperityJudged, events)
    if not judged:
        return []
    has, asked = judged[0].prosperity, rules.arrivals
    food = asked.meals_in_store * needs.meal(rules, colony)
    lumber = asked.lumber_per_house * needs.inhabited_houses(rules, colony)
    running = "this moon" if asked.taxed_moons == 1 else f"{asked.taxed_moons} moons running"
    checks = (
        (asked.taxed_moons, Check(f"Tax paid {running}", has.taxed)),
        (True, Check("No hostile camp", has.no_camp)),
        (True, Check("No blockade", has.no_blockade)),
        (True, Check("No feud", has.no_feud)),
        (True, Check("Everyone fed", has.fed)),
        (rules.calendar.is_winter(colony.turn), Check("Every house warm", has.warm)),
        (True, Check("A bed for everyone", has.housed)),
        (food, Check(f"{food} Food left after eating", has.food_in_store)),
        (lumber, Check(f"{lumber} Lumber left in store", has.lumber_in_store)),
    )
    return [check for applies, check in checks if applies]
