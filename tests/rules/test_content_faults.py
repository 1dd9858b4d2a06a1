"""A careless author's mistakes: each is one fault, at its key, that says what to write."""

import pytest

from ploughshare.rules import parse_rules
from tests.support.authoring import doing, event, faults

CHOICE = '[[events.e.choices]]\nkey = "a"\nlabel = "A"\n'
MILL = '[buildings.mill]\nname = "Mill"\ncost = {}\n'
JOB = '[jobs.fisher]\nname = "Fisher"\n'


def table(dice, rows):
    return f'tables.t = {{ dice = "{dice}", results = {{ {rows} }} }}'


NAMES = [
    (doing("{ gain = { fod = 1 } }"), "do[1].gain.fod", "did you mean `food`?"),
    (doing("{ gain = { fish = 1 } }"), "do[1].gain.fish", "or add `[stocks.fish]`"),
    (doing('{ status = "storm" }'), "do[1].status", "did you mean `storms`?"),
    (doing('{ later = "dual" }'), "do[1].later", "did you mean `duel`?"),
    (doing('{ table = "tt" }'), "do[1].table", "`t`"),
    (doing('{ build = "chruch" }'), "do[1].build", "did you mean `church`?"),
    (doing('{ burn = "log house" }'), "do[1].burn", "did you mean `log_house`?"),
    (doing('{ spoil = "Food", one_in = 2 }'), "do[1].spoil", "did you mean `food`?"),
    (doing('{ end = "storm" }'), "do[1].end", "did you mean `storms`?"),
    (doing('{ native = "pirate" }'), "do[1].native", "did you mean `pirates`?"),
    (doing('{ test = "rules.disease.sik", against = 2, passed = [] }'), ".test", "`sick`?"),
    (event('when = "wintr"'), "when", "did you mean `winter`?"),
    (event('when = "food > 2"'), "when", "did you mean `stock.food`?"),
    (event('when = "buildings.church"'), "when", "did you mean `built.church`?"),
    (event('when = "crew.hunters > 1"'), "when", "did you mean `crew.hunter`?"),
    (event("when = \"policy == 'heavey'\""), "when", "did you mean `heavy`?"),
    (event('when = "age > 3"'), "when", "as in `who.age`"),
    (event('cast = { who = "hunter" }'), "cast.who", "`job == 'hunter'`?"),
    (event('cast = { who = "job == hunter" }'), "cast.who", "in quotes: 'hunter'"),
    (event('cast = { who = "anyone" }'), "cast.who", "give `true`"),
    (event(f'default = "b"\n{CHOICE}'), "default", "there is no choice `b`"),
    (
        'stocks.salt-fish.name = "Fish"\ngoals.g = { name = "G", have = "stock.salt-fish" }',
        "goals.g.have",
        "`stock['salt-fish']`?",
    ),
    ("statuses.s.modifies.defense = 1", "modifies.defense", "did you mean `defence`?"),
    ("statuses.s.modifies.gives.hunter = 1", "gives.hunter", "`gives.hunter.food`"),
    ('statuses.s.shuts = "exploration"', "shuts", "did you mean `exploring`?"),
    ('words.govenor = "Jarl"', "words.govenor", "did you mean `governor`?"),
    ('words.church = "Hof"', "words.church", "`buildings.church.name"),
    ('difficulty.small = { 1-6 = "wolves" }', "small.1-6", "add `[events.wolves]`"),
    (table("1d2", '1 = "Rain", 2 = "quiet"'), "results.1", "ends in a full stop"),
    (MILL + 'needs = ["river"]', "mill.needs", "`river = true`"),
    (MILL + 'terrain = "wood"', "mill.terrain[1]", "did you mean `woods`?"),
    (MILL + 'picture = "chruch"', "mill.picture", "did you mean `church`?"),
    ('fire.house = "log_hose"', "fire.house", "did you mean `log_house`?"),
    ('fire.burns = { 1-6 = "fod" }', "fire.burns.1-6", "did you mean `food`?"),
]
KEYS = [
    (event("lose = { food = 2 }"), "e.lose", "`do = [{ lose = … }]`"),
    (event("effects = []"), "e.effects", "did you mean `do`?"),
    (event("chance = 0.5"), "e.chance", "a row on a table"),
    (event('When = "winter"'), "e.When", "did you mean `when`?"),
    (event(CHOICE + 'default = "a"'), "choices[1].default", "directly under `[events.e]`"),
    (event(CHOICE.replace("label", "text")), "choices[1].text", "did you mean `label`?"),
    (event('[events.e.choices.a]\nlabel = "A"'), "e.choices", "`[[events.e.choices]]`"),
    (doing("{ gain = { food = 1 }, lose = { ore = 1 } }"), "do[1]", "each its own { }"),
    (doing("{ Gain = { food = 1 } }"), "do[1]", "did you mean `gain`?"),
    (doing("{ against = 4 }"), "do[1]", "the same { } as its `test`"),
    (doing("{}"), "do[1]", "is empty"),
    (doing('"gain 2 food"'), "do[1]", "such as { gain"),
    (doing('{ gain = "food" }'), "do[1].gain", "such as { food = 2 }"),
    (doing('{ spoil = "food", one-in = 2 }'), "one-in", "did you mean `one_in`?"),
    (doing('{ fight = "2d6", passed = [] }'), "passed", "did you mean `won`?"),
    (doing('{ status = "storms", moons = 2 }'), "moons", "the status's own record"),
    (doing('{ hardship = 1, when = "winter" }'), "when", "{ if = …, then"),
    (MILL + "upkeep = { food = 1 }", "mill.upkeep", "did you mean `takes`?"),
    (MILL + "effects = { lumber = 2 }", "effects.lumber", "`gives = { lumber"),
    (MILL + 'extends = "tabletop"', "mill.extends", "at the top of the file"),
    (JOB + 'needs = ["jetty"]', "fisher.needs", "give the building"),
    ('stocks.furs = "Furs"', "stocks.furs", "such as { name = … }"),
    ("stocks.thalers = false", "stocks.thalers", "`words.thalers"),
    ("stocks = 3", "stocks", "a table of keys"),
    ('[[events]]\nname = "E"', "events", "a table of keys"),
    ("jobs.hunter.gives.food = 2", "gives.food", "under [work]"),
    ("recipes.axes.takes.ore = 1", "recipes.axes", "add `[stocks.axes]`"),
]
VALUES = [
    (doing("{ gain = { food = -2 } }"), "gain.food", "use `lose`"),
    (doing('{ gain = { food = "" } }'), "gain.food", "is empty"),
    (doing('{ spoil = "food", one_in = 0 }'), "one_in", "1 or more"),
    (doing("{ kill = 1 }"), "kill", '{ pick = "who"'),
    (doing('{ kill = "1d3" }'), "kill", 'count = "1d3"'),
    (doing('{ roll = "d66", as = "n" }'), "roll", "only on a table"),
    (doing('{ test = "1d6 + crew.hunter", against = 4 }'), "test", "in `plus`"),
    (event('when = "1d6 > 4"'), "when", "go in a `roll`"),
    (event('when = "year = 2"'), "when", "compare with `==`"),
    (event('when = "winter AND camp"'), "when", "write `and`"),
    (event('when = "meal / 2"'), "when", "`//`"),
    (event('when = "policy"'), "when", "gives a word"),
    (event(CHOICE + CHOICE), "choices[2].key", "two choices"),
    (event(CHOICE + 'when = "winter"'), "e.choices", "could all be shut"),
    (event(f'default = "a"\n{CHOICE}cost.food = 1'), "default", "always be open"),
    ('statuses.s.modifies.defence = "settlers"', "defence", "does not vary"),
    ("statuses.s.modifies.gives.hunter.ore = -1", "hunter.ore", "changes nothing"),
    (table("2d6", '2-6 = "quiet", 8-12 = "quiet"'), "t.results", "a result for 7"),
    (table("2d6", '1-12 = "quiet"'), "t.results", "never gives 1"),
    (table("d66", '11-36 = "quiet", 36-66 = "quiet"'), "t.results", "36 has two"),
    (table("1d2", '1 = "quiet", "2+" = "quiet"'), "t.results", "write `7` or `2-4`"),
]
CASTS = [
    (event('text = "{who} falls."'), "text", "`cast = { who = true }`"),
    (event('cast.who = true\ntext = "{woh} falls."'), "text", "no cast"),
    (event('text = "{who"'), "text", "is not a slot"),
    (event('text = "{winter}"'), "text", "not a number"),
    (event('text = "{meal:fod}"'), "text", "did you mean `food`?"),
    (event('text = "{words.govenor}"'), "text", "did you mean `words.governor`?"),
    (event('cast.who = true\ndeath = "ate {who}"'), "death", "`{words.KEY}`"),
    (doing('{ fight = "2d6", foe = "{who}" }'), "foe", "`{words.KEY}`"),
    (MILL + 'text = "Grinds {stock.food}."', "mill.text", "`{words.KEY}`"),
    (JOB + 'text = "{who} fishes."', "fisher.text", "`{words.KEY}`"),
    (table("1d2", '1-2 = "{who} sings."'), "results.1-2", "no cast"),
    (doing('{ wound = "who" }'), "wound", "not in the cast"),
    (doing('{ if = "winter", then = { pick = "a" } }, { kill = "a" }'), "kill", "not in the cast"),
    (doing('{ pick = "a" }, { roll = "1d6", as = "a" }'), "do[2].as", "both a role and a roll"),
    (event("cast.rules = true"), "cast.rules", "a meaning of its own"),
]
CHAINS = [
    (doing('{ event = "e" }'), "events.e", "never ends (`e` to `e`)"),
    (doing('{ later = "f" }') + '\n[events.f]\nname = "F"\ndo.event = "e"', "e", "`e` to `f`"),
    (doing('{ if = "winter", then.event = "e", else.later = "e" }'), "events.e", "never ends"),
]


