"""Three names are spoken each spring, and one of them comes (F7).

Which one is a secret like the horn's date. All here that takes no step knows only the rumours.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony.content.facts import Scope
from ploughshare.colony.events import NamesSpoken, NameStruck
from ploughshare.colony.fights.defence import horn_strength
from ploughshare.colony.state.colony import Colony, Rumours
from ploughshare.colony.step import Step
from ploughshare.core.dice import Dice
from ploughshare.rules import ColonyRules

MOST_DICE = 1000


class Prospect(NamedTuple):
    """A band that may still come."""

    band: str
    turns: Mapping[int, Fraction]
    """The chance that it is this band, and on this turn. Over all prospects they add up to 1."""

    @property
    def chance(self) -> Fraction:
        return sum(self.turns.values(), Fraction(0))


def is_last_year(rules: ColonyRules, year: int) -> bool:
    return rules.charter.enabled and year == rules.charter.years


def moon_dice(rules: ColonyRules, band: str, year: int) -> Dice:
    last = rules.horn.last_moon if is_last_year(rules, year) else None
    return last or rules.warbands[band].moon


def prospects(rules: ColonyRules, colony: Colony) -> list[Prospect]:
    """By all that the player knows. Empty once the year's horn is past, until the next spring."""
    rumours, calendar = colony.rumours, rules.calendar
    if rumours is None or colony.threats.horn_year >= rumours.year:
        return []
    if rumours.came:
        return [Prospect(rumours.came, {rumours.again or colony.turn: Fraction(1)})]
    first = colony.turn + (not colony.open_stage and "horn" not in colony.agenda)
    bands = tuple([(band, moon_dice(rules, band, rumours.year)) for band in rumours.left])
    return list(_prospects(bands, calendar.turn(rumours.year, 0), first, colony.threats.horn_told))


@lru_cache(maxsize=4096)
def _prospects(
    bands: tuple[tuple[str, Dice], ...], turns_past: int, first: int, told: int | None
) -> list[Prospect]:
    """From the dice for each band's moon, and the turns that came before their year."""
    found = {}
    # A sign strikes out any other name as readily as the next, so it favours none that is left.
    for band, dice in bands:
        dated = {turns_past + moon: ways for moon, ways in dice.ways().items()}
        share = prod([d.sides**d.count for other, d in bands if other != band])
        if turns := {t: n * share for t, n in dated.items() if t >= first and told in (None, t)}:
            found[band] = turns
    whole = sum([sum(turns.values()) for turns in found.values()])
    return [
        Prospect(band, {turn: Fraction(ways, whole) for turn, ways in turns.items()})
        for band, turns in found.items()
    ]


def strength(rules: ColonyRules, colony: Colony, band: str = "") -> Dice:
    """Of this band, or else of whoever is at the gate, were it to attack the colony as it is."""
    usual, band = horn_strength(rules, colony), band or colony.at_the_gate
    if not band:
        return usual
    record, scope = rules.warbands[band], Scope(rules, colony)
    plus = scope.number(record.plus)
    if is_last_year(rules, rules.calendar.year(colony.turn)):
        plus += scope.number(rules.horn.last_plus)
    count = max(1, min(MOST_DICE, scope.number(record.dice)))
    return Dice(count, usual.sides, usual.bonus + plus)


def deaths(rules: ColonyRules, colony: Colony, band: str, short: int) -> int:
    """At a horn with this band, or with none."""
    if band and short and (own := rules.warbands[band].deaths):
        return Scope(rules, colony, rolls={"short": short}).number(own)
    return short * rules.horn.deaths_per_point


def speak_names(step: Step) -> None:
    """In a year's first moon. In the last year, the bands that have been met are named first."""
    rules, colony = step.rules, step.colony
    if not (rules.warbands and rules.horn.enabled) or colony.stage == "ended":
        return
    year = rules.calendar.year(colony.turn)
    if colony.threats.horn_year >= year or (colony.rumours and colony.rumours.year >= year):
        return
    scope = Scope(rules, colony)
    able = [key for key, band in rules.warbands.items() if scope.holds(band.when)]
    met = [each.band for each in colony.horns if each.fights and each.band]
    returning = met if is_last_year(rules, year) else []
    able = sorted(
        able or rules.warbands,
        key=lambda key: (key not in returning, step.fate.draw(f"warbands.{key}", year)),
    )
    # In the rules' order, which says nothing of the draw.
    names = tuple([key for key in rules.warbands if key in able[: rules.horn.rumoured]])
    step.set(rumours=Rumours(year, names))
    step.tell(NamesSpoken(names))


def coming(step: Step) -> str:
    """The secret itself."""
    rumours = step.colony.rumours
    assert rumours
    face = step.fate.secret("warband", rumours.year, Dice(1, len(rumours.names)))
    return rumours.came or rumours.names[face - 1]


def give_sign(step: Step) -> None:
    """Strike out one of the names that are not coming, if any is left."""
    rumours = step.colony.rumours
    if rumours is None or rumours.came or len(rumours.left) < 2:
        return
    band = coming(step)
    others = [name for name in rumours.left if name != band]
    struck = others[step.fate.draw(f"sign#{len(rumours.struck)}", rumours.year) % len(others)]
    step.set(rumours=replace(rumours, struck=(*rumours.struck, struck)))
    step.tell(NameStruck(struck))


def chief_of(rules: ColonyRules, colony: Colony, band: str) -> str:
    """The band whose chief leads this one: in the last year, always one who has been met."""
    met = [each.band for each in colony.horns if each.fights and each.year < rules.charter.years]
    last = is_last_year(rules, rules.calendar.year(colony.turn))
    return met[-1] if last and met and band not in met and met[-1] else band
