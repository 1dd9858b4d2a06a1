"""D7. A hostile band camps nearby until a sortie drives it out or it is paid off."""

from collections import Counter

from msgspec.structs import replace

from ploughshare.colony.commands import PayOffCamp, SendMilitia
from ploughshare.colony.economy.needs import cannot_pay, rounded_up, times
from ploughshare.colony.events import CampGone, CampSet, CampTurnedAway
from ploughshare.colony.fights import defence, horn
from ploughshare.colony.fights.fight import fight
from ploughshare.colony.phases.survey import survey
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Camp, Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import Goods


def strike(step: Step) -> None:
    rules, threats = step.rules.camp, step.colony.threats
    if threats.camp_forewarned:
        step.set_threats(camp_forewarned=False)
        step.tell(CampTurnedAway("neighbours"))
    elif threats.camp:
        _set(step, Camp(threats.camp.area, threats.camp.dice + rules.growth), grew=True)
    elif (area := _find_ground(step)) is None:
        step.tell(CampTurnedAway("cabins"))
    else:
        dice = defence.horn_dice(step.rules, step.colony) // rules.horn_dice_over
        _set(step, Camp(area, max(rules.fewest_dice, dice)), grew=False)


def _set(step: Step, camp: Camp, *, grew: bool) -> None:
    step.set_threats(camp=replace(camp, last=horn.last_is_past(step.rules, step.colony)))
    step.tell(CampSet(camp.area, camp.dice, grew))


def _find_ground(step: Step) -> int | None:
    colony = step.colony
    watched = defence.watched_from_cabins(step.rules, colony)
    for areas in (sorted(colony.land.areas), colony.land.beside(TOWN)):
        unwatched = [area for area in areas if area not in watched]
        if unwatched:
            (area,) = step.fate.lot("camp_area", colony.turn, unwatched, 1)
            if area not in colony.land.areas:
                survey(step, area, party=())
            return area
    return None


def fight_sortie(step: Step, camp: Camp) -> None:
    rules = step.rules
    force = defence.sortie(rules, step.colony)
    if not force.strength:
        return

    def deaths(short: int) -> int:
        return min(rules.camp.most_deaths, rounded_up(short, rules.camp.shortfall_per_death))

    enemy = defence.camp_strength(rules, camp)
    if fight(step, "sortie", force, enemy, deaths=deaths, loss_per_point={}):
        step.set_threats(camp=None)
        step.tell(CampGone(camp.area, paid=False))


def check_send(rules: ColonyRules, colony: Colony, order: SendMilitia) -> ColonyRefusal | None:
    militia = len(defence.fit_militia(colony))
    if colony.threats.camp is None:
        return Refusal("no_camp")
    if order.militia < 0:
        return Refusal("negative")
    if order.militia > militia:
        return Refusal("too_few_militia", need=order.militia, have=militia)
    return None


def send(step: Step, order: SendMilitia) -> None:
    step.set_moon(militia_sent=order.militia)


def price(rules: ColonyRules, camp: Camp) -> Goods:
    a_die = Counter(rules.camp.price_per_die)
    if camp.last:
        a_die += Counter(rules.camp.last_price_per_die)
    return times(dict(a_die), camp.dice)


def check_pay_off(rules: ColonyRules, colony: Colony, order: PayOffCamp) -> ColonyRefusal | None:
    camp = colony.threats.camp
    return cannot_pay(colony.stores, price(rules, camp)) if camp else Refusal("no_camp")


def pay_off(step: Step, order: PayOffCamp) -> None:
    threats = step.colony.threats
    assert threats.camp
    step.tell(CampGone(threats.camp.area, paid=True))
    step.pay(price(step.rules, threats.camp), "camp")
    step.set_threats(camp=None, grudge=threats.grudge + step.rules.camp.grudge)
