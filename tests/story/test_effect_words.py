import random
import re
from fractions import Fraction

import pytest

from ploughshare.colony.content.facts import Scope
from ploughshare.rules.content.facts import FACTS, OF_A_SETTLER
from ploughshare.rules.content.modifiers import ACTIONS, NUMBERS, spelt_out
from ploughshare.story.text.effects import choice_words, describe, status_words, trait_words
from ploughshare.story.text.expressions import Speaker, condition_words, role_words
from ploughshare.story.text.grammar import percent
from ploughshare.story.text.modifiers import modifier_words
from tests.story.old_nouns import old_nouns_in
from tests.support.game import Game
from tests.support.rules import VOCABULARY, pinned, renaming
from tests.support.scenes import with_event

RULES = pinned(VOCABULARY)
ORE, SPEAR = "[{ gain = { ore = 1 } }]", "[{ gain = { spears = 1 } }]"


def told(effects, *, scoped, **colony):
    rules = with_event(f"cast.who = 'true'\ndo = [{effects}]", VOCABULARY)
    scope = Scope(rules, Game(rules=rules, **colony).colony, {"who": (1,)})
    return " | ".join(describe(rules, rules.events["it"].do, scope if scoped else None))


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        (
            "crew.fisher > 0 and stock.food >= 3",
            "the colony has at least 1 fisher and at least 3 Food",
        ),
        ("not built.church", "the colony has no Churches"),
        ("3 > stock.tools", "the colony has fewer than 3 sets of tools"),
        ("not (winter or camp)", "it is not winter and no hostile band is camped nearby"),
        (
            "governed and (feud or year == 2)",
            "a Governor is in office and (there is a feud or the year is 2)",
        ),
        ("stock.food < 2 * meal", "the Food in store is less than twice a moon's meal"),
        (
            "2 <= moon <= 4",
            "the moon of the year is at least 2 and the moon of the year is at most 4",
        ),
        ("crew.watch < rules.pests.watch", "the colony has fewer than 2 field watchers"),
        ("rules.horn.enabled and not status.ice", "“Ice” is not in force"),
        ("last_difficulty != 'camp'", "the last difficulty is not Hostile camp"),
        ("job in ('field', 'expedition')", "they are a field hand or an explorer"),
        (
            "who.age > 50 and not who.trait.hardy",
            "the settler's age is more than 50 and the settler lacks the trait Hardy",
        ),
        ("not rules.horn.enabled", "the rules allow it"),
        ("crew.age > 9", "the crew's age is more than 9"),
        ("true", ""),
    ],
)
def test_a_condition(condition, expected):
    assert condition_words(RULES, condition) == expected


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ("2 + settlers // 10", "2 plus 1 for every 10 settlers"),
        ("3 * crew.hunter - 1", "3 for each hunter minus 1"),
        ("meal - (year - 1)", "a moon's meal minus (the year minus 1)"),
        ("(meal + year) // 2", "half of (a moon's meal plus the year)"),
        ("min(5, stock.ore)", "the Ore in store, but at most 5"),
        ("max(defence, hardship)", "the higher of Defence and Hardship"),
        ("2 if winter else rules.horn.sides", "2 if it is winter, or else 6"),
        ("rules.horn.sides * 2 - 20", "−8"),
    ],
)
def test_an_amount(amount, expected):
    assert Speaker(RULES).phrase(amount) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("true", "a settler"),
        ("job == 'hunter' and age < 30", "a settler who is a hunter and whose age is less than 30"),
        ("fit and winter", "a settler (if they are fit and it is winter)"),
    ],
)
def test_a_role(condition, expected):
    assert role_words(RULES, condition) == expected


