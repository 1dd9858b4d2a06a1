"""What is stored of a game: its rules, its seed and a journal."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, Raw, Struct
from msgspec.json import Decoder, decode, encode
from msgspec.structs import fields as fields_of
from msgspec.structs import replace

from ploughshare.colony import commands, events
from ploughshare.colony.referee.setup import Setup
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Faces
from ploughshare.core.questions import Aids, Answers
from ploughshare.muster import season
from ploughshare.muster.prototypes import season as prototype
from ploughshare.rules import ColonyRules, PrototypeRules, Rules

State = TypeVar("State")
Command = TypeVar("Command")
Event = TypeVar("Event")


class Entry(Struct, Generic[State, Command, Event], frozen=True):
    """One command, and all that came of it. The first entry, the founding, has no command."""

    command: Command | None
    answers: Answers
    events: tuple[Event, ...]
    state: State
    sealed: bool
    """Dice were rolled or a secret was revealed, so only table mode can undo it."""
    engine: str


AnyEntry = Entry[Any, Any, Any]


class TableAids(Aids, frozen=True):
    """Table mode's switches."""

    own_dice: bool = True
    own_battles: bool = True
    referee: bool = True
    memory: bool = True
    paper: bool = True


class Pending(Struct, frozen=True):
    """A command that has been given, and waits on a question."""

    command: commands.Command
    head: int
    """The journal's head when it was given. Rulings and notes can be entered while it waits."""
    answers: Answers = {}
    faces: Faces = ()
    """Those typed so far for the open roll."""


class Table(Struct, frozen=True):
    aids: TableAids = TableAids()
    setup: Setup | None = None
    pending: Pending | None = None


class Details(Struct, frozen=True):
    """What is kept of a game beside its journal."""

    name: str
    replay: bool = False
    """It was branched from another game, whose dice the player had seen."""
    table: Table | None = None
    """Only a game in table mode has it."""

    def settled(self) -> "Details":
        """The same, with no question open."""
        return replace(self, table=self.table and replace(self.table, pending=None))


class Header(Struct, frozen=True):
    id: str
    rules: Rules
    seed: str
    details: Details
    revision: int
    """Raised by every command and every undo."""
    head: int
    """The number of the journal entry that holds the present state."""
    updated: str


def types_of(rules: Rules) -> tuple[Any, Any, Any]:
    """The state, command and event types of the game that these rules are for."""
    if isinstance(rules, ColonyRules):
        return Colony, commands.Command, events.Event
    if isinstance(rules, PrototypeRules):
        return prototype.PrototypeSeason, prototype.Command, prototype.Event
    return season.Season, season.Command, season.Event


@lru_cache(maxsize=16)
def decode_rules(content: bytes) -> Rules:
    """The same rules are the same object, so what is worked out from them is remembered."""
    decoder: Decoder[Rules] = Decoder(Rules)
    return decoder.decode(content)


class JournalDecoder:
    """Decodes one entry after another. As in play, each state shares what has not changed."""

    def __init__(self, rules: Rules) -> None:
        state, command, event = types_of(rules)
        self._whole, self._stateless = entry_decoder(rules), _decoder((Raw, command, event))
        self._decoders = _field_decoders(state)
        self._fields: dict[str, Raw] = {}
        self._state: Any = None

    def decode(self, parts: dict[str, Raw]) -> AnyEntry:
        # Whatever does not fit is decoded whole, which also says where the fault lies.
        fields, entry = None, None
        with suppress(DecodeError, KeyError):
            fields = decode(parts["state"], type=dict[str, Raw])
            if self._state is not None and fields.keys() == self._fields.keys():
                changed = {
                    name: self._decoders[name].decode(value)
                    for name, value in fields.items()
                    if value != self._fields[name]
                }
                entry = self._stateless.decode(encode(parts | {"state": None}))
                entry = replace(entry, state=replace(self._state, **changed))
        entry = entry or self._whole.decode(encode(parts))
        self._fields, self._state = fields or {}, entry.state
        return entry


@cache
def _field_decoders(kind: type[Struct]) -> dict[str, Decoder[Any]]:
    return {each.name: Decoder(each.type) for each in fields_of(kind)}


def entry_decoder(rules: Rules) -> Decoder[AnyEntry]:
    return _decoder(types_of(rules))


@cache
def _decoder(types: tuple[Any, Any, Any]) -> Decoder[AnyEntry]:
    generic: Any = Entry
    return Decoder(generic[types])
