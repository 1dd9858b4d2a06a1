"""A roster that a game has exported, read in again."""

import csv
import io

import pytest

from ploughshare import roster
from ploughshare.play import Saves, commands
from ploughshare.reports.accounts import roster_csv


@pytest.mark.parametrize("name", ["Ann;=1+1", "'=a; '-b", '"=1"', '="Ann"', "'9 Lives"])
def test_it_holds_no_formula_and_reads_back_unchanged(name):
    with Saves() as saves:
        game = saves.found_colony(seed=1)
        game.play(commands.Rename(game.view.people.settlers[0].id, name, name))
        file = roster_csv(game.view)
    for separator in ",;":
        rows = csv.reader(io.StringIO(file.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith("=")]
    first = roster.read_file(file).recruits[0]
    assert (first.name, first.family) == (name, name)


def test_format_1_keeps_an_apostrophe_within_a_name():
    (recruit,) = roster.read_text("name,family,ploughshare_format\n'=a;'=b,Berg,1").recruits
    assert recruit.name == "=a;'=b"
