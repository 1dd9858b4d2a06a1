"""The few things to do that teach a first campaign. Once done, a task stays done."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.content.facts import holds
from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy.places import places
from ploughshare.colony.economy.production import added_jobs
from ploughshare.colony.events import Event
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.town import amenities
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.advice.asked_for import charter_buildings
from ploughshare.story.advice.splits import stoking
from ploughshare.story.news.history import each_of
from ploughshare.story.text.grammar import article, capital, listed, sentence, the
from ploughshare.story.text.names import (
    a_building,
    building_name,
    kinds_with,
    noun,
    stock_name,
    ware_name,
    worker,
)
from ploughshare.story.text.words import job_help


class Task(Struct, frozen=True):
    text: str
    why: str
    done: bool


def first_tasks(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Task]:
    """In the order in which a new colony needs them, and only those that the rules allow.

    Those that wait on a site go last, so that the first one undone can be done now.
    """
    finished = [each.kind for each in each_of(happened.SiteWorked, events) if each.finished]
    begun = {*finished, *(site.kind for site in colony.sites)}
    forges, seats = kinds_with(rules, "forge"), kinds_with(rules, "seat")
    forge = list(_forge(rules, colony, events, begun)) if forges else []
    office = list(_govern(rules, colony, begun)) if seats else []
    waiting = [
        task
        for kinds, tasks in ((forges, forge), (seats, office))
        if not begun.isdisjoint(kinds) and not _stands(colony, kinds)
        for task in tasks
        if not task.done
    ]
    barter = list(_barter(rules, colony, events))
    # A colony that starts with its smith at work has no need to barter for a forge's iron.
    sooner, later = ([], barter) if rules.start.jobs.get("smith") else (barter, [])
    asked = f"{capital(the(noun(rules, 'charter')))} cannot be won without it."
    tasks = [
        *forge[:1],
        *sooner,
        *forge[1:],
        *office,
        *_explore(rules, colony, events),
        *_house(rules, begun),
        *[_lay_out(rules, colony, [kind], begun, asked) for kind in charter_buildings(rules)[:1]],
        *_fuel(rules, colony, begun),
        *_new_work(rules, colony, events),
        *later,
    ]
    return sorted(tasks, key=waiting.__contains__)


def _stands(colony: Colony, kinds: list[str]) -> bool:
    return any(kind in colony.town.counts for kind in kinds)


def _lay_out(
    rules: ColonyRules, colony: Colony, kinds: list[str], begun: set[str], why: str
) -> Task:
    done = not begun.isdisjoint(kinds) or _stands(colony, kinds)
    return Task(f"Lay out {a_building(rules, kinds[0])}", why, done)


def _once_built(rules: ColonyRules, colony: Colony, kinds: list[str]) -> str:
    if _stands(colony, kinds):
        return ""
    builders = worker(rules, "builder", 2)
    return f"First the {builders} must finish the {building_name(rules, kinds[0])}. "


def _forge(
    rules: ColonyRules, colony: Colony, events: Sequence[Event], begun: set[str]
) -> Iterator[Task]:
    kinds = kinds_with(rules, "forge")
    wares = rules.buildings[kinds[0]].effects.wares
    makes = listed([ware_name(rules, ware) for ware in wares])
    if not wares or (wares == ("tools",) and not rules.work.needs_tools):
        return
    taken = dict.fromkeys([stock for ware in wares for stock in recipes(rules)[ware].takes])
    stuff = listed([stock_name(rules, stock) for stock in taken]) or "nothing"
    builders, smith = capital(worker(rules, "builder", 2)), worker(rules, "smith")
    why = f"It makes {makes} from {stuff}. {builders} raise it once it is paid for."
    if not rules.start.jobs.get("smith"):
        yield _lay_out(rules, colony, kinds, begun, why)
        cold = "A forge stands cold until someone is given the job."
        yield Task(
            f"Appoint {article(smith)}",
            _once_built(rules, colony, kinds) + cold,
            any("smith" in each.jobs.values() for each in each_of(happened.JobsChanged, events)),
        )
    forged = bool(each_of(happened.Forged, events))
    if next_horn(rules, colony) and "ploughs" in wares and "spears" in wares:
        ploughs, spears = noun(rules, "ploughs", 2), noun(rules, "spears", 2)
        why = (
            f"{capital(ploughs)} earn {noun(rules, 'harvest', 2)}. "
            f"{capital(spears)} meet the horn, and once it sounds it is too late."
        )
        if colony.rumours and len(colony.rumours.names) > 1:
            why += " One of the bands named at the forge will come: open each to see what it fears."
        yield Task(f"Forge {ploughs} or {spears}", why, forged)
    else:
        why = f"The {smith} can work only so much {noun(rules, 'ore', 2)} a moon, so start early."
        if wares[0] == "tools":
            why = f"Every {worker(rules, 'lumberjack')} and {worker(rules, 'miner')} needs a set."
        yield Task(f"Forge {ware_name(rules, wares[0])}", why, forged)


def _barter(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Iterator[Task]:
    """A market ends barter, so it is then listed only if it was done."""
    deals = {key: deal for key, deal in rules.trade.deals.items() if deal.partner == "neighbours"}
    done = any(each.deal in deals for each in each_of(happened.Traded, events))
    shut = check_open(rules, colony, "trade") or check_open(rules, colony, "trade.neighbours")
    if (
        deals
        and rules.trade.barter_deals
        and (done or not (shut or amenities(rules, colony.town).market))
    ):
        wanted, offered = (
            listed(dict.fromkeys([stock_name(rules, s) for goods in side for s in goods]))
            for side in ([d.give for d in deals.values()], [d.get for d in deals.values()])
        )
        why = f"Your neighbours have {offered} to spare, and a use for {wanted}."
        yield Task(f"Barter with {noun(rules, 'neighbours')}", why, done)


def _explore(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Iterator[Task]:
    done = any(each.party for each in each_of(happened.Explored, events))
    can = places(rules, colony)["expedition"] and not check_open(rules, colony, "exploring")
    if done or can:
        finds = f"{noun(rules, 'ore', 2).lower()}, game or room for fields"
        yield Task(
            "Explore an area", f"A party of {rules.exploration.party} may find {finds}.", done
        )


def _new_work(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Iterator[Task]:
    """The first job of the rules' own that has been tried, or else the first that could be."""
    tried = {job for each in each_of(happened.JobsChanged, events) for job in each.jobs.values()}
    jobs = [job for job in added_jobs(rules) if job in tried or places(rules, colony)[job]]
    for job in sorted(jobs, key=lambda job: job not in tried)[:1]:
        why = sentence(job_help(rules, job))
        yield Task(f"Set {article(worker(rules, job))} to work", why, job in tried)


