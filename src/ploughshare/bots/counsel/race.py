"""Options played on the same dice, until those that are losing can be dropped."""

from collections.abc import Callable, Generator, Iterable, Mapping
from math import inf, sqrt
from typing import NamedTuple, TypeVar

from ploughshare.bots.counsel.alternative import Alternative

_Result = TypeVar("_Result")
Steps = Generator[None, None, _Result]
"""It can be left at any step, each of which is one playout."""
Trial = Callable[[Alternative | None, int], float]
"""What comes of an alternative, or of the orders as given, on the dice of this number."""


class Gain(NamedTuple):
    """Of an alternative over the orders as given, pair by pair."""

    pairs: int = 0
    total: float = 0
    squares: float = 0

    def plus(self, difference: float) -> "Gain":
        return Gain(self.pairs + 1, self.total + difference, self.squares + difference**2)

    @property
    def mean(self) -> float:
        return self.total / self.pairs if self.pairs else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.pairs < 2:
            return inf
        return sqrt(max(0, self.squares - self.total * self.mean) / (self.pairs - 1) / self.pairs)

    @property
    def interval(self) -> tuple[float, float]:
        """Student's, at 95%, by the first terms of its series in the normal one."""
        freedom = max(1, self.pairs - 1)
        reach = (1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3) * self.error
        return self.mean - reach, self.mean + reach


class Effort(NamedTuple):
    playouts: int
    """At most, in all."""
    fewest: int = 4
    """Pairs, before an option is judged."""
    doubt: float = 1.0
    """Standard errors, of which each option has the benefit."""
    least: float = 0.0
    """A gain that is worth finding."""
    drops_ties: bool = False
    """At once. Where a measure is smooth, a tie means that the option changed nothing."""


def race(
    trial: Trial, options: Iterable[Alternative], effort: Effort
) -> Steps[Mapping[Alternative, Gain]]:
    """Each option's gain, when it was dropped or the race ended. The winner's is flattered."""
    gains = dict.fromkeys(options, Gain())
    running, left, dice = list(gains), effort.playouts, 0
    while running and (left := left - len(running) - 1) >= 0:
        as_given = trial(None, dice)
        yield
        for option in running:
            gains[option] = gains[option].plus(trial(option, dice) - as_given)
            yield
        if effort.drops_ties:
            running = [each for each in running if gains[each].squares]
        if (dice := dice + 1) >= effort.fewest and running:
            bar = max(effort.least, *[gains[each].mean for each in running])
            hopes = {each: gains[each].mean + effort.doubt * gains[each].error for each in running}
            running = [each for each in running if hopes[each] >= bar and gains[each].squares]
            if len(running) == 1 and gains[running[0]].interval[0] > effort.least:
                break
    return gains


def finished(steps: Steps[_Result]) -> _Result:
    """With no pause."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result
