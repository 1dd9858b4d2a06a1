"""Nobody is dropped or invented without a word, and every guess can be corrected."""

import json

import pytest
from typer.testing import CliRunner

from ploughshare.cli import app
from ploughshare.colony.referee.commands import Recruit
from ploughshare.roster import Choices, read_text
from tests.support.crawling import Site

PAIR = (Recruit("Ada Falk"), Recruit("Veit Rabe"))
AGED = (Recruit("Ada", "Falk", 30), Recruit("Veit", "Rabe", 41))


@pytest.mark.parametrize(
    "text",
    [
        "• Ada Falk\n•Veit Rabe",
        "•\tAda Falk\no\tVeit Rabe",
        "- [x] Ada Falk\n* Veit Rabe",
        "1.\tAda Falk\n2.\tVeit Rabe",
        "1) Ada Falk\n2) Veit Rabe",
        "1 Ada Falk\n2 Veit Rabe",
        "1,Ada Falk\n2,Veit Rabe",
        "**Ada Falk**\n[Veit Rabe](veit.md)",
        "Ada Falk, Veit Rabe",
        "Ada Falk; and Veit Rabe.",
        "Settlers\nAda Falk\nVeit Rabe",
        "Name\tAda Falk\tVeit Rabe\nRank\tSergeant\tPrivate",
    ],
)
def test_a_list_reads_the_same_however_it_is_set_out(text):
    assert read_text(text).recruits == PAIR


@pytest.mark.parametrize(
    "text",
    [
        'name,age\n"Falk, Ada",30\n"Rabe, Veit",41',
        "Name;Vorname;Alter\nFalk;Ada;30\nRabe;Veit;41",
        "Prénom;Nom;Âge\nAda;Falk;30\nVeit;Rabe;41",
        "Name,Ada,Veit\nFamily,Falk,Rabe\nAge,30,41",
        "Our people\n,Ada,Veit\nFamily,Falk,Rabe\nAge,30,41",
    ],
)
def test_a_family_is_found_wherever_it_stands(text):
    assert read_text(text).recruits == AGED


def test_what_stands_beside_a_name_is_no_part_of_it():
    read = read_text(
        "Ada Falk – Miner\nVeit Rabe (41)\nSettler (pike)\nJo Ek, Jr.\nLi-Na Wu: Mason"
    )
    assert read.recruits == (
        Recruit("Ada Falk", skills=("mining",)),
        Recruit("Veit Rabe", age=41),
        Recruit("Settler", figure="pike"),
        Recruit("Jo Ek, Jr."),
        Recruit("Li-Na Wu", skills=("masonry",)),
    )


def test_the_games_own_roster_is_taken_as_it_stands():
    read = read_text('name,ploughshare_format\n"- Falk, *Ada* (9)",1\nTotal,1\nName,1')
    assert [each.name for each in read.recruits] == ["- Falk, *Ada* (9)", "Total", "Name"]


def test_a_cell_may_hold_lines_and_another_games_skills():
    read = read_text('name,skills,figure\nAda,"Parry\nMining","Tall\ngrey\nlame"')
    assert read.recruits == (Recruit("Ada", "", None, ("mining",), "Tall grey lame"),)
    assert read.remarks[0].startswith("Skills left out: “Parry”.")


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("Followers,", False),
        ("Gold,400", False),
        ("Source: my notes", False),
        ("# Reserve", False),
        ("~~Jo Ek~~,50", False),
        ("name,age", False),
        ("Night watch,", True),
        ("Rating,12", True),
        ("3x Militia,20", True),
        ("Ada,30", True),
    ],
)
def test_a_doubtful_row_is_remarked_on_and_can_go_either_way(line, taken):
    text = f"name,age\nAda,30\nVeit,41\n\n{line}"
    read = read_text(text)
    (remark,) = read.remarks
    assert remark.startswith("Row 5,")
    assert (len(read.recruits), "was taken" in remark) == (2 + taken, taken)
    assert len(read_text(text, Choices(rows={5: False})).recruits) == 2
    assert read_text(text, Choices(columns={"age": "none"}, rows={5: True})).numbers == (2, 3, 5)


def test_the_command_has_the_same_say_as_the_page(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_bytes("Soyad;Ad;Meslek\nDoğan;Ayşe;Miner\nŞahin;Gold;\nx;y;z".encode("cp1254"))

    def run(*options):
        return CliRunner().invoke(app, ["roster", str(file), "--json", *options])

    assert (run().exit_code, "--column" in run().stderr) == (1, True)
    columns = ["--column", "a=family", "--column", "2=name", "--column", "C=Skills"]
    read = json.loads(
        run("--encoding", "Windows-1254", *columns, "--skip", "1,4", "--keep", "3").stdout
    )
    assert [(each["name"], each["family"], each["skills"]) for each in read] == [
        ("Ayşe", "Doğan", ["mining"]),
        ("Gold", "Şahin", []),
    ]
    for options, status, said in [
        (["--encoding", "hex"], 1, "no encoding called “hex”"),
        (["--encoding", "utf8"], 1, "its encoding is not UTF-8"),
        (["--sheet", "A"], 1, "has no sheets"),
        (["--column", "Z=name"], 1, "no column “Z”"),
        (["--skip", "9"], 1, "no row 9"),
        (["--column", "A=rank"], 2, "B=family"),
        (["--skip", "3-2"], 2, "2,7-9"),
        (["--skip", "2", "--keep", "1-2"], 2, "also skipped"),
    ]:
        refused = run(*options)
        assert (refused.exit_code, said in refused.stderr) == (status, True), refused.stderr


def test_the_page_takes_a_paste_as_large_as_a_file():
    rows = "".join(f"Settler{n},{'x' * 900}\n" for n in range(900))
    with Site() as site:
        shown = site.client.post(
            "/table", data={"roster": f"name,notes\n{rows}"}, content_type="multipart/form-data"
        )
    assert (shown.status_code, "900 settlers" in shown.text) == (200, True)
