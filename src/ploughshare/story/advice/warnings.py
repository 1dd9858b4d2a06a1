"""What will go wrong if nothing is changed, said while there is still time."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from ploughshare.colony.charter import terms
from ploughshare.colony.commands import Forge
from ploughshare.colony.content.modifiers import bonus, check_open
from ploughshare.colony.economy import needs
from ploughshare.colony.economy.places import FARM_JOBS, places
from ploughshare.colony.events import (
    Ate,
    Changed,
    HardshipChanged,
    Parted,
    Produced,
    Wintered,
)
from ploughshare.colony.fights import defence
from ploughshare.colony.forecast import Forecast, forecast
from ploughshare.colony.orders.forge import capacity, check_forge, makeable
from ploughshare.colony.phases.exploration import parties
from ploughshare.colony.phases.population import moons_to_ship
from ploughshare.colony.standing.split import standing_forge
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import People
from ploughshare.colony.state.town import amenities
from ploughshare.rules import ColonyRules
from ploughshare.rules.checks.clashes import MOST_ARRIVALS
from ploughshare.story.advice import content, war
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.advice.bargain import Course, course_of
from ploughshare.story.advice.odds import against_camp, horn_odds
from ploughshare.story.advice.outlook import FAIR_ODDS, FAR_SHORT, NOTICE, Caution, Outlook, caution
from ploughshare.story.news.history import each_of
from ploughshare.story.text import words
from ploughshare.story.text.grammar import (
    agree,
    article,
    counted,
    listed,
    percent,
)
from ploughshare.story.text.names import a_building, building_name, kinds_with, workers

_NEAR = 3
"""Moons that are forecast when the winter is further off than that."""
_EVEN_ODDS = Fraction(1, 2)
_Watch = Callable[[Outlook], Iterator[Caution]]


def warnings(
    rules: ColonyRules, colony: Colony, split: Forge | None = None, course: Course | None = None
) -> list[Caution]:
    """The urgent first, and the gravest first among those. None once the orders are all given.

    `split` is what the player has chosen to forge when the moon ends, and `course` is how the
    forge goes on from there, under rules with warbands.
    """
    if colony.stage not in ("work", "investment"):
        return []
    split = split or standing_forge(rules, colony)
    outlook = Outlook(rules, colony, forecast(rules, colony, _horizon(rules, colony.turn)))
    horn: _Watch = partial(_horn, split=split)
    far_off: tuple[_Watch, ...] = (_horn_growth, _pace, content.goals)
    if rules.warbands:
        course = course or course_of(rules, colony, {}, {}, {})
        horn = partial(war.horn, course=course)
        far_off = (war.idle_ploughs, partial(war.charter, course=course), war.idle_thalers)
    watches: tuple[_Watch, ...] = (
        _food, _firewood, horn, _sortie, _hardship, _beds,
        content.statuses, content.unsupplied, _threats, _office,
        partial(_forge, split=split), _sites, _hands, *far_off,
    )  # fmt: skip
    found = [each for watch in watches for each in watch(outlook)]
    # The stake calls for nothing of its own, so it gives way to what does.
    return sorted(found, key=lambda each: (not each.urgent, each.key == "horn_stake"))


def _horizon(rules: ColonyRules, turn: int) -> int:
    calendar = rules.calendar
    moon = calendar.moon(turn)
    if moon + NOTICE > calendar.open_moons:
        return max(_NEAR, calendar.moons - moon + 1)
    return _NEAR


def _missing(moon: Forecast) -> int:
    return sum([ate.missing for ate in each_of(Ate, moon.events)])


def _food(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    if missing := _missing(ahead[0]):
        text = f"{words.amount(rules, 'food', missing)} short this moon: {_toll(ahead[0])}"
        yield caution("hunger", "P1", text, urgent=True)
    elif worst := _worst_luck(outlook):
        luck = "the work goes badly" if each_of(Produced, worst.events) else "the hunt fails"
        yield caution("hunger", "P1", f"if {luck} this moon, {_toll(worst)}", urgent=True)
    elif lean := next((moon.turn for moon in ahead if _missing(moon)), None):
        lasts = "will not last the winter: it " if rules.calendar.is_winter(lean) else ""
        text = f"{outlook.noun('food')} {lasts}runs out {outlook.when(lean)}"
        yield caution("food", "P1", text, urgent=lean == colony.turn + 1)


def _toll(moon: Forecast) -> str:
    dead = [n for p in each_of(Parted, moon.events) if p.cause == "hunger" for n in p.settlers]
    return f"{counted(len(dead), 'settler')} will starve" if dead else "the colony will go hungry"


def _worst_luck(outlook: Outlook) -> Forecast | None:
    """The moon with the worst yields, if that leaves the colony short."""
    rules, colony, ahead = outlook
    changes = [each.amount for each in each_of(Changed, ahead[0].events) if each.stock == "food"]
    if colony.stage != "work" or colony.stores.food + sum([n for n in changes if n < 0]) >= 0:
        return None
    worst = forecast(rules, colony, worst=True)[0]
    return worst if _missing(worst) else None


def _firewood(outlook: Outlook) -> Iterator[Caution]:
    for moon in outlook.ahead:
        if cold := sum([each.cold_houses for each in each_of(Wintered, moon.events)]):
            text = (
                f"firewood will not last: {counted(cold, 'house')} cold {outlook.when(moon.turn)}"
            )
            yield caution("firewood", "P2", text, urgent=moon.turn <= outlook.colony.turn + 1)
            return


def _horn(outlook: Outlook, split: Forge | None) -> Iterator[Caution]:
    rules, colony, _ = outlook
    turns = next_horn(rules, colony)
    if not turns or turns[0] > colony.turn + NOTICE:
        return
    raid = horn_odds(rules, colony, split)
    if raid and (chance := raid.as_ordered.chance) < FAIR_ODDS:
        if len(turns) == 1:
            when = outlook.when(turns[0])
        elif turns[0] == colony.turn:
            when = "from now"
        else:
            when = f"from Moon {rules.calendar.moon(turns[0])}"
        odds = f"{percent(chance)} to hold" if chance else "cannot hold"
        if (armed := percent(raid.armed.chance)) != percent(chance):
            odds += f" as ordered, {armed} if you arm"
        yield caution("horn", "F6", f"horn {when}: {odds}", urgent=turns[0] <= colony.turn + 1)
        if stake := _stake(rules):
            text = f"each {outlook.noun('spears')} short at the horn costs {stake}"
            yield caution("horn_stake", "F6", text)


def _stake(rules: ColonyRules) -> str:
    deaths, burnt = rules.horn.deaths_per_point, rules.horn.harvest_per_point
    lost = [agree(deaths, "a life", f"{deaths} lives")] if deaths else []
    lost += [words.amount(rules, "harvest", burnt)] if burnt else []
    return listed(lost)


def _horn_growth(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    turns, year = next_horn(rules, colony), rules.calendar.year
    # Newcomers arrive after the horn, so they count only towards one in a later moon.
    if not turns or turns[-1] <= colony.turn or year(turns[-1]) != year(colony.turn):
        return
    if rules.arrivals.taxed_moons and not colony.people.governor:
        return
    # A status may shut them out for a while, so it is the last moon in time that counts.
    eve = next(
        (m.gathered for m in outlook.ahead if m.turn == turns[-1] - 1), outlook.ahead[-1].after
    )
    if check_open(rules, colony, "arrivals") and check_open(rules, eve, "arrivals"):
        return
    most = rules.arrivals.dice.highest + rules.government.policies[colony.policy].arrivals
    most += min(MOST_ARRIVALS, bonus(rules, colony, "arrivals"))
    if rules.arrivals.ship:
        most = rules.arrivals.berths if moons_to_ship(rules, colony) == 1 else 0
    settlers, dice = colony.people.settlers, defence.horn_dice(rules, colony)
    for more in range(1, most + 1):
        grown = replace(colony, people=People(settlers + settlers[:1] * more))
        if defence.horn_dice(rules, grown) > dice:
            yield caution("horn_die", "F4", f"the horn gains a die at {grown.size} settlers")
            return


def _sortie(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    sortie = against_camp(rules, colony)
    if sortie and sortie.strength and (chance := sortie.chance) < _EVEN_ODDS:
        odds = f"has {percent(chance)} to win" if chance else "cannot win"
        yield caution("sortie", "D7", f"the sortie goes this moon, and {odds}", urgent=True)


def _threats(outlook: Outlook) -> Iterator[Caution]:
    threats = outlook.colony.threats
    if threats.camp:
        text = "the hostile camp stops newcomers, trade by land and unguarded mines"
        yield caution("camp", "D7", text)
    if threats.blockade:
        text = f"the blockade stops newcomers and trade with {outlook.noun('homeland')}"
        yield caution("blockade", "D9", text)
    if threats.feud:
        cure = "; a feast would end it" if outlook.rules.government.feasts else ""
        text = f"the feud stops newcomers and raises {outlook.noun('hardship')}{cure}"
        yield caution("feud", "D11", text)


def _hardship(outlook: Outlook) -> Iterator[Caution]:
    woes: list[str] = []
    for moon in outlook.ahead[:2]:
        woes += [woe for each in each_of(HardshipChanged, moon.events) for woe in each.woes]
        if any(each.cause == "hardship" for each in each_of(Parted, moon.events)):
            # A line has room for two.
            why = listed([woe.replace("feud", "a feud") for woe in dict.fromkeys(woes)][:2])
            state = f"rises with {why}" if why else "is high"
            text = f"{outlook.noun('hardship')} {state}: settlers leave {outlook.when(moon.turn)}"
            yield caution("hardship", "P3", text, urgent=moon is outlook.ahead[0])
            return


def _pace(outlook: Outlook) -> Iterator[Caution]:
    """Silent in winter, when there is no present rate to go by."""
    rules, colony, ahead = outlook
    last, is_winter = rules.last_turn, rules.calendar.is_winter
    if last is None or colony.turn <= last // 2 or is_winter(colony.turn):
        return
    first = colony.turn + (colony.stage != "work")
    growing = len([turn for turn in range(first, last + 1) if not is_winter(turn)])
    rate = max(colony.moon.harvest, *map(_earned, ahead[:2]))
    reached, asked = colony.stores.harvest + rate * growing, _asked(outlook, "stock.harvest")
    if growing and reached < asked * FAR_SHORT:
        harvest, charter = outlook.noun("harvest", 2), outlook.noun("charter")
        text = f"at this pace, {harvest} will reach {reached} of the {charter}'s {asked}"
        yield caution("pace", "T5", text)


def _asked(outlook: Outlook, fact: str) -> int:
    """What the Charter needs of this, by whichever goal."""
    rules, colony, _ = outlook
    asking = [term for term in terms(rules, colony) if rules.goals[term.what].have.strip() == fact]
    return max([term.need for term in asking], default=0)


def _earned(moon: Forecast) -> int:
    changes = each_of(Changed, moon.events)
    return sum([max(0, each.amount) for each in changes if each.stock == "harvest"])


def _beds(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    if homeless := needs.homeless(rules, colony):
        text = f"{counted(homeless, 'settler')} {agree(homeless, 'has', 'have')} no bed"
        if outlook.is_last_moon:
            yield caution("homeless", "S2", text)
        elif amenities(rules, ahead[0].after.town).beds >= colony.size:
            yield caution("homeless", "S2", f"{text} until next moon")
        elif sum(rules.buildings[site.kind].effects.beds for site in colony.sites) >= homeless:
            yield caution("homeless", "S2", f"{text}: have a house built sooner", urgent=True)
        elif check_open(rules, colony, "building"):
            yield caution("homeless", "S2", f"{text}, and nothing can be laid out for now")
        else:
            yield caution("homeless", "S2", f"{text}: build a house", urgent=True)
    elif moons_to_ship(rules, colony) == 1 and not outlook.is_last_moon:
        beds = amenities(rules, ahead[0].after.town).beds
        if (short := colony.size + rules.arrivals.berths - beds) > 0:
            yield caution("ship", "P5", f"a ship is due, and up to {short} would have no bed")


def _office(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    if colony.people.governor or not amenities(rules, colony.town).seat:
        return
    if rules.government.election and colony.stage != "investment":
        return  # It will be put to them.
    elect = f"elect {article(outlook.noun('governor'))}"
    if outlook.is_last_moon and _asked(outlook, "governed"):
        text = f"{elect} this moon, or lose the {outlook.noun('charter')}"
        yield caution("governor", "T5", text, urgent=True)
    else:
        yield caution("governor", "G1", f"no tax is paid until you {elect}")


def _forge(outlook: Outlook, split: Forge | None) -> Iterator[Caution]:
    """Only a forge that makes ploughs or spears is wasted by standing idle."""
    rules, colony, _ = outlook
    kinds = [
        kind
        for kind in kinds_with(rules, "forge")
        if {"ploughs", "spears"} & set(rules.buildings[kind].effects.wares)
    ]
    if not kinds or not _worth_forging(rules, colony) or check_open(rules, colony, "forge"):
        return
    investing = colony.stage == "investment"
    if not amenities(rules, colony.town).forges:
        coming = [each.kind for each in colony.sites] + [each.kind for each in colony.plans]
        planned = any(kind in kinds for kind in [*colony.town.counts, *coming])
        if investing and not planned and not check_open(rules, colony, "building"):
            wares = f"{outlook.noun('ploughs', 2)} or {outlook.noun('spears', 2)}"
            text = f"no {wares} until you lay out {a_building(rules, kinds[0])}"
            yield caution("no_forge", "F1", text)
    elif not colony.people.counts["smith"]:
        if places(rules, colony)["smith"]:
            text = f"the forge has no {words.worker(rules, 'smith')}"
            yield caution("no_smith", "F1", text + ": appoint one next moon" * investing)
    elif investing and not colony.moon.ore_forged and not split and capacity(rules, colony):
        yield from _unforged(outlook)


def _unforged(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    orders = [Forge(wares={ware: 1}) for ware in makeable(rules, colony)]
    if any(check_forge(rules, colony, order) is None for order in orders):
        ore = min(colony.stores.ore, capacity(rules, colony))
        could = f": {words.amount(rules, 'ore', ore)} could be worked" if ore else ""
        yield caution("unforged", "F1", f"nothing forged yet{could}")
    elif not colony.stores.ore:
        text = f"the forge has no {outlook.noun('ore', 2)}: trade for some, or mine it"
        yield caution("no_ore", "F1", text)


def _worth_forging(rules: ColonyRules, colony: Colony) -> bool:
    """Whether a horn or a crop is still to come before the Charter is judged."""
    last = rules.last_turn
    if last is None or colony.turn > last or next_horn(rules, colony):
        return True
    return not all(map(rules.calendar.is_winter, range(colony.turn + 1, last + 1)))


def _sites(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    builders = (ahead[0].gathered if colony.standing_orders else colony).people.counts["builder"]
    drafted_next_moon = (
        colony.stage != "work" and colony.standing_orders and colony.standing_orders.builders
    )
    waiting = [site for site in colony.sites if site.done < site.work]
    if waiting and not (builders or drafted_next_moon):
        text = f"nobody is building the {building_name(rules, waiting[0].kind)}"
        yield caution("no_builders", "W7", text)
    elif builders and not waiting and colony.stage == "investment":
        crew = workers(rules, "builder", builders)
        text = f"{crew} {agree(builders, 'has', 'have')} nothing to build"
        yield caution("no_sites", "W7", text)


def _hands(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, ahead = outlook
    counts = (ahead[0].gathered if colony.standing_orders else colony).people.counts
    if counts["expedition"] and colony.land.frontier and not parties(rules, colony):
        crew = words.worker(rules, "expedition", counts["expedition"])
        who = f"a lone {crew}" if counts["expedition"] == 1 else f"the {crew}"
        text = f"{who} cannot set out: a party takes {rules.exploration.party}"
        yield caution("lone_explorer", "X1", text)
    if colony.stage != "work":
        return
    if idle := counts["idle"]:
        yield caution("idle", "jobs", f"{counted(idle, 'settler')} {agree(idle, 'is', 'are')} idle")
    # A record can give them other work, which goes on in winter.
    farming = sum([counts[job] for job in FARM_JOBS if not rules.jobs[job].gives])
    if not rules.calendar.is_winter(colony.turn):
        if not counts["field"] and places(rules, colony)["field"]:
            yield caution("empty_fields", "W3", "nobody is working the fields")
    elif farming:
        text = f"{counted(farming, 'farm hand')} {agree(farming, 'has', 'have')} no work in winter"
        yield caution("winter_hands", "W3", text)