@pytest.mark.parametrize(
    ("effects", "in_a_book", "on_a_button"),
    [
        ("{ say = 'Hush.' }", "", ""),
        ("{ gain = { ore = 1, nets = '1d4', food = 0 } }", *["gain 1 Ore and 1d4 nets"] * 2),
        (
            "{ lose = { food = 'min(stock.food, 2 + settlers // 10)' } }",
            "lose Food (2 plus 1 for every 10 settlers)",
            "lose 3 Food",
        ),
        ("{ lose = { food = 80, ore = 1 } }", "lose 80 Food and 1 Ore", "lose 50 Food"),
        ("{ spoil = 'crop', one_in = 4 }", *["lose a quarter of the moon's crop"] * 2),
        ("{ hardship = -1 }", *["−1 Hardship"] * 2),
        (
            "{ roll = '2d6', as = 'meal' }, { gain = { food = 'meal' } }",
            *["roll 2d6 | gain as much Food as the roll"] * 2,
        ),
        (
            f"{{ test = '2d6', plus = 'who.age // 15', against = 9, passed = {ORE} }}",
            "roll 2d6 (plus one part in 15 of the settler's age), needing 9: on a pass, gain 1 Ore",
            "roll 2d6 + 2, needing 9 (58%): on a pass, gain 1 Ore",
        ),
        (
            f"{{ if = 'winter', then = {ORE}, else = {SPEAR} }}",
            "if it is winter, gain 1 Ore; otherwise gain 1 spear",
            "gain 1 spear",
        ),
        (
            f"{{ fight = '1d6', foe = 'wolves', plus = 2, deaths = 'short', won = {ORE} }}",
            "fight wolves, 1d6 against Defence + 2: on a win, gain 1 Ore; "
            "on a loss, lose as many settlers as the shortfall",
            "fight wolves, 1d6 against Defence 0 + 2 (33%): on a win, gain 1 Ore; "
            "on a loss, lose as many settlers as the shortfall",
        ),
        (
            "{ wound = 'who', moons = 2 }",
            "the settler is hurt for 2 moons",
            "S1 F0 is hurt for 2 moons",
        ),
        (
            "{ pick = 'two', count = 2, where = \"job == 'field'\" }, { away = 'two', moons = 3 }",
            *["2 settlers who are field hands are away for 3 moons"] * 2,
        ),
        (
            "{ pick = 'two', count = 2, where = 'fit' }, { sicken = 'two' }, { leave = 'two' }",
            *["2 settlers who are fit are ill for 1 moon | those settlers leave for good"] * 2,
        ),
        ("{ pick = 'old', most = 'age' }, { kill = 'old' }", *["a settler (the eldest) dies"] * 2),
        (
            "{ arrive = 1, as = 'new' }, { trait = 'hardy', to = 'new' }",
            *["1 newcomer arrives | the newcomer gains the trait Hardy"] * 2,
        ),
        ("{ burn = 'church' }", *["a Shed or a Church may burn"] * 2),
        ("{ build = 'inn' }", *["gain an Inn, if there is room"] * 2),
        ("{ reveal = 2 }", *["reveal 2 areas"] * 2),
        ("{ end = 'ice' }", *["“Ice” ends"] * 2),
        (
            "{ status = 'storms' }",
            *["no newcomers, and no exploring, for the rest of the moon"] * 2,
        ),
        ("{ event = 'thaw' }", "“Thaw” follows", "more may follow"),
        ("{ later = 'thaw', moons = 3 }", "“Thaw” follows in 3 moons", "more may come of it"),
        ("{ table = 'omens' }", *["roll on the table “Omens”"] * 2),
        ("{ native = 'pirates' }", *["pirates attack"] * 2),
    ],
)
def test_an_effect(effects, in_a_book, on_a_button):
    assert (told(effects, scoped=False), told(effects, scoped=True)) == (in_a_book, on_a_button)


def test_a_chance_allows_for_dice_on_either_side():
    ways = sum(
        a + b >= c + d
        for a in range(1, 7)
        for b in range(1, 5)
        for c in range(1, 7)
        for d in range(1, 7)
    )
    said = told("{ test = '1d6', plus = '1d4', against = '2d6' }", scoped=True)
    assert said == f"roll 1d6 + 1d4, needing 2d6 ({percent(Fraction(ways, 6 * 4 * 36))})"


def test_no_number_is_promised_that_an_earlier_effect_will_have_changed():
    said = told(
        "{ lose = { food = '1d6' } }, { gain = { ore = 'stock.food', spears = 'stock.lumber' } }",
        scoped=True,
    )
    assert said == "lose 1d6 Food | gain as much Ore as the Food in store and 50 spears"


