"""What goes on the quick-reference sheet, by phase."""

from collections.abc import Iterator

from msgspec import Struct

from ploughshare.colony.orders.forge import recipes
from ploughshare.rules import ColonyRules, shipped_colony
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.records import Choice, EventRules
from ploughshare.story.news.episodes import needs_no_dice
from ploughshare.story.table import tables
from ploughshare.story.table.brief import by_the_dice
from ploughshare.story.table.cards import told
from ploughshare.story.table.tables import DiceTable
from ploughshare.story.text import war, words
from ploughshare.story.text.effects import choice_words, describe, status_words
from ploughshare.story.text.expressions import Speaker, condition_words
from ploughshare.story.text.grammar import capital, counted, listed
from ploughshare.story.text.modifiers import modifier_words


class Record(Struct, frozen=True):
    name: str
    text: str
    choices: tuple[tuple[str, str], ...] = ()


def every_table(rules: ColonyRules) -> dict[str, list[DiceTable]]:
    grounds = rules.exploration.terrains
    by_phase = {
        "Resources": [
            *(tables.hunt(rules, way) for way in ("plain", "steady", "bold")),
            *(
                tables.job_yield(rules, job, stock, gives)
                for job, record in rules.jobs.items()
                for stock, gives in record.gives.items()
                if isinstance(gives, tuple)
            ),
        ],
        "Difficulty": [
            tables.size(rules),
            *(tables.difficulties(rules, each) for each in dict.fromkeys(rules.difficulty.size)),
            *_thrown(rules),
            *(table(rules) for table in (tables.navy, tables.peace)),
            *_own(rules, "after_difficulty"),
            *_own(rules, "after_horn"),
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
            *_own(rules, "on_exploring"),
        ],
        "On demand": _own(rules, "on_demand"),
    }
    return {phase: listed for phase, listed in by_phase.items() if listed}


def _own(rules: ColonyRules, moment: str) -> list[DiceTable]:
    """Not those that need no dice."""
    due = [key for key, each in rules.tables.items() if each.rolled == moment]
    return [tables.own(rules, key) for key in due if not needs_no_dice(rules, key)]


def _thrown(rules: ColonyRules) -> Iterator[DiceTable]:
    for key, event in rules.events.items():
        name = words.record_name(rules, "events", key)
        throws = [effect for _, effect in event.effects() if isinstance(effect, do.Throw)]
        yield from filter(None, [tables.thrown_table(rules, name, each) for each in throws])


def records(rules: ColonyRules) -> dict[str, list[Record]]:
    """What a player at the table may have to look up, of all that the rules' records say."""
    usual = shipped_colony("charter")
    found = {
        "Warbands": [_warband(rules, key) for key in rules.warbands if rules.horn.enabled],
        "Gear": [
            Record(capital(words.stock_name(rules, stock)), war.gear_line(rules, stock))
            for stock in rules.gear
        ],
        "Events": [
            _event(rules, key, event)
            for key, event in rules.events.items()
            if event.choices or key not in usual.events or _rolls_a_number(rules, event)
        ],
        "Statuses": [
            Record(
                words.record_name(rules, "statuses", key),
                told(status_words(rules, key)) or words.worded(rules, status.text),
            )
            for key, status in rules.statuses.items()
            if status.name and key not in war.patterns(rules).values()
        ],
        "Traits": [
            Record(
                words.record_name(rules, "traits", key),
                told(modifier_words(rules, trait.modifies, trait.shuts, own=True))
                or words.worded(rules, trait.text),
            )
            for key, trait in rules.traits.items()
        ],
        "Recipes": [*_recipes(rules)],
    }
    return {heading: listed for heading, listed in found.items() if listed}


def _warband(rules: ColonyRules, key: str) -> Record:
    comes = (
        [] if rules.warbands[key].comes == "never" else [war.moons_words(rules.warbands[key].moon)]
    )
    return Record(capital(war.led(rules, key)), told([*comes, *war.habits_words(rules, key)]))


def _recipes(rules: ColonyRules) -> Iterator[Record]:
    for ware in rules.recipes:
        recipe, status = recipes(rules)[ware], war.patterns(rules).get(ware)
        learnt = f", with “{words.record_name(rules, 'statuses', status)}”" if status else ""
        takes = words.goods(rules, recipe.takes)
        yield Record(capital(words.goods(rules, recipe.gives)), f"{takes}{learnt}.")
    if fuel := rules.forge.fuel:
        ore = words.stock_name(rules, "ore", 1)
        yield Record("Fuel", f"{words.goods(rules, fuel)} for each {ore} past the usual limit.")


