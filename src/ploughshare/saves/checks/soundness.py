"""Whether what a file holds can be a game. Each check raises ValueError with the cause.

They ask only what even a referee cannot alter, and never replay: an older engine's game is sound.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain, repeat
from typing import Any

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.content.scenes import MOST_IN_A_MOON
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.orders.typed_text import LONGEST_NAME, LONGEST_NOTE
from ploughshare.colony.referee import commands as rulings
from ploughshare.colony.referee.events import Noted, Ruled
from ploughshare.colony.referee.setup import check_setup
from ploughshare.colony.standing.orders import check_orders
from ploughshare.colony.standing.plans import MOST_PLANS
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN, coordinates
from ploughshare.core.dice import MOST_SIDES, Dice, parse_dice
from ploughshare.core.printable import is_printable
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.season import Season
from ploughshare.rules import ColonyRules, MusterRules, PrototypeRules, Rules
from ploughshare.rules.checks.clashes import MOST_HORN_DICE_A_SETTLER, faults_of
from ploughshare.rules.faults import Fault
from ploughshare.rules.files.reading import read
from ploughshare.rules.files.shapes import shape_of
from ploughshare.rules.files.writing import written
from ploughshare.rules.keys import NATIVE_STOCKS
from ploughshare.saves import limits
from ploughshare.saves.checks import content_soundness
from ploughshare.saves.records import AnyEntry, Details

_LARGEST = 10**9
_LARGEST_SUM = 10**18
_SUMS = {*NATIVE_STOCKS, "others", "amount", "score", "crop", "year_harvest", "slots"}
_SIGNED = {"amount", "change", "bonus", "score", "enemy", "strength"}
_SIGNED |= {"modifiers", "total", "plus", "against", "slots", "rolls", "from_gear"}
_SETTLERS = {"settlers", "hunters", "lent", "fallen", "wounded", "elders", "party"}
_SETTLERS |= {"militia", "jobs", "saved"}
_AREAS = {"area", "new_area", "source", "target", "number"}


def check_rules(rules: Rules) -> None:
    for key, value in _parts(rules):
        if isinstance(value, Dice):
            try:
                parse_dice(str(value))
            except ValueError as error:
                raise ValueError(f"`{key}` is {value}: {error}") from None
        elif isinstance(value, str):
            _need(is_printable(value), f"`{key}` holds a character that cannot be printed")
    if faults := faults_of(rules, _faults_of_keys(rules)):
        raise ValueError(str(faults[0]))


def _faults_of_keys(rules: Rules) -> list[Fault]:
    """Decoding checks each value's type, but not that a key names a record."""
    if isinstance(rules, MusterRules):
        return []
    return read(written(rules, shape_of(ColonyRules)), ColonyRules)[1]


def check_details(rules: Rules, seed: str, details: Details, entries: int) -> None:
    _check_text("its seed", seed, LONGEST_NAME)
    if table := details.table:
        fits = (
            isinstance(rules, ColonyRules)
            and not (table.setup and check_setup(rules, table.setup))
            and (table.pending is None or 0 <= table.pending.head < entries)
        )
        _need(fits, "its table does not fit its rules")


def check_entry(rules: Rules, entry: AnyEntry, before: AnyEntry | None) -> None:
    state, earlier = entry.state, before.state if before else None
    limits.hold_state(state)
    _need((entry.command is None) == (before is None), "only the founding has no command")
    _need(state.turn >= 1, "the turn is before the first")
    _need(not earlier or 0 <= state.turn - earlier.turn <= 1, "the turns are out of order")
    _check_numbers(state, earlier)
    _check_numbers(entry.events, None)
    if isinstance(rules, PrototypeRules):
        _check_prototype(rules, state)
        return
    if isinstance(rules, MusterRules):
        _check_season(rules, state)
        return
    everyone = state.everyone()
    _check_people(state, everyone, earlier)
    check_colony(rules, state, earlier)
    opened = [event.turn for event in entry.events if isinstance(event, happened.MoonOpened)]
    due = range(earlier.turn + 1, state.turn + 1) if earlier else opened[:1] or [state.turn]
    _need(not earlier or opened == list(due), "the moons that open are not those of its turn")
    _need(max(due, default=1) <= state.turn, "a moon opens before its time")
    for event in entry.events:
        check_event(rules, state, everyone, event)


