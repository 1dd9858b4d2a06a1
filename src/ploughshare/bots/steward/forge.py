"""Ploughs or spears."""

from collections.abc import Callable, Iterator
from itertools import chain

from ploughshare.bots.steward import arms, habits, market, smith
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.ventures import Ventures
from ploughshare.colony.commands import Forge
from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy.places import tools
from ploughshare.colony.orders.forge import capacity, check_ware
from ploughshare.rules.keys import Ware

Smith = Callable[[Outlook, smith.Anvil], Iterator[Order]]
Habit = Smith | float | None
"""What fixes the forge, if anything does: another smith, or a share of spears."""


def ore_short(now: Outlook) -> int:
    colony, town = now.view.colony, now.town
    if not now.knowledge.ore_counts:
        return habits.SITE_ORE - colony.stores.ore
    if not town.market:
        return habits.BARTERED_ORE - colony.stores.ore
    if not (now.forging and town.forges):
        return 0
    # Ore keeps at the market, and takes fewer deals when more is bought at once.
    if colony.market_ore < (1 if colony.stores.ore < now.forge_size else 2):
        return 0
    return ore_wanted(now) - colony.stores.ore


def ore_wanted(now: Outlook) -> int:
    """What should lie by the forge: enough to ride out a camp, but none left over at the end."""
    return now.forge_size * min(habits.ORE_MOONS, max(now.open_left, 1))


def work(now: Outlook, habit: Habit) -> Iterator[Order]:
    usual = _usual_wares(now, habit)
    if not (now.ventures and now.knowledge.recipes):
        return usual
    first, last = (_recipes(now, now.ventures, first=each) for each in (True, False))
    return chain(first, usual, last)


def _usual_wares(now: Outlook, habit: Habit) -> Iterator[Order]:
    view, colony, costs = now.view, now.view.colony, now.rules.forge.ore
    ore = min(capacity(now.rules, colony), colony.stores.ore - _ore_for_market(now))
    if ore <= 0 or check_open(now.rules, colony, "forge"):
        return
    if habit is None and now.stakes:
        habit = smith.work_by_the_rumours
    if now.forging and callable(habit) and not _is_toolless(now, ore):
        yield from habit(now, smith.Anvil(now.rules, colony, _ore_for_market(now)))
        return
    if now.forging:
        order, reason = _arms_or_ploughs(now, ore, None if callable(habit) else habit)
    elif market.tools_short(now) > 0:
        order, reason = (
            Forge(tools=ore // costs["tools"]),
            "{words.tools.many} let more hands fell timber.",
        )
    else:
        return
    if view.check(order) is None:
        yield order, reason


def paying_recipes(now: Outlook) -> list[tuple[float, Ware]]:
    """The added recipes that gain and could be followed, the best first."""
    if not (ventures := now.ventures):
        return []
    gains = [
        (ventures.of_recipe(recipe), ware)
        for ware, recipe in now.knowledge.recipes.items()
        if not check_ware(now.rules, now.view.colony, ware)
    ]
    return sorted([each for each in gains if each[0] > 0], reverse=True)


def _recipes(now: Outlook, ventures: Ventures, *, first: bool) -> Iterator[Order]:
    """Only the best come before ploughs and spears, and they leave half the forge for those."""
    view = now.view
    kept = capacity(now.rules, view.colony) // 2 if first and now.forging else 0
    for gain, ware in paying_recipes(now):
        if first and gain < habits.FIRST_CALL:
            return
        recipe = now.knowledge.recipes[ware]
        room = capacity(now.rules, view.colony)
        fit = max((room - kept) // recipe.work, room > kept and room >= recipe.work)
        spare = [market.usable(now, ventures, s, gain) // n for s, n in recipe.takes.items() if n]
        order = Forge(wares={ware: min([int(fit), *spare])})
        if view.check(order) is None:
            yield order, "It is worth more than what it is made of."


def _ore_for_market(now: Outlook) -> int:
    design = now.knowledge.market
    if now.town.market or not design:
        return 0
    laid_out = any(site.kind == design.kind for site in now.view.colony.sites)
    return 0 if laid_out else design.rules.cost.get("ore", 0)


def _is_toolless(now: Outlook, ore: int) -> bool:
    """With no tools, no market to buy them at, and the Ore to make some."""
    if now.town.market or tools(now.rules, now.view.colony):
        return False
    return "tools" in now.town.wares and ore >= now.rules.forge.ore["tools"]


def _arms_or_ploughs(now: Outlook, ore: int, spear_share: float | None) -> tuple[Forge, str]:
    stores, costs, wares = now.view.colony.stores, now.rules.forge.ore, now.town.wares
    if _is_toolless(now, ore):
        return Forge(
            tools=ore // costs["tools"]
        ), "Nobody can fell or dig without {words.tools.many}."
    most = ore // costs["spears"] if "spears" in wares else 0
    if spear_share is None:
        spears, reason = _spears_now(now, most)
    else:
        spears = round(spear_share * (stores.spears + stores.ploughs + most)) - stores.spears
        spears, reason = (
            max(0, min(most, spears)),
            "The forge keeps to its fixed share of {words.spears.many}.",
        )
    ploughs = (ore - spears * costs["spears"]) // costs["ploughs"]
    return Forge(ploughs if "ploughs" in wares and spear_share != 1 else 0, spears), reason


def _spears_now(now: Outlook, most: int) -> tuple[int, str]:
    """A plough earns from next moon and a spear only at the horn, so spears are left till last."""
    if now.horn_in is None:
        return 0, "No horn is left to fear, and a {words.ploughs} can still earn."
    colony, town = now.view.colony, now.town
    stores = colony.stores
    a_moon = colony.people.counts["miner"] * habits.ORE_A_MINER
    if town.market:
        supply = stores.ore - most + (a_moon + now.rules.trade.market_ore_gain) * now.horn_in
    else:
        supply = stores.ore - most + a_moon * now.horn_in + stores.trinkets
    later = min(town.forges[0] * now.horn_in, supply) * habits.SURE_OF_FORGE
    spears = max(0, min(most, round(arms.spears_short(now) - later)))
    fields = town.places.get("field", 0) + habits.WINTER_PLOUGHS * now.winter
    usable = int(min(fields, now.size * habits.FIELD_SHARE)) - stores.ploughs
    usable = max(0, usable) if now.open_left else 0
    if usable < most - spears:
        return (
            most - usable,
            "More {words.ploughs.many} would have no {words.field} yet, "
            "and {words.spears.many} keep.",
        )
    if spears:
        return (
            spears,
            "The horn calls for a {words.defence} of about {defence_wanted}, and time is short.",
        )
    return (
        0,
        "There is still time to forge {words.spears.many}, "
        "and a {words.ploughs} earns from next moon.",
    )
