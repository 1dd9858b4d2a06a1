"""Goods gained and spoilt. Neither a site nor the market is a place to hide them."""

from collections.abc import Callable

from msgspec.structs import replace

from ploughshare.colony.events import Cause, FoodOwed, SitesSpoilt, Spoilt
from ploughshare.colony.state.town import Site
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.rules.values import Goods


def gain(step: Step, stock: Stock, amount: int, cause: Cause, subject: str = "") -> None:
    """Harvest counts towards the year's harvest home."""
    step.change(stock, amount, cause, subject)
    if stock == "harvest":
        step.set(year_harvest=step.colony.year_harvest + amount)


def spoil(step: Step, what: str, one_in: int, cause: Cause, *, spent: bool) -> None:
    """A share of a stock, or of the moon's `crop`; with `spent`, of what is gone from it too."""
    colony = step.colony
    step.tell(spoilt := Spoilt(cause, what, one_in))
    if what != "crop":
        step.take(what, spoilt.share_of(colony.stores[what]), cause)
        if spent:
            spoil_sites(step, what, colony.stores[what], spoilt.share_of)
        return
    food, harvest = spoilt.share_of(colony.moon.crop), spoilt.share_of(colony.moon.harvest)
    owed = food - step.take("food", food, cause)
    gain(step, "harvest", -min(harvest, colony.stores.harvest), cause)
    step.set_moon(crop=colony.moon.crop - food, harvest=colony.moon.harvest - harvest)
    if owed and spent:
        step.set_threats(food_owed=colony.threats.food_owed + owed)
        step.tell(FoodOwed(owed))


def take_owed(step: Step) -> None:
    """Once a later turn's Food is in, and before any of it can be spent."""
    owed = step.colony.threats.food_owed
    step.set_threats(food_owed=owed - step.take("food", owed, "owed"))


def refund(rules: ColonyRules, site: Site) -> Goods:
    cost, spoilt = rules.buildings[site.kind].cost, dict(site.spoilt)
    return {stock: left for stock, n in cost.items() if (left := n - spoilt.get(stock, 0)) > 0}


def spoil_sites(step: Step, stock: Stock, in_store: int, loss: Callable[[int], int]) -> None:
    """Take from the refunds what more would have been lost, had their goods been in store.

    `loss` is given a running total, so that many small sites cannot each round it away.
    """
    total, sites = in_store, []
    for site in step.colony.sites:
        held = refund(step.rules, site).get(stock, 0) if site.done < site.work else 0
        lost = loss(total + held) - loss(total)
        total += held
        spoilt = dict(site.spoilt)
        spoilt[stock] = spoilt.get(stock, 0) + lost
        sites.append(replace(site, spoilt=tuple(spoilt.items())) if lost else site)
    if lost := loss(total) - loss(in_store):
        step.set(sites=tuple(sites))
        step.tell(SitesSpoilt(stock, lost))
