"""`ploughshare muster solve`, `report` and `play`."""

import json
import re
from fractions import Fraction
from io import StringIO

import pytest

from ploughshare.cli import main
from ploughshare.play import Saves
from tests.muster.prototypes.search import EXAMPLE


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command with these lines typed, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def ran(arguments, typed=""):
        monkeypatch.setattr("sys.argv", ["ploughshare", "muster", *arguments.split()])
        monkeypatch.setattr("sys.stdin", StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join(capsys.readouterr())

    return ran


def test_solve_as_json(run):
    status, printed = run("solve --life 3 --json")
    answer = json.loads(printed)
    assert (status, answer["format"]) == (0, 1)
    assert (answer["value"], answer["date_worth"]) == ("361/18", "1/72")
    assert answer["chance_to_hold"] == "13/18"
    assert answer["plan"][0]["turns"][6] == {"turn": 7, "ploughs": 0, "spears": 8, "iron_left": 0}
    assert sum(Fraction(each["chance"]) for each in answer["outcomes"]) == 1


def test_a_rules_file_gives_only_what_it_changes(run, tmp_path):
    (tmp_path / "fixed.toml").write_text('[muster]\nincome = "fixed"\n')
    assert json.loads(run("solve --life 3 --rules fixed.toml --json")[1])["value"] == "61/3"


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("muster", "date would be worth 1/72"),
        ("known-date", "Told that the raid comes on turn 10"),
        ("pay-at-horn", "Defenders to call"),
    ],
)
def test_solve_in_words(run, rules, said):
    status, printed = run(f"solve --life 6/2 --rules {rules}")
    assert status == 0
    assert said in printed
    assert "How the season can end" in printed


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("solve --life 1/0", "not a price for a life"),
        ("solve --life 3 --rules charter", "is for a colony"),
        ("solve --life 3 --rules wild-riad", "did you mean `wild-raid`?"),
        ("solve --life 3 --rules long.toml", "at most 60 turns, not 99"),
        ("report --rules long.toml --out verdict.html", "at most 60 turns, not 99"),
        ("report --rules long.toml --out long.toml", "is what this command reads"),
        ("report --out missing/verdict.html", "missing/verdict.html"),
        ("play --data . --resume nothing --seed 1", "give --resume alone"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(run, tmp_path, arguments, said):
    (tmp_path / "long.toml").write_text("[muster]\nturns = 99\n")
    status, printed = run(arguments)
    assert status == 1
    assert said in printed
    assert [each.read_text() for each in tmp_path.iterdir()] == ["[muster]\nturns = 99\n"]


def test_the_report_is_one_file_that_needs_no_other(run, tmp_path):
    (tmp_path / "mine.toml").write_text('name = "<b>Löwe"\n[muster]\niron = 4\n', encoding="utf-8")
    assert run("report --rules mine.toml --out verdict.html")[0] == 0
    page = (tmp_path / "verdict.html").read_text(encoding="utf-8")
    assert "12 spears buy certainty and leave 28 Harvest." in page
    assert "&lt;b&gt;Löwe" in page
    assert "<b>Löwe" not in page
    assert page.count("<svg") == 8
    assert not re.search(r'<script|<link|src=|href="[^#]', page)


def test_a_season_in_the_terminal_and_a_look_back(run):
    status, printed = run("play --data . --seed 4", "x\n9\n" + "3\n" * 4 + "\n" * 20)
    assert status == 0
    assert "Give a whole number, not “x”." in printed
    assert "That takes 9 iron, and you have only 3." in printed
    assert "12 Defenders stand, out of 15 settlers." in printed
    assert "Harvest Score: 18\nSettlers surviving: 15\nThe raid: held\nUnspent iron: 0" in printed
    season, _, afterwards = printed.partition("The record")
    assert "%" not in season
    assert "Your plan was on the frontier." in afterwards


def test_paying_at_the_horn_in_the_terminal(run):
    printed = run("play --data . --rules pay-at-horn --seed 4", "16\n12\nn\n")[1]
    assert "Harvest Score: 18" in printed
    assert "frontier" not in printed


def test_a_season_left_half_played_can_be_resumed(run, tmp_path):
    status, printed = run("play --data .", "3\n3\n")
    with Saves(tmp_path) as saves:
        (game,) = saves.games()
    assert status == 1
    assert f"--resume {game.id}" in printed
    assert "Turn 3: 3 iron to forge" in run(f"play --data . --resume {game.id}", "\n" * 20)[1]


def test_a_raid_that_never_varies_is_played_with_no_dice_shown(run, tmp_path):
    (tmp_path / "set.toml").write_text("[muster]\nraid_turn = 2\nraid_strength = 5\n")
    status, printed = run("play --data . --rules set.toml", "\n" * 30)
    assert status == 0
    assert "The horn will sound before winter." in " ".join(printed.split())
    assert "Raid Strength 5: 5 lost." in printed


def test_solve_gives_its_own_limit_and_not_the_games(run, tmp_path):
    (tmp_path / "long.toml").write_text("muster.turns = 500")
    assert "from 1 to 60" in run("solve --life 3 --rules long.toml")[1]


def test_solve_a_prototype(run, tmp_path):
    (tmp_path / "gear.toml").write_text(EXAMPLE)
    answer = json.loads(run("solve --life 3 --rules gear.toml --json")[1])
    assert (answer["value"], answer["exact"]) == ("81/8", True)
    assert [raid["name"] for raid in answer["plan"][0]["to_come"]] == ["archers", "riders"]
    assert "the best plan is worth 81/8 (10.13)." in run("solve --life 3 --rules gear.toml")[1]


def test_names_leave_the_answer_as_it_is(run):
    plain, named = (
        run(f"solve --life 3 --json --rules {each}")[1] for each in ("muster", "named-settlers")
    )
    assert named == plain.replace('"muster"', '"named-settlers"')


def test_a_prototype_past_the_limits_is_estimated_and_says_so(run, tmp_path, monkeypatch):
    monkeypatch.setattr("ploughshare.muster.prototypes.estimate.TURNS_TRIED", 800)
    (tmp_path / "long.toml").write_text("[muster]\nseasons = 4")
    answer = json.loads(run("solve --life 3 --rules long.toml --json")[1])
    assert (answer["exact"], "value" in answer) == (False, False)
    assert answer["interval"][0] <= answer["estimate"] <= answer["interval"][1]
    assert answer["note"].startswith("This is an estimate, since the exact solver takes at most 30")
    assert run("report --rules long.toml --out long.html")[0] == 0
    assert "This is an estimate" in (tmp_path / "long.html").read_text(encoding="utf-8")


def test_play_a_prototype_and_print_its_sheets(run, tmp_path):
    status, printed = run(
        "play --rules all-additions --seed 1 --data here", "1\n1\nx\n1\n" + "\n" * 70
    )
    assert status == 0
    for said in (
        "Give a whole number",
        "Edda and Wat carry spears.",
        "Season 2, turn 4",
        "Judgement",
    ):
        assert said in " ".join(printed.split())
    assert run("sheets --rules all-additions --out paper.html")[0] == 0
    assert "Shields forged" in (tmp_path / "paper.html").read_text(encoding="utf-8")
