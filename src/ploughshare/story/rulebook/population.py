"""Hunger, winter, hardship, old age and arrivals (P1 to P5)."""

from ploughshare.rules import ColonyRules
from ploughshare.story.rulebook.pages import Chapter, Entry, entry, faces, printed, ruling
from ploughshare.story.text.grammar import counted, listed, ordinal, share, spans
from ploughshare.story.text.words import a_building, kinds_with


def chapter(rules: ColonyRules) -> Chapter:
    parts = (_food, _winter, _hardship, _old_age, _arrivals)
    return Chapter("Population", tuple([part(rules) for part in parts]))


def _food(rules: ColonyRules) -> Entry:
    people = rules.population
    return entry(
        "P1",
        "Food",
        [
            printed(f"a family eats {people.food} Food a turn"),
            ruling(
                f"every {people.family} settlers, or part of that, count as a family"
                if people.feeding == "settlers"
                else "each inhabited house counts as a family, "
                f"and so do every {people.family} homeless, or part of that"
            ),
            ruling("with too little, the colony eats what there is and goes hungry"),
            ruling(
                f"from the {ordinal(people.starve_from)} hungry moon in a row, "
                "each Food that is lacking "
                f"costs {counted(people.deaths_per_food, 'life', 'lives')}"
            ),
        ],
        [
            ruling("the phase goes in this order: the meal, firewood, Hardship, old age, arrivals"),
            ruling(
                "those who starve, freeze or leave are drawn by lot from all at home, "
                "the Governor too"
            ),
        ],
    )


def _winter(rules: ColonyRules) -> Entry:
    people = rules.population
    return entry(
        "P2",
        "Firewood",
        [
            printed(
                f"a house needs {people.firewood} Lumber for its hearth in each turn of winter"
            ),
            ruling("an empty house needs none"),
            ruling("it is taken after the difficulty, so a fire can leave you short"),
            ruling(
                f"roll 1d{len(people.cold_kills)} for each house that goes without, "
                "and one more if anyone is homeless: "
                f"on {faces(people.cold_kills, True)}, a settler dies of cold"
            ),
        ],
    )


def _hardship(rules: ColonyRules) -> Entry:
    people = rules.population
    solace = [
        f"{rules.buildings[k].effects.solace} more with {a_building(rules, k)}"
        for k in kinds_with(rules, "solace")
    ]
    leaving = f"{people.leavers} settlers leave"
    if people.leavers_over > 1:
        part = share(people.leavers_over)
        leaving = f"{people.leavers} is rolled, and {part} of that number leave, rounded up"
    return entry(
        "P3",
        "Hardship",
        [
            printed("settlers who suffer too much move to other colonies"),
            ruling(
                "hunger, a cold house, homelessness and a feud each add "
                f"{people.hardship_rise} to Hardship every moon"
            ),
            ruling("the homeless are counted before anyone dies that phase"),
            ruling(
                "a moon free of all four takes off "
                f"{', and '.join([str(people.hardship_fall), *solace])}"
            ),
            ruling(f"whenever Hardship stands at {people.leave_at} or more, {leaving}"),
            ruling(f"it then drops by {people.fall_after_leaving}, and never goes below 0"),
        ],
    )


def _old_age(rules: ColonyRules) -> Entry:
    people = rules.population
    steps = sorted(people.old_age, key=lambda step: step.age)
    odds = [
        f"on {spans(range(1, step.dies_on + 1)) or 'no face'} from the age of {step.age}"
        for step in steps
    ]
    return entry(
        "P4",
        "Old age",
        [
            printed("the old die in their time", odds),
            ruling("everyone grows a year older in the year's last moon"),
            ruling(
                f"then the old each roll 1d{people.old_age_sides}, and die {listed(odds)}", odds
            ),
        ],
    )


def _arrivals(rules: ColonyRules) -> Entry:
    asked = rules.arrivals
    return entry(
        "P5",
        "Prosperity and newcomers",
        [
            printed(f"when the colony prospers, {asked.dice} settlers join it"),
            printed(
                "to prosper it needs a steady tax, no threat outstanding, "
                "and food and building material put by"
            ),
        ],
        [
            ruling(
                "at least 1 Thaler of tax must have come in for "
                f"{counted(asked.taxed_moons, 'moon')} in a row, counting this one",
                asked.taxed_moons,
            ),
            ruling("there must be no camp, blockade or feud, and nobody hungry, cold or homeless"),
            ruling(
                "after the meal and the firewood you must still have Food for "
                f"{counted(asked.meals_in_store, 'moon')}, "
                f"and {asked.lumber_per_house} Lumber for each inhabited house"
            ),
        ],
        [
            ruling("the tax policy changes how many come (G2)"),
            ruling(
                f"they are {asked.youngest} to {asked.oldest} years old, "
                f"in families of up to {asked.largest_family}"
            ),
            ruling("they come in winter too, and do not ask first whether you have beds"),
        ],
    )
