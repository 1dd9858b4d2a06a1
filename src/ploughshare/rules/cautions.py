"""What a rules file may do, but its author seldom means."""

from collections.abc import Collection, Iterator

from ploughshare.rules.circles import gaining_circles
from ploughshare.rules.colony import ColonyRules, Exploration
from ploughshare.rules.content.chains import unreached
from ploughshare.rules.faults import Fault
from ploughshare.rules.loading import Rules, base_of


def warnings_of(rules: Rules) -> list[Fault]:
    if not isinstance(rules, ColonyRules):
        return []
    return [
        *_never_built(rules),
        *_never_met(rules),
        *[c.warning() for c in gaining_circles(rules)],
    ]


def _never_met(rules: ColonyRules) -> Iterator[Fault]:
    """A difficulty of the set that a file extends is left off the tables on purpose."""
    base = base_of(rules)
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
        problem = f"{rules.buildings[kind].name} can never be built: {bar}"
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
