"""A fight is settled by the dice, or on the table if fate says so."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from ploughshare.colony.economy.spoiling import spoil_sites
from ploughshare.colony.events import Fight, Fought, Reckoned
from ploughshare.colony.fights.defence import Force
from ploughshare.colony.fights.gear import breakage, is_pitched
from ploughshare.colony.fights.toll import toll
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
    reckon: Callable[[Fought], Reckoned] | None = None,
) -> bool:
    """Fight, bear the losses, and say whether the colony won. `deaths` is given the shortfall."""

    def tell(fought: Fought) -> None:
        step.tell(fought)
        if reckon:
            step.tell(reckon(fought))

    colony, purpose = step.colony, purpose or kind
    at_risk = force.militia + force.settlers if kind == "sortie" else colony.people.at_home
    if result := step.fate.fight(Battle(purpose, colony.turn, force.strength, enemy, at_risk)):
        tell(Fought(kind, force, (), 0, 0, result.won, result.dead, tuple(result.wounded), foe))
        _bear_table_result(step, kind, force, enemy, result)
        return result.won
    faces = step.roll(purpose, enemy)
    short = shortfall(force.strength, total := enemy.total(faces))
    spared, falling = step.merciful and kind != "horn", deaths(short)
    lot = partial(step.fate.lot, purpose, colony.turn)
    fallen, saved = toll(step.rules, force, at_risk, 0 if spared else falling, lot)
    tell(Fought(kind, force, faces, total, short, not short, fallen, saved, foe, saved))
    if saved:
        _lay_up(step, dict.fromkeys(saved, 1))
    _break_gear(step, kind, force, enemy, won=not short)
    for stock, amount in loss_per_point.items():
        step.take(stock, amount * short, kind)
        if reaches_sites:
            spoil_sites(step, stock, colony.stores[stock], partial(min, amount * short))
    step.part_with(fallen, kind)
    return not short


def _lay_up(step: Step, moons_missed: Mapping[int, int]) -> None:
    people, turn = step.colony.people, step.colony.turn
    wounded = [
        replace(people.by_id[each], sick_until=max(people.by_id[each].sick_until, turn + moons))
        for each, moons in moons_missed.items()
    ]
    step.set(people=people.changed(wounded))


def _break_gear(step: Step, kind: Fight, force: Force, enemy: Dice, *, won: bool) -> None:
    if not force.gear or (won and not is_pitched(kind)):
        return
    broken = breakage(step.rules, step.colony.stores, force.gear, enemy, horn=kind == "horn")
    step.pay(broken, "breakage", kind)


def _bear_table_result(
    step: Step, kind: Fight, force: Force, enemy: Dice, result: BattleResult
) -> None:
    _lay_up(step, result.wounded)
    _break_gear(step, kind, force, enemy, won=result.won)
    for stock in step.rules.stocks:
        step.take(stock, result.taken.get(stock, 0), kind)
    step.part_with(result.dead, kind)
