"""What goes on the quick-reference sheet, by phase."""

from collections.abc import Iterator

from ploughshare.rules import ColonyRules
from ploughshare.story.rulebook.naming import enemy_dice
from ploughshare.story.table import tables
from ploughshare.story.table.brief import by_the_dice
from ploughshare.story.table.tables import DiceTable
from ploughshare.story.text.grammar import capital, counted


def every_table(rules: ColonyRules) -> dict[str, list[DiceTable]]:
    grounds = rules.exploration.terrains
    return {
        "Resources": [tables.hunt(rules, way) for way in ("plain", "steady", "bold")],
        "Difficulty": [
            tables.size(rules),
            *(tables.difficulties(rules, each) for each in dict.fromkeys(rules.difficulty.size)),
            *(table(rules) for table in (tables.fire, tables.strife, tables.navy, tables.peace)),
        ],
        "Population": [tables.cold(rules), *tables.old_age(rules)],
        "Exploration": [
            tables.terrain(rules),
            *(tables.hindrance(rules, each) for each in grounds),
            *(
                tables.ore(rules, each, river=river)
                for each, ground in grounds.items()
                for river in (False, True)
                if not river or "river" in ground.hindrance
            ),
        ],
    }


def asides(rules: ColonyRules) -> dict[str, list[str]]:
    """The rolls that have no table."""
    return {"Difficulty": [*_troubles(rules), *_fights(rules)], "Population": [*_people(rules)]}


def _troubles(rules: ColonyRules) -> Iterator[str]:
    rest, sick = rules.difficulty, rules.disease
    yield (
        "After a large one and the moon that follows it, none comes for "
        f"{counted(rest.rest_after_one, 'moon')}; after two running, for {rest.rest_after_two}."
    )
    double = " On a double, the eldest dies." * bool(sick.deaths_on_double)
    yield f"Disease: {sick.sick} fall ill, or {sick.sick_again} if it came last moon too.{double}"


def _fights(rules: ColonyRules) -> Iterator[str]:
    horn = rules.horn
    years = f", and {horn.dice_per_year} more for each year gone by, up to {horn.most_extra_dice}"
    yield (
        f"{capital(enemy_dice(rules))}: {horn.dice}d{horn.sides} for every "
        f"{counted(horn.per_settlers, 'settler')}, at least {horn.fewest_dice}"
        f"{years if horn.dice_per_year and horn.most_extra_dice else ''}."
    )
    if horn.enabled:
        yield f"The horn: all of them, in moon {horn.moon}. {by_the_dice(rules, 'horn')}"
    for name, fight, foe in (
        ("Pirates", "pirates", rules.pirates),
        ("A camp", "sortie", rules.camp),
    ):
        dice = f"{enemy_dice(rules)} ÷ {foe.horn_dice_over}, at least {foe.fewest_dice}"
        yield f"{name}: {dice}. {by_the_dice(rules, fight)}"


def _people(rules: ColonyRules) -> Iterator[str]:
    people = rules.population
    eaters = "inhabited house" if people.feeding == "houses" else counted(people.family, "settler")
    yield f"{people.food} Food feeds each {eaters}."
    yield f"In winter a house burns {people.firewood} Lumber."
    leavers = f"{people.leavers} ÷ {people.leavers_over}"
    yield f"At Hardship {people.leave_at}, {leavers} leave, rounded up."
    yield f"In a prosperous moon, {rules.arrivals.dice} arrive."
