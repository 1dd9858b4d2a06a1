"""Studies in the database, apart from the owner's saved games.

A tester's seasons are numbered 1, 2, 3; those that were struck out keep a row, as -1, -2, -3.
"""

import secrets
import sqlite3
from functools import lru_cache
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from ploughshare.play import Refused, SaveError, Stale, names
from ploughshare.playtest.orders import course, next_order, orders
from ploughshare.playtest.playing.colony_sitting import ColonySitting
from ploughshare.playtest.playing.sitting import Sitting
from ploughshare.playtest.pooling import Pooled, pooled
from ploughshare.playtest.study import (
    MOST_TESTERS,
    Played,
    PlayedGame,
    PlayedSeason,
    Records,
    Study,
    Tester,
    new_id,
)
from ploughshare.rules import Rules
from ploughshare.saves import summed
from ploughshare.saves.database import Database
from ploughshare.saves.store import TESTERS_GAME, erase

_Stored = TypeVar("_Stored")
_Seasons = tuple[Played, ...]
InHand = Sitting | ColonySitting
_TESTER = "study = ? AND id = ?"


class NotFound(LookupError):
    """No study or tester has this id or link."""


class Seat(Struct, frozen=True):
    """One tester's place in a study: all that their own link reaches."""

    token: str
    revision: int
    study: Study
    tester: Tester
    played: tuple[Played, ...]
    struck_out: tuple[Played, ...]
    sitting: InHand | None

    @property
    def order(self) -> tuple[str, ...]:
        return course(self.study, self.tester, self.played)

    @property
    def to_retype(self) -> Played | None:
        """The latest that was struck out from the place of their next season."""
        here = (each for each in self.struck_out[::-1] if each.played_before == len(self.played))
        return next(here, None)

    @property
    def done(self) -> bool:
        return len(self.played) >= self.study.seasons

    @property
    def rules(self) -> Rules:
        """Those of the season in hand, or of the next."""
        if self.done:
            raise Refused("Every season has been played.", "wrong_stage")
        if self.sitting:
            dealt = orders(self.study)[self.tester.order]
            return self.study.rules(self.sitting.variant or dealt[len(self.played)])
        return self.study.rules(self.order[len(self.played)])


