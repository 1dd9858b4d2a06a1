"""What a rules file may do, but its author seldom means."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice

from msgspec import inspect as shape

from ploughshare.rules.checks.circles import circle_warnings
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.chains import unreached
from ploughshare.rules.content.doubts import doubts
from ploughshare.rules.content.war_checking import war_doubts
from ploughshare.rules.faults import MOST_TOLD, Fault, remedy
from ploughshare.rules.files.layers import Keys, stacked
from ploughshare.rules.files.shapes import bare, is_keyed, shape_of, shape_within
from ploughshare.rules.loading import Rules, base_of
from ploughshare.rules.sections.land import Exploration


def warnings_of(rules: Rules, layers: Sequence[Keys] = ()) -> list[Fault]:
    """With the `layers` that they were loaded from, also of what leaves no trace in the rules."""
    base = base_of(rules)
    if not isinstance(rules, ColonyRules) or not isinstance(base, ColonyRules):
        return []
    found = chain(
        _idle_strikes(layers),
        _never_built(rules),
        _never_met(rules, base),
        doubts(rules, base),
        war_doubts(rules),
        circle_warnings(rules),
    )
    return list(islice(found, MOST_TOLD))


def _idle_strikes(layers: Sequence[Keys]) -> Iterator[Fault]:
    """No fault, since a file may take away what only some of the sets that it suits have."""
    for at, layer in enumerate(layers):
        yield from _struck(layer, stacked(layers[:at]), shape_of(ColonyRules), "")


def _struck(keys: Keys, below: object, kind: shape.Type, table: str) -> Iterator[Fault]:
    had = below if isinstance(below, dict) else {}
    for key, value in keys.items():
        inner = shape_within(kind, key)
        if value is False and key not in had and isinstance(bare(kind), shape.DictType):
            advice = remedy(key, had) if had else "take it out"
            yield Fault(table + key, f"`false` takes nothing away; {advice}")
        elif isinstance(value, dict) and is_keyed(inner):
            yield from _struck(value, had.get(key), inner, f"{table}{key}.")


def _never_met(rules: ColonyRules, base: ColonyRules) -> Iterator[Fault]:
    """A difficulty of the set that a file extends is left off the tables on purpose."""
    for fault in unreached(rules):
        table, _, key = fault.key.partition(".")
        if key not in getattr(base, table):
            yield fault


def _never_built(rules: ColonyRules) -> Iterator[Fault]:
    """A building that stands at the start is had, whatever keeps more from being built."""
    had = {kind for kind, count in rules.start.buildings.items() if count}
    while True:
        bars = {kind: _bar(rules, kind, had) for kind in rules.buildings if kind not in had}
        if all(bars.values()):
            break
        had |= {kind for kind, bar in bars.items() if not bar}
    for kind, bar in bars.items():
        name = rules.buildings[kind].name
        problem = f"{name if isinstance(name, str) else name.one} can never be built: {bar}"
        yield Fault(f"buildings.{kind}", problem)


def _bar(rules: ColonyRules, kind: str, had: Collection[str]) -> str | None:
    """What keeps a building from a colony that has only those kinds."""
    building, land = rules.buildings[kind], rules.exploration
    if not building.limit:
        return "its `limit` is 0"
    # An upgrade still counts as the building that it replaced.
    standing = {*had, *[base for each in had for base in rules.buildings[each].upgrades]}
    for needed in (*building.needs, building.one_per):
        if needed and needed not in standing:
            return f"it needs `{needed}`, which never stands"
    if building.upgrades:
        bases = " or ".join(f"`{base}`" for base in building.upgrades)
        can = any(base in had for base in building.upgrades)
        return None if can else f"it upgrades {bases}, which never stands"
    met = [land.terrains[key] for key in land.terrain if key in (building.terrain or [key])]
    if not any("river" in each.hindrance or not building.river for each in met):
        return "no area has the land that it needs"
    if building.ground == "plot" and not _has_plots(land):
        return "it stands on a plot, and no land has one"
    if building.ground == "deposit" and not _has_ore(land):
        return "it stands at a deposit, and no roll finds Ore"
    return None


def _has_plots(land: Exploration) -> bool:
    terrains = [land.terrains[each] for each in land.terrain]
    return land.town_plots > 0 or any(t.plots.get(h) for t in terrains for h in t.hindrance)


def _has_ore(land: Exploration) -> bool:
    return any(
        land.ore_sides + land.river_ore_bonus * ("river" in terrain.hindrance) >= terrain.ore_on
        for terrain in [land.terrains[each] for each in land.terrain]
    )
