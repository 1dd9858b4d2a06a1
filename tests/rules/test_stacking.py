"""`extends` lists, files beside one another, and `a+b`."""

import pytest
from typer.testing import CliRunner

from ploughshare.cli.rules import app
from ploughshare.rules import RulesError, load_rules, parse_rules, shipped
from ploughshare.rules.files.writing import as_toml


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")

    write(a="horn.sides = 8\npests.watch = 3", b="pests.watch = 4")
    return write


@pytest.mark.parametrize(
    "source", ["top.toml", "plus.toml", "tabletop+a.toml+b", "tabletop + a + b"]
)
def test_later_ones_win_and_a_shared_base_undoes_nothing(folder, source):
    folder(top='extends = ["tabletop", "a.toml", "b"]', plus='extends = "tabletop+a+b"')
    rules = load_rules(source)
    assert (rules.horn.sides, rules.pests.watch, rules.horn.enabled) == (8, 4, False)
    assert parse_rules(as_toml(rules, whole=False)) == parse_rules(as_toml(rules)) == rules


def test_a_file_can_change_and_use_what_a_lower_one_adds(folder):
    folder(
        low='stocks.furs.name = "Furs"\nstatuses.s = { name = "S", modifies.places.hunter = 1 }',
        top='extends = "low"\nstart.stores.furs = 2\n'
        "statuses.s = { name = false, modifies.places.field = 2 }",
    )
    rules = load_rules("top.toml")
    assert (rules.name, rules.start.stores["furs"], rules.statuses["s"].name) == ("top", 2, None)
    assert rules.statuses["s"].modifies == {"places.hunter": 1, "places.field": 2}


def test_sets_for_the_muster_stack_too():
    rules = load_rules("known-date+no-banking")
    assert (rules.raid_turn_known, rules.carry_over) == (True, False)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("top.toml", "1 difference from `tabletop+a`"),
        ("tabletop+a", "2 differences from `tabletop`"),
        ("a+b", "1 difference from `a`"),
        ("named.toml", "0 differences from `charter`"),
    ],
)
def test_differences_are_those_of_the_last_layer(folder, source, said):
    folder(top='extends = ["tabletop", "a"]\nstart.settlers = 20', named='name = "Mine"')
    assert said in CliRunner().invoke(app, ["check", source]).output


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"top": 'extends = "top"'}, "extends itself"),
        ({"top": 'extends = "a"', "a": 'extends = "b"', "b": 'extends = "a"'}, "extends itself"),
        ({"top": 'extends = ["aa.toml"]'}, "did you mean `a.toml`?"),
        ({"top": 'extends = "a"', "a": "[horn"}, "a.toml: this is not a TOML file"),
        ({"top": 'extends = ["charter", "muster"]'}, "is for a colony"),
        (
            {"top": 'extends = "f0"'} | {f"f{n}": f'extends = "f{n + 1}"' for n in range(30)},
            "at most 20",
        ),
    ],
)
def test_a_faulty_stack_is_named(folder, files, problem):
    folder(**files)
    with pytest.raises(RulesError) as raised:
        load_rules("top.toml")
    assert problem in str(raised.value)


def test_a_file_reaches_only_those_beside_it(folder, tmp_path):
    (inner := tmp_path / "inner").mkdir()
    for name in ("../a.toml", tmp_path / "a.toml", "a"):
        (inner / "top.toml").write_text(f"extends = '{name}'")
        with pytest.raises(RulesError, match="no rule set or file beside this one"):
            load_rules(inner / "top.toml")


def test_an_upload_reads_no_file_and_tells_of_none(folder, tmp_path):
    for name in ("a", "a.toml", "./a.toml", tmp_path / "a.toml", "charter+a", "../sets/gentle"):
        with pytest.raises(RulesError, match="there is no rule set") as raised:
            parse_rules(f"extends = '{name}'")
        assert "b.toml" not in str(raised.value)
    folder(charter="horn.sides = 8")
    assert parse_rules('extends = "charter"').horn == shipped("charter").horn
