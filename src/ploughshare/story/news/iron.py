"""Following the forge's iron to a horn: each moon's pieces, who bore them, and what they earned."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat

from msgspec import Struct

from ploughshare.colony.economy.places import FARM_JOBS
from ploughshare.colony.events import Changed, Event, Forged, Fought, Ploughed, Reckoned, Spoilt
from ploughshare.colony.fights.defence import bearers
from ploughshare.colony.fights.gear import is_arms
from ploughshare.colony.orders.forge import recipes
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.news.history import by_turn

OLDER, BROUGHT = -2, -1
"""In place of a turn: what was there after the last horn, and what came ready made since."""


class Pieces(Struct):
    """Those of one kind, from one moon."""

    made: int = 0
    kept: int = 0
    """Still there when the horn sounded."""
    borne: int = 0
    bearers: tuple[int, ...] = ()
    defence: int = 0
    broke: int = 0


class Batch(Struct):
    """One moon's iron."""

    pieces: dict[Stock, Pieces] = {}
    as_ploughs: Fraction = Fraction(0)
    """What the forge's time for its arms would have made."""
    earned: int = 0
    forgone: int = 0

    @property
    def defence(self) -> int:
        return sum([each.defence for each in self.pieces.values()])

    @property
    def broke(self) -> int:
        return sum([each.broke for each in self.pieces.values()])


class _Lot(Struct):
    """Pieces of one kind that came together."""

    batch: Batch
    pieces: Pieces
    left: int


def reaped(moon: Sequence[Event], ploughed: int) -> int:
    """The whole moon's Harvest, since whatever spoils the crop rounds its share of the whole."""
    points = ploughed
    for each in moon:
        if type(each) is Changed and each.stock == "harvest" and each.cause == "work":
            points += each.amount * (each.subject in FARM_JOBS)
        elif type(each) is Spoilt and each.what == "crop":
            points -= each.share_of(points)
    return points


class Iron:
    """The oldest pieces are the first to be used and to be lost, as in the armoury."""

    def __init__(self, rules: ColonyRules, earlier: Sequence[Event], since: Sequence[Event]):
        """`since` runs from the last horn of an earlier year up to this one."""
        self.bare_hands: list[int] = []
        """Field hands with no plough, at each reaping since the first of the new arms."""
        self._rules = rules
        self._stocks = {"ploughs", "spears", *rules.gear}
        self._batches: dict[int, Batch] = defaultdict(Batch)
        self._racks: dict[Stock, list[_Lot]] = defaultdict(list)
        held: dict[Stock, int] = defaultdict(int)
        for each in earlier:
            if type(each) is Changed and each.stock in self._stocks:
                held[each.stock] += each.amount
        for stock, count in held.items():
            self._gain(OLDER, stock, count)
        for turn, moon in by_turn(since).items():
            for event in moon:
                self._follow(turn, event, moon)

    @property
    def batches(self) -> dict[int, Batch]:
        return dict(sorted(self._batches.items()))

    def meet(self, fought: Fought, reckoned: Reckoned, broken: dict[Stock, int]) -> None:
        force, who = fought.force, bearers(self._rules, fought.force)
        for stock, count in force.gear.items():
            if stock in who:
                self._hand_out(stock, who[stock], force.owners.get(stock, ()))
            else:
                for lot, borne in self._oldest(stock, count):
                    lot.pieces.borne += borne
            for lot, broke in self._oldest(stock, broken.get(stock, 0)):
                lot.pieces.broke += broke
            for lot in self._racks[stock]:
                lot.pieces.defence = lot.pieces.borne * reckoned.worth.get(stock, 0)

    def _hand_out(self, stock: Stock, who: Sequence[int], owners: Sequence[int]) -> None:
        """Owners bear their own, and the rest are lent."""
        lots = self._oldest(stock, max(len(who), len(owners)))
        borrowers = iter([each for each in who if each not in owners])
        rack = [lot.pieces for lot, count in lots for _ in range(count)]
        for pieces, owner in zip(rack, chain(owners, repeat(0)), strict=False):
            if bearer := owner if owner in who else next(borrowers, 0):
                pieces.borne += 1
                pieces.bearers += (bearer,)

    def _follow(self, turn: int, event: Event, moon: Sequence[Event]) -> None:
        if type(event) is Ploughed:
            self._plough(event, moon)
        elif type(event) is Forged:
            self._price(turn, {"spears": event.spears, **event.wares})
        elif type(event) is Changed and event.stock in self._stocks:
            if event.amount > 0:
                origin = turn if event.cause == "forge" else BROUGHT if turn else OLDER
                self._gain(origin, event.stock, event.amount)
            else:
                for lot, lost in self._oldest(event.stock, -event.amount):
                    lot.left -= lost
                    lot.pieces.kept -= lost

    def _gain(self, origin: int, stock: Stock, count: int) -> None:
        if count > 0:
            batch = self._batches[origin]
            pieces = batch.pieces.setdefault(stock, Pieces())
            pieces.made += count
            pieces.kept += count
            self._racks[stock].append(_Lot(batch, pieces, count))

    def _oldest(self, stock: Stock, count: int) -> Iterator[tuple[_Lot, int]]:
        """So many of a kind, shared out among the lots that they came in."""
        for lot in self._racks[stock]:
            if share := min(count, lot.left):
                count -= share
                yield lot, share

    def _price(self, turn: int, wares: dict[str, int]) -> None:
        rules, known = self._rules, recipes(self._rules)
        per_work = Fraction(known["ploughs"].gives.get("ploughs", 0), known["ploughs"].work)
        for ware, count in wares.items():
            gives = known[ware].gives if ware in known else {}
            tills = any(
                s == "ploughs" or (s in rules.gear and rules.gear[s].harvest) for s in gives
            )
            if count and not tills and any(is_arms(rules, stock) for stock in gives):
                self._batches[turn].as_ploughs += count * known[ware].work * per_work

    def _plough(self, event: Ploughed, moon: Sequence[Event]) -> None:
        """Each batch gets what it adds to the moon's Harvest, after the weather."""
        points = 0

        def added(more: int) -> int:
            nonlocal points
            points += more
            return reaped(moon, points) - reaped(moon, points - more)

        for stock, count in event.worked.items():
            for lot, worked in self._oldest(stock, count):
                lot.batch.earned += added(worked * event.harvest[stock])
        ploughs, used = Fraction(0), 0
        for batch in self.batches.values():
            ploughs += batch.as_ploughs
            if more := min(int(ploughs), event.bare_hands) - used:
                batch.forgone += added(more * event.harvest["ploughs"])
                used += more
        if ploughs:
            self.bare_hands.append(event.bare_hands)
