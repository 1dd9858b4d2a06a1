"""A colony in table mode: commands that wait on a person's answers, and undo without limit."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ploughshare import __version__
from ploughshare.colony import engine, founding
from ploughshare.colony.commands import Command, Rename
from ploughshare.colony.content import scenes
from ploughshare.colony.events import Event
from ploughshare.colony.referee.commands import BringOn, ChangeRules, Memo, Ruling
from ploughshare.colony.referee.setup import Setup, check_setup
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done, Paused
from ploughshare.core.questions import (
    Aids,
    Answer,
    Answers,
    LeftToFate,
    Picked,
    Question,
    RollQuestion,
    SetAside,
    TableFate,
    Thrown,
    Typed,
    check_answer_fits,
    impossible_face,
    unused,
)
from ploughshare.core.raid import BattleResult
from ploughshare.core.refusal import Refusal
from ploughshare.play.asking import Asking
from ploughshare.play.errors import Refused
from ploughshare.play.game import ColonyGame
from ploughshare.rules import ColonyRules
from ploughshare.saves.checks.amendments import check_amendment
from ploughshare.saves.records import AnyEntry, Entry, Pending, Table, TableAids
from ploughshare.story.text.refusals import explain

_Aside = Ruling | Memo | Rename
"""What can be entered while a question is open."""


def founding_entry(rules: ColonyRules, seed: str, setup: Setup | None) -> AnyEntry:
    if setup and (refusal := check_setup(rules, setup)):
        usual = founding.found(rules, Fate(seed)).state
        raise Refused(explain(rules, usual, refusal), refusal.reason)
    begun = founding.found(rules, Fate(seed), setup)
    return Entry(None, {}, begun.events, begun.state, sealed=True, engine=__version__)


class TableGame(ColonyGame):
    """While a question is open, `view` is still the colony from before its command."""

    @property
    def rules(self) -> ColonyRules:
        """Those in force: the referee may have changed them since the founding."""
        return self.rules_at(self.view)

    @property
    def aids(self) -> TableAids:
        return self._table.aids

    @property
    def asking(self) -> Asking | None:
        pending = self._table.pending
        outcome = self._resume(self.view, pending) if pending else None
        return outcome if isinstance(outcome, Asking) else None

    @property
    def obstacle(self) -> str | None:
        """Why the waiting command cannot go on, if a ruling has made it impossible.

        What was entered for it passes to the next command.
        """
        pending = self._table.pending
        outcome = self._resume(self.view, pending) if pending else None
        return explain(self.rules, self.view, outcome) if isinstance(outcome, Refusal) else None

    @property
    def so_far(self) -> Colony:
        """The colony as it stands on the table, even in the middle of a command."""
        return asking.colony if (asking := self.asking) else self.view

    def events_so_far(self) -> list[Event]:
        return [*self.events(), *(asking.events if (asking := self.asking) else ())]

    @property
    def last_entry(self) -> int:
        return self._store.last_entry(self._header)

    @property
    def can_undo(self) -> bool:
        return self.head > 0 or self.asking is not None

    @property
    def can_redo(self) -> bool:
        return self.asking is None and self.head < self.last_entry

    @property
    def can_take_back(self) -> bool:
        return self.asking is not None or self._reopened() is not None

    def journal(self, first: int = 0, last: int | None = None) -> list[AnyEntry]:
        return self._store.journal(self._header, first, last)

    def way_on(self) -> Command | None:
        """While a question is open, the waiting command: given again, it leaves that to fate."""
        return self._waiting or super().way_on()

    def rules_at(self, colony: Colony) -> ColonyRules:
        """Those in force in any of this game's states, past or undone."""
        return colony.rules_in_force(self._rules)

    def why_not(self, command: Command) -> str | None:
        if (reason := super().why_not(command)) or not isinstance(command, ChangeRules | BringOn):
            return reason
        try:
            self._give(self.view, command, [], self._pending)
        except Refused as refused:
            return str(refused)
        return None

    def play(self, *commands: Command, revision: int | None = None) -> tuple[Event, ...]:
        """As in any game, but a command may stop at a question; its events come once it is done.

        Only rulings, notes and names can be entered while one waits.
        """
        self._require(revision)
        entries: list[AnyEntry] = []
        pending = self._pending
        for command in map(self._well_formed, commands):
            colony = entries[-1].state if entries else self.view
            asked = self._asked(colony, pending) if pending else None
            if pending and asked and command == pending.command:
                pending = _answered(pending, asked, LeftToFate())
            elif refusal := self._bars(command, pending.command if pending and asked else None):
                raise self._refused(colony, refusal)
            else:
                pending = self._give(colony, command, entries, pending)
            pending = self._carry_on(entries, pending)
        return self._keep(entries, replace(self._table, pending=pending)) if commands else ()

    def answer(self, answer: Answer) -> tuple[Event, ...]:
        pending, asking = self._open_question()
        if refusal := check_answer_fits(asking.question, answer) or _unknown_plunder(
            self.rules, answer
        ):
            raise self._refused(asking.colony, refusal)
        return self._go_on_with(_answered(pending, asking.question, answer), self.aids)

    def type_faces(self, faces: Sequence[int]) -> tuple[Event, ...]:
        """Some or all of the faces that the open roll still lacks."""
        pending, asking = self._open_question()
        roll, so_far = asking.question, (*asking.faces, *faces)
        if not isinstance(roll, RollQuestion) or len(so_far) > roll.dice.count:
            return self.answer(Typed(so_far))
        if refusal := impossible_face(roll.dice, so_far):
            raise self._refused(asking.colony, refusal)
        thrown = asking.thrown.and_then(roll, faces)
        return self._go_on_with(_answered(pending, roll, thrown), self.aids)

    def switch(self, aids: TableAids) -> tuple[Event, ...]:
        """An open question whose aid is switched off is settled by the program."""
        pending, asking = self._pending, self.asking
        if pending and asking and isinstance(asking.entered, Picked | BattleResult):
            pending = _answered(pending, asking.question, SetAside(asking.entered))
        return self._go_on_with(pending, aids)

    def take_back(self) -> None:
        """Take back the last face or answer, even if it finished its command."""
        if self.asking and (pending := self._pending):
            self._move(self.head, self._shortened(self.view, pending))
        elif reopened := self._reopened():
            self._move(self.head - 1, reopened)
        else:
            raise Refused("The last command took no roll or answer of yours.", "nothing_typed")

    def undo(self, *, revision: int | None = None) -> None:
        """Take back the last command whole, dice and all."""
        self._require(revision)
        pending = self._pending
        if not self.can_undo:
            raise Refused("This is the start of the campaign.", "sealed")
        if pending and pending.head >= self.head:
            self._move(self.head, None)
            return
        # What was entered while the command waited goes first, and the command waits on.
        self._move(self.head - 1, pending)
        if pending and isinstance(self._resume(self.view, pending), Entry):
            self._go_on_with(pending, self.aids)

    def redo(self) -> None:
        if not self.can_redo:
            raise Refused("There is nothing to redo.", "nothing_undone")
        self._move(self.head + 1, None)

    def go_to(self, entry: int) -> None:
        """Undo or redo as far as this entry of the journal."""
        if not 0 <= entry <= self.last_entry:
            raise Refused(f"The journal has entries 0 to {self.last_entry}.", "no_such_entry")
        self._move(entry, None)

    @property
    def _table(self) -> Table:
        return self._header.details.table or Table()

    @property
    def _pending(self) -> Pending | None:
        """One that needs nothing more, as after a change in the engine, is dropped."""
        pending = self._table.pending
        outcome = self._resume(self.view, pending) if pending else None
        if pending and isinstance(outcome, Asking):
            return replace(pending, answers=outcome.given, faces=())
        return pending if isinstance(outcome, Refusal) else None

    @property
    def _waiting(self) -> Command | None:
        """The command whose question is open."""
        return pending.command if (pending := self._table.pending) and self.asking else None

    def _open_question(self) -> tuple[Pending, Asking]:
        pending, asking = self._pending, self.asking
        if pending is None or asking is None:
            raise self._refused(self.view, Refusal("no_question"))
        return pending, asking

    def _run(
        self, colony: Colony, command: Command, answers: Answers, aids: Aids
    ) -> AnyEntry | Asking | Refusal[Any]:
        fate = TableFate(self._header.seed, aids, answers)
        match outcome := engine.step(self.rules_at(colony), colony, command, fate):
            case Done(state, events):
                # To pick who dies is to referee.
                if any(isinstance(answer, Picked) for answer in fate.record.values()):
                    state = replace(state, refereed=True)
                record = fate.record | unused(answers, fate.record)
                return Entry(command, record, events, state, fate.consulted, __version__)
            case Paused(question, state, events, about):
                return Asking(
                    question, state, events, fate.record, {**answers, **fate.thrown}, about
                )
        return outcome

    def _resume(
        self, colony: Colony, pending: Pending, aids: Aids | None = None
    ) -> AnyEntry | Asking | Refusal[Any]:
        outcome = self._run(colony, pending.command, pending.answers, aids or self.aids)
        # The first release kept the open roll's faces apart from the answers.
        if pending.faces and isinstance(outcome, Asking):
            roll = outcome.question
            if isinstance(roll, RollQuestion):
                thrown = Thrown().and_then(roll, pending.faces[: roll.dice.count - 1])
                return self._resume(colony, _answered(pending, roll, thrown), aids)
        return outcome

    def _give(
        self, colony: Colony, command: Command, entries: list[AnyEntry], pending: Pending | None
    ) -> Pending | None:
        """Add the command to the entries, or give it back to wait."""
        if isinstance(command, ChangeRules):
            self._check_amendment(colony, command, entries)
        outcome = self._run(colony, command, {}, self.aids)
        if isinstance(outcome, Refusal):
            raise self._refused(colony, outcome)
        if isinstance(outcome, Entry):
            stays = (outcome.state.turn, outcome.state.stage) == (colony.turn, colony.stage)
            if pending is None or (stays and isinstance(command, _Aside)):
                entries.append(outcome)
                return pending
        if pending and isinstance(command, BringOn) and self._asked(colony, pending):
            # Its own questions would take the place of the step that is under way.
            raise self._refused(colony, Refusal("question_open"))
        # One that takes the place of a waiting command takes what was entered for it.
        return Pending(command, self.head + len(entries), pending.answers if pending else {})

    def _check_amendment(self, colony: Colony, order: ChangeRules, new: list[AnyEntry]) -> None:
        old = self.rules_at(colony)
        if refusal := engine.check(old, colony, order):
            raise self._refused(colony, refusal)
        history = [*self.events(), *(event for entry in new for event in entry.events)]
        try:
            check_amendment(old, order.rules, _with_way_on(order.rules, colony), history)
        except ValueError as error:
            cause = f"The campaign so far cannot be kept under these rules: {error}."
            raise Refused(cause, "unsound_rules") from None

    def _asked(self, colony: Colony, pending: Pending) -> Question | None:
        outcome = self._resume(colony, pending)
        return outcome.question if isinstance(outcome, Asking) else None

    def _carry_on(
        self, entries: list[AnyEntry], pending: Pending | None, aids: Aids | None = None
    ) -> Pending | None:
        """Add the waiting command to the entries if it is now done; otherwise it waits on."""
        if pending is None:
            return None
        outcome = self._resume(entries[-1].state if entries else self.view, pending, aids)
        if isinstance(outcome, Entry):
            entries.append(outcome)
            return None
        return pending

    def _go_on_with(self, pending: Pending | None, aids: TableAids) -> tuple[Event, ...]:
        entries: list[AnyEntry] = []
        waiting = self._carry_on(entries, pending, aids)
        return self._keep(entries, replace(self._table, aids=aids, pending=waiting))

    def _keep(self, entries: list[AnyEntry], table: Table) -> tuple[Event, ...]:
        self._header = self._store.append(self._header, entries, table)
        if entries:
            self._present = entries[-1]
        return tuple(event for entry in entries for event in entry.events)

    def _move(self, head: int, pending: Pending | None) -> None:
        table = replace(self._table, pending=pending)
        self._header, self._present = self._store.move_head(self._header, head, table)

    def _reopened(self) -> Pending | None:
        """The last command, waiting again on the last thing that it asked."""
        last = self._present
        if not self.head or last.command is None or not last.answers:
            return None
        (before,) = self.journal(self.head - 1, self.head - 1)
        answers = {key: _typed_again(answer) for key, answer in last.answers.items()}
        return self._shortened(before.state, Pending(last.command, self.head - 1, answers))

    def _shortened(self, colony: Colony, pending: Pending) -> Pending | None:
        now = self._resume(colony, pending)
        if isinstance(now, Refusal):
            return None
        if isinstance(now, Asking) and now.faces and isinstance(now.question, RollQuestion):
            return _answered(pending, now.question, now.thrown.but_last(now.question))
        for key, last in reversed(list(now.answers.items())):
            others = {each: answer for each, answer in pending.answers.items() if each != key}
            shorter = replace(pending, answers=others)
            asked = self._asked(colony, shorter)
            # Rolls that the program made unasked are passed over.
            if asked is None or asked.key != key:
                continue
            if isinstance(asked, RollQuestion) and isinstance(last, Typed) and last.faces[:-1]:
                return _answered(shorter, asked, Thrown().and_then(asked, last.faces[:-1]))
            if isinstance(last, Picked | BattleResult):
                return _answered(shorter, asked, SetAside(last))
            return shorter
        return None

    def _bars(self, command: Command, waiting: Command | None) -> Refusal[str] | None:
        if isinstance(command, Ruling) and not self.aids.referee:
            return Refusal("no_referee")
        if waiting and not isinstance(command, _Aside) and command != waiting:
            return Refusal("question_open")
        return None

    def _forbids(self, command: Command) -> Refusal[Any] | None:
        return self._bars(command, self._waiting)

    def _refused(self, colony: Colony, refusal: Refusal[str]) -> Refused:
        return Refused(explain(self.rules_at(colony), colony, refusal), refusal.reason)

    def _first_again(self) -> AnyEntry:
        return founding_entry(self._rules, self._header.seed, self._table.setup)

    def _again(self, state: Colony, stored: AnyEntry) -> AnyEntry:
        if stored.command is None:
            raise Refused("Only the founding has no command.", "malformed")
        outcome = self._run(state, stored.command, stored.answers, Aids())
        if isinstance(outcome, Asking):
            outcome = Refusal("other_question")
        if isinstance(outcome, Refusal):
            raise self._refused(state, outcome)
        return outcome


def _with_way_on(rules: ColonyRules, colony: Colony) -> Colony:
    """A waiting choice's other options are worked out only once the rules are known to fit."""
    if (choice := colony.choice) is None:
        return colony
    return replace(colony, choice=replace(choice, options=(scenes.way_on(rules, choice),)))


def _answered(pending: Pending, question: Question, answer: Answer) -> Pending:
    return replace(pending, answers={**pending.answers, question.key: answer}, faces=())


def _typed_again(answer: Answer) -> Answer:
    """Faces have no form to be offered in, so those that were not needed wait to be asked for."""
    unneeded = answer.answer if isinstance(answer, SetAside) else None
    return unneeded if isinstance(unneeded, Typed | Thrown) else answer


def _unknown_plunder(rules: ColonyRules, answer: Answer) -> Refusal[str] | None:
    taken = answer.taken if isinstance(answer, BattleResult) else {}
    return next(
        (Refusal("unknown", what, "stock") for what in taken if what not in rules.stocks), None
    )