def check_colony(rules: ColonyRules, colony: Colony, earlier: Colony | None = None) -> None:
    """That it fits these rules. What it shares with an `earlier` one is taken to."""
    _check_ground(rules, colony)
    _check_stage(rules, colony)
    _check_war(rules, colony)
    _check_orders_ahead(rules, colony)
    _check_mentions(rules, colony.everyone(), content_soundness.in_colony(colony, earlier))


def _check_mentions(
    rules: ColonyRules, everyone: Container[object], mentions: Iterable[content_soundness.Mention]
) -> None:
    known = content_soundness.known(rules)
    for what, key in mentions:
        check_known(what, [key], known.get(what, everyone))


def _need(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def check_known(what: str, named: Iterable[object], known: Container[object]) -> None:
    for each in named:
        if each not in known:
            raise ValueError(f"there is no {what} “{str(each)[:LONGEST_NAME]}”")


def _distinct(what: str, ids: Iterable[int], last: int) -> None:
    for number, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f"{count} {what}s have the number {number}")
        if not 1 <= number <= last:
            raise ValueError(f"{what} {number} is not among the {last} that there have been")


def _parts(value: Any, old: Any = None, key: str = "") -> Iterator[tuple[str, Any]]:
    """Everything within a value, by its field's name, but for what is the same in `old`."""
    # Rules within a state or an event have checks of their own.
    if value is old or (key and isinstance(value, ColonyRules)) or value == old:
        return
    yield key, value
    if isinstance(value, Struct):
        for field in value.__struct_fields__:
            yield from _parts(getattr(value, field), getattr(old, field, None), field)
    elif isinstance(value, tuple):
        for item, was in zip(value, chain(old or (), repeat(None)), strict=False):
            yield from _parts(item, was, key)
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _parts(item, old.get(name) if isinstance(old, Mapping) else None, key)


def _check_numbers(value: object, old: object) -> None:
    for key, part in _parts(value, old):
        if isinstance(part, int):
            if part < 0 and key not in _SIGNED:
                raise ValueError(f"`{key}` is negative")
            if abs(part) > (_LARGEST_SUM if key in _SUMS else _LARGEST):
                raise ValueError(f"`{key}` is larger than any game reaches")
            if key == "faces" and not 1 <= part <= MOST_SIDES:
                raise ValueError(f"no die shows {part}")


def _check_text(what: str, text: str, longest: int) -> None:
    _need(len(text) <= longest, f"{what} is over {longest} characters long")
    _need(is_printable(text.replace("\n", "")), f"{what} holds a character that cannot be printed")


def _check_season(rules: MusterRules, season: Season) -> None:
    _need(season.turn <= rules.turns, "the turn is past the season's last")
    _need(season.settlers <= rules.settlers, "there are more settlers than came")
    _need(season.defenders <= rules.settlers, "there are more defenders than settlers")
    made = season.iron + season.spears + len(season.ploughs)
    _need(made <= rules.iron * season.turn, "there is more iron than has come")
    check_known("turn", season.ploughs, range(1, season.turn + 1))
    if season.stage in ("horn", "mustered", "ended"):
        _need((season.stage == "ended") == bool(season.raid), "its raid does not fit its stage")
    could_come = range(rules.raid_turn.lowest, rules.raid_turn.highest + 1)
    raid_turns = (season.known_raid_turn, season.raid.turn if season.raid else None)
    check_known("raid on turn", [turn for turn in raid_turns if turn is not None], could_come)
    _need(season.raid or season.turn <= could_come[-1], "the raid never came")


