"""Every fault in one go, files as people save them, and rules that pass being safe to play."""

import pytest

from ploughshare.bots import bot_named, play_out
from ploughshare.rules import parse_rules, shipped
from ploughshare.rules.files.writing import changed
from ploughshare.rules.settings import settings
from tests.support.authoring import problems
from tests.support.extremes import at_extremes
from tests.support.random_play import RULE_SETS


def test_faults_of_single_keys_and_between_keys_come_together():
    found = problems("""
        format = "one"
        extends = "chartre"
        start.settlers = "many"
        horn.moon = "1d99"
        fire.burns = { 1 = "food", 3 = "ore" }
        [buildings]
        road = { needs = [7, "inn"], cost = { food = -1, lumbar = 1 } }
        church.needs = ["school", "chapel"]
        school.upgrades = ["church"]
    """)
    loops = [key for key, problem in found.items() if "loop" in problem]
    assert len(loops) == 2
    assert set(found) - set(loops) >= {
        "format",
        "extends",
        "start.settlers",
        "horn.moon",
        "fire.burns",
        "buildings.road.needs[1]",
        "buildings.road.cost.food",
        "buildings.road.cost.lumbar",
    }


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ('calendar.open_moons = "ten"', "calendar.open_moons"),
        ("calendar = 13", "calendar"),
        ("buildings = 3", "buildings"),
        ("buildings.road = 3", "buildings.road"),
        ("buildings.inn.needs = [3]", "buildings.inn.needs[1]"),
        ("start.oldest = -1", "start.oldest"),
        ("horn.per_settlers = 0\nhorn.dice = 9", "horn.per_settlers"),
        ("work.hunting.bold = 3", "work.hunting.bold"),
        ("government.policies = []", "government.policies"),
        ("muster.turns = 0", "muster.turns"),
        ("muster = 3", "muster"),
        ('extends = "charter"\nmuster.iron = 4', "muster"),
    ],
)
def test_one_mistake_is_one_fault(content, key):
    assert list(problems(content)) == [key]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("horn.moon = 1d4+6", "in `horn.moon = 1d4+6`; put words and dice in quotes"),
        ('horn.dice = "2"', "a whole number, unquoted"),
        ("start.stores.Food = 2", "did you mean `food`"),
        ('buildings.inn.upgrades = [""]', "there is no building"),
        ('buildings."a.b" = { name = "A", cost = {}, effects = {} }', "cannot be a key"),
        ('name = "\\u001b[2J"', "cannot be printed"),
        ('arrivals.dice = "100d100"', "give at most 100"),
        ("government.policies.light.arrivals = 5000", "give at most 100"),
        ("trade.market_deals = 5000", "give at most 100"),
        ("horn.dice = 100\nhorn.per_settlers = 1", "give at most 2"),
        ("horn.dice = 500", "give at most 30"),
        ("trade.market_deals = 50000", "give at most 100"),
        ("start.settlers = 0", f"give at least {shipped('charter').charter.fewest_settlers}"),
        ("start.settlers = 5000", "to 2000"),
        ("disease.sick = -3", "never varies is from 0 to 1000"),
        ("disease.sick = 2.5", "or a whole number"),
        ("buildings.chruch.limit = 2", "did you mean `church`?"),
        ("buildings.Inn.cost.lumber = 2", "did you mean `inn`?"),
        ("trade.deals.by_ore.lots = 2", "did you mean `buy_ore`?"),
        ('extend = "tabletop"', "did you mean `extends`?"),
        ("winter_moons = 4", "it goes in `calendar`"),
        ('muster.extends = "known-date"', "top of the file"),
        ("[horn]\ndice = 2\n[horn]", "line 3, in `[horn]`; this is given twice"),
        ("horn.dice = 2\nhorn.dice = 3\n\n", "line 2, in `horn.dice = 3`; this is given twice"),
        ('name = "Hard\nhorn.dice = 2', 'line 1, in `name = "Hard`; close its quotation marks'),
        ("name = 'Hard", "close its quotation marks"),
        ("My rules\nhorn.dice = 2", "put `#` before a remark"),
        ("horn.dice: 2", "write `key = value`"),
        ("[buildings.log house]", "write a heading as"),
        ("start.stores = { food = 2 ore = 1 }", "commas between entries"),
        ('name = "a\\b\\z"', "backslash twice"),
    ],
)
def test_a_fault_has_a_remedy(content, problem):
    (found,) = problems(content).values()
    assert problem in found


