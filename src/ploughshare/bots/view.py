"""What a bot is, and all that it may see."""

from collections.abc import Iterable
from typing import Protocol

from ploughshare.colony import engine
from ploughshare.colony.commands import Command
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules


class BotError(Exception):
    """A bot could not be found, or did something that a player cannot."""


class View:
    """The rules and the public state. It holds neither the seed nor the horn's date."""

    __slots__ = ("colony", "rules")

    def __init__(self, rules: ColonyRules, colony: Colony) -> None:
        self.rules = rules
        self.colony = colony

    def check(self, command: Command) -> ColonyRefusal | None:
        """Why the command may not be given now, or None if it may."""
        return engine.check(self.rules, self.colony, command)


class Bot(Protocol):
    def orders(self, view: View) -> Iterable[Command]:
        """The orders for the stage that the colony waits at, `view.colony.stage`.

        A bot is asked once at each stage. Each order is carried out before the next is drawn,
        and `view.colony` follows, so a generator sees what its last order did. When the orders
        run out, or there are none, the game goes on with things as they stand. An order that
        itself ends the stage is the last to be drawn.
        """
        ...
