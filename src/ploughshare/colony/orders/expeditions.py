"""Telling the expeditions where to go (X1)."""

from ploughshare.colony.commands import Explore
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN, coordinates
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def check_explore(rules: ColonyRules, colony: Colony, order: Explore) -> ColonyRefusal | None:
    land = colony.land
    for area in order.areas:
        if not 0 <= area < len(coordinates(land.rings)):
            return Refusal("unknown", str(area), "area")
        if area == TOWN or area in land.areas:
            return Refusal("already_explored", str(area))
        if area not in land.frontier:
            return Refusal("out_of_reach", str(area))
    return None


def explore(step: Step, order: Explore) -> None:
    step.set(aims=tuple(dict.fromkeys(order.areas)))
