"""A program that reads a workbook on standard input, and prints its visible sheets as JSON.

Calamine makes room for every cell up to the furthest, and aborts its process if it cannot. So it
has a process of its own, which imports nothing of Ploughshare's and starts at once.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

_MEMORY = 512 * 2**20


def _sheet(sheet: CalamineSheet, most_rows: int, most_columns: int) -> dict[str, object]:
    bottom, right = sheet.end or (0, 0)
    if bottom >= most_rows or right >= most_columns:
        return {"name": sheet.name, "fits": False}
    rows = {
        number: [str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in cells]
        for number, cells in enumerate(sheet.to_python(skip_empty_area=False), 1)
        if cells.count("") < len(cells)
    }
    return {"name": sheet.name, "rows": rows, "merged": sheet.merged_cell_ranges or []}


def _read(content: bytes, most_rows: int, most_columns: int) -> object:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        return [_sheet(book.get_sheet_by_name(name), most_rows, most_columns) for name in shown]
    except PasswordError:
        return "locked"
    except MemoryError:
        raise
    except BaseException:  # A panic in Rust is no Exception.
        return "damaged"


if __name__ == "__main__":
    if sys.platform != "win32" and sys.platform != "emscripten":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS takes no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    print(json.dumps(_read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
