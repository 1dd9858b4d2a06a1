"""What will go wrong if nothing is changed, said while there is still time."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from ploughshare.colony import defence, horn, needs
from ploughshare.colony.events import Ate, Parted, PestsMet, ProsperityJudged, Wintered
from ploughshare.colony.forecast import Forecast, forecast
from ploughshare.colony.orders.forge import capacity
from ploughshare.colony.phases.exploration import parties
from ploughshare.colony.places import FARM_JOBS
from ploughshare.colony.state import Colony
from ploughshare.colony.town import amenities
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules
from ploughshare.story.grammar import agree, counted, percent, sentence, share
from ploughshare.story.history import each_of
from ploughshare.story.words import a_building, building_name, kinds_with, workers

_NOTICE = 4
"""Moons of warning before the winter or the horn."""
_NEAR = 3
"""Moons that are forecast when the winter is further off than that."""
_FAIR_ODDS = Fraction(3, 4)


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

    def when(self, turn: int) -> str:
        near = {0: "this moon", 1: "next moon"}
        return near.get(turn - self.colony.turn) or f"in Moon {self.rules.calendar.moon(turn)}"


def warnings(rules: ColonyRules, colony: Colony) -> list[Caution]:
    """The urgent first, and the gravest first among those. None once the orders are all given."""
    if colony.stage not in ("work", "investment"):
        return []
    outlook = _Outlook(rules, colony, forecast(rules, colony, _horizon(rules, colony.turn)))
    watches = (_food, _firewood, _horn, _hardship, _beds, _pests, _office, _forge, _sites, _hands)
    found = [caution for watch in watches for caution in watch(outlook)]
    return sorted(found, key=lambda caution: not caution.urgent)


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
        dead = [
            n for p in each_of(Parted, ahead[0].events) if p.cause == "hunger" for n in p.settlers
        ]
        toll = (
            f"{counted(len(dead), 'settler')} will starve" if dead else "the colony will go hungry"
        )
        yield _caution("hunger", "P1", f"{missing} Food short this moon: {toll}", urgent=True)
    elif _hunt_could_fail(rules, colony):
        yield _caution(
            "hunger", "P1", "if the hunt fails, the colony goes hungry this moon", urgent=True
        )
    elif lean := next((moon.turn for moon in ahead if _missing(moon)), None):
        lasts = "will not last the winter: it " if rules.calendar.is_winter(lean) else ""
        text = f"Food {lasts}runs out {outlook.when(lean)}"
        yield _caution("food", "P1", text, urgent=lean == colony.turn + 1)


def _hunt_could_fail(rules: ColonyRules, colony: Colony) -> bool:
    if colony.stage != "work" or colony.stores.food >= needs.meal(rules, colony):
        return False
    return _missing(forecast(rules, colony, worst=True)[0]) > 0


def _firewood(outlook: _Outlook) -> Iterator[Caution]:
    for moon in outlook.ahead:
        if cold := sum([each.cold_houses for each in each_of(Wintered, moon.events)]):
            text = (
                f"firewood will not last: {counted(cold, 'house')} cold {outlook.when(moon.turn)}"
            )
            yield _caution("firewood", "P2", text, urgent=moon.turn <= outlook.colony.turn + 1)
            return


def _horn(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    turns = horn.possible_turns(rules, colony)
    if not turns or turns[0] > colony.turn + _NOTICE:
        return
    if colony.charter is None and turns[0] > (rules.last_turn or turns[0]):
        return
    strength = defence.defence(rules, colony).strength
    chance = chance_to_hold(strength, defence.horn_strength(rules, colony))
    if chance < _FAIR_ODDS:
        when = outlook.when(turns[0])
        sounds = f"sounds {when}" if len(turns) == 1 else f"may sound {when}"
        odds = f"has {percent(chance)} to hold" if chance else "cannot hold"
        text = f"the horn {sounds}, and Defence {strength} {odds}"
        yield _caution("horn", "F6", text, urgent=turns[0] <= colony.turn + 1)


def _hardship(outlook: _Outlook) -> Iterator[Caution]:
    for moon in outlook.ahead[:2]:
        if any(each.cause == "hardship" for each in each_of(Parted, moon.events)):
            text = f"Hardship will drive settlers away {outlook.when(moon.turn)}"
            yield _caution("hardship", "P3", text, urgent=moon is outlook.ahead[0])
            return


def _beds(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    if homeless := needs.homeless(rules, colony):
        text = f"{counted(homeless, 'settler')} {agree(homeless, 'has', 'have')} no bed"
        if amenities(rules, ahead[0].after.town).beds >= colony.size:
            yield _caution("homeless", "S2", f"{text} until next moon")
        else:
            yield _caution("homeless", "S2", f"{text}: build a house", urgent=True)


def _pests(outlook: _Outlook) -> Iterator[Caution]:
    pests = outlook.rules.pests
    unwatched = PestsMet(watched=False) in outlook.ahead[0].events
    if unwatched and outlook.colony.people.counts["field"]:
        part = share(pests.lose_one_in)
        text = f"set a field watch of {pests.watch}, or pests take {part} of the crop"
        yield _caution("pests", "D3", text, urgent=True)


def _office(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    if colony.people.governor or not amenities(rules, colony.town).seat:
        return
    if colony.turn == rules.last_turn and rules.charter.governor:
        yield _caution(
            "governor", "T5", "elect a Governor this moon, or lose the Charter", urgent=True
        )
    else:
        yield _caution("governor", "G1", "no tax is paid until you elect a Governor")


def _forge(outlook: _Outlook) -> Iterator[Caution]:
    """Only a forge that makes ploughs or spears is wasted by standing idle."""
    rules, colony, _ = outlook
    kinds = [
        kind
        for kind in kinds_with(rules, "forge")
        if {"ploughs", "spears"} & set(rules.buildings[kind].effects.wares)
    ]
    town = amenities(rules, colony.town)
    if not kinds:
        return
    if not town.forges:
        if colony.stage == "investment" and not any(site.kind in kinds for site in colony.sites):
            text = f"no ploughs or spears until you lay out {a_building(rules, kinds[0])}"
            yield _caution("no_forge", "F1", text)
    elif not colony.people.counts["smith"]:
        later = ": appoint one next moon" if colony.stage == "investment" else ""
        yield _caution("no_smith", "F1", f"the forge has no smith{later}")
    elif colony.stage == "investment" and not colony.moon.ore_forged:
        if ore := min(colony.stores.ore, capacity(rules, colony)):
            yield _caution("unforged", "F1", f"nothing forged yet: {ore} Ore could be worked")
        else:
            yield _caution("no_ore", "F1", "the forge has no Ore: trade for some, or mine it")


def _sites(outlook: _Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    builders = colony.people.counts["builder"]
    waiting = [site for site in colony.sites if site.done < site.work]
    if waiting and not builders:
        text = f"nobody is building the {building_name(rules, waiting[0].kind)}"
        yield _caution("no_builders", "W7", text)
    elif builders and not waiting and colony.stage == "investment":
        text = f"{workers('builder', builders)} {agree(builders, 'has', 'have')} nothing to build"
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