def _rolls_a_number(rules: ColonyRules, event: EventRules) -> bool:
    """A roll on a die's table is among the tables already."""
    return any(
        isinstance(effect, do.Test | do.Fight)
        or (isinstance(effect, do.Throw) and not tables.thrown_table(rules, "", effect))
        for _, effect in event.effects()
    )


def _only_a_status(choice: Choice) -> bool:
    return not choice.cost and [type(each) for each in choice.do] == [do.StartStatus]


def _event(rules: ColonyRules, key: str, event: EventRules) -> Record:
    def with_condition(when: str, clauses: list[str]) -> str:
        return told([f"only if {condition_words(rules, when)}"] * bool(when) + clauses)

    if event.offers and all(_only_a_status(each) for each in event.choices):
        # What each of them does is listed among the statuses or the recipes.
        labels = listed([tables.outline(rules, each.label) for each in event.choices], "or")
        name = words.record_name(rules, "events", key)
        return Record(name, f"Choose among {event.offers}, drawn from: {labels}.")
    choices = [
        (
            tables.outline(rules, each.label, event.cast),
            with_condition(each.when, choice_words(rules, each)) or "Nothing follows.",
        )
        for each in event.choices
    ]
    does = with_condition(event.when, describe(rules, event.do))
    text = does or ("" if choices else tables.outline(rules, event.text, event.cast))
    return Record(words.record_name(rules, "events", key), text, tuple(choices))


def asides(rules: ColonyRules) -> dict[str, list[str]]:
    """The engine's own rolls that have no table."""
    return {"Difficulty": [_cooldown(rules), *_fights(rules)], "Population": [*_people(rules)]}


def _cooldown(rules: ColonyRules) -> str:
    rest = rules.difficulty
    return (
        "After a large one and the moon that follows it, none comes for "
        f"{counted(rest.rest_after_one, 'moon')}; after two running, for {rest.rest_after_two}."
    )


def _fights(rules: ColonyRules) -> Iterator[str]:
    horn = rules.horn
    enemy_dice = "horn dice" if horn.enabled else "enemy dice"
    years = f", and {horn.dice_per_year} more for each year gone by, up to {horn.most_extra_dice}"
    yield (
        f"{capital(enemy_dice)}: {horn.dice}d{horn.sides} for every "
        f"{counted(horn.per_settlers, 'settler')}, at least {horn.fewest_dice}"
        f"{years if horn.dice_per_year and horn.most_extra_dice else ''}."
    )
    if horn.enabled and rules.warbands:
        yield "The horn: as its warband's entry says. Which band, and when, is kept from you."
        if rules.charter.enabled:
            yield from _last_horn(rules)
    elif horn.enabled:
        yield f"The horn: all of them, in moon {horn.moon}. {by_the_dice(rules, 'horn')}"
    for name, fight, foe in (
        (capital(words.noun(rules, "pirates", 2)), "pirates", rules.pirates),
        ("A camp", "sortie", rules.camp),
    ):
        dice = f"{enemy_dice} ÷ {foe.horn_dice_over}, at least {foe.fewest_dice}"
        yield f"{name}: {dice}. {by_the_dice(rules, fight)}"


def _last_horn(rules: ColonyRules) -> Iterator[str]:
    horn, plus = rules.horn, Speaker(rules).phrase(rules.horn.last_plus)
    terms = [f"comes in {war.moons_words(horn.last_moon)}"] if horn.last_moon else []
    terms += [f"adds {plus}"] * (plus != "0")
    if terms:
        yield f"The last horn {listed(terms)}."


def _people(rules: ColonyRules) -> Iterator[str]:
    people = rules.population
    eaters = "inhabited house" if people.feeding == "houses" else counted(people.family, "settler")
    yield f"{words.amount(rules, 'food', people.food)} feeds each {eaters}."
    yield f"In winter a house burns {words.amount(rules, 'lumber', people.firewood)}."
    leavers = f"{people.leavers} ÷ {people.leavers_over}"
    yield f"At {words.noun(rules, 'hardship')} {people.leave_at}, {leavers} leave, rounded up."
    dice, berths = rules.arrivals.dice, rules.arrivals.berths
    if rules.arrivals.ship:
        yield f"In a prosperous moon, {dice} berths are taken. A ship comes for every {berths}."
    else:
        yield f"In a prosperous moon, {dice} arrive."
