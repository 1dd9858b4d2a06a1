"""Rosters as people really save them."""

import csv
import json
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from ploughshare.cli import app
from ploughshare.colony.referee.commands import Recruit
from ploughshare.roster import MOST_BYTES, RosterError, read_file, read_text
from tests.support.workbooks import as_xlsx

ROWS = [
    ["name", "family", "age", "skills", "figure"],
    ["Jörg", "O'Neill", 34, "Farming, Hunting", "Red coat"],
    ["Käthe", "Müller", None, "Good Governance", None],
]
READ = (
    Recruit("Jörg", "O'Neill", 34, ("farming", "hunting"), "Red coat"),
    Recruit("Käthe", "Müller", None, ("governance",)),
)


def text(rows=ROWS, **dialect):
    written = StringIO()
    csv.writer(written, **dialect).writerows(rows)
    return written.getvalue()


SHAPES = {
    "clean": ROWS,
    "capitals": [[f" {each.upper()} " for each in ROWS[0]], *ROWS[1:]],
    "other headings": [["First name", "Surname", "Age (years)", "Skill(s)", "Mini"], *ROWS[1:]],
    "other order": [row[::-1] for row in ROWS],
    "title": [["Settlers"], ["Name", "My colony"], [], *ROWS],
    "empty rows": [ROWS[0], [], ROWS[1], [None] * 5, ROWS[2], []],
    "extra columns": [[n or "#", *row, "Base"] for n, row in enumerate(ROWS)],
    "header again": [*ROWS[:2], ROWS[0], ROWS[2]],
    "total": [*ROWS, ["Total", None, 34]],
    "34.0": [ROWS[0], [*ROWS[1][:2], "34.0", *ROWS[1][3:]], ROWS[2]],
    "34,0": [ROWS[0], [*ROWS[1][:2], "34,0", "farmer / HUNTER", ROWS[1][4]], ROWS[2]],
    "a column a skill": [
        ["name", "family", "age", "Skill 1", "Skill 2", "figure"],
        ["Jörg", "O'Neill", 34, "Farming", "Hunting", "Red coat"],
        ["Käthe", "Müller", "-", "Governance", "-", "-"],
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_the_same_in_every_kind_of_file(shape):
    rows = SHAPES[shape]
    files = [as_xlsx([["Notes"]], rows)] + [
        text(rows, delimiter=separator).encode(encoding)
        for separator in ",;\t"
        for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
    ]
    assert {read_file(file).recruits for file in files} == {READ}


@pytest.mark.parametrize(
    "written",
    [
        "sep=;\n" + text(delimiter=";"),
        text(lineterminator="\r"),
        "```\n" + text() + "```\n",
        text().encode().decode("cp1252"),
        text().replace("ö", "o\u0308"),
        "| Name | Family | Age | Skills | Figure |\n|---|---|---|---|---|\n"
        "| Jörg | O'Neill | 34 | Farming & Hunting | Red coat |\n| Käthe | Müller | | governor | |",
        "name, family, age, figure, skills\n"
        "Jörg, O'Neill, 34, Red coat, Farming, Hunting\nKäthe, Müller, , , Good Governance",
    ],
)
def test_pasted_text_reads_the_same(written):
    assert read_text(written).recruits == READ


def test_a_plain_list_needs_no_header():
    assert read_text("Jörg Falk\n\n李明\n").recruits == (Recruit("Jörg Falk"), Recruit("李明"))
    assert read_text("Jörg Falk, 34, Mining").recruits == (
        Recruit("Jörg Falk", "", 34, ("mining",)),
    )


def test_what_was_guessed_or_left_out_is_remarked_on():
    remarks = read_file(text(SHAPES["extra columns"]).encode("cp1252")).remarks
    assert remarks[0].startswith("Read as Windows-1252 (Western), which gives “Jörg”, “Käthe”")
    assert remarks[1:] == ("Columns not read: “#”, “Base”.",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Title\nname,age\nA,30\n\nB,34.5", "Row 5: the age cell, “34.5”, is not a whole"),
        (b"name,skills\nA,Minning", "Row 2: .* did you mean mining"),
        (b"name,age\n,30\nB,old", "Row 2: it has no name.\nRow 3: the age"),
        (b"name,names\nA,B", "Row 1: both “name” and “names”"),
        (b"Falk,Anna\nRabe,Veit", "Row 1: no column is headed “name”"),
        (b"name,skills,age\nA,Farming,Mining,30", "Row 2: nothing says what column D is"),
        (b'name,age\n"A,30\nB,31\nC,32', "Row 2: .* quotation mark left open"),
        (b'name,notes\nA,"tall\nB,x\nC,"red', "Row 2: .* quotation mark left open"),
        (b'name\n"' + b"A\tb\n" * 9 + b"c" * 140_000, "Line 2 runs on for over 131,072"),
        (b"name,age\nA,3\n\nage,name\n4,B", "Row 4 heads a second table"),
        (rb"{\rtf1\ansi Ada\par}", "This is rich text"),
        (b"%PDF-1.7\n\xe2\xe3\0", "This is a PDF"),
        (b"<html><p>Ada</p>", "This is a web page"),
        (b'[{"name": "Ada"}]', "This is JSON"),
        (b"name\n" + b"x" * 61, "Row 2: .* has 61 characters"),
        (b"name,ploughshare_format\nA,3", "newer Ploughshare"),
        (b"name\nA\0da", "Line 2 holds a zero byte"),
        (b"name,age\n", "names nobody"),
        (b"", "names nobody"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook"),
        (b"A\n" * 2001, "the most is 2000"),
        (b" " * (MOST_BYTES + 1), "at most 2 MB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused_with_its_row_and_cause(content, message):
    with pytest.raises(RosterError, match=message):
        read_file(content)


@settings(max_examples=200, deadline=None)
@given(st.binary(max_size=40) | st.text('name,;"\t\n|34 ö-', max_size=40).map(str.encode))
def test_anything_at_all_is_read_or_refused(tail):
    for content in (tail, b"name,age,skills\n" + tail):
        try:
            assert all(each.name for each in read_file(content).recruits)
        except RosterError as error:
            message = str(error)
            assert message


def test_the_command_prints_what_was_read_or_why_not(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_bytes(text(delimiter=";").encode("cp1252"))
    printed = CliRunner().invoke(app, ["roster", str(file), "--json"])
    assert json.loads(printed.stdout)[1] == {
        "name": "Käthe",
        "family": "Müller",
        "age": None,
        "skills": ["governance"],
        "figure": None,
    }
    assert "Farming, Hunting" in CliRunner().invoke(app, ["roster", str(file)]).stdout
    file.write_text("name,age\nA,30\nB,old")
    refused = CliRunner().invoke(app, ["roster", str(file), "--json"])
    assert (refused.exit_code, refused.stdout, refused.stderr[:6]) == (1, "", "Row 3:")
