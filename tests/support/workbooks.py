"""Workbooks, written as the spreadsheets write them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt
from openpyxl import Workbook


def as_xlsx(*sheets, merged=(), hidden=()):
    """Its sheets are Sheet1, Sheet2 and so on. Ranges and rows are of the last."""
    book, file = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for number in hidden:
        sheet.row_dimensions[number].hidden = True
    book.save(file)
    return file.getvalue()


def as_xls(cells):
    book, file = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Sheet1")
    for (row, column), value in cells.items():
        sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


def as_ods(rows, down=1, across=1, gap=0):
    """Each row and cell is repeated so often. Empty ones fill the sheet, as in LibreOffice."""

    def row(cells, times):
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'

    def cell(text):
        return (
            f'<table:table-cell table:number-columns-repeated="{across}" '
            f'office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        )

    blanks = '<table:table-cell table:number-columns-repeated="1023"/>'
    filled = [row("".join(map(cell, cells)), down) for cells in rows]
    if gap:
        filled += [row(blanks, gap), row(blanks + cell("far"), 1)]
    table = "".join(filled) + row(blanks, 1_048_000)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def repacked(content, change):
    """A zip file with `change(name, content)` made to each part."""
    with ZipFile(BytesIO(content)) as old:
        return zipped({name: change(name, old.read(name)) for name in old.namelist()})
