"""An event, a status or a choice in the middle of its effects."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.content.facts import Scope
from ploughshare.colony.events import DiceRolled, cause_of
from ploughshare.colony.lives.kin import lost
from ploughshare.colony.state.colony import Answered, Scene, Slots
from ploughshare.colony.state.people import Settler
from ploughshare.colony.step import Step
from ploughshare.core.dice import Dice, Faces
from ploughshare.core.questions import Unanswered
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.content.effects import Effect
from ploughshare.rules.content.expressions import Path, Value
from ploughshare.rules.content.persons import Person, person
from ploughshare.rules.content.slots import slots_in
from ploughshare.rules.values import Amount

_Given = TypeVarTuple("_Given")
_Answer = TypeVar("_Answer")

# Format 1 threw these under other keys, and a seed keeps its luck.
FIRST_KEYS = {
    ("disease", "ill"): "disease",
    ("disease", "sick"): "sick",
    ("fire", "store"): "fire",
    ("strife", "quarrel"): "strife",
    ("duel", "loser"): "duel",
    ("pirates", "pirates"): "pirates",
}


class Awaited(Struct, frozen=True):
    """What a question at the table is for, when content asks it."""

    source: str
    place: str
    """Within its record, as in `choices[1].do[2]`; `dice` for a table's own roll."""
    role: str = ""
    effect: Effect | None = None
    """With its amounts worked out."""
    scene: Scene | None = None
    """The cast and the rolls so far."""


class Acting:
    """Holds the cast and the rolls so far, and keys each new roll by its place in the file."""

    def __init__(self, step: Step, table: str, scene: Scene) -> None:
        self.step = step
        self.source = scene.source
        self.cause = cause_of(scene.source)
        self.cast = dict(scene.cast)
        self.rolls = dict(scene.rolls)
        self.area = scene.area
        self.faces = scene.faces
        self.led_by = scene.led_by
        self.occurrence = scene.occurrence
        self.answered = scene.answered
        self._table = table
        self._named: set[str] = set()

    @property
    def scope(self) -> Scope:
        step = self.step
        return Scope(step.rules, step.colony, self.cast, self.rolls, self.area, self.faces)

    @property
    def scene(self) -> Scene:
        """As it stands, to go on from."""
        known = (dict(self.cast), dict(self.rolls), self.area, self.faces)
        return Scene(self.source, *known, self.led_by, self.occurrence, answered=self.answered)

    def answer(self, answered: Answered) -> None:
        """All that it brings on from here follows from this choice."""
        self.led_by, self.answered = f"{self.source}.{answered.option}", answered

    def leading_to(self, source: str) -> Scene:
        led_by = self.led_by or self.source
        return Scene(source, dict(self.cast), area=self.area, led_by=led_by, answered=self.answered)

    def purpose(self, place: str, name: str = "") -> str:
        again = f"#{self.occurrence}" if self.occurrence else ""
        usual = f"{self._table}.{self.source}.{place}{again}"
        if self.occurrence or self._table != "events" or name in self._named:
            return usual
        self._named.add(name)
        return FIRST_KEYS.get((self.source, name), usual)

    def asking(self, about: Awaited, ask: Callable[[*_Given], _Answer], *given: *_Given) -> _Answer:
        """If a person must answer, they are told what for."""
        try:
            return ask(*given)
        except Unanswered as asked:
            asked.about = replace(about, scene=self.scene)
            raise

    def roll(self, place: str, dice: Dice, about: Awaited, name: str = "") -> Faces:
        self.faces = self.asking(about, self.step.roll, self.purpose(place, name), dice)
        return self.faces

    def amount(self, place: str, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        if dice := as_dice(amount):
            faces = self.roll(place, dice, Awaited(self.source, place))
            self.step.tell(DiceRolled(self.source, faces))
            return dice.total(faces)
        return self.scope.number(amount)

    def word(self, text: str, keys: Sequence[str]) -> str:
        """A key, or an expression that gives one."""
        return text if text in keys and text not in self.rolls else str(self.scope.value(text))

    def eligible(self, condition: str, among: Iterable[Settler]) -> list[int]:
        fitting = self.scope.those_who(condition, among) if condition else among
        return [each.id for each in fitting if each.condition != "away"]

    def first_eligible(self, condition: str, among: Iterable[Settler]) -> int | None:
        fitting = self.scope.those_who(condition, among) if condition else among
        return next((each.id for each in fitting if each.condition != "away"), None)

    def lot(self, place: str, role: str, among: Sequence[int], count: int) -> tuple[int, ...]:
        about, purpose = Awaited(self.source, place, role), self.purpose(place, role)
        return self.asking(about, self.step.fate.lot, purpose, self.step.colony.turn, among, count)

    def fill(self, role: str, settlers: tuple[int, ...]) -> None:
        self.rolls.pop(role, None)
        self.cast[role] = settlers

    def name(self, name: str, value: Value) -> None:
        self.cast.pop(name, None)
        self.rolls[name] = value

    def slots(self, *lines: str) -> Slots:
        return slots_of(self.scope, *lines) if self.step.worded and _slots_in(lines) else {}


def slots_of(scope: Scope, *lines: str) -> Slots:
    """What a reader will need to fill in these lines, as things stand now."""
    filled: dict[str, Value | tuple[int, ...]] = {}
    cast = scope.cast
    for name, path, who in _slots_in(lines):
        if who and who.role in cast:
            filled[who.role] = cast[who.role]
            if who.other:
                filled[who.other] = cast.get(who.other, ())
            if who.lost:
                loss = lost(scope.colony, scope.first(who.role))
                filled[who.key] = (loss.settler.id,) if loss else ()
        elif path[0] != "words" or "words" in scope.rolls:
            filled[name] = scope.read(path)
    return filled


@lru_cache(maxsize=4096)
def _slots_in(lines: tuple[str, ...]) -> list[tuple[str, Path, Person | None]]:
    """Each with whom it would mean, were its first word a role."""
    slots = dict.fromkeys([slot for line in lines for slot in slots_in(line)])
    return [(slot.name, slot.path, person(slot, slot.path[:1])) for slot in slots]
