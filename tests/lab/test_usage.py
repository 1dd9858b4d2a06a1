"""What the lab says of the content that rules add."""

import csv
import io
import re

import pytest

from ploughshare.lab import figures, usage
from ploughshare.lab.balance import findings, report
from ploughshare.lab.balance.study import Study
from ploughshare.lab.batch import Batch
from ploughshare.lab.compare import compare, swept
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import simulate, summary
from tests.support.rules import pinned, renaming

FAIR = """
charter.years = 1
stocks.amber = { name = "Amber" }
stocks.idle = { name = "Idols" }
goals.hoard = { name = "A hoard", have = "stock.amber", need = 900 }
jobs.fool = { name = "Fool", takes = { food = 1 } }
recipes.idle = { takes = { amber = 9 } }
tables.omens = { dice = "1d2", results = { 1-2 = "comet" } }
tables.fair = { rolled = "after_difficulty", dice = "1d2", results = { 1-2 = "fair" } }
events.comet = { name = "A comet" }

[events.fair]
name = "The <fair>"
when = "turn == 13"
cast = { who = "true" }
do = [{ gain = { amber = 2 } }]
choices = [
    { key = "stay", label = "Stay at home" },
    { key = "sell", label = "Send {who}", do = [{ gain = { thalers = 7 } }] },
    { key = "shut", label = "Buy it all", cost = { amber = 50 } },
]
"""
RULES = pinned(FAIR)


@pytest.fixture(scope="module")
def played():
    file = io.StringIO()
    return simulate(Batch(), Player(RULES), 9, file), file.getvalue()


def test_events_and_options_are_counted_and_weighed(played):
    fair = summary(played[0])["events"]["fair"]
    stay, sell, shut = fair["options"].values()
    assert (fair["games"], fair["times"]) == (9, 9)
    assert (stay["times"], stay["default"], stay["score_gain"]) == (0, True, None)
    # In the last moon, seven Thalers are seven points and no more.
    assert (sell["times"], sell["games"]) == (9, 3)
    assert sell["score_gain"] == {"value": 7, "low": 7, "high": 7}
    assert (shut["games"], shut["score_gain"]) == (0, None)


class Homebody:
    def orders(self, view):
        return ()


def test_an_option_is_weighed_for_a_bot_that_never_takes_it():
    rules = pinned(FAIR, "charter.fewest_settlers = 1\nstart.stores = { food = 99, lumber = 99 }")
    tally = simulate(Batch(), Player(rules, f"{__name__}:Homebody"), 5)
    assert tally.answers["fair", "sell"] == 0
    assert tally.gains["option:fair.sell"].scores.mean == 7


def test_it_names_what_was_never_used(played):
    never = summary(played[0])["never_used"]
    assert "comet" in never["events"]
    assert "fair" not in never["events"]
    assert never["options"] == ["fair.stay", "fair.shut"]
    assert {"fool", "field", "watch"} & set(never["jobs"]) == {"fool"}
    assert (never["recipes"], never["tables"]) == (["idle"], ["omens"])
    assert "log_house" not in never["buildings"]


def test_the_csv_has_events_and_added_stocks(played):
    header = played[1].partition("\n")[0]
    assert header.endswith(",difficulty,hands,idle,events,warband,amber,stock.idle")
    rows = list(csv.DictReader(io.StringIO(played[1])))
    for row in rows:
        came, last = row["events"].split(), row["turn"] == "13"
        assert ("fair" in came, row["amber"]) == (last, "2" if last else "0")
        assert row["difficulty"] == "quiet" or came[0] == row["difficulty"]


def test_added_goals_and_causes_go_by_their_names(played):
    assert ("A hoard", 9) in figures.terms_missed(played[0])
    rules = pinned(FAIR, 'events.fair.do = [{ leave = "who" }]')
    assert figures.partings(simulate(Batch(), Player(rules), 2))["lost to “The <fair>”"] == 1


def test_a_key_of_added_content_can_be_swept():
    _, rule_sets = swept(RULES, "goals.hoard.need=2,3")
    sides = compare(Batch(), rule_sets, "steward", 2).sides
    assert [side.tally.unmet["hoard"] for side in sides] == [0, 2]


def test_a_balance_report_has_the_added_content_in_the_rules_own_words():
    rules = pinned(FAIR, renaming(pinned()))
    study = Study(Batch(), rules, 10, ["option:fair.sell"]).run()
    assert report.as_json(study)["choices"]["option:fair.sell"]["score_gain"]["value"] == 7
    page = report.as_html(study)
    for said in ("The &lt;fair&gt;", "Send [who]", "+7.0 (+7.0 to +7.0) in 30 pairs", "Idols"):
        assert said in page
    assert usage.method(1) in page
    # Bots and rules keys keep their names.
    prose = re.sub(r"<h2>How these rules differ.*?<h2>|<th[^>]*>\w+</th>", "", page, flags=re.S)
    prose += " ".join([each.words for each in study.starts])
    prose += " ".join([findings.choice_name(rules, f"threat:{way}") for way in findings._WAYS])
    old = "Food|Lumber|Ore(?! mine)|Thalers?|Harvest|Charter|Navy|[Ss]pears|ploughs|tools|militia"
    assert not re.findall(rf"\b(?:{old})\b", prose)
