"""The building queue, and a card for each kind of building."""

from flask import render_template
from markupsafe import Markup
from msgspec import Struct

from ploughshare.colony.commands import Build, CancelSite, DropPlan, MoveSite, PlanBuilding
from ploughshare.colony.economy import ground
from ploughshare.colony.orders import building
from ploughshare.colony.orders.definition import EITHER
from ploughshare.colony.standing.plans import as_planned
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import Site
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.asked_for import charter_buildings, to_market
from ploughshare.story.advice.splits import stoking
from ploughshare.story.text import words
from ploughshare.web.game.fragments import goods
from ploughshare.web.game.sheet import Offer, Sheet


class Queued(Struct, frozen=True):
    site: Site
    finishing: bool
    sooner: Offer
    cancel: Offer


class Card(Struct, frozen=True):
    kind: str
    standing: int
    work: int
    offer: Offer
    verb: str = "Build"
    waits_for: str = ""
    """Why it can only be planned, at a time when it could otherwise be built."""

    def drawn(self, sheet: Sheet) -> Markup:
        cost = goods(sheet.rules, sheet.rules.buildings[self.kind].cost, sheet.colony.stores)
        return _drawn(sheet.rules, self, cost, sheet.rule_link(f"building-{self.kind}"))


@cached
def _drawn(rules: ColonyRules, card: Card, cost: Markup, rule: str) -> Markup:
    """Most cards are the same from one click to the next."""
    name = words.building_name(rules, card.kind)
    shown = {"rules": rules, "card": card, "name": name, "cost": cost, "rule": rule}
    return Markup(render_template("colony/ware.html", **shown))


class BuildPanel(Struct, frozen=True):
    queue: list[Queued]
    cards: list[Card]
    later: list[Card]
    """Those that something other than their cost stands in the way of."""
    plans: list[tuple[str, Offer]]


def build(sheet: Sheet) -> BuildPanel:
    rules, colony = sheet.rules, sheet.colony
    unfinished = {site.id for site in sheet.ahead[0].after.sites} if sheet.ahead else set()
    queue = [
        Queued(
            site,
            finishing=site.id not in unfinished,
            sooner=sheet.offer(MoveSite(site.id, place)),
            cancel=sheet.offer(CancelSite(site.id)),
        )
        for place, site in enumerate(colony.sites)
    ]
    cards: list[Card] = []
    later: list[Card] = []
    planned = as_planned(rules, colony)
    market = to_market(rules, colony) if rules.warbands else []
    for kind in sorted(rules.buildings, key=lambda kind: _urgency(sheet, kind, market)):
        if rules.buildings[kind].limit == 0:
            continue
        hindered = building.check_site(rules, planned, Build(kind))
        area = TOWN if hindered else ground.nearest_ground(rules, planned, kind) or TOWN
        work = building.work(rules, colony, kind, area)
        offer, verb = (
            (sheet.shut(Build(kind), hindered), "Build") if hindered else raising(sheet, kind)
        )
        waits = verb != "Build" and colony.stage == "investment"
        why = sheet.offer(Build(kind)).why_not if waits else ""
        card = Card(kind, colony.town.counts.get(kind, 0), work, offer, verb, why or "")
        (later if hindered else cards).append(card)
    plans = [(each.kind, sheet.offer(DropPlan(n))) for n, each in enumerate(colony.plans, 1)]
    return BuildPanel(queue, cards, later, plans)


def raising(sheet: Sheet, kind: str, area: int | None = None) -> tuple[Offer, str]:
    """With its verb. What cannot be laid out yet, for the time or the cost, can be planned."""
    now = sheet.offer(Build(kind, area))
    if now.open or sheet.colony.stage not in EITHER:
        return now, "Build"
    return sheet.offer(PlanBuilding(kind, area)), "Plan"


def _urgency(sheet: Sheet, kind: str, market: list[str]) -> int:
    """A colony goes nowhere without a forge and a Governor, so those lead until it has them."""
    effects = sheet.rules.buildings[kind].effects
    if effects.forge and not sheet.town.forges:
        return 0
    if effects.seat and not sheet.town.seat:
        return 1
    # So does a first kiln, which the forge's panel speaks of.
    if kind in stoking(sheet.rules) and kind not in sheet.colony.town.counts:
        return 2
    return 3 if kind in charter_buildings(sheet.rules) else 4 if kind in market else 5
