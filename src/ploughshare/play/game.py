"""A game in hand: commands go through the engine and into the journal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from operator import eq
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from ploughshare import __version__
from ploughshare.colony import commands, founding
from ploughshare.colony import engine as colony_engine
from ploughshare.colony.events import Event as ColonyEvent
from ploughshare.colony.referee.commands import Memo, Ruling
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done, Paused
from ploughshare.core.refusal import Refusal
from ploughshare.muster import engine as muster_engine
from ploughshare.muster import season
from ploughshare.muster.record import Record, record
from ploughshare.muster.season import Season
from ploughshare.play.errors import Refused
from ploughshare.rules import ColonyRules, MusterRules
from ploughshare.saves import export
from ploughshare.saves.errors import Stale
from ploughshare.saves.formats.likeness import bears_out
from ploughshare.saves.records import AnyEntry, Entry, Header, types_of
from ploughshare.saves.store import Store
from ploughshare.story.text.refusals import explain

Rules = TypeVar("Rules", ColonyRules, MusterRules)
State = TypeVar("State", Colony, Season)
Command = TypeVar("Command")
Event = TypeVar("Event")


class Game(ABC, Generic[Rules, State, Command, Event]):
    """Get one from `found_colony`, `start_muster` or `Saves`."""

    def __init__(self, store: Store, rules: Rules, header: Header, present: AnyEntry) -> None:
        self._store = store
        self._rules: Rules = rules
        self._header = header
        self._present: Entry[State, Command, Event] = present

    @property
    def id(self) -> str:
        return self._header.id

    @property
    def name(self) -> str:
        return self._header.details.name

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def founding_rules(self) -> Rules:
        """Whatever a referee has changed since. Not public API."""
        return self._rules

    @property
    def view(self) -> State:
        """The public state: all that a player may know. It is frozen."""
        return self._present.state

    @property
    def revision(self) -> int:
        return self._header.revision

    @property
    def head(self) -> int:
        """The number of the present entry in the journal. Not public API."""
        return self._header.head

    @property
    def over(self) -> bool:
        return self.view.stage == "ended"

    @property
    def seed_once_over(self) -> str:
        """Empty until then, since it holds the game's secrets. Not public API."""
        return self._header.seed if self.over else ""

    @property
    def secret_seed(self) -> str:
        """Never for a page. Not public API."""
        return self._header.seed

    @property
    def is_replay(self) -> bool:
        return self._header.details.replay

    @property
    def can_undo(self) -> bool:
        return self._header.head > 0 and not self._present.sealed

    def events(self, since_turn: int = 0) -> list[Event]:
        """What has happened, from the command that opened this turn on."""
        return self._store.events(self._header, since_turn)

    def history(self) -> Iterator[Entry[State, Command, Event]]:
        """From the founding to the present. Not public API."""
        return self._store.entries(self._header)

    def why_not(self, command: Command) -> str | None:
        """The reason for which a command would be refused, or None if it would not be."""
        command = self._well_formed(command)
        refusal = self._forbids(command) or self._check(command)
        return explain(self.rules, self.view, refusal) if refusal else None

    def play(self, *commands: Command, revision: int | None = None) -> tuple[Event, ...]:
        """Give commands and store them, all or none. Returns their events.

        Raises Refused if one is illegal, and Stale if `revision` is not the game's own.
        """
        self._require(revision)
        entries = list(self._entries(commands))
        if entries:
            self._header = self._store.append(self._header, entries)
            self._present = entries[-1]
        return tuple(event for entry in entries for event in entry.events)

    def go_on(self) -> tuple[Event, ...]:
        """Go on with things as they stand, or with a safe default where a decision is due."""
        command = self.way_on()
        if command is None:
            raise Refused("The game has ended.", "wrong_stage")
        return self.play(command)

    def undo(self, *, revision: int | None = None) -> None:
        """Take back the last command, unless it rolled dice or revealed a secret."""
        self._require(revision)
        if not self.can_undo:
            raise Refused("Undo goes back only as far as the last roll of the dice.", "sealed")
        self._header, self._present = self._store.move_head(self._header, self._header.head - 1)

    def export(self) -> bytes:
        """The whole game, secrets included, as the content of a JSON file."""
        header, store = self._header, self._store
        return export.write(header, store.stored(header), store.present_state(header))

    def verify(self) -> str | None:
        """Replay the journal. Says where it first differs from what is stored, or None."""
        self.events()  # They are stored twice, and this checks the other copy.
        journal = self._store.entries(self._header)
        again = self._first_again()
        for number, stored in enumerate(journal):
            where = f"entry {number} (turn {stored.state.turn}, engine {stored.engine})"
            try:
                if number:
                    again = self._again(again.state, stored)
            except Refused as refused:
                return f"{where} is refused: {refused}"
            # Another release's entry can lack fields that this one fills in.
            agrees = eq if stored.engine == again.engine else bears_out
            if not agrees(stored, replace(again, engine=stored.engine)):
                return f"{where} replays differently"
        return None

    @classmethod
    def first_entry(cls, rules: Rules, seed: str) -> AnyEntry:
        begun = cls._start(rules, Fate(seed))
        return Entry(None, {}, begun.events, begun.state, sealed=True, engine=__version__)

    def _remake(self, before: AnyEntry | None, given: AnyEntry) -> AnyEntry | None:
        try:
            return self._again(before.state, given) if before else self._first_again()
        except Refused:
            return None

    def _first_again(self) -> AnyEntry:
        return self.first_entry(self._rules, self._header.seed)

    def _again(self, state: State, stored: AnyEntry) -> AnyEntry:
        return self._entry(state, self._well_formed(stored.command))

    def _require(self, revision: int | None) -> None:
        if revision is not None and revision != self.revision:
            raise Stale

    def _well_formed(self, command: object) -> Command:
        """Type annotations bind nobody at run time, so the command's fields are checked here."""
        try:
            checked: Command = msgspec.convert(
                msgspec.to_builtins(command), types_of(self._rules)[1]
            )
        except (msgspec.ValidationError, TypeError) as error:
            raise Refused(f"That is not a command of this game: {error}.", "malformed") from None
        return checked

    def _entries(self, commands: Iterable[Command]) -> Iterator[Entry[State, Command, Event]]:
        entry = self._present
        for command in commands:
            yield (entry := self._entry(entry.state, self._well_formed(command)))

    def _entry(self, state: State, command: Command) -> Entry[State, Command, Event]:
        fate = Fate(self._header.seed)
        outcome = self._forbids(command) or self._step(state, command, fate)
        if isinstance(outcome, Refusal):
            raise Refused(explain(self._rules, state, outcome), outcome.reason)
        assert isinstance(outcome, Done)
        return Entry(command, {}, outcome.events, outcome.state, fate.consulted, __version__)

    def _forbids(self, command: Command) -> Refusal[Any] | None:
        """Why this kind of game takes no such command, whatever the rules would say."""
        return None

    @abstractmethod
    def way_on(self) -> Command | None:
        """The command that `go_on` would give; None once the game has ended."""

    @staticmethod
    @abstractmethod
    def _start(rules: Rules, fate: Fate) -> Done[State, Event]: ...

    @abstractmethod
    def _check(self, command: Command) -> Refusal[Any] | None: ...

    @abstractmethod
    def _step(
        self, state: State, command: Command, fate: Fate
    ) -> Done[State, Event] | Paused[State, Event] | Refusal[Any]: ...


