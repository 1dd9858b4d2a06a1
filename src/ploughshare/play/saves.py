"""A folder of saved games."""

from pathlib import Path
from types import TracebackType
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from platformdirs import user_data_path

from ploughshare.play import names
from ploughshare.play.errors import Refused
from ploughshare.play.game import ColonyGame, MusterGame
from ploughshare.play.table import TableGame, founding_entry
from ploughshare.rules import ColonyRules, MusterRules, Rules, load_rules
from ploughshare.saves import export
from ploughshare.saves.database import Database
from ploughshare.saves.errors import SaveError
from ploughshare.saves.records import Details, Table
from ploughshare.saves.store import Store
from ploughshare.story import words

AnyGame = ColonyGame | MusterGame


class Listing(Struct, frozen=True):
    """A saved game, as a list shows it. `standing` says what is wrong with a damaged one."""

    id: str
    name: str
    rules: str
    standing: str
    updated: str
    over: bool = False
    damaged: bool = False


def default_folder() -> Path:
    return user_data_path("ploughshare", appauthor=False)


class Saves:
    """Games that are stored as they are played. With no folder, they are kept in memory."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._store = Store(None if folder is None else Path(folder))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def database(self) -> Database:
        """For the parts of Ploughshare that keep records beside the games. Not public API."""
        return self._store.database

    def found_colony(
        self,
        *,
        name: str | None = None,
        seed: int | str | None = None,
        rules: str | Path | Rules = "charter",
    ) -> ColonyGame:
        """`rules` is a shipped rule set's name, or the path of a rules file."""
        chosen, key = _for_colony(rules), names.seed_or_new(seed)
        first = ColonyGame.first_entry(chosen, key)
        game_id = self._store.create(chosen, key, Details(names.colony_name(name)), [first])
        return ColonyGame(self._store, chosen, *self._store.open(game_id))

    def found_at_table(
        self,
        table: Table | None = None,
        *,
        name: str | None = None,
        seed: int | str | None = None,
        rules: str | Path | Rules = "tabletop",
    ) -> TableGame:
        """A colony in table mode, for the pages. Not public API."""
        chosen, key = _for_colony(rules), names.seed_or_new(seed)
        details = Details(names.colony_name(name), table=table or Table())
        first = founding_entry(chosen, key, table.setup if table else None)
        game_id = self._store.create(chosen, key, details, [first])
        return TableGame(self._store, chosen, *self._store.open(game_id))

    def start_muster(
        self,
        *,
        name: str | None = None,
        seed: int | str | None = None,
        rules: str | Path | Rules = "muster",
    ) -> MusterGame:
        chosen = _loaded(rules)
        if not isinstance(chosen, MusterRules):
            raise Refused(f"“{chosen.name}” is for a colony, not for The Muster.", "wrong_rules")
        key = names.seed_or_new(seed)
        details = Details("The Muster" if name is None else names.tidy(name, "name"))
        first = MusterGame.first_entry(chosen, key)
        game_id = self._store.create(chosen, key, details, [first])
        return MusterGame(self._store, chosen, *self._store.open(game_id))

    def open(self, game_id: str) -> AnyGame:
        header, present = self._store.open(game_id)
        if isinstance(header.rules, ColonyRules):
            kind = TableGame if header.details.table else ColonyGame
            return kind(self._store, header.rules, header, present)
        return MusterGame(self._store, header.rules, header, present)

    def games(self) -> list[Listing]:
        """The most recently played first."""
        return [self._listing(game_id) for game_id in self._store.ids()]

    def rename(self, game_id: str, name: str) -> None:
        self._store.rename(game_id, names.tidy(name, "name"))

    def delete(self, game_id: str) -> None:
        self._store.delete(game_id)

    def import_game(self, content: bytes) -> AnyGame:
        """Add an exported game as a new one. Nothing is ever overwritten."""
        game = export.read(content)
        details = replace(game.details, name=names.tidy(game.details.name, "name"))
        return self.open(self._store.create(game.rules, game.seed, details, game.journal))

    def replay(self, game_id: str, turn: int) -> AnyGame:
        """A new game, marked as a replay, that opens at this turn of another with the same dice."""
        header, present = self._store.open(game_id)
        if not 1 <= turn <= present.state.turn:
            raise Refused(f"Choose a turn from 1 to {present.state.turn}.", "no_such_turn")
        journal = self._store.journal(header)
        opening = next(i for i, entry in enumerate(journal) if entry.state.turn >= turn)
        table = header.details.table
        details = replace(header.details, replay=True, table=table and replace(table, pending=None))
        return self.open(
            self._store.create(header.rules, header.seed, details, journal[: opening + 1])
        )

    def _listing(self, game_id: str) -> Listing:
        try:
            header, present = self._store.open(game_id)
        except SaveError as error:
            return Listing(game_id, "A damaged game", "", str(error), "", damaged=True)
        rules, state = header.rules, present.state
        over = state.stage == "ended"
        if isinstance(rules, ColonyRules):
            standing = f"{words.date(rules, state.turn)}, {state.size} settlers"
        else:
            standing = f"Turn {state.turn} of {rules.turns}"
        if header.details.table:
            standing += ", at the table" + ", refereed" * state.refereed
        standing += ", ended" * over + " (a replay)" * header.details.replay
        return Listing(game_id, header.details.name, rules.name, standing, header.updated, over)


def _for_colony(rules: str | Path | Rules) -> ColonyRules:
    chosen = _loaded(rules)
    if not isinstance(chosen, ColonyRules):
        raise Refused(f"“{chosen.name}” is for The Muster, not for a colony.", "wrong_rules")
    return chosen


def _loaded(rules: str | Path | Rules) -> Rules:
    return load_rules(rules) if isinstance(rules, str | Path) else rules
