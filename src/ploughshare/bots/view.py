"""What a bot is, and all that it may see."""

from collections.abc import Iterable
from typing import Protocol

from ploughshare.colony import engine
from ploughshare.colony.commands import Build, Command, Forge, HireBand, Trade
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state import Colony
from ploughshare.rules import ColonyRules

_OFTEN_CHECKED = (Trade, Build, Forge, HireBand)
"""None holds a dict or a list, which a bot could change between two checks."""


class BotError(Exception):
    """A bot could not be found, or did something that a player cannot."""


class View:
    """The rules and the public state. It holds neither the seed nor the horn's date."""

    __slots__ = ("_allowed", "colony", "rules")

    def __init__(self, rules: ColonyRules, colony: Colony) -> None:
        self.rules = rules
        self.colony = colony
        self._allowed: tuple[Command, Colony] | tuple[None, None] = None, None

    def check(self, command: Command) -> ColonyRefusal | None:
        """Why the command may not be given now, or None if it may."""
        # Most orders are checked by the bot, and again as they are given.
        allowed, colony = self._allowed
        if command is allowed and colony is self.colony:
            return None
        refusal = engine.check(self.rules, self.colony, command)
        if refusal is None and type(command) in _OFTEN_CHECKED:
            self._allowed = command, self.colony
        return refusal


class Bot(Protocol):
    def orders(self, view: View) -> Iterable[Command]:
        """The orders for the stage that the colony waits at, `view.colony.stage`.

        A bot is asked once at each stage. Each order is carried out before the next is drawn,
        and `view.colony` follows, so a generator sees what its last order did. When the orders
        run out, or there are none, the game goes on with things as they stand. An order that
        itself ends the stage is the last to be drawn.
        """
        ...