class Listing(Struct, frozen=True):
    id: str
    study: Study | None
    """None if it is damaged."""
    testers: int
    seasons: int


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listing(self) -> list[Listing]:
        """The newest first."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT id, (SELECT count(*) FROM testers WHERE study = studies.id),"
                " (SELECT count(*) FROM played_seasons WHERE study = studies.id AND number > 0)"
                " FROM studies ORDER BY rowid DESC"
            ).fetchall()
            return [Listing(key, _if_sound(db, key), *counts) for key, *counts in rows]

    def damaged(self) -> list[str]:
        """The ids of those with any part that is not as it was written."""
        found = []
        for listed in self.listing():
            try:
                self.records(listed.id)
            except (SaveError, NotFound):
                found.append(listed.id)
        return found

    def create(self, study: Study) -> None:
        """Making the same study twice makes it once."""
        with self._database.writing() as db:
            if _keep(db, study) != study:
                raise Refused(
                    "That form has already made a study. Send it again for another.", "stale"
                )

    def records(self, study_id: str) -> Records:
        with self._database.reading() as db:
            return _records(db, study_id)

    def invitation(self, study_id: str) -> str:
        with self._database.reading() as db:
            return str(_row(db, "studies", "id = ?", study_id)["invitation"])

    def withdraw_invitation(self, study_id: str) -> None:
        """Nobody more can join until the new one is handed out. Testers' own links still work."""
        with self._database.writing() as db:
            _study(db, study_id)
            query = "UPDATE studies SET invitation = ? WHERE id = ?"
            db.execute(query, (_new_invitation(), study_id))
            summed.seal(db, "studies", "id = ?", study_id)

    def delete(self, study_id: str) -> None:
        """For good, and with its testers' answers. It need not be readable."""
        with self._database.writing() as db:
            query = "SELECT token FROM testers WHERE study = ?"
            for (token,) in db.execute(query, (study_id,)).fetchall():
                _erase_games(db, token)
            db.execute("DELETE FROM played_seasons WHERE study = ?", (study_id,))
            db.execute("DELETE FROM testers WHERE study = ?", (study_id,))
            db.execute("DELETE FROM studies WHERE id = ?", (study_id,))

    def invited_to(self, invitation: str) -> Study:
        with self._database.reading() as db:
            return _study_of(_row(db, "studies", "invitation = ?", invitation)["study"])

    def enrol(self, study: Study, nickname: str, token: str) -> None:
        """The token comes with the form, so that a form sent twice enrols one tester."""
        nickname = names.tidy(nickname, "nickname")
        with self._database.writing() as db:
            records = _records(db, study.id)
            held = _rows(db, "testers", "token = ?", token)
            if held and _decoded(held[0]["tester"], Tester).nickname == nickname:
                return
            if held:
                raise Refused("That form was already used. Please send it again.", "stale")
            if any(each.nickname.casefold() == nickname.casefold() for each in records.testers):
                raise Refused(
                    f"“{nickname}” has already joined. If that is you, ask the facilitator for "
                    "your own link; if not, choose another nickname.",
                    "nickname_taken",
                )
            _check_room(len(records.testers) + 1)
            _add_tester(db, study.id, Tester(new_id(), nickname, next_order(records)), token)

    def token(self, study_id: str, tester_id: str) -> str:
        with self._database.reading() as db:
            return str(_row(db, "testers", _TESTER, study_id, tester_id)["token"])

    def seat(self, token: str) -> Seat:
        with self._database.reading() as db:
            row = _row(db, "testers", "token = ?", token)
            study, tester = _study(db, row["study"]), _decoded(row["tester"], Tester)
            seasons = _seasons(db, study, "study = ? AND tester = ?", tester.id)
            in_hand = _sitting(study, row["sitting"])
            return Seat(token, row["revision"], study, tester, *seasons, in_hand)

    def in_hand(self, study: Study) -> dict[str, InHand]:
        """By tester."""
        with self._database.reading() as db:
            rows = _rows(db, "testers", "study = ?", study.id)
        return {row["id"]: held for row in rows if (held := _sitting(study, row["sitting"]))}

    def save(self, seat: Seat, outcome: InHand | Played) -> None:
        """Raises Stale if the tester has moved on since the seat was read."""
        with self._database.writing() as db:
            _advance(db, seat, outcome if isinstance(outcome, InHand) else None)
            if isinstance(outcome, Played):
                _add_season(db, seat.study.id, outcome)
                _erase_games(db, seat.token)

    def strike_out(self, seat: Seat) -> None:
        """Take back the last season, if it was typed in from paper: typing can slip."""
        if seat.sitting or not seat.played or seat.played[-1].source != "paper":
            raise Refused("Only a last season that was typed in can be struck out.", "sealed")
        with self._database.writing() as db:
            _advance(db, seat, None)
            _remove_season(db, seat.study.id, seat.played[-1])
            _add_struck_out(db, seat.study.id, seat.played[-1])

    def leave_out(self, seat: Seat, left_out: bool) -> None:
        with self._database.writing() as db:
            _leave_out(db, seat.study.id, seat.tester, left_out)

    def pool(self, records: Records, into: str | None = None) -> Pooled:
        """Add what is new in checked records to their own study, or to another of one design."""
        with self._database.writing() as db:
            study_id = into or _keep(db, records.study).id
            ours = _records(db, study_id)
            result = pooled(ours, records)
            _check_room(len(ours.testers) + len(result.newcomers))
            for tester in result.newcomers:
                _add_tester(db, study_id, tester, new_id())
            for tester in result.now_left_out:
                _leave_out(db, study_id, tester, True)
            for season in result.struck_out:
                _add_struck_out(db, study_id, season)
            for season in result.overtaken:
                _remove_season(db, study_id, season)
            testers = {tester.id: tester for tester in records.testers}
            for season in result.new_seasons:
                _add_season(db, study_id, season)
                # Whatever they had begun here was this very season.
                if _move_on(db, study_id, season.tester):
                    remark = "Taken in place of one that they had begun here"
                    result.remark(remark, testers[season.tester], season)
        return result


def _decoded(blob: bytes, kind: type[_Stored]) -> _Stored:
    try:
        return msgspec.json.decode(blob, type=kind)
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise SaveError("This study is damaged: part of its records cannot be read.") from error


def _if_sound(db: sqlite3.Connection, study_id: str) -> Study | None:
    try:
        return _study(db, study_id)
    except (SaveError, NotFound):
        return None


def _rows(db: sqlite3.Connection, table: str, where: str, *values: str) -> list[summed.Row]:
    found = list(summed.read(db, table, where, *values))
    if None in found:
        raise SaveError(
            "This study is damaged: part of its records is not as it was written. "
            "`ploughshare games salvage NEW_FOLDER` takes that part from a backup."
        )
    return [row for row in found if row]


def _row(db: sqlite3.Connection, table: str, where: str, *values: str) -> summed.Row:
    if not (found := _rows(db, table, where, *values)):
        raise NotFound
    return found[0]


