"""D5. The government's campaign must be supplied, or the neighbours warned of it."""

from msgspec.structs import replace

from ploughshare.colony.commands import AnswerCampaign
from ploughshare.colony.economy.needs import cannot_pay, firewood, meal
from ploughshare.colony.events import CampaignAnswered, NeighboursWarned
from ploughshare.colony.fights import horn, warbands
from ploughshare.colony.fights.defence import fit_militia, weapons_at_home
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Weapon
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock


def supplies(rules: ColonyRules, colony: Colony) -> dict[Stock, int]:
    asked = dict(rules.campaign.supplies)
    asked["food"] = asked.get("food", 0) + rules.campaign.meals * meal(rules, colony)
    return asked


def safe_answer(rules: ColonyRules, colony: Colony) -> AnswerCampaign:
    """Give supplies if nobody goes hungry or cold for it this turn; otherwise warn."""
    needed = supplies(rules, colony)
    needed["food"] += meal(rules, colony)
    if rules.calendar.is_winter(colony.turn):
        needed["lumber"] = needed.get("lumber", 0) + firewood(rules, colony)
    return AnswerCampaign(supply=cannot_pay(colony.stores, needed) is None)


def check_answer(rules: ColonyRules, colony: Colony, order: AnswerCampaign) -> ColonyRefusal | None:
    militia = len(fit_militia(colony))
    if order.lend < 0:
        return Refusal("negative")
    if 0 < order.lend < rules.campaign.fewest_lent:
        return Refusal("lend_at_least", need=rules.campaign.fewest_lent)
    if order.lend > militia:
        return Refusal("too_few_militia", need=order.lend, have=militia)
    return cannot_pay(colony.stores, supplies(rules, colony)) if order.supply else None


def answer(step: Step, order: AnswerCampaign) -> None:
    if not order.supply and not order.lend:
        _warn(step)
        return
    lent = _lend(step, order.lend)
    step.tell(CampaignAnswered(order.supply, lent))
    if order.supply:
        step.pay(supplies(step.rules, step.colony), "campaign")
    step.change("favours", step.rules.campaign.favours * (order.supply + bool(lent)), "campaign")


def _lend(step: Step, count: int) -> tuple[int, ...]:
    """They march when this turn ends, with firearms before spears."""
    colony = step.colony
    until = colony.turn + step.rules.campaign.lent_moons
    rack: list[Weapon | None] = []
    for weapon, in_store in weapons_at_home(colony).items():
        rack += [weapon] * min(count, in_store)
    lent = [
        replace(settler, away_until=until, carries=weapon)
        for settler, weapon in zip(fit_militia(colony)[:count], rack + [None] * count, strict=False)
    ]
    step.set(people=colony.people.changed(lent))
    return tuple([settler.id for settler in lent])


def _warn(step: Step) -> None:
    rules = step.rules
    step.set_threats(embargo_until=step.colony.turn + rules.campaign.embargo_moons)
    if rules.campaign.warning == "turns_camp":
        step.set_threats(camp_forewarned=True)
    elif rules.campaign.warning == "tells_horn" and rules.horn.enabled:
        step.set_threats(horn_told=horn.next_turn(step))
    step.tell(NeighboursWarned(step.colony.threats.embargo_until, step.colony.threats.horn_told))
    if rules.campaign.warning == "gives_sign":
        warbands.give_sign(step)
