"""How many can work at each job (W1 to W10)."""

from collections.abc import Iterator, Mapping

from ploughshare.colony.content.modifiers import bonus, check_open, modified
from ploughshare.colony.economy.needs import inhabited_houses
from ploughshare.colony.fights.defence import is_guarded
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import amenities
from ploughshare.core.memo import cached, remembered
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.keys import NATIVE_JOBS, Job
from ploughshare.rules.values import UNLIMITED

FARM_JOBS: tuple[Job, ...] = ("field", "orchard")


@remembered
def places(rules: ColonyRules, colony: Colony) -> Mapping[Job, int]:
    """Places in each job, before tools, weapons and winter are reckoned with."""
    town = amenities(rules, colony.town)
    built = town.places.get
    work, threats = rules.work, colony.threats
    hunting = work.hunting.places + work.hunting.places_per_woods * colony.land.woods
    gathering = work.gatherers_per_house
    if gathering < UNLIMITED:
        gathering *= inhabited_houses(rules, colony)
    room = {
        "idle": UNLIMITED,
        "field": built("field", 0),
        "orchard": built("orchard", 0),
        "hunter": hunting + built("hunter", 0),
        "lumberjack": UNLIMITED,
        "gatherer": gathering + built("gatherer", 0),
        "miner": miners_places(rules, colony),
        "builder": UNLIMITED,
        "smith": built("smith", 0),
        "militia": rules.defence.militia_places + built("militia", 0),
        "expedition": UNLIMITED if colony.land.frontier else 0,
        "watch": 0,
        "sortie": UNLIMITED if threats.camp else 0,
        "clerk": min(built("clerk", 0), town.lodges_clerks) if colony.has_elected else 0,
        "governor": 1,
    }
    for job, own in own_places(rules).items():
        room[job] = own + built(job, 0)
    if colony.statuses or rules.has_standing_modifiers:
        for job, number in _bent(rules, "places."):
            if room[job] < UNLIMITED and (more := bonus(rules, colony, number)):
                room[job] = max(0, room[job] + more)
        for job, number in _bent(rules, "shuts.job."):
            if bonus(rules, colony, number):
                room[job] = 0
    return room


def added_places(rules: ColonyRules, colony: Colony, job: Job) -> int:
    """`places`, for just one of the jobs that the rules add."""
    if check_open(rules, colony, f"job.{job}"):
        return 0
    room = own_places(rules)[job] + amenities(rules, colony.town).places.get(job, 0)
    return modified(rules, colony, f"places.{job}", room) if room < UNLIMITED else room


@cached
def own_places(rules: ColonyRules) -> Mapping[Job, int]:
    """For the jobs that the rules add. One that nothing gives places for needs none."""
    given = {job for each in rules.buildings.values() for job in each.effects.places}
    given |= {
        number.removeprefix("places.")
        for number, bending in modifiers(rules).items()
        if number.startswith("places.") and any(each.amount > 0 for each in bending)
    }
    return {
        key: (0 if key in given else UNLIMITED) if job.places is None else job.places
        for key, job in rules.jobs.items()
        if key not in NATIVE_JOBS
    }


@cached
def _bent(rules: ColonyRules, prefix: str) -> list[tuple[Job, str]]:
    """The jobs that have such a number with a modifier, and the number."""
    return [(job, prefix + job) for job in rules.jobs if prefix + job in modifiers(rules)]


def tools(rules: ColonyRules, colony: Colony) -> int:
    """How many lumberjacks and miners there are tools for."""
    return colony.stores.tools if rules.work.needs_tools else UNLIMITED


def miners_places(rules: ColonyRules, colony: Colony, *, guarded_only: bool = False) -> int:
    mines = amenities(rules, colony.town).mine_places
    total = mines.get(TOWN, 0)
    for deposit in colony.land.deposits:
        if guarded_only and not is_guarded(rules, colony, deposit):
            continue
        if deposit in mines:
            total += mines[deposit]
        elif not rules.exploration.terrains[colony.land.areas[deposit].terrain].needs_mine:
            total += rules.work.bare_deposit_places
    return total


def crowding(
    rules: ColonyRules, colony: Colony, counts: Mapping[Job, int]
) -> Iterator[tuple[tuple[Job, ...], ColonyRefusal]]:
    """Each way in which these crews would not fit, with the jobs that share the blame."""
    room = places(rules, colony)
    for job, count in counts.items():
        if count and count > room[job]:
            yield (job,), Refusal("no_places", job, need=count, have=room[job])
    stores = colony.stores
    with_tools = counts["lumberjack"] + counts["miner"]
    if with_tools > tools(rules, colony):
        yield ("lumberjack", "miner"), Refusal("no_tools", need=with_tools, have=stores.tools)
    if not rules.defence.needs_weapon:
        return
    weapons = stores.firearms + stores.spears
    if counts["militia"] > weapons:
        yield ("militia",), Refusal("no_weapons", "militia", need=counts["militia"], have=weapons)
    if counts["sortie"]:
        spears = max(0, stores.spears - _militia_spears(colony, counts["militia"]))
        if counts["sortie"] > spears:
            refusal: ColonyRefusal = Refusal("no_weapons", "sortie", "", counts["sortie"], spears)
            yield ("sortie", "militia"), refusal


def _militia_spears(colony: Colony, militia: int) -> int:
    lent = [each.carries for each in colony.people.crews["militia"] if each.condition == "away"]
    return max(lent.count("spears"), militia - colony.stores.firearms)
