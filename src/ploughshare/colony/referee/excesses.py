"""Where a colony stands beyond the usual limits. It is warned of them, and plays on."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ploughshare.colony.economy import ground
from ploughshare.colony.economy.places import crowding
from ploughshare.colony.phases.difficulty import large_is_barred, size_of
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import amenities, standing
from ploughshare.rules import ColonyRules

Kind = Literal[
    "no_places",  # subject: job
    "no_tools",
    "no_weapons",  # subject: job
    "few_settlers",
    "skills",  # subject: settler
    "no_seat",
    "upgrades",
    "buildings",  # subject: kind
    "needs_building",  # subject, other: kinds
    "ground",  # subject: kind; other: area
    "plots",  # subject: area
    "barred_large",
]


class Excess(Struct, frozen=True):
    kind: Kind
    subject: str = ""
    other: str = ""
    have: int = 0
    usual: int = 0


def excesses(rules: ColonyRules, colony: Colony) -> list[Excess]:
    found = [*_of_people(rules, colony), *_of_buildings(rules, colony), *_of_ground(rules, colony)]
    if colony.stores.upgrades > (most := rules.defence.most_upgrades):
        found.append(Excess("upgrades", have=colony.stores.upgrades, usual=most))
    ruled = colony.moon.ruled_difficulty
    if ruled and size_of(rules, ruled) == "large" and large_is_barred(colony):
        found.append(Excess("barred_large"))
    return found


def _of_people(rules: ColonyRules, colony: Colony) -> Iterator[Excess]:
    for _, refusal in crowding(rules, colony, colony.people.counts):
        if refusal.reason in ("no_places", "no_tools", "no_weapons"):
            yield Excess(refusal.reason, refusal.subject, have=refusal.need, usual=refusal.have)
    if colony.size < rules.charter.fewest_settlers:
        yield Excess("few_settlers", have=colony.size, usual=rules.charter.fewest_settlers)
    for each in colony.people.settlers:
        if len(each.skills) > rules.skills.most:
            yield Excess("skills", str(each.id), have=len(each.skills), usual=rules.skills.most)
    if colony.people.governor and not amenities(rules, colony.town).seat:
        yield Excess("no_seat")


def _of_buildings(rules: ColonyRules, colony: Colony) -> Iterator[Excess]:
    for kind in colony.town.counts:
        building = rules.buildings[kind]
        count = sum(
            standing(rules, colony.town, each) for each in (kind, *building.shares_limit_with)
        )
        usual = building.limit
        if building.one_per:
            usual = min(usual, standing(rules, colony.town, building.one_per))
        if count > usual:
            yield Excess("buildings", kind, have=count, usual=usual)
        for needed in building.needs:
            if not standing(rules, colony.town, needed):
                yield Excess("needs_building", kind, needed)


def _of_ground(rules: ColonyRules, colony: Colony) -> Iterator[Excess]:
    land = colony.land
    on_plots: Counter[int] = Counter()
    for each, count in Counter(colony.town.buildings).items():
        building, area = rules.buildings[each.kind], each.area
        suited = {
            "town": area == TOWN or bool(building.terrain or building.river),
            "deposit": area in land.deposits and (count == 1 or not building.one_per_deposit),
            "place": count == 1,
            "border": area == TOWN or area in land.deposits,
        }
        sited = not (building.terrain or building.river) or (
            area in land.areas and ground.lies_right(building, land.areas[area])
        )
        if not sited or area not in land.open_ground or not suited.get(building.ground, True):
            yield Excess("ground", each.kind, str(area), have=count)
        elif building.ground == "plot":
            on_plots[area] += count
    for area, count in on_plots.items():
        if count > (usual := ground.plots(rules, colony, area)):
            yield Excess("plots", str(area), have=count, usual=usual)
