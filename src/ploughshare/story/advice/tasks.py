"""The few things to do that teach a first campaign. Once done, a task stays done."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.news.history import each_of
from ploughshare.story.text.grammar import capital, listed
from ploughshare.story.text.words import (
    NEIGHBOURS,
    a_building,
    building_name,
    kinds_with,
    stock_name,
)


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
    tasks = [
        *forge[:1],
        *_barter(rules, events),
        *forge[1:],
        *office,
        *_explore(rules, events),
        *_house(rules, begun),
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
    return f"First the builders must finish the {building_name(rules, kinds[0])}. "


def _forge(
    rules: ColonyRules, colony: Colony, events: Sequence[Event], begun: set[str]
) -> Iterator[Task]:
    kinds = kinds_with(rules, "forge")
    wares = rules.buildings[kinds[0]].effects.wares
    makes = listed([stock_name(rules, ware) for ware in wares])
    if wares == ("tools",) and not rules.work.needs_tools:
        return
    why = f"It makes {makes} from Ore. Builders raise it once it is paid for."
    yield _lay_out(rules, colony, kinds, begun, why)
    yield Task(
        "Appoint a smith",
        _once_built(rules, colony, kinds) + "A forge stands cold until someone is given the job.",
        any("smith" in each.jobs.values() for each in each_of(happened.JobsChanged, events)),
    )
    forged = bool(each_of(happened.Forged, events))
    if next_horn(rules, colony) and "ploughs" in wares and "spears" in wares:
        why = "Ploughs earn Harvest. Spears meet the horn, and once it sounds it is too late."
        yield Task("Forge ploughs or spears", why, forged)
    elif wares:
        uses = {"tools": "Every lumberjack and miner needs a set."}
        why = uses.get(wares[0], "The smith can work only so much Ore a moon, so start early.")
        yield Task(f"Forge {stock_name(rules, wares[0])}", why, forged)


def _barter(rules: ColonyRules, events: Sequence[Event]) -> Iterator[Task]:
    deals = [deal for deal in rules.trade.deals.values() if deal.partner == "neighbours"]
    if deals and rules.trade.barter_deals:
        wanted = listed(dict.fromkeys([stock_name(rules, s) for deal in deals for s in deal.give]))
        offered = listed(dict.fromkeys([stock_name(rules, s) for deal in deals for s in deal.get]))
        why = capital(f"your neighbours have {offered} to spare, and a use for {wanted}.")
        yield Task(f"Barter with {NEIGHBOURS}", why, bool(each_of(happened.Traded, events)))


def _explore(rules: ColonyRules, events: Sequence[Event]) -> Iterator[Task]:
    yield Task(
        "Explore an area",
        f"A party of {rules.exploration.party} may find ore, game or room for fields.",
        any(each.party for each in each_of(happened.Explored, events)),
    )


def _house(rules: ColonyRules, begun: set[str]) -> Iterator[Task]:
    if kinds := kinds_with(rules, "beds"):
        why = "Everyone needs a bed, and newcomers come whether or not you have one for them."
        roomiest = max(kinds, key=lambda kind: rules.buildings[kind].effects.beds)
        homes = [
            kind for kind in kinds if kind == roomiest or not rules.buildings[kind].effects.seat
        ]
        yield Task(f"Lay out {a_building(rules, roomiest)}", why, not begun.isdisjoint(homes))


def _govern(rules: ColonyRules, colony: Colony, begun: set[str]) -> Iterator[Task]:
    kinds = kinds_with(rules, "seat")
    stake = "no tax and no newcomers" if rules.arrivals.taxed_moons else "no tax"
    why = f"Without a Governor there is {stake}."
    yield _lay_out(rules, colony, kinds, begun, f"It lets you elect a Governor. {why}")
    yield Task("Elect a Governor", _once_built(rules, colony, kinds) + why, colony.has_elected)
