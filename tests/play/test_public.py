"""docs/api.md is a promise: all that it lists is there, and no command is left off it."""

import re
from operator import attrgetter
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

from ploughshare import cli, play
from ploughshare.colony import events
from ploughshare.colony.referee.commands import Memo, Ruling
from ploughshare.colony.state import colony as state
from ploughshare.colony.state import land, people, town
from ploughshare.muster import season

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
ROWS = [line.strip("| ").split(" |") for line in PAGE.splitlines() if line.startswith("| ")]
RECORDS = {
    "Its `stores`": state.Stores,
    "A settler": people.Settler,
    "A building": town.Building,
    "A site": town.Site,
    "An area": land.Area,
    "A camp": state.Camp,
    "An ending": state.Ending,
    "The Muster's `view`": season.Season,
    **{
        f"`{kind.__name__}`": kind
        for kind in (
            *(events.MoonOpened, events.Changed, events.DifficultyCame, events.Parted),
            *(events.Happened, events.Chose, events.WentAway),
            *(events.Ended, season.Allocated, season.Raided),
        )
    },
}


def quoted(text):
    return re.findall("`([^`]+)`", text)


def fields_in_row(heading):
    (row,) = [row for row in ROWS if row[0] == heading]
    return quoted(row[1])


def options_by_command(group, above=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from options_by_command(command, f"{name} ")
        else:
            flags = [flag for each in command.params for flag in each.opts + each.secondary_opts]
            yield above + name, {flag for flag in flags if flag.startswith("--")}


def test_the_command_line_is_just_what_the_page_lists():
    section = PAGE.partition("## Commands")[2].partition("## Python")[0]
    listed = {
        re.match("[a-z ]+", usage)[0].strip(): set(quoted(options))
        for usages, options in re.findall(r"(?m)^\| (`.*?) \|(.*?)\|", section)[1:]
        for usage in quoted(usages)
    }
    assert listed == dict(options_by_command(get_command(cli.app)))


def test_each_of_a_players_commands_is_listed_with_its_fields():
    at_table = {*get_args(Ruling), *get_args(Memo)}
    kinds = {*get_args(play.commands.Command), *get_args(season.Command)} - at_table
    calls = {f"{kind.__name__}({', '.join(kind.__struct_fields__)})" for kind in kinds}
    assert [call for call in sorted(calls) if f"`{call}`" not in PAGE] == []


def test_each_name_in_the_module_is_listed():
    assert [name for name in play.__all__ if f"`{name}" not in PAGE] == []


@pytest.mark.parametrize("heading", RECORDS)
def test_each_listed_field_is_there(heading):
    assert set(fields_in_row(heading)) <= set(RECORDS[heading].__struct_fields__)


def test_a_colony_has_each_listed_field():
    with play.Saves() as saves:
        read = attrgetter(*fields_in_row("A colony's `view`"))
        assert read(saves.found_colony().view)[:2] == (1, "work")
