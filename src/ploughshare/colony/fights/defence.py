"""Who stands with what, and against what (F4, F5, D7, D9)."""

from collections.abc import Iterable, Mapping
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.content.modifiers import bonus
from ploughshare.colony.fights import gear
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Camp, Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.people import Settler, Weapon, ids
from ploughshare.colony.state.town import amenities
from ploughshare.core.dice import Dice
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.war import Borne
from ploughshare.rules.keys import Stock
from ploughshare.rules.values import UNLIMITED, Goods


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
    band: str = ""
    """The warband that it is reckoned against."""
    gear: Mapping[Stock, int] = {}
    """All that is borne, if the rules have gear: each kind by `militia` and then `settlers`."""
    from_gear: int = 0
    """Beyond 1 for each Defender."""
    owners: Mapping[Stock, tuple[int, ...]] = {}
    """Of each kind of gear, if the rules keep lives."""

    @property
    def strength(self) -> int:
        bodies = len(self.militia) + len(self.settlers) + self.mercenaries
        works = self.fences + self.buildings
        return max(
            0, bodies + self.firearm_bonus + self.upgrades + works + self.modifiers + self.from_gear
        )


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


def check_weapons(
    rules: ColonyRules, colony: Colony, give: Goods, times: int = 1
) -> ColonyRefusal | None:
    """Weapons cannot be sold or reforged out of the hands of those who need them, or while lent."""
    if "firearms" not in give and "spears" not in give:
        return None
    left = {
        weapon: n - give.get(weapon, 0) * times for weapon, n in weapons_at_home(colony).items()
    }
    marching = colony.people.counts["sortie"] if rules.defence.needs_weapon else 0
    armed = marching + len(militia_at_home(colony)) if rules.defence.needs_weapon else 0
    if left["firearms"] < 0 or left["spears"] < marching or sum(left.values()) < armed:
        return Refusal("weapon_in_use", "firearms" if "firearms" in give else "spears")
    return None


def drilled(rules: ColonyRules, colony: Colony) -> list[Settler]:
    """The militia at home who have served long enough to stand as militia."""
    militia = militia_at_home(colony)
    if rules.traits:
        militia = list(gear.will_fight(rules, militia))
    if not rules.defence.drill_moons:
        return militia
    since = max(0, colony.turn - rules.defence.drill_moons)
    return [each for each in militia if each.since <= since]


def defence(rules: ColonyRules, colony: Colony, band: str = "") -> Force:
    """The town's Defence (F5): against this warband, or else whoever is at the gate."""
    band, militia = band or colony.at_the_gate, drilled(rules, colony)
    weapons = weapons_at_home(colony)
    firearms = min(len(militia), weapons["firearms"])
    spears = min(len(militia) - firearms, weapons["spears"])
    if rules.defence.needs_weapon:
        # Weapons can be carried off in a fight earlier in the same turn.
        militia = militia[: firearms + spears]
    left = weapons["spears"] - spears
    in_store = {stock: colony.stores[stock] for stock in rules.gear} | {"spears": left}
    others: tuple[int, ...] = ()
    if rules.defence.settlers_muster and (
        arms := sum([in_store[s] for s in gear.rack(rules, band, "weapon")])
    ):
        others = tuple(islice(_called(rules, colony, band, militia), arms))
    armed = gear.handed_out(rules, band, "weapon", in_store, len(others))
    town = amenities(rules, colony.town)
    ring = min(
        max(0, town.fences.get(TOWN, 0) - colony.moon.fences_brought), rules.defence.fence_ring
    )
    force = Force(
        militia=ids(militia),
        settlers=others,
        firearms=firearms,
        spears=spears,
        spare_spears=left - armed.get("spears", 0),
        firearm_bonus=firearms * rules.defence.firearm_bonus,
        upgrades=_upgrades(rules, colony, len(militia)),
        mercenaries=colony.moon.mercenaries.get("guard", 0),
        fences=ring // rules.defence.fences_per_defence * gear.times_over(rules, band, "fences"),
        buildings=town.defence * gear.times_over(rules, band, "buildings"),
        modifiers=bonus(rules, colony, "defence"),
        band=band,
    )
    if not (rules.gear or band):
        return force
    armed["spears"] = armed.get("spears", 0) + spears
    if colony.armoury.pieces:
        force = replace(force, owners=colony.armoury.owners)
    return _geared(rules, force, armed, in_store, ("shield", "armour", "alone"))


