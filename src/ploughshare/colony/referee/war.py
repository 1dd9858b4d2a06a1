"""Rulings on the rumours, the record of the horns, and goods that are on their way."""

from msgspec.structs import replace

from ploughshare.colony.fights.warbands import moon_dice
from ploughshare.colony.orders.trade import land_shipments
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.bounds import MOST_MOONS, MOST_SETTLERS, check_range
from ploughshare.colony.state.colony import Colony, Rumours, Shipment
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def rumours_are_open(rules: ColonyRules, colony: Colony) -> bool:
    """Whether this year's band is still to be seen."""
    year, rumours = rules.calendar.year(colony.turn), colony.rumours
    seen = colony.threats.horn_year >= year or bool(
        rumours and rumours.year == year and rumours.came
    )
    return bool(rules.warbands) and rules.horn.enabled and not seen


def can_still_come(rules: ColonyRules, colony: Colony, band: str) -> bool:
    year = rules.calendar.year(colony.turn)
    first = colony.turn + (not colony.open_stage and "horn" not in colony.agenda)
    return rules.calendar.turn(year, moon_dice(rules, band, year).highest) >= first


def check_rumours(rules: ColonyRules, colony: Colony, order: do.SetRumours) -> ColonyRefusal | None:
    if not rumours_are_open(rules, colony):
        return Refusal("no_rumours")
    for band in order.bands:
        if band not in rules.warbands:
            return Refusal("unknown", band, "warband")
        if not can_still_come(rules, colony, band):
            return Refusal("moons_past", band)
    return None if order.bands else Refusal("no_warband")


def set_rumours(step: Step, order: do.SetRumours) -> None:
    """The secret is drawn afresh among them, so the ruling tells nothing of the old one."""
    names = tuple([band for band in step.rules.warbands if band in order.bands])
    step.set(rumours=Rumours(step.rules.calendar.year(step.colony.turn), names))
    step.set_threats(horn_told=None)


def check_horn(rules: ColonyRules, colony: Colony, order: do.EditHorn) -> ColonyRefusal | None:
    if not any(each.year == order.year for each in colony.horns):
        return Refusal("no_horn_met", str(order.year))
    return check_range("the fallen", order.fallen, MOST_SETTLERS)


def edit_horn(step: Step, order: do.EditHorn) -> None:
    horns = [
        replace(each, held=order.held, fallen=order.fallen) if each.year == order.year else each
        for each in step.colony.horns
    ]
    step.set(horns=tuple(horns))


def _meant(colony: Colony, order: do.MoveShipment) -> Shipment | None:
    due = [each for each in colony.shipments if (each.deal, each.turn) == (order.deal, order.turn)]
    return due[0] if due else None


def check_shipment(
    rules: ColonyRules, colony: Colony, order: do.MoveShipment
) -> ColonyRefusal | None:
    if _meant(colony, order) is None:
        return Refusal("no_shipment")
    return check_range("turn", order.new_turn, colony.turn + MOST_MOONS, least=colony.turn)


def move_shipment(step: Step, order: do.MoveShipment) -> None:
    shipments, meant = list(step.colony.shipments), _meant(step.colony, order)
    assert meant
    shipments.remove(meant)
    if order.new_turn is not None:
        shipments.append(replace(meant, turn=order.new_turn))
    step.set(shipments=tuple(shipments))
    land_shipments(step)
