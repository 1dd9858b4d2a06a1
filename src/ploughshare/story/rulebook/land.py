"""Exploration (X1 to X5)."""

from ploughshare.colony.state.land import coordinates
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.rulebook.pages import (
    Chapter,
    Entry,
    by_face,
    entry,
    faces,
    printed,
    ruling,
    tabulated,
)
from ploughshare.story.text.grammar import capital, counted, listed, spans
from ploughshare.story.text.words import HINDRANCES

_HINDRANCES = {"none": "clear", **HINDRANCES}


def chapter(rules: ColonyRules) -> Chapter:
    land = rules.exploration
    grounds = {capital(each): land.terrains[each] for each in dict.fromkeys(land.terrain)}
    mined = listed([name for name, ground in grounds.items() if ground.needs_mine])
    ore = [
        (name, spans(range(max(1, g.ore_on), land.ore_sides + 1)) or "never")
        for name, g in grounds.items()
    ]
    plots = [
        (f"{name}, {_HINDRANCES[hindrance]}", count)
        for name, ground in grounds.items()
        for hindrance, count in ground.plots.items()
        if count
    ]
    scarce = land.town_plots < UNLIMITED
    town = counted(land.town_plots, "plot") if scarce else "any number of plots"
    entries = (
        _parties(rules),
        entry(
            "X2",
            "Terrain",
            [printed("a first die gives the lie of a new area")],
            table=tabulated(
                "printed",
                ("Roll", "Terrain"),
                [
                    (faces(land.terrain, each), capital(each))
                    for each in dict.fromkeys(land.terrain)
                ],
            ),
        ),
        entry(
            "X3",
            "Hindrances",
            [printed("a second die tells what stands in the way")],
            table=tabulated(
                "printed",
                ("Terrain", "Roll"),
                [
                    (name, by_face(g.hindrance, _HINDRANCES.__getitem__))
                    for name, g in grounds.items()
                ],
            ),
        ),
        entry(
            "X4",
            "Ore",
            [
                printed(
                    f"a third die, 1d{land.ore_sides}, tells whether there is ore, "
                    f"and a river adds {land.river_ore_bonus} to it"
                ),
                printed(f"in {mined}, a deposit is useless without a mine", mined),
                ruling("one in impassable hills can never be worked"),
            ],
            table=tabulated("printed", ("Terrain", "Ore on"), ore),
        ),
        entry(
            "X5",
            "Plots and hard ground",
            [
                ruling(f"fields and orchards need plots, and the town has {town}"),
                ruling("only the land in the table adds more", plots and scarce),
                ruling(
                    f"a site on steep hills takes {land.steep_work} times the work",
                    land.steep_work > 1,
                ),
                ruling("nobody can cross impassable hills, or build there"),
            ],
            table=tabulated("ruling", ("Land", "Plots"), plots) if plots and scarce else None,
        ),
    )
    return Chapter("Exploration", entries)


def _parties(rules: ColonyRules) -> Entry:
    land = rules.exploration
    areas = len(coordinates(land.rings)) - 1
    return entry(
        "X1",
        "Expeditions",
        [
            printed(f"it takes {counted(land.party, 'character')} or more to make a party"),
            ruling("all but one of them may be mercenaries"),
            ruling(f"the map has {areas} areas, in {counted(land.rings, 'ring')} about the town"),
            ruling(
                "a party can reach any that borders the town, or known land that can be crossed"
            ),
            ruling(
                f"it explores {counted(land.areas.plain, 'area')} a moon, "
                f"or {land.areas.proficient} "
                "with a Proficient explorer, in any season, and is back for the next"
            ),
        ],
        [
            ruling(
                "your explorers make as many parties as they can, "
                "with the Proficient shared among them"
            ),
            ruling("they go first where you have asked, and otherwise to the nearest unknown area"),
            ruling("all leave together, so one party's first area cannot lie beyond another's"),
            ruling(
                "a party that goes further takes an area that you asked for, "
                "or else one beside its last"
            ),
        ],
    )
