"""What a bot is, and all that it may see."""

from collections.abc import Iterable
from typing import Protocol, get_args

from ploughshare.bots.candidates import candidates
from ploughshare.bots.invented import Invented
from ploughshare.colony import engine
from ploughshare.colony.commands import Build, Command, Forge, HireBand, Trade
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.commands import Ruling
from ploughshare.colony.state.colony import Choice, Colony
from ploughshare.core.outcome import Done
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

PLAYERS_COMMANDS = frozenset(get_args(Command)) - frozenset(get_args(Ruling))
"""A bot is a player, and may not give the referee's rulings."""
_FIXED = (Build, Trade, HireBand)


class BotError(Exception):
    """A bot could not be found, or did something that a player cannot."""


class View:
    """The rules and the public state. It holds neither the seed nor the horn's date."""

    __slots__ = ("_passed", "colony", "rules")

    def __init__(self, rules: ColonyRules, colony: Colony) -> None:
        self.rules = rules
        self.colony = colony
        self._passed: tuple[Colony, Command] | None = None

    def check(self, command: Command) -> ColonyRefusal | None:
        """Why the command may not be given now, or None if it may."""
        refusal = engine.check(self.rules, self.colony, command)
        self._passed = None if refusal else (self.colony, command)
        return refusal

    def has_passed(self, colony: Colony, command: Command) -> bool:
        """Whether the last check passed this very command, which cannot have been changed since."""
        last = self._passed
        if last is None or last[1] is not command or last[0] is not colony:
            return False
        return type(command) in _FIXED or (type(command) is Forge and not command.wares)

    @property
    def choice(self) -> Choice | None:
        """The event that waits for an answer, if one does."""
        return self.colony.choice

    def candidates(self) -> list[Command]:
        """The sensible legal commands at this stage, the way on first. Empty once it has ended."""
        return candidates(self.rules, self.colony)

    def after(self, command: Command, seed: str | int) -> "View":
        """The view once the command is played on dice invented from `seed`. Raises BotError."""
        if type(command) not in PLAYERS_COMMANDS:
            raise BotError(f"{command!r:.80} cannot be tried: it is not a player's command")
        rules, colony = self.rules, self.colony
        outcome = engine.step(rules, colony, command, Invented(rules, colony, seed))
        if isinstance(outcome, Refusal):
            raise BotError(f"{command!r} cannot be tried, as it is refused: {cause_of(outcome)}")
        assert isinstance(outcome, Done)
        return View(rules, outcome.state)


def cause_of(refusal: ColonyRefusal) -> str:
    about = [word for word in (refusal.subject, refusal.other) if word]
    if refusal.need or refusal.have:
        about.append(f"needs {refusal.need}, has {refusal.have}")
    return refusal.reason.replace("_", " ") + (f" ({', '.join(about)})" if about else "")


class Bot(Protocol):
    def orders(self, view: View) -> Iterable[Command]:
        """The orders for the stage that the colony waits at, `view.colony.stage`.

        A bot is asked once at each stage. Each order is carried out before the next is drawn,
        and `view.colony` follows, so a generator sees what its last order did. When the orders
        run out, or there are none, the game goes on with things as they stand. An order that
        itself ends the stage is the last to be drawn.
        """
        ...
