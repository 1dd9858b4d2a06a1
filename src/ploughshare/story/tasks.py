"""The few things to do that teach a first campaign. Once done, a task stays done."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event
from ploughshare.colony.state import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.grammar import capital, listed
from ploughshare.story.history import each_of
from ploughshare.story.words import NEIGHBOURS, a_building, kinds_with, stock_name


class Task(Struct, frozen=True):
    text: str
    why: str
    done: bool


def first_tasks(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Task]:
    """In the order in which a new colony meets them, and only those that the rules allow."""
    finished = [each.kind for each in each_of(happened.SiteWorked, events) if each.finished]
    begun = {*finished, *(site.kind for site in colony.sites)}
    forge = list(_forge(rules, colony, events, begun))
    return [
        *forge[:1],
        *_barter(rules, events),
        *_explore(rules, events),
        *forge[1:],
        *_house(rules, begun),
        *_govern(rules, colony),
    ]


def _forge(
    rules: ColonyRules, colony: Colony, events: Sequence[Event], begun: set[str]
) -> Iterator[Task]:
    kinds = kinds_with(rules, "forge")
    if not kinds:
        return
    wares = rules.buildings[kinds[0]].effects.wares
    makes = listed([stock_name(ware) for ware in wares])
    yield Task(
        f"Lay out {a_building(rules, kinds[0])}",
        f"It makes {makes} from Ore. Builders raise it once it is paid for.",
        any(kind in begun or kind in colony.town.counts for kind in kinds),
    )
    yield Task(
        "Appoint a smith",
        "A finished forge stands cold until someone is given the job.",
        any("smith" in each.jobs.values() for each in each_of(happened.JobsChanged, events)),
    )
    forged = bool(each_of(happened.Forged, events))
    if rules.horn.enabled and "ploughs" in wares and "spears" in wares:
        why = "Ploughs earn Harvest. Spears meet the horn, and once it sounds it is too late."
        yield Task("Forge ploughs or spears", why, forged)
    elif wares:
        uses = {"tools": "Every lumberjack and miner needs a set."}
        why = uses.get(wares[0], "The smith can work only so much Ore a moon, so start early.")
        yield Task(f"Forge {stock_name(wares[0])}", why, forged)


def _barter(rules: ColonyRules, events: Sequence[Event]) -> Iterator[Task]:
    deals = [deal for deal in rules.trade.deals.values() if deal.partner == "neighbours"]
    if deals and rules.trade.barter_deals:
        wanted = listed(dict.fromkeys([stock_name(s) for deal in deals for s in deal.give]))
        offered = listed(dict.fromkeys([stock_name(s) for deal in deals for s in deal.get]))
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


def _govern(rules: ColonyRules, colony: Colony) -> Iterator[Task]:
    if kinds := kinds_with(rules, "seat"):
        stake = "no tax and no newcomers" if rules.arrivals.taxed_moons else "no tax"
        why = f"It takes {a_building(rules, kinds[0])}. Without a Governor there is {stake}."
        yield Task("Elect a Governor", why, colony.has_elected)