def _called(rules: ColonyRules, colony: Colony, band: str, militia: list[Settler]) -> Iterable[int]:
    """Beside the militia: those who have a weapon of their own, the best first, then the rest."""
    willing, owners = gear.willing(rules, colony.people), colony.armoury.owners
    called: dict[int, None] = {}
    for stock in gear.rack(rules, band, "weapon") if owners else ():
        called |= dict.fromkeys(filter(willing.__contains__, owners.get(stock, ())))
    called |= willing
    lent = [each for each in colony.people.crews["militia"] if each.condition == "away"]
    for each in militia + lent:
        called.pop(each.id, None)
    return called


def _geared(
    rules: ColonyRules,
    force: Force,
    weapons: Mapping[Stock, int],
    in_store: Mapping[Stock, int],
    ways: tuple[Borne, ...],
) -> Force:
    borne = {stock: count for stock, count in weapons.items() if count}
    defenders = len(force.militia) + len(force.settlers)
    for way in ways:
        hands = UNLIMITED if way == "alone" else defenders
        borne |= gear.handed_out(rules, force.band, way, in_store, hands)
    worth = sum([count * gear.worth(rules, force.band, stock) for stock, count in borne.items()])
    return replace(force, gear=borne, from_gear=worth - sum(weapons.values()))


def bearers(rules: ColonyRules, force: Force) -> dict[Stock, tuple[int, ...]]:
    """Who bears each kind of gear: its owners, and then whoever has none of that sort.

    The militia's weapon is a firearm or a spear.
    """
    defenders = force.militia + force.settlers
    free = {"weapon": dict.fromkeys(force.settlers)}
    ways = {}
    for stock in sorted(force.gear, key=lambda stock: stock != "spears"):
        way = rules.gear[stock].borne if stock in rules.gear else "weapon"
        if way and way != "alone":
            ways[stock] = free.setdefault(way, dict.fromkeys(defenders))
    found: dict[Stock, tuple[int, ...]] = dict.fromkeys(ways, ())
    if "spears" in found:
        found["spears"] = force.militia[force.firearms :][: force.spears]
    for lent in (False, True):
        for stock, hands in ways.items():
            among = hands if lent else [o for o in force.owners.get(stock, ()) if o in hands]
            taking = tuple(among)[: force.gear[stock] - len(found[stock])]
            found[stock] += taking
            for each in taking:
                del hands[each]
    return found


def sortie(rules: ColonyRules, colony: Colony) -> Force:
    """Those who will march on the camp when this Investment ends (D7)."""
    militia = fit_militia(colony)[: colony.moon.militia_sent]
    settlers = colony.people.crews["sortie"]
    in_store = weapons_at_home(colony)["firearms"]
    firearms = min(len(militia), in_store)
    # Where firearms are not for militia only, the others take those that no militia member holds.
    unclaimed = 0 if rules.defence.needs_weapon else in_store - len(militia_at_home(colony))
    shooting = firearms + min(len(settlers), max(0, unclaimed))
    force = Force(
        militia=ids(militia),
        settlers=ids(settlers),
        firearms=firearms,
        spears=len(militia) - firearms if rules.defence.needs_weapon else 0,
        spare_spears=0,
        firearm_bonus=shooting * rules.defence.firearm_bonus,
        upgrades=_upgrades(rules, colony, len(militia)),
        mercenaries=colony.moon.mercenaries.get("sortie", 0),
    )
    if not rules.gear:
        return force
    spears = {"spears": force.spears + len(settlers) * rules.defence.needs_weapon}
    stocks = {stock: colony.stores[stock] for stock in rules.gear}
    return _geared(rules, force, spears, stocks, ("shield", "armour"))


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
