"""What the lab counts of horns, warbands, gear and patterns."""

import csv
import io

import pytest

from ploughshare.colony import events as told
from ploughshare.colony.state.colony import HornMet
from ploughshare.lab import comparison_report, usage, war_tables
from ploughshare.lab.balance.findings import gluts_sought
from ploughshare.lab.batch import Batch
from ploughshare.lab.compare import compare
from ploughshare.lab.game_record import Player
from ploughshare.lab.horns import Horns
from ploughshare.lab.simulate import save_game, simulate, summary
from ploughshare.play import Saves
from tests.support.rules import CHARTER, TABLETOP, WAR, pinned

PATTERNS = """
charter.years = 2
start.stores = { food = 200, ore = 30, hounds = 3 }
start.buildings.smithy = 1
warbands.tide.name = "The <Tide>"
tables.patterns = { rolled = "after_horn", when = "year == 1", dice = "1d2", results = { 1-2 = "pattern" } }

[events.pattern]
name = "A pattern"
offers = 2
choices = [
    { key = "dull", label = "Dull" },
    { key = "plain", label = "Plain" },
    { key = "rich", label = "Rich", do = [{ gain = { thalers = 50 } }] },
]
"""  # noqa: E501
RULES = pinned(WAR, PATTERNS)


def test_a_share_is_of_the_horns_that_were_fought():
    horns = Horns(pinned(WAR), None)
    horns.add([HornMet(1, "tide", held=False, fallen=3, fights=2)])
    horns.add([HornMet(1, "mist", fights=0), HornMet(2, "tide")])
    horns.add([HornMet(1, "riders"), HornMet(2, "mist", fights=0)])
    result = horns.as_json()
    assert (result["horns_held"], result["last_horn_held"]) == ([0.5, 1, None], None)
    assert result["warbands"]["tide"] == {"came": 2, "fought": 2, "held": 1, "fallen": 3}
    assert result["warbands"]["mist"] == {"came": 2, "fought": 0, "held": 0, "fallen": 0}


@pytest.mark.parametrize(
    ("rules", "turns", "years", "has_last"),
    [(CHARTER, None, 3, True), (CHARTER, 13, 1, False), (TABLETOP, 13, 0, False)],
)
def test_rules_with_no_warbands_have_their_horns_counted(rules, turns, years, has_last):
    result = summary(simulate(Batch(turns=turns), Player(rules), 2))
    assert (len(result["horns_held"]), result["warbands"]) == (years, {})
    assert (result["last_horn_held"] is not None) == has_last


def test_the_figures_and_the_csv_are_those_of_the_saved_games():
    file, player, came, ploughs = io.StringIO(), Player(RULES), [], 0
    tally = simulate(Batch("7"), player, 4, file)
    for number in range(1, 5):
        turn = 0
        for event in save_game(Saves(), player, "7", number, None).events():
            turn = event.turn if isinstance(event, told.MoonOpened) else turn
            ploughs += event.ploughs if isinstance(event, told.Forged) else 0
            if isinstance(event, told.HornSounded | told.HornPassed):
                came.append((str(number), str(turn), event.band))
    rows = csv.DictReader(io.StringIO(file.getvalue()))
    assert [(r["game"], r["turn"], r["warband"]) for r in rows if r["warband"]] == came != []
    assert summary(tally)["forged"]["ploughs"] == ploughs
    assert war_tables.grids({"": tally})[-1].rows["Ploughs"] == [f"{ploughs / 4:.1f}"]


def test_a_pattern_is_judged_by_the_times_that_it_was_drawn():
    tally = simulate(Batch(), Player(RULES), 6)
    pattern = summary(tally)["events"]["pattern"]
    options = pattern["options"].values()
    assert sum(each["offered"] for each in options) == 2 * pattern["times"]
    assert not any(each["default"] for each in options)
    assert pattern["options"]["rich"]["offered"] < pattern["times"]
    (row,) = [each for each in usage.event_rows(tally) if each.name == "A pattern"]
    assert row.options[2].taken == "100.0%"


def test_a_comparison_sets_side_by_side_what_only_one_side_has():
    found = compare(Batch(), {"plain": CHARTER, "war": RULES}, "steward", 2)
    years, bands, _ = war_tables.grids(found.tallies)
    assert (years.rows["Year 3"][1], bands.rows["The <Tide>"][0]) == ("", "")
    assert years.rows["Year 1"][0].endswith("% of 2")
    assert "The &lt;Tide&gt;" in comparison_report.as_html(found)


def test_gear_that_is_kept_is_no_glut():
    assert {"coal", "shields", "harrows"} & set(gluts_sought(RULES)) == {"coal"}
