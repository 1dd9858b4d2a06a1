"""One raid against every stock at once. Chances are counted in throws of its Strength."""

from collections.abc import Iterator

import numpy as np

from ploughshare.muster.prototypes import sums
from ploughshare.muster.prototypes.space import Array, Space
from ploughshare.muster.prototypes.sums import PLOUGHS, SPEARS
from ploughshare.rules.prototypes import PrototypeRules, Raid


class Fight:
    def __init__(
        self, rules: PrototypeRules, raid: Raid, space: Space, settlers: int, worn_by_all: str
    ) -> None:
        dice, self._space = raid.strength, space
        self.top, self.throws = max(0, dice.highest), dice.sides**dice.count
        standing = np.minimum(space.held[SPEARS], settlers).astype(np.int32)
        worn = sums.gear_against(rules, raid)
        for place in worn:
            if rules.goods[place] == worn_by_all:
                standing = np.minimum(standing, space.held[place])
        defence = standing * rules.spear.defence
        for place, adds in worn.items():
            defence += adds * np.minimum(space.held[place], standing)
        self._defence = np.minimum(defence, self.top)
        kind = np.int64 if self.throws * (self.top + 1) < 2**63 else object
        self._ways: Array = np.zeros(2 * self.top + 2, dtype=kind)
        for total, chance in dice.odds().items():
            self._ways[max(0, total)] += int(chance * self.throws)
        self._at_most = np.cumsum(self._ways)

    def losses(self, most: int) -> Iterator[tuple[int, Array, Array]]:
        """Each loss up to the most, the rows that may suffer it, and in how many throws they do."""
        worst, rows, defence = min(self.top, most), np.arange(self._space.size), self._defence
        for short in range(worst + 1):
            if short:
                open_to = defence <= self.top - short
                rows, defence = rows[open_to], defence[open_to]
            if short == worst:
                by_defence = self.throws - (self._at_most[short - 1 :] if short else 0 * self._ways)
            else:
                by_defence = self._ways[short:] if short else self._at_most
            if (found := by_defence.take(defence)).any():
                yield short, rows, found

    def ploughs_taken(self) -> Array:
        """For each row, summed over every throw."""
        # The nth plough is taken by any throw that passes the defence by n or more.
        passing = np.concatenate([[0], np.cumsum(self.throws - self._at_most)])
        ploughs = np.minimum(self._space.held[PLOUGHS], self.top)
        taken: Array = passing.take(self._defence + ploughs) - passing.take(self._defence)
        return taken