def _check_prototype(rules: PrototypeRules, season: PrototypeSeason) -> None:
    raids = range(len(rules.all_raids))
    _need(season.turn <= rules.all_turns, "the turn is past the season's last")
    _need(max(season.settlers, season.defenders) <= rules.settlers, "there are more than came")
    most = sum(rules.start.values()) + rules.iron_dice.highest * season.turn
    made = season.iron + season.spears + len(season.ploughs) + sum(season.gear.values())
    _need(made <= most, "there is more iron than has come")
    check_known("turn", season.ploughs, range(1, season.turn + 1))
    check_known("gear", season.gear, rules.gear)
    fought = [*season.fought, *filter(None, [season.raid])]
    check_known("raid", [each.raid for each in fought], raids)
    named = [*season.roll, *chain(*(each.fallen for each in fought))]
    check_known("settler", named, range(rules.settlers))
    sounded = season.stage in ("horn", "mustered")
    _need(season.at_gate in (raids if sounded else [None]), "its raid does not fit its stage")
    _need(len(season.told) == len(raids) * rules.raid_turn_known, "what is told fits no raid")


def _check_people(colony: Colony, known: Mapping[int, object], earlier: Colony | None) -> None:
    learners = chain(*colony.moon.practised.values(), *colony.practice.values())
    check_known("living or departed settler", learners, known)
    posted = any(each.supernumerary for each in colony.people.settlers)
    _need(colony.refereed or not posted, "a job is held beyond its places, with no referee")
    same = earlier and (earlier.people, earlier.departed) == (colony.people, colony.departed)
    if same and earlier and earlier.last_settler == colony.last_settler:
        return
    everyone = [*colony.people.settlers, *(each.settler for each in colony.departed)]
    _distinct("settler", (each.id for each in everyone), colony.last_settler)
    check_known("settler", earlier.everyone() if earlier else (), known)
    check_known("turn", (each.turn for each in colony.departed), range(1, colony.turn + 1))
    for name in {text for each in everyone for text in (each.name, each.family, each.figure)}:
        # A family that comes a second time has a numeral after its name.
        _check_text("a name", name, 2 * LONGEST_NAME)
    _need(all(each.name.strip() and each.family.strip() for each in everyone), "a name is empty")


def _check_ground(rules: ColonyRules, colony: Colony) -> None:
    land = colony.land
    _need(land.rings == rules.exploration.rings, "the map is not the size that the rules give")
    on_map = range(1, len(coordinates(land.rings)))
    camp = colony.threats.camp
    check_known("area", (*land.areas, *colony.aims, *([camp.area] if camp else ())), on_map)
    check_known(
        "terrain", (each.terrain for each in land.areas.values()), rules.exploration.terrains
    )
    check_known("building", colony.town.counts, rules.buildings)
    check_known("building", (each.kind for each in colony.sites), rules.buildings)
    check_known(
        "building", (each.replaces for each in colony.sites if each.replaces), rules.buildings
    )
    built_on = {each.area for each in colony.town.buildings} | {each.area for each in colony.sites}
    check_known("explored area", sorted(built_on), {TOWN, *land.areas})
    _distinct("site", (each.id for each in colony.sites), colony.last_site)
    _distinct("reminder", (each.id for each in colony.reminders), _LARGEST)
    for reminder in colony.reminders:
        _check_text("a reminder", reminder.text, LONGEST_NOTE)


def _check_orders_ahead(rules: ColonyRules, colony: Colony) -> None:
    check_known("building", (each.kind for each in colony.plans), rules.buildings)
    _need(len(colony.plans) <= MOST_PLANS, "too many buildings are planned")
    unfit = bool(colony.standing_orders and check_orders(rules, colony.standing_orders))
    shares = colony.standing_orders.forge if colony.standing_orders else {}
    unfit = unfit or any(not shares.get(w) or n < 0 for w, n in colony.split_made.items())
    _need(not unfit, "its standing orders do not fit its rules")


def _check_stage(rules: ColonyRules, colony: Colony) -> None:
    ended = colony.stage == "ended"
    _need(ended == bool(colony.ending), "its ending does not fit its stage")
    _need(colony.stage != "horn" or rules.horn.enabled, "a horn sounds that the rules do not have")
    if camp := colony.threats.camp:
        horn = rules.horn
        most = horn.fewest_dice + horn.most_extra_dice + rules.camp.fewest_dice
        most += MOST_HORN_DICE_A_SETTLER * len(colony.everyone()) + horn.dice
        _need(
            1 <= camp.dice <= most + rules.camp.growth * colony.turn * MOST_IN_A_MOON,
            "the camp's dice cannot be",
        )