def test_a_double_is_not_foretold():
    said = told(
        f"{{ test = '2d6', against = 2, passed = [{{ if = 'double', then = {ORE} }}] }}",
        scoped=True,
    )
    assert said.endswith("on a pass, if the roll is a double, gain 1 Ore")


def test_no_death_is_threatened_in_a_moon_of_mercy():
    assert told("{ kill = 'who' }", scoped=True, turn=2) == ""


def test_a_choice_is_worked_out_as_it_will_be_once_paid_for():
    choice = "{ key = 'a', label = 'A', cost.food = 45, do = [{ lose.food = 9 }] }"
    rules = with_event(f"choices = [{choice}, {{ key = 'b', label = 'B' }}]")
    scope = Scope(rules, Game(rules=rules).colony)
    assert choice_words(rules, rules.events["it"].choices[0], scope) == [
        "pay 45 Food",
        "lose 5 Food",
    ]


def test_a_status_that_starts_itself_is_told_once():
    rules = pinned("statuses.rot = { name = 'Rot', moons = 1, do = [{ status = 'rot' }] }")
    assert status_words(rules, "rot") == ["each moon, “Rot” for 1 moon"]


def test_a_trait_bends_its_bearers_work_and_not_each_workers():
    assert trait_words(RULES, "hardy") == ["+1 Lumber made as a lumberjack", "+1 Defence"]


def any_expression(rng, depth):
    if not depth:
        names = "0 1 7 true winter meal stock.salt crew.idle who who.age who.fit rules.horn.sides"
        return rng.choice([*names.split(), "(who.job != 'field')", "(policy in ())"])
    forms = "-{} | not {} | {} + {} | {} - {} | {} * {} | {} // {} | {} % {} | {} and {} | {} or {}"
    forms += " | {} < {} <= {} | {} == {} | {} != {} | {} not in ({}, {}) | {} if {} else {}"
    form = rng.choice([*forms.split(" | "), "min({}, {})", "max({}, {}, {})"])
    return f"({form.format(*[any_expression(rng, rng.randrange(depth)) for _ in range(3)])})"


def test_any_expression_can_be_put_into_words():
    rng = random.Random(1)
    scope = Scope(RULES, Game(rules=RULES).colony, {"who": (1,)})
    speakers = [Speaker(RULES), Speaker(RULES, scope, frozenset([("stock",), ("winter",)]))]
    for expression in [any_expression(rng, 3) for _ in range(400)]:
        for speaker in speakers:
            for said in (speaker.phrase(expression), speaker.clause(expression)):
                assert not re.search(r"^$|  |\(\)|[_*=<>%/]|\w\.\w", said), expression


BAND = """[warbands.wild]
name = "The Wild"
chief = "Ulf"
text = "Few."
sign = "Gone."
arrival = "Here."
moon = 7
"""


def all_that_can_be_said(rules):
    for form, fact in {**FACTS, **OF_A_SETTLER}.items():
        name = f"{form}.{list(fact.keys(rules))[-1]}" if fact.keys else form
        if fact.kind.sort == "word":
            yield condition_words(rules, f"{name} != ''")
        else:
            yield from (condition_words(rules, f"{way} {name}") for way in ("", "not", "1 +"))
    yield from modifier_words(rules, dict.fromkeys(spelt_out(rules, NUMBERS), -2), ())
    yield from modifier_words(rules, {}, tuple(spelt_out(rules, ACTIONS)))
    for event in rules.events.values():
        yield from describe(rules, event.do)
        for choice in event.choices:
            yield from choice_words(rules, choice)


def test_every_fact_modifier_and_effect_has_words_and_none_shows_its_keys():
    said = list(all_that_can_be_said(pinned(VOCABULARY, BAND)))
    assert [each for each in said if re.search(r"^\W*$|^ |  |[_*=<>]|\w\.\w", each)] == []


def test_nothing_is_told_by_a_noun_that_the_rules_have_renamed():
    rules = pinned(VOCABULARY, BAND, renaming(RULES))
    assert old_nouns_in(RULES, rules, " ".join(all_that_can_be_said(rules))) == set()