def _study(db: sqlite3.Connection, study_id: str) -> Study:
    return _study_of(_row(db, "studies", "id = ?", study_id)["study"])


@lru_cache(maxsize=16)
def _study_of(blob: bytes) -> Study:
    """A colony's rules are long, and what is worked out from them is kept with the value."""
    return _decoded(blob, Study)


def _sitting(study: Study, blob: bytes | None) -> InHand | None:
    if blob is None:
        return None
    return _decoded(blob, ColonySitting) if study.of_colony else _decoded(blob, Sitting)


def _erase_games(db: sqlite3.Connection, token: str) -> None:
    erase(db, f"{TESTERS_GAME}{token}-")


def _new_invitation() -> str:
    """Short enough to be typed on a phone. It lets its holder join, and read nothing."""
    return secrets.token_hex(6)


def _keep(db: sqlite3.Connection, study: Study) -> Study:
    """Store it unless its id is taken. Gives whichever study has that id."""
    if not _rows(db, "studies", "id = ?", study.id):
        summed.add(db, "studies", study.id, _new_invitation(), encode(study))
    return _study(db, study.id)


def _records(db: sqlite3.Connection, study_id: str) -> Records:
    rows = _rows(db, "testers", "study = ?", study_id)
    testers = tuple(_decoded(row["tester"], Tester) for row in rows)
    study = _study(db, study_id)
    return Records(study, testers, *_seasons(db, study, "study = ?"))


def _seasons(
    db: sqlite3.Connection, study: Study, where: str, *values: str
) -> tuple[_Seasons, _Seasons]:
    """Those that count, and those struck out. Each are in the order in which they came."""
    kind: type[Played] = PlayedGame if study.of_colony else PlayedSeason
    stored = _rows(db, "played_seasons", where, study.id, *values)
    rows: list[tuple[int, Played]] = [
        (row["number"], _decoded(row["season"], kind)) for row in stored
    ]
    counted = tuple(season for number, season in rows if number > 0)
    return counted, tuple(season for number, season in rows if number < 0)


def _add_tester(db: sqlite3.Connection, study_id: str, tester: Tester, token: str) -> None:
    summed.add(db, "testers", token, study_id, tester.id, encode(tester), 0, None)


def _change_tester(db: sqlite3.Connection, old: summed.Row, **columns: object) -> None:
    changes = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE testers SET {changes} WHERE token = ?", (*columns.values(), old["token"]))
    summed.seal(db, "testers", "token = ?", old["token"])


def _leave_out(db: sqlite3.Connection, study_id: str, tester: Tester, left_out: bool) -> None:
    row = _row(db, "testers", _TESTER, study_id, tester.id)
    _change_tester(db, row, tester=encode(replace(tester, left_out=left_out)))


def _add_struck_out(db: sqlite3.Connection, study_id: str, season: Played) -> None:
    query = "SELECT min(number) FROM played_seasons WHERE study = ? AND tester = ? AND number < 0"
    (lowest,) = db.execute(query, (study_id, season.tester)).fetchone()
    summed.add(db, "played_seasons", study_id, season.tester, (lowest or 0) - 1, encode(season))


def _add_season(db: sqlite3.Connection, study_id: str, season: Played) -> None:
    """One that is typed again just as it was is no longer struck out."""
    db.execute(
        "DELETE FROM played_seasons WHERE study = ? AND tester = ? AND number < 0 AND season = ?",
        (study_id, season.tester, encode(season)),
    )
    number = season.played_before + 1
    summed.add(db, "played_seasons", study_id, season.tester, number, encode(season))


def _remove_season(db: sqlite3.Connection, study_id: str, season: Played) -> None:
    query = "DELETE FROM played_seasons WHERE study = ? AND tester = ? AND number = ?"
    db.execute(query, (study_id, season.tester, season.played_before + 1))


def _advance(db: sqlite3.Connection, seat: Seat, sitting: InHand | None) -> None:
    row = _row(db, "testers", "token = ?", seat.token)
    if row["revision"] != seat.revision:
        raise Stale
    _change_tester(db, row, sitting=sitting and encode(sitting), revision=seat.revision + 1)


def _move_on(db: sqlite3.Connection, study_id: str, tester_id: str) -> bool:
    """Make their open pages stale. Gives whether they had a season in hand."""
    row = _row(db, "testers", _TESTER, study_id, tester_id)
    _change_tester(db, row, sitting=None, revision=row["revision"] + 1)
    _erase_games(db, row["token"])
    return row["sitting"] is not None


def _check_room(testers: int) -> None:
    if testers > MOST_TESTERS:
        raise Refused(f"A study holds at most {MOST_TESTERS} testers.", "study_full")
