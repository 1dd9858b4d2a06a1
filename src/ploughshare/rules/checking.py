"""Faults that lie between keys, each of which is sound alone."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, remedy
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.words import POLICIES, WARES


def faults_of(rules: ColonyRules | MusterRules) -> list[Fault]:
    if isinstance(rules, MusterRules):
        return list(_raid_faults(rules))
    return [*_unknown_buildings(rules), *_loops(rules), *_gaps(rules), *_ranges(rules)]


def _raid_faults(rules: MusterRules) -> Iterator[Fault]:
    turn = rules.raid_turn
    if turn.lowest < 1 or turn.highest > rules.turns:
        yield Fault(
            "muster.raid_turn",
            f"{turn} gives {turn.lowest} to {turn.highest}; keep to turns 1 to {rules.turns}",
        )


def _unknown_buildings(rules: ColonyRules) -> Iterator[Fault]:
    mentions = [(f"start.buildings.{kind}", kind) for kind in rules.start.buildings]
    mentions.append(("fire.house", rules.fire.house))
    for kind, building in rules.buildings.items():
        for key, others in (
            ("needs", building.needs),
            ("upgrades", building.upgrades),
            ("shares_limit_with", building.shares_limit_with),
            ("one_per", (building.one_per,)),
            ("effects.beside", (building.effects.beside,)),
        ):
            mentions += [(f"buildings.{kind}.{key}", other) for other in others]
    for key, kind in mentions:
        if kind and kind not in rules.buildings:
            yield Fault(key, f"there is no building `{kind}`; {remedy(kind, rules.buildings)}")


def _loops(rules: ColonyRules) -> Iterator[Fault]:
    needs = {kind: (*each.needs, *each.upgrades) for kind, each in rules.buildings.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        yield Fault(
            f"buildings.{loop[0]}.needs",
            f"needs run in a loop ({' needs '.join(loop)}); take one of them away",
        )


def _gaps(rules: ColonyRules) -> Iterator[Fault]:
    land = rules.exploration
    for key, needed, given in (
        ("government.policies", POLICIES, rules.government.policies),
        ("forge.ore", WARES, rules.forge.ore),
        ("exploration.terrains", dict.fromkeys(land.terrain), land.terrains),
    ):
        yield from (
            Fault(f"{key}.{k}", "is missing; give it a value") for k in needed if k not in given
        )
    hunting = rules.work.hunting
    if not len(hunting.plain) == len(hunting.steady) == len(hunting.bold):
        yield Fault("work.hunting", "its three tables are for different dice; end all on one face")


def _ranges(rules: ColonyRules) -> Iterator[Fault]:
    for job in ("idle", "governor"):
        if job in rules.start.jobs:
            yield Fault(f"start.jobs.{job}", "cannot be set at the start; remove it")
    moon, moons = rules.horn.moon, rules.calendar.moons
    if rules.horn.enabled and (moon.lowest < 1 or moon.highest > moons):
        yield Fault(
            "horn.moon",
            f"{moon} gives {moon.lowest} to {moon.highest}; keep to moons 1 to {moons}",
        )
    for key, ages in (("start", rules.start), ("arrivals", rules.arrivals)):
        if ages.youngest > ages.oldest:
            yield Fault(f"{key}.youngest", f"is above `oldest`; give at most {ages.oldest}")
    if rules.start.settlers < rules.charter.fewest_settlers:
        yield Fault(
            "start.settlers",
            f"the colony would be lost at once; give at least {rules.charter.fewest_settlers}",
        )
