"""Rosters kept in a spreadsheet."""

import pytest

from ploughshare.colony.referee.commands import Recruit
from ploughshare.roster import Choices, RosterError, read_file
from tests.support.workbooks import as_ods, as_xls, as_xlsx, repacked, zipped

ROWS = [["Name", "Age"], ["Ada Falk", 30]]
ADA = (Recruit("Ada Falk", age=30),)


def strict(_, xml):
    for old, new in [
        (b"spreadsheetml/2006/main", b"spreadsheetml/main"),
        (b"officeDocument/2006/relationships", b"officeDocument/relationships"),
    ]:
        xml = xml.replace(b"schemas.openxmlformats.org/" + old, b"purl.oclc.org/ooxml/" + new)
    return xml


@pytest.mark.parametrize(
    "content",
    [
        as_xlsx(ROWS),
        repacked(as_xlsx(ROWS), strict),
        as_ods(ROWS),
        as_xls({(0, 0): "Name", (0, 1): "Age", (1, 0): "Ada Falk", (1, 1): 30}),
    ],
    ids=["xlsx", "strict", "ods", "xls"],
)
def test_every_format_reads_the_same(content):
    read = read_file(content)
    assert (read.recruits, read.remarks) == (ADA, ())


def test_the_first_sheet_with_a_header_is_named_and_another_can_be_chosen():
    book = as_xlsx([["Read me"]], [["Name"], ["Veit"]], ROWS)
    read = read_file(book)
    assert read.recruits == (Recruit("Veit"),)
    assert read.remarks == ("Read the sheet “Sheet2”. The workbook also has “Sheet1”, “Sheet3”.",)
    assert read_file(book, Choices(sheet="sheet3")).recruits == ADA
    with pytest.raises(RosterError, match=r"no sheet “Dead”.*“Sheet3”"):
        read_file(book, Choices(sheet="Dead"))


@pytest.mark.parametrize(
    ("rows", "merged", "recruits"),
    [
        (
            [["name", "family"], ["A", "Falk"], ["B"]],
            ["B2:B3"],
            [Recruit("A", "Falk"), Recruit("B", "Falk")],
        ),
        (
            [["name", "age", "skills"], ["A", 9, "Mining"], [None, None, "Farming"], ["B", 8]],
            ["A2:A3", "B2:B3"],
            [Recruit("A", "", 9, ("mining", "farming")), Recruit("B", age=8)],
        ),
        ([["name", None, "age"], ["Ada", "Falk", 9]], ["A1:B1"], [Recruit("Ada", "Falk", 9)]),
        (
            [["Name", None, "Age"], ["First", "Last"], ["Ada", "Falk", 9]],
            ["A1:B1", "C1:C2"],
            [Recruit("Ada", "Falk", 9)],
        ),
    ],
)
def test_merged_cells_mean_what_they_show(rows, merged, recruits):
    assert read_file(as_xlsx(rows, merged=merged)).recruits == tuple(recruits)


def test_a_settler_who_is_left_out_leaves_no_skills_to_another():
    rows = [["name", "skills"], ["A"], ["B", "Mining"], [None, "Farming"]]
    read = read_file(as_xlsx(rows, merged=["A3:A4"]), Choices(rows={3: False}))
    assert read.recruits == (Recruit("A"),)


def test_what_a_sheet_does_not_show_is_remarked_on():
    assert "hidden rows" in read_file(as_xlsx(ROWS, hidden=[2])).remarks[0]
    read = read_file(as_xlsx([*ROWS, ["=Z9"], ["#REF!"], [0, 0]]))
    assert read.recruits == ADA
    assert read.remarks[0].endswith("read as empty: A3, A4.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (as_xlsx(ROWS)[:900], "not a whole xlsx"),
        (b"\xd0\xcf\x11\xe0", "not a whole xlsx"),
        (zipped({"word/document.xml": "<a/>"}), "This is a Word document"),
        (as_xlsx([]), "names nobody"),
    ],
    ids=["cut short", "old", "word", "empty"],
)
def test_what_is_no_workbook_is_refused_by_name(content, message):
    with pytest.raises(RosterError, match=message):
        read_file(content)
