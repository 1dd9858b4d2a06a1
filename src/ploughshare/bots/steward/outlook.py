"""How things stand, as the steward sizes them up once a moon."""

from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.horns import last_sure_turn
from ploughshare.bots.steward.knowledge import Knowledge
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.bots.steward.ventures import Ventures
from ploughshare.bots.view import View
from ploughshare.colony.commands import Command
from ploughshare.colony.economy import needs
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.town import amenities
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules

Order = tuple[Command, str]
"""A command and its reason, whose slots are the outlook's numbers and the rules' `{words.…}`."""


def outlook_inputs(colony: Colony, *, traits: bool) -> tuple[object, ...]:
    """All that an outlook and its plans rest on. Gathering changes none of it."""
    stores = colony.stores
    return (
        colony.turn,
        colony.town,
        colony.land,
        colony.sites,
        colony.threats,
        colony.statuses,
        colony.has_elected,
        len(colony.people.settlers),
        colony.people.bearers if traits else None,
        stores.ploughs,
        stores.spears,
        stores.firearms,
        stores.trinkets,
    )


class _Date(NamedTuple):
    """What follows from the turn alone."""

    winter: bool
    sowing: bool
    judged: bool
    left: int
    open_left: int
    spare_meals: float


@cached
def _date(rules: ColonyRules, turn: int) -> _Date:
    open_moons, year = rules.calendar.open_moons, rules.calendar.moons
    moon = rules.calendar.moon(turn)
    winter, sowing = moon > open_moons, moon < open_moons or moon >= year - 1
    judged = rules.charter.enabled and turn <= rules.charter.years * year
    left = last_sure_turn(rules, turn) - turn if judged else habits.HORIZON
    years, rest = divmod(moon + left, year)
    open_left = years * open_moons + min(rest, open_moons) - min(moon, open_moons)
    # Winter's Food is laid by over twice as many moons as it lasts.
    cold = year - moon if winter else year - open_moons - (open_moons - moon) / 2
    spare = habits.SPARE_MEALS + habits.WINTER_SHARE * cold if cold > 0 else habits.SPARE_MEALS
    return _Date(winter, sowing, judged, left, open_left, spare if left else 1)


class _NextHorn(NamedTuple):
    wait: float
    """Moons until it is expected."""
    is_due: bool
    extra_dice: int
    margin: float


@cached
def _next_horn(rules: ColonyRules, turn: int, last_year: int, told: int | None) -> _NextHorn | None:
    """None if no more will sound."""
    horn, year, left = rules.horn, rules.calendar.moons, _date(rules, turn).left
    years_gone = (turn - 1) // year
    first = horn.moon.lowest - rules.calendar.moon(turn)
    if last_year > years_gone:
        first, years_gone = first + year, years_gone + 1
    wait = max(0.0, first + habits.HORN_WAIT)
    if told is not None:
        wait = first = told - turn
    if first > left:
        return None
    margin = habits.MARGIN if years_gone else habits.FIRST_MARGIN
    if left < first + year:
        margin = habits.LAST_MARGIN
    extra = min(horn.most_extra_dice, years_gone * horn.dice_per_year)
    return _NextHorn(wait, first <= 0, extra, margin)


class Outlook:
    sowing: bool
    """Whether a field laid out now would soon be worked."""
    left: int
    """Moons after this one."""

    def __init__(self, knowledge: Knowledge, view: View) -> None:
        rules, colony = view.rules, view.colony
        self.knowledge, self.view, self.rules = knowledge, view, rules
        self.town = town = amenities(rules, colony.town)
        self.size = len(colony.people.settlers)
        self.growth = knowledge.newcomers if town.seat else 0.0
        date = _date(rules, colony.turn)
        self.winter, self.sowing, self.judged, self.left, self.open_left, spare_meals = date

        self.meal = meal = needs.meal(rules, colony)
        houses = needs.inhabited_houses(rules, colony)
        self.food_needed = meal * (1 + rules.arrivals.meals_in_store)
        """In store when Investment ends, if newcomers are to come."""
        self.lumber_needed = houses * (
            rules.arrivals.lumber_per_house + rules.population.firewood * self.winter
        )
        self.food_wanted = self.food_needed + int(meal * spare_meals)
        self.lumber_wanted = self.lumber_needed + rules.campaign.supplies.get("lumber", 0)
        self.ventures = Ventures(knowledge, colony) if knowledge.has_ventures else None
        if self.ventures and self.left < habits.SAVING_MOONS:
            self.food_wanted += self.ventures.saved["food"]
            self.lumber_wanted += self.ventures.saved["lumber"]

        self.horn_in: float | None = None
        """Moons until the horn is expected, or None if no more will sound."""
        self.horn_now = False
        self.defence_wanted = 0
        self.ploughmen = colony.stores.ploughs
        self.forge_size = town.forges[0] if town.forges else 0
        self.stakes = stakes = knowledge.armoury and Stakes(knowledge.armoury, colony, self.growth)
        if stakes:
            self.ploughmen, self.forge_size = stakes.ploughmen, stakes.forge_size
            self.horn_in, self.horn_now = stakes.first_in, stakes.first_in == 0
            if rules.charter.ends_at_horn and self.judged:
                self.open_left = ceil(stakes.open_left)
        elif rules.horn.enabled:
            self._look_to_the_horn(colony)
        self.forging = knowledge.ore_counts and (self.open_left > 0 or self.horn_in is not None)
        """Whether a plough or a spear could still be of use."""

    def _look_to_the_horn(self, colony: Colony) -> None:
        horn, threats = self.rules.horn, colony.threats
        if coming := _next_horn(self.rules, colony.turn, threats.horn_year, threats.horn_told):
            wait, self.horn_now, extra_dice, margin = coming
            for_size = horn.dice * (self.size + self.growth * wait) / horn.per_settlers
            dice = max(horn.fewest_dice, int(for_size + 0.5)) + extra_dice
            self.defence_wanted = strength_for(dice, horn.sides, margin) + threats.grudge
            self.horn_in = wait


@lru_cache(maxsize=1024)
def strength_for(dice: int, sides: int, margin: float) -> int:
    """The strength that stands `margin` standard deviations over the mean of these dice."""
    return round(dice * (sides + 1) / 2 + margin * sqrt(dice * (sides * sides - 1) / 12))
