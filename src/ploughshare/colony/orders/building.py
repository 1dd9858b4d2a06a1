"""Laying out sites, ordering the queue, and moving fences."""

from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.commands import Build, CancelSite, MoveFence, MoveSite
from ploughshare.colony.content.facts import check_when
from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy import ground
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.economy.spoiling import refund
from ploughshare.colony.events import FenceMoved, SiteCancelled, SiteLaidOut
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import Building, Site, standing
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import UNLIMITED


def check_build(rules: ColonyRules, colony: Colony, order: Build) -> ColonyRefusal | None:
    if order.kind not in rules.buildings:
        return Refusal("unknown", order.kind, "building")
    return check_site(rules, colony, order) or cannot_pay(
        colony.stores, rules.buildings[order.kind].cost
    )


def check_site(rules: ColonyRules, colony: Colony, order: Build) -> ColonyRefusal | None:
    """Everything but the cost."""
    return (
        check_open(rules, colony, "building")
        or check_when(rules, colony, order.kind, rules.buildings[order.kind].when)
        or check_room(rules, colony, order)
    )


def check_room(rules: ColonyRules, colony: Colony, order: Build) -> ColonyRefusal | None:
    """Its limits, the buildings that it needs, and its ground."""
    kind, building = order.kind, rules.buildings[order.kind]
    if refusal := _check_limits(rules, colony, kind):
        return refusal
    for needed in building.needs:
        if not standing(rules, colony.town, needed):
            return Refusal("needs_building", kind, needed)
    if building.upgrades and not ground.upgradable(rules, colony, kind):
        return Refusal("nothing_to_upgrade", kind)
    if order.area is not None:
        return ground.check_ground(rules, colony, kind, order.area)
    if ground.nearest_ground(rules, colony, kind) is not None:
        return None
    if colony.threats.camp and _only_at_camp(rules, colony, kind, colony.threats.camp.area):
        return Refusal("camp_there", str(colony.threats.camp.area))
    if building.terrain or building.river:
        return Refusal("no_such_land", kind)
    return Refusal("no_deposit" if building.ground == "deposit" else "no_plot", kind)


def site_for(rules: ColonyRules, colony: Colony, order: Build) -> Site:
    kind = order.kind
    area = ground.nearest_ground(rules, colony, kind) if order.area is None else order.area
    assert area is not None
    replaces = ""
    if rules.buildings[kind].upgrades:
        bases = ground.upgradable(rules, colony, kind)
        replaces = next((base.kind for base in bases if base.area == area), "")
    return Site(colony.last_site + 1, kind, area, work(rules, colony, kind, area), 0, replaces)


def build(step: Step, order: Build) -> None:
    rules, colony, kind = step.rules, step.colony, order.kind
    site = site_for(rules, colony, order)
    step.tell(SiteLaidOut(kind, site.area))
    stores = step.entered(colony.stores, rules.buildings[kind].cost, "site", kind, -1)
    step.set(stores=stores, sites=(*colony.sites, site), last_site=site.id)


def work(rules: ColonyRules, colony: Colony, kind: str, area: int = TOWN) -> int:
    level = _level_work(rules)[kind]
    steep = area != TOWN and colony.land.areas[area].hindrance == "steep"
    return level * rules.exploration.steep_work if steep else level


@cached
def _level_work(rules: ColonyRules) -> Mapping[str, int]:
    rates = rules.work.site_work.items()
    return {
        kind: sum([building.cost.get(stock, 0) * each for stock, each in rates])
        for kind, building in rules.buildings.items()
    }


def check_cancel(rules: ColonyRules, colony: Colony, order: CancelSite) -> ColonyRefusal | None:
    return check_queued(colony, order.site)


def cancel(step: Step, order: CancelSite) -> None:
    site, others = _out_of_queue(step.colony, order.site)
    step.set(sites=others)
    step.tell(SiteCancelled(site.kind))
    step.gain(refund(step.rules, site), "cancelled", site.kind)


def check_move_site(rules: ColonyRules, colony: Colony, order: MoveSite) -> ColonyRefusal | None:
    if refusal := check_queued(colony, order.site):
        return refusal
    if not 1 <= order.position <= len(colony.sites):
        return Refusal("no_such_position", have=len(colony.sites))
    return None


def move_site(step: Step, order: MoveSite) -> None:
    site, others = _out_of_queue(step.colony, order.site)
    step.set(sites=(*others[: order.position - 1], site, *others[order.position - 1 :]))


def check_move_fence(rules: ColonyRules, colony: Colony, order: MoveFence) -> ColonyRefusal | None:
    fence = _fence_in(rules, colony, order.source)
    if fence is None:
        return Refusal("no_fence_there", str(order.source))
    if order.source == order.target:
        return Refusal("same_place")
    return ground.check_ground(rules, colony, fence.kind, order.target)


def move_fence(step: Step, order: MoveFence) -> None:
    fence = _fence_in(step.rules, step.colony, order.source)
    assert fence
    others = step.colony.town.without(fence).buildings
    step.set(
        town=replace(step.colony.town, buildings=(*others, Building(fence.kind, order.target)))
    )
    if step.rules.defence.drill_moons:
        brought = step.colony.moon.fences_brought + (order.target == TOWN) - (order.source == TOWN)
        step.set_moon(fences_brought=max(0, brought))
    step.tell(FenceMoved(order.source, order.target))


def _check_limits(rules: ColonyRules, colony: Colony, kind: str) -> ColonyRefusal | None:
    building = rules.buildings[kind]
    if building.limit == UNLIMITED and not building.one_per:
        return None
    kinds = (kind, *building.shares_limit_with)
    count = 0
    for each in kinds:
        count += standing(rules, colony.town, each)
    for site in colony.sites:
        count += site.kind in kinds
    if count >= building.limit:
        return Refusal("at_limit", kind, have=building.limit)
    if building.one_per and count >= standing(rules, colony.town, building.one_per):
        return Refusal("one_per", kind, building.one_per)
    return None


def _only_at_camp(rules: ColonyRules, colony: Colony, kind: str, area: int) -> bool:
    return area in colony.land.open_ground and ground.suits(rules, colony, kind, area)


def check_queued(colony: Colony, site_id: int) -> ColonyRefusal | None:
    if any(site.id == site_id for site in colony.sites):
        return None
    return Refusal("unknown", str(site_id), "site")


def _out_of_queue(colony: Colony, site_id: int) -> tuple[Site, tuple[Site, ...]]:
    site = next(each for each in colony.sites if each.id == site_id)
    return site, tuple([each for each in colony.sites if each is not site])


def _fence_in(rules: ColonyRules, colony: Colony, area: int) -> Building | None:
    there = (each for each in colony.town.buildings if each.area == area)
    return next((each for each in there if rules.buildings[each.kind].ground == "border"), None)