@pytest.mark.parametrize(("content", "key", "advice"), NAMES + KEYS + VALUES + CASTS + CHAINS)
def test_a_mistake_is_one_fault_that_says_what_to_write(content, key, advice):
    (fault,) = faults(content)
    assert fault.key.endswith(key)
    assert advice in fault.problem


def test_every_unknown_name_is_told_at_once():
    found = faults(event('when = "wintr or mercyy"\ndo = { gain = { fod = "stok.ore" } }\nx = 1'))
    said = " ".join(map(str, found))
    assert len(found) == 4
    assert all(f"`{name}`?" in said for name in ("winter", "mercy", "food"))


@pytest.mark.parametrize(
    "content",
    [
        event('when = "winter"\ndo.later = "e"'),
        doing('{ test = "1d6", against = 4, passed.event = "e" }'),
        doing('{ table = "t" }'),
        event(CHOICE + 'do.event = "e"\n' + CHOICE.replace('"a"', '"b"')),
    ],
)
def test_a_loop_with_a_way_out_is_sound(content):
    assert "e" in parse_rules(content).events


@pytest.mark.parametrize(
    ("natural", "strict"),
    [
        (event("[events.e.do]\ngain.food = 1"), doing("{ gain = { food = 1 } }")),
        (event(CHOICE.replace("[[", "[").replace("]]", "]")), event(CHOICE)),
        (
            MILL + 'needs = "road"\nterrain = "Woods"',
            MILL + 'needs = ["road"]\nterrain = ["woods"]',
        ),
        (event('cast.a = "job == ‘hunter’"'), event("cast.a = \"job == 'hunter'\"")),
        (event("when = “meal ≥ 2 × year”"), event('when = "meal >= 2 * year"')),
        (event('text = """\nOne\n  two."""'), event('text = "One two."')),
        ('[words]\nSevari = "a"\nthaler = "b"', '[words]\nneighbours = "a"\nthalers = "b"'),
        ("statuses.s.modifies.places.hunter = 1", 'statuses.s.modifies."places.hunter" = 1'),
        (
            'difficulty.small = { 1-5 = "pests", 6 = "A hen goes missing." }',
            'difficulty.small = { 1-5 = "pests", 6 = "small_6" }\n'
            'events.small_6.name = "A hen goes missing"',
        ),
    ],
)
def test_a_natural_spelling_is_the_same_as_the_strict_one(natural, strict):
    assert parse_rules(natural) == parse_rules(strict)
