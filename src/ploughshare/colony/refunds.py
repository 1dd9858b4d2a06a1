"""What a cancelled site gives back, so that a site is no hiding place from fire or pirates."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from ploughshare.colony.events import SitesSpoilt
from ploughshare.colony.step import Step
from ploughshare.colony.town import Site
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import Goods
from ploughshare.rules.words import Stock


def refund(rules: ColonyRules, site: Site) -> Goods:
    return Counter(rules.buildings[site.kind].cost) - Counter(dict(site.spoilt))


def spoil_sites(step: Step, stock: Stock, in_store: int, loss: Callable[[int], int]) -> None:
    """Take from the refunds what more would have been lost, had their goods been in store.

    `loss` is given a running total, so that many small sites cannot each round it away.
    """
    total, sites = in_store, []
    for site in step.colony.sites:
        held = refund(step.rules, site).get(stock, 0) if site.done < site.work else 0
        lost = loss(total + held) - loss(total)
        total += held
        spoilt = Counter(dict(site.spoilt)) + Counter({stock: lost})
        sites.append(replace(site, spoilt=tuple(spoilt.items())))
    if lost := loss(total) - loss(in_store):
        step.set(sites=tuple(sites))
        step.tell(SitesSpoilt(stock, lost))
