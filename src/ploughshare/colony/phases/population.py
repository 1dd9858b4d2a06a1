"""Population: eating, winter, hardship, old age and arrivals, in that order (P1 to P5)."""

from typing import Literal

from msgspec.structs import replace

from ploughshare.colony.content.modifiers import bonus, check_open, modified
from ploughshare.colony.economy import needs
from ploughshare.colony.events import (
    Arrived,
    Ate,
    HardshipChanged,
    ProsperityJudged,
    Wintered,
    YearEnded,
)
from ploughshare.colony.phases.newcomers import welcome_by_families
from ploughshare.colony.state.colony import Colony, Scene
from ploughshare.colony.state.people import People
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules
from ploughshare.rules.checks.clashes import MOST_ARRIVALS

Woe = Literal["hunger", "cold", "homelessness", "feud"]


def play(step: Step) -> bool:
    """All but the arrivals. Says whether the colony prospers."""
    calendar = step.rules.calendar
    moon = calendar.moon(step.colony.turn)
    if moon == calendar.open_moons:
        bounty = step.colony.year_harvest // step.rules.forge.harvest_per_food
        step.change("food", bounty, "harvest_home")
    # Judged before anyone dies, so that a death does not mend the turn's want of beds.
    homeless = needs.homeless(step.rules, step.colony)
    woes: list[Woe] = []
    if _eat(step):
        woes.append("hunger")
    if moon > calendar.open_moons and _keep_warm(step):
        woes.append("cold")
    if homeless:
        woes.append("homelessness")
    if step.colony.threats.feud:
        woes.append("feud")
    _bear_hardship(step, woes)
    if moon == calendar.moons:
        _grow_old(step)
    return _prosper(step, woes)


def _eat(step: Step) -> bool:
    """P1. Says whether anyone went hungry."""
    rules = step.rules.population
    need = needs.meal(step.rules, step.colony)
    missing = need - step.take("food", need, "meal")
    step.tell(Ate(need, missing))
    if missing or step.colony.hungry_moons:
        step.set(hungry_moons=step.colony.hungry_moons + 1 if missing else 0)
    if step.colony.hungry_moons >= rules.starve_from:
        step.part_with(step.lot("hunger", missing * rules.deaths_per_food), "hunger")
    return missing > 0


def _keep_warm(step: Step) -> bool:
    """P2. Says whether any house was cold."""
    rules, colony = step.rules.population, step.colony
    houses = needs.inhabited_houses(step.rules, colony)
    warm = min(houses, colony.stores.lumber // rules.firewood) if rules.firewood else houses
    step.change("lumber", -warm * rules.firewood, "firewood")
    homeless = needs.homeless(step.rules, colony)
    risks = range(houses - warm + (homeless > 0))
    faces = step.fate.roll_each("cold", colony.turn, risks, len(rules.cold_kills))
    step.tell(Wintered(houses - warm, homeless, faces))
    deaths = sum(rules.cold_kills[face - 1] for face in faces)
    step.part_with(step.lot("cold", deaths), "cold")
    return warm < houses


def _bear_hardship(step: Step, woes: list[Woe]) -> None:
    """P3."""
    rules = step.rules.population
    if woes:
        shift_hardship(step, len(woes) * rules.hardship_rise, tuple(woes))
    elif step.colony.hardship:
        fall = rules.hardship_fall + amenities(step.rules, step.colony.town).solace
        shift_hardship(step, -modified(step.rules, step.colony, "solace", fall))
    if step.colony.hardship >= rules.leave_at:
        faces = step.roll("leavers", rules.leavers)
        leaving = needs.rounded_up(rules.leavers.total(faces), rules.leavers_over)
        step.part_with(step.lot("hardship", leaving), "hardship", faces, left=True)
        shift_hardship(step, -rules.fall_after_leaving)


def shift_hardship(step: Step, change: int, woes: tuple[Woe, ...] = ()) -> None:
    change = max(change, -step.colony.hardship)
    if change:
        step.set(hardship=step.colony.hardship + change)
        step.tell(HardshipChanged(step.colony.hardship, change, woes))


def _grow_old(step: Step) -> None:
    """P4."""
    rules, turn = step.rules.population, step.colony.turn
    settlers = tuple([replace(each, age=each.age + 1) for each in step.colony.people.settlers])
    step.set(people=People(settlers))
    dies_on: dict[int, int] = {}
    for old in sorted(rules.old_age, key=lambda old: old.age):
        dies_on |= {each.id: old.dies_on for each in settlers if each.age >= old.age}
    elders = tuple(sorted(dies_on))
    faces = step.fate.roll_each("old_age", turn, elders, rules.old_age_sides)
    step.tell(YearEnded(step.rules.calendar.year(turn), elders, faces))
    dead = [elder for elder, face in zip(elders, faces, strict=True) if face <= dies_on[elder]]
    step.part_with(tuple(dead), "old_age")


def _prosper(step: Step, woes: list[Woe]) -> bool:
    """P5."""
    rules, colony = step.rules, step.colony
    asked, stores, threats = rules.arrivals, colony.stores, colony.threats
    houses = needs.inhabited_houses(rules, colony)
    prosperity = needs.Prosperity(
        taxed=colony.taxed_moons >= asked.taxed_moons,
        no_camp=threats.camp is None,
        no_blockade=not threats.blockade,
        no_feud=threats.feud is None,
        fed="hunger" not in woes,
        warm="cold" not in woes,
        housed="homelessness" not in woes,
        food_in_store=stores.food >= asked.meals_in_store * needs.meal(rules, colony),
        lumber_in_store=stores.lumber >= asked.lumber_per_house * houses,
    )
    judged = ProsperityJudged(prosperity, colony.moon.ruled_prosperous)
    step.tell(judged)
    return judged.prosperous


def arrive(step: Step) -> None:
    """In a prosperous moon."""
    rules, colony = step.rules, step.colony
    if check_open(rules, colony, "arrivals"):
        return
    faces = step.roll("arrivals", rules.arrivals.dice)
    more = _drawn_by_the_town(rules, colony)
    count = max(0, rules.arrivals.dice.total(faces) + more)
    if not (ship := rules.arrivals.ship):
        step.tell(Arrived(faces, more, welcome_by_families(step, count)))
        return
    ships, waiting = divmod(colony.berths_taken + count, rules.arrivals.berths)
    step.set(berths_taken=waiting)
    step.due += [Scene(ship)] * ships


def _drawn_by_the_town(rules: ColonyRules, colony: Colony) -> int:
    more = rules.government.policies[colony.policy].arrivals if colony.taxed_moons else 0
    return more + min(MOST_ARRIVALS, bonus(rules, colony, "arrivals"))


def moons_to_ship(rules: ColonyRules, colony: Colony) -> int | None:
    """Prosperous ones, at the soonest and as things stand. None if no ship is filling."""
    asked = rules.arrivals
    a_moon = asked.dice.highest + _drawn_by_the_town(rules, colony) if asked.ship else 0
    return needs.rounded_up(asked.berths - colony.berths_taken, a_moon) if a_moon > 0 else None
