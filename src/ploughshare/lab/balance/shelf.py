"""Balance reports that were made in the browser, kept in the database beside the games."""

from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from ploughshare.lab.balance.background import Order, Reported
from ploughshare.saves import summed
from ploughshare.saves.database import Database
from ploughshare.saves.errors import SaveError

_TABLE = "balance_reports"


class _Named(Struct):
    name: str


class _Ordered(Struct):
    """What a list shows of an order, whose whole rules would be slow to read."""

    rules: _Named
    games: int
    seed: str


class _Outcome(Struct):
    partial: bool


class Listing(Struct, frozen=True):
    id: str
    made: str
    rules: str = ""
    """Empty if it is damaged."""
    games: int = 0
    seed: str = ""
    partial: bool = False


class Kept(Struct, frozen=True):
    order: Order
    news: Reported


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, run_id: str, order: Order, report: Reported) -> None:
        made = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
        with self._database.writing() as db:
            summed.add(db, _TABLE, run_id, made, *map(msgspec.json.encode, (order, report)))

    def listing(self) -> list[Listing]:
        """The newest first."""
        with self._database.reading() as db:
            heads = db.execute(f"SELECT id, made FROM {_TABLE} ORDER BY rowid").fetchall()
            rows = summed.read(db, _TABLE, "true")
            both = zip(heads, rows, strict=True)
            return [_listed(run_id, made, row) for (run_id, made), row in both][::-1]

    def find(self, run_id: str) -> Kept | None:
        with self._database.reading() as db:
            rows = list(summed.read(db, _TABLE, "id = ?", run_id))
        if not rows:
            return None
        if rows[0] is None:
            raise SaveError("This report is damaged: it is not as it was written. Run it again.")
        order = msgspec.json.decode(rows[0]["ordered"], type=Order)
        return Kept(order, msgspec.json.decode(rows[0]["report"], type=Reported))

    def delete(self, run_id: str) -> None:
        with self._database.writing() as db:
            db.execute(f"DELETE FROM {_TABLE} WHERE id = ?", (run_id,))


def _listed(run_id: str, made: str, row: summed.Row | None) -> Listing:
    if row is None:
        return Listing(run_id, made)
    order = msgspec.json.decode(row["ordered"], type=_Ordered)
    partial = msgspec.json.decode(row["report"], type=_Outcome).partial
    return Listing(run_id, made, order.rules.name, order.games, order.seed, partial)
