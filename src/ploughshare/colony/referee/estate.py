"""Rulings on what the colony owns: its stores, its buildings and its land."""

from collections.abc import Iterable, Mapping

from ploughshare.colony.economy.ground import open_sites
from ploughshare.colony.orders.building import check_queued
from ploughshare.colony.orders.trade import restock_market
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.bounds import (
    MOST_BUILDINGS,
    MOST_STOCK,
    check_on_map,
    check_range,
    check_standing,
    check_terrain,
)
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import Area, Land
from ploughshare.colony.state.town import Building, Town, amenities
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock


def first(refusals: Iterable[ColonyRefusal | None]) -> ColonyRefusal | None:
    return next(filter(None, refusals), None)


def check_amounts(rules: ColonyRules, amounts: Mapping[Stock, int]) -> ColonyRefusal | None:
    if unknown := [stock for stock in amounts if stock not in rules.stocks]:
        return Refusal("unknown", unknown[0], "stock")
    return first(check_range(stock, amount, MOST_STOCK) for stock, amount in amounts.items())


def check_stores(rules: ColonyRules, colony: Colony, order: do.SetStores) -> ColonyRefusal | None:
    return check_amounts(rules, order.amounts) or check_range(
        "hardship", order.hardship, MOST_STOCK
    )


def set_stores(step: Step, order: do.SetStores) -> None:
    for stock, amount in order.amounts.items():
        step.change(stock, amount - step.colony.stores[stock], "referee")
    if order.hardship is not None:
        step.set(hardship=order.hardship)


def check_add(rules: ColonyRules, colony: Colony, order: do.AddBuilding) -> ColonyRefusal | None:
    return (
        check_standing(rules, colony.land, order.kind, order.area)
        or check_range("count", order.count, MOST_BUILDINGS, least=1)
        or check_range("buildings", len(colony.town.buildings) + order.count, MOST_BUILDINGS)
    )


def add(step: Step, order: do.AddBuilding) -> None:
    new = (Building(order.kind, order.area),) * order.count
    _rebuild(step, Town(step.colony.town.buildings + new))


def check_remove(
    rules: ColonyRules, colony: Colony, order: do.RemoveBuilding | do.EditBuilding
) -> ColonyRefusal | None:
    if refusal := check_standing(rules, colony.land, order.kind, order.area):
        return refusal
    if Building(order.kind, order.area) in colony.town.buildings:
        return None
    return Refusal("none_there", order.kind, str(order.area))


def remove(step: Step, order: do.RemoveBuilding) -> None:
    step.set(town=step.colony.town.without(Building(order.kind, order.area)))


def check_edit(rules: ColonyRules, colony: Colony, order: do.EditBuilding) -> ColonyRefusal | None:
    return check_remove(rules, colony, order) or check_standing(
        rules, colony.land, order.new_kind, order.new_area
    )


def edit(step: Step, order: do.EditBuilding) -> None:
    others = step.colony.town.without(Building(order.kind, order.area)).buildings
    _rebuild(step, Town((*others, Building(order.new_kind, order.new_area))))


def check_finish(rules: ColonyRules, colony: Colony, order: do.FinishSite) -> ColonyRefusal | None:
    return check_queued(colony, order.site)


def finish(step: Step, order: do.FinishSite) -> None:
    before = step.colony.town
    open_sites(step, [site for site in step.colony.sites if site.id == order.site])
    _stock_new_market(step, before)


def _rebuild(step: Step, town: Town) -> None:
    before = step.colony.town
    step.set(town=Town(town.buildings, before.idle))
    _stock_new_market(step, before)


def _stock_new_market(step: Step, before: Town) -> None:
    if not amenities(step.rules, before).market:
        restock_market(step)


def check_area(rules: ColonyRules, colony: Colony, order: do.SetArea) -> ColonyRefusal | None:
    return check_terrain(rules, colony.land, order.area, order.terrain)


def set_area(step: Step, order: do.SetArea) -> None:
    """It keeps its name while it keeps its terrain."""
    land = step.colony.land
    old = land.areas.get(order.area)
    name = old.name if old and old.terrain == order.terrain else ""
    area = Area(order.terrain, order.hindrance, order.ore, name)
    _redraw(step, Land(land.rings, {**land.areas, order.area: area}))


def check_forget(rules: ColonyRules, colony: Colony, order: do.RemoveArea) -> ColonyRefusal | None:
    if refusal := check_on_map(colony.land, order.area, first=1):
        return refusal
    if order.area not in colony.land.areas:
        return Refusal("unexplored", str(order.area))
    camp = colony.threats.camp
    used = [each.area for each in colony.town.buildings] + [site.area for site in colony.sites]
    if order.area in used or (camp and camp.area == order.area):
        return Refusal("area_in_use", str(order.area))
    return None


def forget(step: Step, order: do.RemoveArea) -> None:
    land = step.colony.land
    _redraw(step, Land(land.rings, {n: a for n, a in land.areas.items() if n != order.area}))


def _redraw(step: Step, land: Land) -> None:
    step.set(land=land, aims=tuple([aim for aim in step.colony.aims if aim in land.frontier]))
