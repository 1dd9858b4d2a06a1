"""Whether all that an imported colony and its events say of content is in its rules."""

from collections.abc import Iterator, Mapping
from itertools import chain

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.fights.defence import Force
from ploughshare.colony.state.colony import Answered, Choice, Colony, Scene, TableDue
from ploughshare.colony.state.land import coordinates
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import pieces
from ploughshare.rules.keys import NATIVE_STOCKS

Mention = tuple[str, object]
"""What kind of thing is named, and its key or number."""

_LAST_STEPS = ((), ("work",), ("investment",), ("close",))
_BEARERS = {"statuses": "status", "buildings": "building", "traits": "trait"}
_FIELDS = {
    "stock": "stock",
    "job": "job",
    "event": "event",
    "difficulty": "event",
    "status": "status",
    "trait": "trait",
    "table": "table",
    "standing": "standing",
}


@cached
def known(rules: ColonyRules) -> Mapping[str, Mapping[str, object]]:
    sources = {**rules.events, **rules.statuses, **rules.tables}
    return {
        "stock": rules.stocks,
        "added stock": {k: v for k, v in rules.stocks.items() if k not in NATIVE_STOCKS},
        "job": rules.jobs,
        "building": rules.buildings,
        "event": rules.events,
        "status": rules.statuses,
        "trait": rules.traits,
        "table": rules.tables,
        "standing": rules.standings,
        "find": rules.finds,
        "recipe": rules.recipes,
        "warband": rules.warbands,
        "source": sources,
        "cause": dict.fromkeys([*happened.CAUSES, "camp", "campaign", "pirates"])
        | dict.fromkeys(map(happened.cause_of, sources)),
        "choice": {f"{k}.{c.key}": c for k, v in rules.events.items() for c in v.choices},
    }


def in_colony(colony: Colony, earlier: Colony | None) -> Iterator[Mention]:
    """Raises ValueError if its turn could not go on."""
    waits = colony.stage not in ("work", "investment", "ended")
    if waits != bool(colony.agenda) or colony.agenda[-1:] not in _LAST_STEPS:
        raise ValueError("what is left of its turn does not fit its stage")
    if (colony.stage == "choice") != bool(colony.choice):
        raise ValueError("its choice does not fit its stage")
    yield from (("added stock", stock) for stock in colony.stores.others)
    yield from (("stock", stock) for site in colony.sites for stock, _ in site.spoilt)
    yield from (("status", status) for status in colony.statuses)
    yield from (("event", event) for event in (*colony.spent, colony.threats.last_difficulty))
    yield from (("event", event) for event in [colony.moon.ruled_difficulty] if event is not None)
    yield from (("standing", standing) for standing in colony.standings)
    yield from (("find", find) for find in colony.finds.values())
    if colony.berths_taken < 0:
        raise ValueError("fewer than no berths are taken")
    if min(colony.standings.values(), default=0) < 0:
        raise ValueError("a standing is below its lowest level")
    if not all(0 < area < len(coordinates(colony.land.rings)) for area in colony.finds):
        raise ValueError("a find lies off the map")
    for event, answer in colony.answers.items():
        yield from (("choice", f"{event}.{answer.option}"), *_settlers(answer.slots))
    settlers = [] if earlier and earlier.people == colony.people else list(colony.people.settlers)
    if not earlier or earlier.departed != colony.departed:
        yield from (("cause", each.cause) for each in colony.departed)
        settlers += [each.settler for each in colony.departed]
    if colony.choice:
        settlers += chain(*colony.choice.families.values())
    for settler in settlers:
        yield from (("job", settler.job), ("job", settler.former))
        yield from (("trait", trait) for trait in settler.traits)
    for task in chain(colony.agenda, [colony.choice], (each.scene for each in colony.later)):
        yield from _in_task(task)


def _in_task(task: object) -> Iterator[Mention]:
    match task:
        case Choice(event, options, scene, offered):
            yield from (("choice", f"{event}.{option}") for option in (options or ("",)) + offered)
            yield from _in_task(scene)
        case TableDue(scene):
            yield from (("table", scene.source), *_settlers(scene.cast), *_in_task(scene.answered))
        case Scene():
            yield from (("event", task.source), *_settlers(task.cast), *_in_task(task.answered))
        case Answered(slots=slots):
            yield from _settlers(slots)


def _settlers(roles: Mapping[str, object]) -> Iterator[Mention]:
    for value in roles.values():
        yield from (("settler", each) for each in (value if isinstance(value, tuple) else ()))


def _warbands(event: Struct) -> tuple[str, ...]:
    match event:
        case happened.NamesSpoken(bands):
            return bands
        case happened.HornSounded(band, chief):
            return (band, chief) if band or chief else ()
        case happened.NameStruck(band) | happened.HornPassed(band):
            return (band,)
        case Force(band=band) if band:
            return (band,)
    return ()


def _in_reckoning(event: Struct) -> Iterator[Mention]:
    match event:
        case happened.Ploughed(worked, harvest):
            yield from (("stock", stock) for stock in harvest)
            if not {"ploughs", *worked} <= set(harvest):
                raise ValueError("something is worked in the fields for no stated gain")
        case happened.Reckoned(worth, to_spare, rescues):
            yield from (("stock", s) for s in (*worth, *to_spare, *[r.stock for r in rescues]))
            yield from (("settler", settler) for each in rescues for settler in each.spared)
            yield from ((_BEARERS[each.bearer], each.key) for each in event.modifiers)


def in_event(event: Struct) -> Iterator[Mention]:
    """Raises ValueError if a line of it cannot be read."""
    for field, kind in _FIELDS.items():
        # A table's result that is text alone has no event, and a ruling may leave a field unset.
        if (key := getattr(event, field, None)) is not None and (key or field != "event"):
            yield kind, key
    yield from _settlers(getattr(event, "slots", {}))
    yield from (("stock", stock) for stock in getattr(event, "gear", ()))
    yield from (("warband", band) for band in _warbands(event))
    yield from _in_reckoning(event)
    match event:
        case happened.Changed(cause=cause) | happened.Parted(cause=cause) | happened.Fought(cause):
            yield "cause", cause
        case happened.Spoilt(cause, what, one_in):
            yield from (("cause", cause), *[("stock", what)] * (what != "crop"))
            if one_in < 1:
                raise ValueError("a share of nothing is spoilt")
        case happened.Said(source, line):
            pieces(line)
            yield "source", source
        case happened.DiceRolled(source) | happened.Tested(source) | happened.CutShort(source):
            yield "source", source
        case happened.Happened(answered=answered):
            yield from _in_task(answered)
        case happened.Chose(key, option):
            yield "choice", f"{key}.{option}"
        case happened.Forged(wares=wares):
            yield from (("recipe", ware) for ware in wares)
        case happened.JobsChanged(jobs):
            yield from (("job", job) for job in jobs.values())
