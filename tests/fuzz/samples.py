"""Sound files of every kind, to be damaged."""

import csv
from io import StringIO

from tests.support.workbooks import as_xlsx

ROSTER = [
    ["Name", "Family", "Age", "Skills", "Figure"],
    ["Jörg", "Böhn", 34, "farming, masonry", "red hat"],
    ["李娜", "", "", "", ""],
    ["Ann", "O'Neil", 19, "hunting", "12"],
]


def as_csv(rows, encoding="utf-8", separator=","):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def sound_workbook():
    return as_xlsx(ROSTER, merged=["B3:B4"])
