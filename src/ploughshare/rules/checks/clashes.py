"""Faults that lie between keys, each of which is sound alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.checking import content_faults
from ploughshare.rules.faults import Fault, Misspelt, OutOfRange, remedy
from ploughshare.rules.keys import (
    NATIVE_WARES,
    NATIVES,
    POLICIES,
)
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.prototypes import PrototypeRules
from ploughshare.rules.prototypes import clashes as prototype_clashes
from ploughshare.rules.values import KEY, NO_KEY, UNLIMITED

MOST_ENTRIES = 200
"""Of buildings, of deals, and of each other kind of record that has no limit below."""
MOST_STOCKS = MOST_JOBS = 50
MOST_EVENTS = 1000
MOST_ARRIVALS = 100
MOST_DEALS_A_TURN = 100
MOST_HORN_DICE_A_SETTLER = 2


class _Clash(NamedTuple):
    key: str
    problem: str
    rests_on: tuple[str, ...] = ()
    """The other keys that were read to find it."""


def faults_of(rules: ColonyRules | MusterRules, unsound: Sequence[Fault] = ()) -> list[Fault]:
    """With those of single keys, which hold stand-ins, so that nothing resting on them is told."""
    if isinstance(rules, MusterRules):
        found = _with(unsound, _raid(rules))
    elif clashes := [*_entries(rules), *_natives(rules)]:
        # The rest set each record against every other, and so wait on a sound list of them.
        found = _with(unsound, clashes)
    else:
        checks = (_keys, _unknown_buildings, _loops, _gaps, _ranges, _sizes)
        found = _with(unsound, [clash for check in checks for clash in check(rules)])
        found = _with(found, _content(rules, found))
    return [fault for fault in found if not isinstance(fault, Misspelt)]


def _with(unsound: Sequence[Fault], clashes: Iterable[_Clash]) -> list[Fault]:
    tighter: dict[str, Fault] = {}
    within = tuple(f"{fault.key}." for fault in unsound)
    clamped = {fault.key for fault in unsound if isinstance(fault, OutOfRange)}
    found = []
    for key, problem, rests_on in clashes:
        if any(f"{other}.".startswith(within) for other in rests_on):
            continue
        if key in clamped:
            # Even the end of its range will not do, so this is the limit that applies.
            tighter[key] = Fault(key, problem)
        elif not f"{key}.".startswith(within):
            found.append(Fault(key, problem))
    return [tighter.get(fault.key, fault) for fault in unsound] + found


def _raid(rules: MusterRules) -> Iterator[_Clash]:
    if isinstance(rules, PrototypeRules):
        for key, problem, rests_on in prototype_clashes(rules):
            yield _Clash(f"muster.{key}", problem, tuple(f"muster.{each}" for each in rests_on))
        if rules.raids:
            return
    turn = rules.raid_turn
    if turn.lowest < 1 or turn.highest > rules.turns:
        yield _Clash(
            "muster.raid_turn",
            f"{turn} gives {turn.lowest} to {turn.highest}; keep to turns 1 to {rules.turns}",
            ("muster.turns",),
        )


def _entries(rules: ColonyRules) -> Iterator[_Clash]:
    limits = {"stocks": MOST_STOCKS, "jobs": MOST_JOBS, "events": MOST_EVENTS}
    tables = (
        "buildings",
        "partners",
        "goals",
        "statuses",
        "traits",
        "tables",
        "recipes",
        "warbands",
        "standings",
        "finds",
        *limits,
    )
    sizes = {key: len(getattr(rules, key)) for key in tables}
    sizes["trade.deals"] = len(rules.trade.deals)
    sizes["exploration.terrains"] = len(rules.exploration.terrains)
    for key, size in sizes.items():
        if size > (most := limits.get(key, MOST_ENTRIES)):
            yield _Clash(key, f"has {size} entries; give at most {most}")


def _keys(rules: ColonyRules) -> Iterator[_Clash]:
    for key, entries in (("buildings", rules.buildings), ("trade.deals", rules.trade.deals)):
        yield from (_Clash(f"{key}.{n[:60]}", NO_KEY) for n in entries if not KEY.fullmatch(n))


def _natives(rules: ColonyRules) -> Iterator[_Clash]:
    for table, needed in NATIVES.items():
        for key in needed:
            if key not in getattr(rules, table):
                advice = "" if table == "events" else f'; to rename it, give `words.{key} = "…"`'
                yield _Clash(f"{table}.{key}", f"the engine needs it, so keep it{advice}")


def _content(rules: ColonyRules, unsound: Sequence[Fault]) -> Iterator[_Clash]:
    """A record's faults may rest on its cast, and on the `rules.` keys that it reads."""
    holding = {fault.key.rpartition(".")[0] for fault in unsound}
    for fault in content_faults(rules):
        table, key, *_ = [*fault.key.split("."), ""]
        record = getattr(rules, table).get(key) if table in ("events", "statuses") else ""
        read = re.findall(r"rules\.([\w.]+)", repr(record))
        # A stand-in for a whole table holds nothing that can be named.
        tables = ("buildings", "statuses", "traits", "exploration.terrains")
        if holding.isdisjoint(read):
            yield _Clash(fault.key, fault.problem, (*tables, *read, f"{table}.{key}.cast"))


