"""The pieces that a forge knows how to make, and all that follows from them alone.

It changes only when a pattern is learnt, so each is worked out once for all games.
"""

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.armoury import Armoury, Piece
from ploughshare.bots.steward.kit import Buy, best_buys
from ploughshare.colony.content.facts import holds
from ploughshare.colony.orders.forge import makeable
from ploughshare.colony.state.colony import Colony
from ploughshare.core.memo import cached
from ploughshare.rules.keys import Ware


class Repertoire:
    def __init__(self, armoury: Armoury, wares: tuple[Ware, ...]) -> None:
        self.armoury, self.wares = armoury, wares
        self.pieces = pieces = [each for each in armoury.pieces if each.ware in wares]
        self.most_lumber = max([p.takes.get("lumber", 0) / p.work for p in pieces], default=0)
        self.most_harvest = max([each.harvest / each.work for each in pieces], default=0)
        """Each for a part of the forge's work."""

    @cached
    def buys(self, band: str, fuelled: bool, forge_size: int) -> list[Buy]:
        pieces = [
            each
            for each in self.pieces
            if each.fights
            and min(each.change.values()) > 0
            and (fuelled or each.takes.keys().isdisjoint(self.armoury.fuels))
        ]
        return best_buys(self.armoury.racks[band], pieces, forge_size)

    @cached
    def buys_with(self, band: str, forge_size: int, ware: Ware | None) -> list[Buy]:
        """Whatever fuel they take, and were one more ware known."""
        more = [each for each in self.armoury.pieces if each.ware == ware]
        return best_buys(self.armoury.racks[band], [*self.pieces, *more], forge_size)

    @cached
    def worth_making(self, bands: tuple[str, ...], horns: int | None) -> list[tuple[Piece, float]]:
        """Those that could be of use, each with its `keeping`: first those for the fields."""
        useful = {ware for band in bands for ware in self.armoury.telling[band]}
        found = [(each, keeping(self.armoury, each, horns)) for each in self.pieces]
        found = [(p, kept) for p, kept in found if p.harvest or kept or p.ware in useful]
        return sorted(found, key=lambda each: not each[0].harvest)

    @cached
    def most_kept(self, horns: int | None) -> float:
        kept = [keeping(self.armoury, each, horns) / each.work for each in self.pieces]
        return max(kept, default=0)


def keeping(armoury: Armoury, piece: Piece, horns: int | None) -> float:
    """What is left of its worth for the last horn, once it has been through so many."""
    if horns is None:
        return 0
    kept = 0.0
    for stock, count in piece.change.items():
        if lasts := armoury.lasting.get(stock):
            kept += count * lasts[0] * lasts[1] ** horns
    return kept * habits.ARMS_KEPT


def repertoire_of(armoury: Armoury, colony: Colony) -> Repertoire:
    rules, taught = armoury.rules, frozenset(armoury.taught.keys() & colony.statuses)
    sure, unsure = _open(armoury, tuple(makeable(rules, colony)), taught)
    if not unsure:
        return sure
    more = [each.ware for each in unsure if holds(rules, colony, each.when)]
    return _of_wares(armoury, (*sure.wares, *more))


@cached
def _open(
    armoury: Armoury, fitted: tuple[Ware, ...], taught: frozenset[str]
) -> tuple[Repertoire, list[Piece]]:
    """Those that surely are, and those that wait on more than a pattern."""
    learnt = ["", *[f"status.{key}" for key in taught]]
    patterns = ["", *[f"status.{key}" for key in armoury.taught]]
    pieces = [each for each in armoury.pieces if each.ware in fitted]
    sure = _of_wares(armoury, tuple([each.ware for each in pieces if each.when in learnt]))
    return sure, [each for each in pieces if each.when not in patterns]


@cached
def _of_wares(armoury: Armoury, wares: tuple[Ware, ...]) -> Repertoire:
    return Repertoire(armoury, wares)
