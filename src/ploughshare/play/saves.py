"""A folder of saved games."""

from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from pathlib import Path
from types import TracebackType
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from platformdirs import user_data_path

from ploughshare.colony.commands import Command
from ploughshare.play import names
from ploughshare.play.errors import Refused
from ploughshare.play.game import ColonyGame, MusterGame
from ploughshare.play.honours import Honours
from ploughshare.play.table import TableGame, founding_entry
from ploughshare.rules import ColonyRules, MusterRules, Rules, load_rules
from ploughshare.rules.drawing import drawn
from ploughshare.saves import export
from ploughshare.saves.damage import recovery
from ploughshare.saves.database import Database
from ploughshare.saves.errors import Damaged, NoSuchGame, SaveError
from ploughshare.saves.records import AnyEntry, Details, Entry, Header, Table
from ploughshare.saves.store import Store
from ploughshare.story.muster.listing import record_of, standing_of
from ploughshare.story.text import words

AnyGame = ColonyGame | MusterGame

_NO_ENTRY: AnyEntry = Entry(None, {}, (), None, sealed=True, engine="")


class Listing(Struct, frozen=True):
    """A saved game, as a list shows it. `standing` says what is wrong with a damaged one."""

    id: str
    name: str
    rules: str
    standing: str
    updated: str
    over: bool = False
    damaged: bool = False
    record: str | None = None
    """Of a Muster: its four lines in one, or empty until it has ended. A colony has none."""

    @property
    def date(self) -> str:
        """When it was last played, by this machine's clock. Not public API."""
        try:
            when = datetime.fromisoformat(self.updated).astimezone()
        except (ValueError, OverflowError):
            return ""
        return f"{when.day} {when:%B %Y}"


def default_folder() -> Path:
    return user_data_path("ploughshare", appauthor=False)


class Saves:
    """Games that are stored as they are played. With no folder, they are kept in memory."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._store = Store(None if folder is None else Path(folder))
        self.honours = Honours(self._store)
        """Not public API."""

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
        """`rules` is a shipped rule set's name, the path of a rules file, or a stack: `a+b`."""
        chosen, key = _for_one_game(rules, seed)
        first = ColonyGame.first_entry(chosen, key)
        game_id = self._store.create(chosen, key, Details(names.colony_name(name)), [first])
        return ColonyGame(self._store, chosen, *self._store.open(game_id))

    def found_played(
        self, name: str, seed: str, rules: ColonyRules, commands: Iterable[Command]
    ) -> ColonyGame:
        """A colony and its commands, stored all or none. Not public API."""
        rules, key = _for_one_game(rules, seed)
        header = Header("", rules, key, Details(names.colony_name(name)), 0, 0, "")
        first = ColonyGame.first_entry(rules, key)
        played = ColonyGame(self._store, rules, header, first)._entries(commands)
        game_id = self._store.copy(header, chain([first], played))
        return ColonyGame(self._store, rules, *self._store.open(game_id))

    def found_unlisted(self, game_id: str, rules: ColonyRules) -> ColonyGame:
        """A colony for a tester, under an id that says so. Not public API."""
        rules, key = _for_one_game(rules, None)
        header = Header(game_id, rules, key, Details(names.colony_name(None)), 0, 0, "")
        self._store.rewrite(header, [ColonyGame.first_entry(rules, key)])
        return ColonyGame(self._store, rules, *self._store.open(game_id))

    def found_at_table(
        self,
        table: Table | None = None,
        *,
        name: str | None = None,
        seed: int | str | None = None,
        rules: str | Path | Rules = "tabletop",
    ) -> TableGame:
        """A colony in table mode, for the pages. Not public API."""
        chosen, key = _for_one_game(rules, seed)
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
        return _game(self._store, *self._store.open(game_id))

    def games(self, *, deleted: bool = False) -> list[Listing]:
        """The most recently played first; or those that were deleted, and can be restored."""
        return self.page(slice(None), deleted=deleted)[0]

    def page(self, part: slice, *, deleted: bool = False) -> tuple[list[Listing], int]:
        """Part of `games`, and how many there are in all. Not public API."""
        ids = self._store.ids(deleted=deleted)
        found = [self._listing(game_id, deleted) for game_id in ids[part]]
        return [each for each in found if each], len(ids)

    def rename(self, game_id: str, name: str) -> None:
        self._store.rename(game_id, names.tidy(name, "name"))

    def delete(self, game_id: str) -> None:
        """It leaves the list, and is kept for `restore`."""
        self._store.set_deleted(game_id, True)

    def restore(self, game_id: str) -> None:
        self._store.set_deleted(game_id, False)

    def recover(self, game_id: str) -> AnyGame:
        """A new game from all that is sound of a damaged one, which is kept as it is."""
        header = recovery.sound_header(self.database, game_id)
        journal = recovery.sound_journal(self._store, header, remake_of(self._store, header))
        return self.open(self._store.copy(header, journal))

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
        details = replace(header.details.settled(), replay=True)
        return self.open(self._store.branch(header, turn, details))

    def _damaged(self, game_id: str, error: SaveError) -> Listing:
        try:
            name = recovery.sound_header(self.database, game_id).details.name
        except SaveError:
            name = "A damaged game"
        standing = f"Damaged: {error.cause}" if isinstance(error, Damaged) else str(error)
        return Listing(game_id, name, "", standing, "", damaged=True)

    def _listing(self, game_id: str, deleted: bool) -> Listing | None:
        try:
            header, present = self._store.open(game_id, deleted=deleted)
        except NoSuchGame:
            return None
        except SaveError as error:
            return self._damaged(game_id, error)
        rules, state = header.rules, present.state
        over, record = state.stage == "ended", None
        if isinstance(rules, ColonyRules):
            rules = state.rules_in_force(rules)
            standing = f"{words.date(rules, state.turn)}, {state.size} settlers"
        else:
            standing, record = standing_of(rules, state), record_of(rules, state)
        if header.details.table:
            standing += ", at the table" + ", refereed" * state.refereed
        standing += ", ended" * over + " (a replay)" * header.details.replay
        name = header.details.name
        return Listing(game_id, name, rules.name, standing, header.updated, over, record=record)


def remake_of(store: Store, header: Header) -> recovery.Remake:
    return _game(store, header, _NO_ENTRY)._remake


def _game(store: Store, header: Header, present: AnyEntry) -> AnyGame:
    if isinstance(header.rules, ColonyRules):
        kind = TableGame if header.details.table else ColonyGame
        return kind(store, header.rules, header, present)
    return MusterGame(store, header.rules, header, present)


def for_colony(rules: str | Path | Rules) -> ColonyRules:
    chosen = _loaded(rules)
    if not isinstance(chosen, ColonyRules):
        raise Refused(f"“{chosen.name}” is for The Muster, not for a colony.", "wrong_rules")
    return chosen


def _for_one_game(rules: str | Path | Rules, seed: int | str | None) -> tuple[ColonyRules, str]:
    chosen, key = for_colony(rules), names.seed_or_new(seed)
    return drawn(chosen, key), key


def _loaded(rules: str | Path | Rules) -> Rules:
    return load_rules(rules) if isinstance(rules, str | Path) else rules