def _unknown_buildings(rules: ColonyRules) -> Iterator[_Clash]:
    mentions = [(f"start.buildings.{kind}", kind) for kind in rules.start.buildings]
    mentions += [("fire.house", rules.fire.house)] if rules.fire.house else []
    for kind, building in rules.buildings.items():
        for key, others in (
            ("needs", building.needs),
            ("upgrades", building.upgrades),
            ("shares_limit_with", building.shares_limit_with),
        ):
            mentions += [(f"buildings.{kind}.{key}[{i}]", k) for i, k in enumerate(others, 1)]
        for key, other in (
            ("one_per", building.one_per),
            ("effects.beside", building.effects.beside),
        ):
            mentions += [(f"buildings.{kind}.{key}", other)] if other else []
    unknown = [(key, kind) for key, kind in mentions if kind not in rules.buildings]
    for key, kind in unknown[:MOST_ENTRIES]:
        advice = remedy(kind, rules.buildings)
        if kind == "river" or kind in rules.exploration.terrains:
            advice = "for land, give " + ("`river = true`" if kind == "river" else "`terrain`")
        problem = f"there is no building `{kind[:60]}`; {advice}"
        yield _Clash(key.partition("[")[0], problem, (key, "buildings"))


def _loops(rules: ColonyRules) -> Iterator[_Clash]:
    """Each loop is cut once it is named, until none is left."""
    needs = {kind: [*each.needs, *each.upgrades] for kind, each in rules.buildings.items()}
    for _ in range(MOST_ENTRIES):
        try:
            TopologicalSorter(needs).prepare()
            return
        except CycleError as error:
            loop = error.args[1][::-1]
        first, second = loop[:2]
        needs[first] = [kind for kind in needs[first] if kind != second]
        key = "needs" if second in rules.buildings[first].needs else "upgrades"
        yield _Clash(
            f"buildings.{first}.{key}",
            f"needs run in a loop ({' needs '.join(loop)}); take one of them away",
        )


def _gaps(rules: ColonyRules) -> Iterator[_Clash]:
    for key, needed, given in (
        ("government.policies", POLICIES, rules.government.policies),
        ("forge.ore", NATIVE_WARES, rules.forge.ore),
    ):
        yield from (
            _Clash(f"{key}.{k}", "is missing; give it a value") for k in needed if k not in given
        )
    hunting = rules.work.hunting
    if not len(hunting.plain) == len(hunting.steady) == len(hunting.bold):
        yield _Clash(
            "work.hunting",
            "its three tables are for different dice; end all on one face",
            ("work.hunting.plain", "work.hunting.steady", "work.hunting.bold"),
        )


def _ranges(rules: ColonyRules) -> Iterator[_Clash]:
    for job in ("idle", "governor"):
        if job in rules.start.jobs:
            yield _Clash(f"start.jobs.{job}", "cannot be set at the start; remove it")
    moon, moons = rules.horn.moon, rules.calendar.moons
    if rules.horn.enabled and (moon.lowest < 1 or moon.highest > moons):
        yield _Clash(
            "horn.moon",
            f"{moon} gives {moon.lowest} to {moon.highest}; keep to moons 1 to {moons}",
            ("calendar.open_moons", "calendar.winter_moons"),
        )
    for key, ages in (("start", rules.start), ("arrivals", rules.arrivals)):
        if ages.youngest > ages.oldest:
            problem = f"is above `oldest`; give at most {ages.oldest}"
            yield _Clash(f"{key}.youngest", problem, (f"{key}.oldest",))
    if rules.start.settlers < rules.charter.fewest_settlers:
        yield _Clash(
            "start.settlers",
            f"the colony would be lost at once; give at least {rules.charter.fewest_settlers}",
            ("charter.fewest_settlers",),
        )


def _sizes(rules: ColonyRules) -> Iterator[_Clash]:
    """Numbers that multiply up until a turn takes minutes."""
    most = f"give at most {MOST_ARRIVALS}"
    if (dice := rules.arrivals.dice).highest > MOST_ARRIVALS:
        yield _Clash("arrivals.dice", f"{dice} brings up to {dice.highest} settlers a turn; {most}")
    for name, policy in rules.government.policies.items():
        if policy.arrivals > MOST_ARRIVALS:
            problem = f"brings too many settlers a turn; {most}"
            yield _Clash(f"government.policies.{name}.arrivals", problem)
    deals = {f"buildings.{k}.effects.deals": v.effects.deals for k, v in rules.buildings.items()}
    deals["trade.barter_deals"] = rules.trade.barter_deals
    deals["trade.market_deals"] = rules.trade.market_deals
    for key, count in deals.items():
        if count > MOST_DEALS_A_TURN and count != UNLIMITED:
            yield _Clash(key, f"is too many deals a turn; give at most {MOST_DEALS_A_TURN}")
    horn = rules.horn
    if horn.dice > (allowed := MOST_HORN_DICE_A_SETTLER * horn.per_settlers):
        problem = f"is too many for `per_settlers = {horn.per_settlers}`; give at most {allowed}"
        yield _Clash("horn.dice", problem, ("horn.per_settlers",))