def _check_war(rules: ColonyRules, colony: Colony) -> None:
    year = rules.calendar.year(colony.turn)
    years = [each.year for each in colony.horns]
    _need(years == sorted(set(years)), "its horns are out of order")
    check_known("horn in year", years, range(1, year + 1))
    check_known("warband", [each.band for each in colony.horns if each.band], rules.warbands)
    check_known("deal", [each.deal for each in colony.shipments], rules.trade.deals)
    if rumours := colony.rumours:
        names, struck = rumours.names, rumours.struck
        check_known("warband", names, rules.warbands)
        check_known("spring of year", [rumours.year], range(1, year + 1))
        check_known("rumour of", struck, names)
        _need(len(rumours.left) == len(set(names)) - len(struck), "a warband is named twice")
        _need(rumours.left, "no rumoured warband is left to come")
        _need(rumours.came in ("", *rumours.left), "the warband that came was not one that could")
        in_its_year = rumours.came and rules.calendar.year(rumours.again) == rumours.year
        _need(not rumours.again or in_its_year, "a warband's second visit cannot be")


def check_event(
    rules: ColonyRules, colony: Colony, everyone: Container[object], event: Struct
) -> None:
    for field in event.__struct_fields__:
        value = getattr(event, field)
        if value is None or isinstance(value, bool):
            continue
        if field in ("force", "ruling"):
            check_event(rules, colony, everyone, value)
        elif field == "settler":
            check_known("settler", [value], everyone)
        elif field in _SETTLERS and not isinstance(value, int):
            check_known("settler", value, everyone)
        elif field in _AREAS and isinstance(value, int):
            check_known("area", [value], range(len(coordinates(colony.land.rings))))
        elif field in ("kind", "new_kind") or (field == "building" and value):
            check_known("building", [value], rules.buildings)
        elif field == "lacking" and value and isinstance(event, happened.OrderFailed):
            check_known("stock", [value], rules.stocks)
        elif field == "deal":
            check_known("deal", [value], rules.trade.deals)
    _check_mentions(rules, everyone, content_soundness.in_event(event))
    _check_subject(rules, everyone, event)


def _check_errand(rules: ColonyRules, event: happened.OrderFollowed | happened.OrderFailed) -> None:
    match event:
        case happened.OrderFollowed("plan", kind) | happened.OrderFailed("plan", kind):
            check_known("building", [kind], rules.buildings)
        case happened.OrderFollowed("sell" | "buy", deal):
            check_known("deal", [deal], rules.trade.deals)
        case happened.OrderFollowed("forge", ware) | happened.OrderFailed("forge", ware):
            check_known("ware", [ware], recipes(rules))
        case happened.OrderFollowed(_, job):
            check_known("job", [job], rules.jobs)
        case happened.OrderFailed("sell" | "buy", stock):
            check_known("stock", [stock], rules.stocks)


def _check_subject(rules: ColonyRules, everyone: Container[object], event: Struct) -> None:
    match event:
        case happened.OrderFollowed() | happened.OrderFailed():
            _check_errand(rules, event)
        case happened.Unsupplied(cause, subject):
            check_known(cause, [subject], rules.jobs if cause == "work" else rules.buildings)
        case happened.Changed(cause="building" | "site" | "cancelled", subject=kind):
            check_known("building", [kind], rules.buildings)
        case happened.Changed(cause="tax", subject=source):
            check_known(
                "tax", [source], {*rules.buildings, "policy", "governance", "clerk", "modifiers"}
            )
        case happened.Changed(cause="work", subject=job):
            check_known("job", [job], rules.jobs)
        case happened.Changed(cause="trade" | "shipment", subject=deal):
            check_known("deal", [deal], rules.trade.deals)
        case happened.Hunted(hunters, faces, food):
            _need(len(hunters) == len(faces) == len(food), "a hunt's dice are not its hunters'")
        case happened.Parted(settlers) | happened.Founded(settlers):
            _need(settlers, "an event befalls nobody")
        case Noted(text=text):
            _check_text("a note", text, LONGEST_NOTE)
        case Ruled(rulings.AddSettler(), subject):
            check_known("settler", [int(subject) if subject.isdecimal() else subject], everyone)
        case Ruled(rulings.FinishSite(), subject):
            check_known("building", [subject], rules.buildings)