class ColonyGame(Game[ColonyRules, Colony, commands.Command, ColonyEvent]):
    def way_on(self) -> commands.Command | None:
        return colony_engine.way_on(self.rules, self.view)

    @staticmethod
    def _start(rules: ColonyRules, fate: Fate) -> Done[Colony, ColonyEvent]:
        return founding.found(rules, fate)

    def _well_formed(self, command: object) -> commands.Command:
        checked = super()._well_formed(command)
        jobs = [checked.job] if isinstance(checked, commands.MoveSettler) else []
        for job in checked.crews if isinstance(checked, commands.SetJobs) else jobs:
            if job not in self.rules.jobs:
                unknown = explain(self.rules, self.view, Refusal("unknown", job, "job"))
                raise Refused(f"That is not a command of this game. {unknown}", "malformed")
        return checked

    def _forbids(self, command: commands.Command) -> Refusal[Any] | None:
        return Refusal("not_at_table") if isinstance(command, Ruling | Memo) else None

    def _check(self, command: commands.Command) -> Refusal[Any] | None:
        return colony_engine.check(self.rules, self.view, command)

    def _step(self, state: Colony, command: commands.Command, fate: Fate) -> colony_engine.Outcome:
        return colony_engine.step(self.rules, state, command, fate)


class MusterGame(Game[MusterRules, Season, season.Command, season.Event]):
    @property
    def record(self) -> Record | None:
        """The four-line record, once the season has ended."""
        return record(self.rules, self.view) if self.over else None

    def way_on(self) -> season.Command | None:
        return muster_engine.way_on(self.rules, self.view)

    @staticmethod
    def _start(rules: MusterRules, fate: Fate) -> muster_engine.Played:
        return muster_engine.start(rules, fate)

    def _check(self, command: season.Command) -> Refusal[Any] | None:
        return muster_engine.check(self.rules, self.view, command)

    def _step(
        self, state: Season, command: season.Command, fate: Fate
    ) -> muster_engine.Played | Refusal[Any]:
        return muster_engine.step(self.rules, state, command, fate)
