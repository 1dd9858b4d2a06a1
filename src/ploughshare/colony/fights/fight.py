"""A fight is settled by the dice, or on the table if fate says so."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ploughshare.colony.economy.spoiling import spoil_sites
from ploughshare.colony.events import Fight, Fought
from ploughshare.colony.fights.defence import Force
from ploughshare.colony.step import Step
from ploughshare.core.dice import Dice
from ploughshare.core.raid import Battle, BattleResult, shortfall
from ploughshare.rules.values import Goods


def fight(
    step: Step,
    kind: Fight,
    force: Force,
    enemy: Dice,
    *,
    deaths: Callable[[int], int],
    loss_per_point: Goods,
    reaches_sites: bool = False,
    purpose: str = "",
    foe: str = "",
) -> bool:
    """Fight, bear the losses, and say whether the colony won. `deaths` is given the shortfall."""
    colony, purpose = step.colony, purpose or kind
    at_risk = force.militia + force.settlers if kind == "sortie" else colony.people.at_home
    if result := step.fate.fight(Battle(purpose, colony.turn, force.strength, enemy, at_risk)):
        _bear_table_result(step, kind, force, result, foe)
        return result.won
    faces = step.roll(purpose, enemy)
    short = shortfall(force.strength, enemy.total(faces))
    spared, falling = step.merciful and kind != "horn", deaths(short)
    fallen = step.fate.lot(purpose, colony.turn, at_risk, 0 if spared else falling)
    step.tell(Fought(kind, force, faces, enemy.total(faces), short, not short, fallen, foe=foe))
    for stock, amount in loss_per_point.items():
        step.take(stock, amount * short, kind)
        if reaches_sites:
            spoil_sites(step, stock, colony.stores[stock], partial(min, amount * short))
    step.part_with(fallen, kind)
    return not short


def _bear_table_result(
    step: Step, kind: Fight, force: Force, result: BattleResult, foe: str
) -> None:
    people, turn = step.colony.people, step.colony.turn
    step.tell(Fought(kind, force, (), 0, 0, result.won, result.dead, tuple(result.wounded), foe))
    wounded = [
        replace(people.by_id[each], sick_until=max(people.by_id[each].sick_until, turn + moons))
        for each, moons in result.wounded.items()
    ]
    step.set(people=people.changed(wounded))
    for stock in step.rules.stocks:
        step.take(stock, result.taken.get(stock, 0), kind)
    step.part_with(result.dead, kind)
