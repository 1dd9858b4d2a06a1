"""One command in progress. Phase code changes the colony only through this."""

from collections.abc import Mapping
from typing import NoReturn

from msgspec.structs import replace

from ploughshare.colony.events import Cause, Changed, Ended, Event, Parted
from ploughshare.colony.score import score
from ploughshare.colony.state.colony import Colony, Ending, Stores, Task, Verdict
from ploughshare.colony.state.people import Departed, DepartureCause, People
from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.rules.values import Goods


class Over(Exception):
    """Unwinds a step when the game ends, which can happen at any death (T5)."""


class Step:
    __slots__ = ("colony", "due", "events", "fate", "rules", "tell", "worded")

    def __init__(self, rules: ColonyRules, colony: Colony, fate: Fate) -> None:
        self.rules = rules
        self.colony = colony
        self.fate = fate
        self.events: list[Event] = []
        self.tell = self.events.append
        self.due: list[Task] = []
        """What the task in hand has brought on, to come when it is over."""
        self.worded = True
        """False in a trial that nobody will read, whose lines need no names or advisers."""

    def set(self, **changes: object) -> None:
        self.colony = replace(self.colony, **changes)

    def set_moon(self, **changes: object) -> None:
        self.colony = replace(self.colony, moon=replace(self.colony.moon, **changes))

    def set_threats(self, **changes: object) -> None:
        self.colony = replace(self.colony, threats=replace(self.colony.threats, **changes))

    def change(self, stock: Stock, amount: int, cause: Cause, subject: str = "") -> None:
        """A stock changes only with its event, so that the events always add up."""
        if amount:
            self.colony = replace(self.colony, stores=self.colony.stores.plus(stock, amount))
            self.tell(Changed(stock, amount, cause, subject))

    def gain(self, goods: Goods, cause: Cause, subject: str = "", times: int = 1) -> None:
        stores = self.entered(self.colony.stores, goods, cause, subject, times)
        if stores is not self.colony.stores:
            self.colony = replace(self.colony, stores=stores)

    def pay(self, goods: Goods, cause: Cause, subject: str = "", times: int = 1) -> None:
        self.gain(goods, cause, subject, -times)

    def entered(
        self, stores: Stores, goods: Goods, cause: Cause, subject: str, times: int
    ) -> Stores:
        """`gain`, for a caller that will `set` these stores along with other changes."""
        for stock, amount in goods.items():
            if amount := amount * times:
                stores = stores.plus(stock, amount)
                self.tell(Changed(stock, amount, cause, subject))
        return stores

    def collect(self, stock: Stock, sources: Mapping[str, int], cause: Cause) -> int:
        """`change` for one stock from many sources at once. Says how much came in all."""
        total = 0
        for source, amount in sources.items():
            if amount:
                total += amount
                self.tell(Changed(stock, amount, cause, source))
        if total:
            self.colony = replace(self.colony, stores=self.colony.stores.plus(stock, total))
        return total

    def take(self, stock: Stock, amount: int, cause: Cause) -> int:
        """Take as much as the stores hold, and say how much that was."""
        taken = min(amount, self.colony.stores[stock])
        self.change(stock, -taken, cause)
        return taken

    def roll(self, purpose: str, dice: Dice) -> Faces:
        return self.fate.roll(purpose, self.colony.turn, dice)

    def die(self, purpose: str, sides: int) -> int:
        return self.fate.roll(purpose, self.colony.turn, Dice(1, sides))[0]

    def lot(self, purpose: str, count: int) -> tuple[int, ...]:
        """Settlers at home, drawn by lot."""
        if count <= 0:
            return ()
        return self.fate.lot(purpose, self.colony.turn, self.colony.people.at_home, count)

    @property
    def merciful(self) -> bool:
        """Whether it is too early for a difficulty to kill (T6)."""
        return self.colony.turn <= self.rules.calendar.mercy_moons

    def part_with(
        self,
        settlers: tuple[int, ...],
        cause: DepartureCause,
        faces: Faces = (),
        *,
        left: bool = False,
    ) -> None:
        """They die or leave. If too few remain, the game ends here."""
        if not settlers:
            return
        colony = self.colony
        staying = dict(colony.people.by_id)
        gone = tuple([Departed(staying.pop(each), colony.turn, cause, left) for each in settlers])
        self.set(people=People.of(staying), departed=colony.departed + gone)
        self.tell(Parted(settlers, cause, faces, left))
        if len(staying) < self.rules.charter.fewest_settlers:
            self.end("lost")

    def end(self, verdict: Verdict) -> NoReturn:
        ending = Ending(verdict, self.colony.turn, score(self.rules, self.colony))
        self.set(stage="ended", ending=ending, agenda=(), choice=None)
        self.set_moon(happened=(), crop=0, harvest=0)
        if verdict in ("won", "missed"):
            self.set(charter=ending)
        self.tell(Ended(ending))
        raise Over
