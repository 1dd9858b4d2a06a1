"""What is kept of one game's review, as far as it holds for the game as it stands."""

from msgspec import msgpack

from ploughshare.play.game import ColonyGame
from ploughshare.review import analysis
from ploughshare.review.analysis import Results
from ploughshare.review.report import Report
from ploughshare.review.steps import Progress, decoded
from ploughshare.saves import reviews
from ploughshare.saves.database import Database


class Shelf:
    def __init__(self, database: Database, game: ColonyGame) -> None:
        self._game_id = game.id
        # A review ends where the Charter is judged, and leaves out a moon that is still open.
        end = game.view.charter or game.view.ending
        turn = end.turn if end else game.view.turn
        with database.reading() as db:
            self.history = reviews.history(db, game.id, game.head, turn, whole=bool(end))
            kept = reviews.find(db, game.id)
        holds = kept and kept.version == analysis.VERSION and self.history.startswith(kept.history)
        self._kept = kept if holds else None

    @property
    def report(self) -> Report | None:
        """Only one that was made from this very history."""
        if self._kept and self._kept.history == self.history:
            return msgpack.decode(self._kept.report, type=Report)
        return None

    @property
    def finished(self) -> Report | None:
        return report if (report := self.report) and report.progress >= 1 else None

    @property
    def results(self) -> Results:
        """Those of an earlier part of the game hold for the whole."""
        return decoded(self._kept.results) if self._kept else {}

    def keep(self, database: Database, progress: Progress) -> None:
        """Raises SaveError."""
        report = msgpack.encode(progress.report)
        kept = reviews.Kept(analysis.VERSION, self.history, report, progress.results)
        with database.writing() as db:
            reviews.put(db, self._game_id, kept)
