"""Sound files of every kind, to be damaged."""

import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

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


def as_xlsx(rows, merge="B3:B4"):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.active.merge_cells(merge)
    book.save(file)
    return file.getvalue()


def repacked(content, change):
    """A zip file with `change(name, content)` made to each part."""
    file = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()