def _house(rules: ColonyRules, begun: set[str]) -> Iterator[Task]:
    if kinds := kinds_with(rules, "beds"):
        why = "Everyone needs a bed, and newcomers come whether or not you have one for them."
        roomiest = max(kinds, key=lambda kind: rules.buildings[kind].effects.beds)
        homes = [
            kind for kind in kinds if kind == roomiest or not rules.buildings[kind].effects.seat
        ]
        yield Task(f"Lay out {a_building(rules, roomiest)}", why, not begun.isdisjoint(homes))


def _fuel(rules: ColonyRules, colony: Colony, begun: set[str]) -> Iterator[Task]:
    kinds = [kind for kind in stoking(rules) if holds(rules, colony, rules.buildings[kind].when)]
    if kinds and rules.forge.fuel:
        fuel = listed([stock_name(rules, stock) for stock in rules.forge.fuel])
        why = f"With it and {fuel}, the forge works more {noun(rules, 'ore', 2)} a moon."
        yield _lay_out(rules, colony, kinds, begun, why)


def _govern(rules: ColonyRules, colony: Colony, begun: set[str]) -> Iterator[Task]:
    kinds = kinds_with(rules, "seat")
    stake = "no tax and no newcomers" if rules.arrivals.taxed_moons else "no tax"
    governor = article(noun(rules, "governor"))
    why = f"Without {governor} there is {stake}."
    yield _lay_out(rules, colony, kinds, begun, f"It lets you elect {governor}. {why}")
    yield Task(f"Elect {governor}", _once_built(rules, colony, kinds) + why, colony.has_elected)
