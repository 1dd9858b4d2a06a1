"""Counsel: the bot that searches."""

from collections.abc import Iterable

from ploughshare.bots.counsel.amending import amended
from ploughshare.bots.counsel.leaning import Leaning
from ploughshare.bots.counsel.proposals import FAVOURS, joined
from ploughshare.bots.counsel.race import finished
from ploughshare.bots.counsel.search import is_in_doubt, search
from ploughshare.bots.view import View
from ploughshare.colony.commands import Command

PLAYOUTS = 70


class Counsel:
    """The steward, but for what does better on invented dice. It plays one game.

    `playouts` is the most that it spends on a moon's plans, and twice what it spends on a question.
    """

    def __init__(self, playouts: int = PLAYOUTS) -> None:
        if playouts < 0:
            raise ValueError(f"counsel takes 0 playouts or more, not {playouts}")
        self.playouts = playouts
        self.kept = [FAVOURS]
        """The alternatives that it has taken up, and that have not lapsed."""
        self._steward = Leaning(self.kept)
        self._in_doubt = False

    def orders(self, view: View) -> Iterable[Command]:
        rules, colony = view.rules, view.colony
        if colony.stage == "work":
            self.kept = [each for each in self.kept if each.until >= colony.turn]
            self._in_doubt = is_in_doubt(rules, colony)
        better = None
        if self._in_doubt and self.playouts and colony.stage in ("work", "choice", "campaign"):
            better = finished(search(rules, colony, self.kept, self.playouts))
        if better and better.until:
            self.kept = joined(self.kept, better)
            self._steward = Leaning(self.kept)
        return amended(view, self._steward, None, better)
