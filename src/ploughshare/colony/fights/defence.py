"""Who stands with what, and against what (F4, F5, D7, D9)."""

from msgspec import Struct

from ploughshare.colony.content.modifiers import bonus
from ploughshare.colony.state.colony import Camp, Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.people import Settler, Weapon
from ploughshare.colony.state.town import amenities
from ploughshare.core.dice import Dice
from ploughshare.rules import ColonyRules


class Force(Struct, frozen=True):
    """One side of a fight. `firearms` and `spears` are those that the militia bear."""

    militia: tuple[int, ...]
    settlers: tuple[int, ...]
    firearms: int
    spears: int
    spare_spears: int
    firearm_bonus: int
    upgrades: int
    mercenaries: int
    fences: int = 0
    buildings: int = 0
    modifiers: int = 0
    """From statuses, traits and the like, and from the event that brought the fight."""

    @property
    def strength(self) -> int:
        bodies = len(self.militia) + len(self.settlers) + self.mercenaries
        works = self.fences + self.buildings
        return max(0, bodies + self.firearm_bonus + self.upgrades + works + self.modifiers)


def weapons_at_home(colony: Colony) -> dict[Weapon, int]:
    weapons: dict[Weapon, int] = {
        "firearms": colony.stores.firearms,
        "spears": colony.stores.spears,
    }
    for settler in colony.people.crews["militia"]:
        if settler.condition == "away" and settler.carries:
            weapons[settler.carries] = max(0, weapons[settler.carries] - 1)
    return weapons


def militia_at_home(colony: Colony) -> list[Settler]:
    return [each for each in colony.people.crews["militia"] if each.condition != "away"]


def fit_militia(colony: Colony) -> list[Settler]:
    """Those who can march: on a sortie, or lent to a campaign."""
    return [each for each in colony.people.crews["militia"] if each.condition == "fit"]


def defence(rules: ColonyRules, colony: Colony) -> Force:
    """The town's Defence (F5)."""
    militia = militia_at_home(colony)
    weapons = weapons_at_home(colony)
    firearms = min(len(militia), weapons["firearms"])
    spears = min(len(militia) - firearms, weapons["spears"])
    if rules.defence.needs_weapon:
        # Weapons can be carried off in a fight earlier in the same turn.
        militia = militia[: firearms + spears]
    left = weapons["spears"] - spears
    others = []
    if left and rules.defence.settlers_muster:
        others = [each.id for each in colony.people.settlers if each.job != "militia"][:left]
    town = amenities(rules, colony.town)
    ring = min(town.fences.get(TOWN, 0), rules.defence.fence_ring)
    return Force(
        militia=tuple([each.id for each in militia]),
        settlers=tuple(others),
        firearms=firearms,
        spears=spears,
        spare_spears=left - len(others),
        firearm_bonus=firearms * rules.defence.firearm_bonus,
        upgrades=_upgrades(rules, colony, len(militia)),
        mercenaries=colony.moon.mercenaries.get("guard", 0),
        fences=ring // rules.defence.fences_per_defence,
        buildings=town.defence,
        modifiers=bonus(rules, colony, "defence"),
    )


def sortie(rules: ColonyRules, colony: Colony) -> Force:
    """Those who will march on the camp when this Investment ends (D7)."""
    militia = fit_militia(colony)[: colony.moon.militia_sent]
    settlers = colony.people.crews["sortie"]
    in_store = weapons_at_home(colony)["firearms"]
    firearms = min(len(militia), in_store)
    # Where firearms are not for militia only, the others take those that no militia member holds.
    unclaimed = 0 if rules.defence.needs_weapon else in_store - len(militia_at_home(colony))
    bearers = firearms + min(len(settlers), max(0, unclaimed))
    return Force(
        militia=tuple([each.id for each in militia]),
        settlers=tuple([each.id for each in settlers]),
        firearms=firearms,
        spears=len(militia) - firearms if rules.defence.needs_weapon else 0,
        spare_spears=0,
        firearm_bonus=bearers * rules.defence.firearm_bonus,
        upgrades=_upgrades(rules, colony, len(militia)),
        mercenaries=colony.moon.mercenaries.get("sortie", 0),
    )


def _upgrades(rules: ColonyRules, colony: Colony, militia: int) -> int:
    return min(colony.stores.upgrades, militia // rules.defence.militia_per_upgrade)


def horn_dice(rules: ColonyRules, colony: Colony) -> int:
    """F4. A half rounds up."""
    horn = rules.horn
    for_size = (2 * horn.dice * colony.size + horn.per_settlers) // (2 * horn.per_settlers)
    for_years = (rules.calendar.year(colony.turn) - 1) * horn.dice_per_year
    return max(horn.fewest_dice, for_size) + min(horn.most_extra_dice, for_years)


def horn_strength(rules: ColonyRules, colony: Colony) -> Dice:
    more = colony.threats.grudge + bonus(rules, colony, "horn")
    return Dice(horn_dice(rules, colony), rules.horn.sides, more)


def pirate_strength(rules: ColonyRules, colony: Colony) -> Dice:
    count = horn_dice(rules, colony) // rules.pirates.horn_dice_over
    return Dice(max(rules.pirates.fewest_dice, count), rules.horn.sides)


def camp_strength(rules: ColonyRules, camp: Camp) -> Dice:
    return Dice(camp.dice, rules.horn.sides)


def watched_from_cabins(rules: ColonyRules, colony: Colony) -> set[int]:
    posts = amenities(rules, colony.town).guard_posts
    return {area for post in posts for area in (post, *colony.land.beside(post))}


def is_guarded(rules: ColonyRules, colony: Colony, deposit: int) -> bool:
    fences = amenities(rules, colony.town).fences.get(deposit, 0)
    return fences >= rules.defence.fences_to_guard or deposit in watched_from_cabins(rules, colony)