PLAIN = 'extends = "charter"\nstart.policy = "heavy"\ndisease.sick = "3d4+1"\n'


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        f"```toml\n{PLAIN}```",
        PLAIN.replace(" ", "\u00a0"),
        PLAIN.replace('= "', "= “").replace('"\n', "”\n"),
        PLAIN.replace('= "', "= ‘").replace('"\n', "’\n"),
        PLAIN.replace('= "', "= „").replace('"\n', "“  # so it’s said\n"),
        PLAIN.replace('"\n', "”\n"),
        PLAIN.replace('start.policy = "heavy"', 'start = {\n  policy = "heavy",\n}'),
        PLAIN.replace("charter", "CHARTER").replace("heavy", "Ｈeavy "),
        PLAIN.replace("3d4+1", "3D4 + 1"),
    ],
)
def test_a_file_is_read_however_it_was_saved_or_pasted(content):
    assert parse_rules(content) == parse_rules(PLAIN) != shipped("charter")


def test_tidying_leaves_a_sound_files_names_alone():
    assert parse_rules('name = "“Neu”\u00a0Hof"').name == "“Neu”\u00a0Hof"


def test_tidying_keeps_the_apostrophes_and_quotes_within_names():
    rules = parse_rules('name = ‘Jörg’s farm’\nnames.given = [“O’Neil”, "“Red” Ann", ‘Bo’]')
    assert (rules.name, rules.names.given) == ("Jörg’s farm", ("O’Neil", "“Red” Ann", "Bo"))


@pytest.mark.parametrize("given", ["8", '"8"', '"1d1+7"'])
def test_a_number_is_a_roll_that_never_varies(given):
    keys = ["horn.moon", "disease.sick", "strife.peace_dice", "arrivals.dice"]
    rules = parse_rules("\n".join(f"{key} = {given}" for key in keys))
    assert rules.horn.moon.odds() == rules.disease.sick.odds() == {8: 1}
    assert {settings(rules)[key].text for key in keys} == {"8"}


SHORT = changed(
    RULE_SETS["rich charter"],
    {
        "calendar": {"open_moons": 2, "winter_moons": 1, "mercy_moons": 0},
        "horn": {"moon": "1d2"},
        "charter": {"years": 2},
    },
)
# The other entries of these lists only repeat these kinds of key.
ENTRIES = {"buildings.smithy", "trade.deals.buy_ore", "stocks.food", "jobs.hunter", "goals.harvest"}
ENTRIES |= {"partners.market", "events.drought", "statuses.pests", "words.governor"}
LISTS = {"names", *(each.split(".")[0] for each in ENTRIES)}
TABLES = {key.split(".")[0] for key in settings(SHORT)} - LISTS | ENTRIES
ALWAYS = {
    table: changed(SHORT, {"difficulty": {"size": {"1": "small"}, "small": {"1": event}}})
    for table, event in (("events.drought", "drought"), ("statuses.pests", "pests"))
}


@pytest.mark.parametrize("table", sorted(TABLES))
def test_whatever_passes_the_check_can_be_played(table):
    keys = [key for key in settings(SHORT) if f"{key}.".startswith(f"{table}.")]
    base = ALWAYS.get(table, SHORT)
    tried = [(key, *each) for key in keys for each in at_extremes(base, key)]
    assert tried
    for key, value, rules in tried:
        *_, (_, last) = play_out(rules, bot_named("random"), key, turns=3)
        assert last.state.turn == 4 or last.state.ending, (key, value)
