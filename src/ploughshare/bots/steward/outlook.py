"""How things stand, as the steward sizes them up once a moon."""

from functools import lru_cache
from math import ceil, sqrt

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


class Outlook:
    def __init__(self, knowledge: Knowledge, view: View) -> None:
        rules, colony = view.rules, view.colony
        self.knowledge, self.view, self.rules = knowledge, view, rules
        self.town = town = amenities(rules, colony.town)
        self.size = len(colony.people.settlers)
        self.growth = knowledge.newcomers if town.seat else 0.0

        turn, open_moons = colony.turn, rules.calendar.open_moons
        year = open_moons + rules.calendar.winter_moons
        moon = (turn - 1) % year + 1
        self.winter = winter = moon > open_moons
        self.sowing = moon < open_moons or moon >= year - 1
        """Whether a field laid out now would soon be worked."""
        last = rules.charter.years * year
        self.judged = rules.charter.enabled and turn <= last
        self.left = left = last_sure_turn(rules, turn) - turn if self.judged else habits.HORIZON
        """Moons after this one."""
        years, rest = divmod(moon + left, year)
        self.open_left = years * open_moons + min(rest, open_moons) - min(moon, open_moons)

        self.meal = meal = needs.meal(rules, colony)
        houses = needs.inhabited_houses(rules, colony)
        self.food_needed = meal * (1 + rules.arrivals.meals_in_store)
        """In store when Investment ends, if newcomers are to come."""
        self.lumber_needed = houses * (
            rules.arrivals.lumber_per_house + rules.population.firewood * winter
        )
        # Winter's Food is laid by over twice as many moons as it lasts.
        cold = year - moon if winter else year - open_moons - (open_moons - moon) / 2
        spare = habits.SPARE_MEALS + habits.WINTER_SHARE * cold if cold > 0 else habits.SPARE_MEALS
        self.food_wanted = self.food_needed + int(meal * (spare if left else 1))
        self.lumber_wanted = self.lumber_needed + rules.campaign.supplies.get("lumber", 0)
        self.ventures = Ventures(knowledge, colony) if knowledge.has_ventures else None
        if self.ventures and left < habits.SAVING_MOONS:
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
            self._look_to_the_horn(colony, moon, year)
        self.forging = knowledge.ore_counts and (self.open_left > 0 or self.horn_in is not None)
        """Whether a plough or a spear could still be of use."""

    def _look_to_the_horn(self, colony: Colony, moon: int, year: int) -> None:
        horn, threats = self.rules.horn, colony.threats
        years_gone = (colony.turn - 1) // year
        first = horn.moon.lowest - moon
        if threats.horn_year > years_gone:
            first, years_gone = first + year, years_gone + 1
        wait = max(0.0, first + habits.HORN_WAIT)
        if threats.horn_told is not None:
            wait = first = threats.horn_told - colony.turn
        if first > self.left:
            return
        self.horn_in, self.horn_now = wait, first <= 0
        for_size = horn.dice * (self.size + self.growth * wait) / horn.per_settlers
        dice = max(horn.fewest_dice, int(for_size + 0.5))
        dice += min(horn.most_extra_dice, years_gone * horn.dice_per_year)
        margin = habits.MARGIN if years_gone else habits.FIRST_MARGIN
        if self.left < first + year:
            margin = habits.LAST_MARGIN
        self.defence_wanted = strength_for(dice, horn.sides, margin) + threats.grudge


@lru_cache(maxsize=1024)
def strength_for(dice: int, sides: int, margin: float) -> int:
    """The strength that stands `margin` standard deviations over the mean of these dice."""
    return round(dice * (sides + 1) / 2 + margin * sqrt(dice * (sides * sides - 1) / 12))
