"""The rows that are kept beside the games, each with a checksum, so that silent damage shows."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from ploughshare.saves.rows import checksum

COLUMNS = {
    "studies": ("id", "invitation", "study"),
    "testers": ("token", "study", "id", "tester", "revision", "sitting"),
    "played_seasons": ("study", "tester", "number", "season"),
    "balance_reports": ("id", "made", "ordered", "report"),
}
"""What each table's `checksum` covers."""

Row = dict[str, Any]


def read(db: sqlite3.Connection, table: str, where: str, *values: object) -> Iterator[Row | None]:
    """In the order in which they came. None stands for a row that is not as it was written."""
    for _, total, row in _rows(db, table, where, values):
        yield row if checksum(*row.values()) == total else None


def add(db: sqlite3.Connection, table: str, *values: object) -> None:
    columns, marks = ", ".join(COLUMNS[table]), "?, " * len(values)
    query = f"INSERT INTO {table} ({columns}, checksum) VALUES ({marks}?)"
    db.execute(query, (*values, checksum(*values)))


def seal(db: sqlite3.Connection, table: str, where: str, *values: object) -> None:
    """Take rows to be right as they stand. Whoever changes one must first have read it sound."""
    for number, _, row in _rows(db, table, where, values):
        query = f"UPDATE {table} SET checksum = ? WHERE rowid = ?"
        db.execute(query, (checksum(*row.values()), number))


def seal_all(db: sqlite3.Connection) -> None:
    for table in COLUMNS:
        seal(db, table, "true")


def unsound(db: sqlite3.Connection, table: str) -> list[int]:
    """Their rowids."""
    found = _rows(db, table, "true", ())
    return [number for number, total, row in found if checksum(*row.values()) != total]


def _rows(
    db: sqlite3.Connection, table: str, where: str, values: tuple[object, ...]
) -> Iterator[tuple[int, int, Row]]:
    columns = COLUMNS[table]
    query = f"SELECT rowid, checksum, {', '.join(columns)} FROM {table} WHERE {where} ORDER BY 1"
    for number, total, *row in db.execute(query, values).fetchall():
        yield number, total, dict(zip(columns, row, strict=True))
