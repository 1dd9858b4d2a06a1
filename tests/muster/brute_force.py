"""Every plan for a small season, scored from the rules' words with none of the game's code."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple


class Tried(NamedTuple):
    """One way to meet some of the raid's turns, with its share of each average."""

    harvest: Fraction
    lost: Fraction
    holds: Fraction
    forged: tuple  # (ploughs, spears) on each turn until the raid
    called: int | None

    def value(self, life):
        return self.harvest - life * self.lost


def chances(dice):
    totals = [
        sum(faces) + dice.bonus for faces in product(range(1, dice.sides + 1), repeat=dice.count)
    ]
    return {total: Fraction(totals.count(total), len(totals)) for total in sorted(set(totals))}


def summed(parts):
    return Tried(*(sum(part[i] for part in parts) for i in range(3)), (), None)


class Search:
    def __init__(self, rules, told=False):
        self.rules, self.dates = rules, chances(rules.raid_turn)
        self.strengths = chances(rules.raid_strength)
        knows = told or rules.raid_turn_known or rules.payment == "horn"
        self.windows = [(date,) for date in self.dates] if knows else [tuple(self.dates)]
        self.options = [list(self._options(dates)) for dates in self.windows]

    def best(self, life, allowed=lambda tried, dates: True):
        """One part for each window. Of equals, the safest."""
        return [
            max((t for t in options if allowed(t, dates)), key=lambda t: (t.value(life), -t.lost))
            for dates, options in zip(self.windows, self.options, strict=True)
        ]

    def value(self, life, *allowed):
        return summed(self.best(life, *allowed)).value(life)

    def tried(self, dates, forged, called=None):
        harvest = lost = holds = 0
        for date, (strength, chance) in product(dates, self.strengths.items()):
            scored, dead = self.season(forged[:date], called, strength)
            chance *= self.dates[date]
            harvest, lost = harvest + chance * scored, lost + chance * dead
            holds += chance * (not dead)
        return Tried(harvest, lost, holds, tuple(forged), called)

    def season(self, forged, called, strength):
        """The Harvest and the lost, if the raid follows these turns and all else is ploughs."""
        rules, date = self.rules, len(forged)
        ploughs = [turn for turn, (made, _) in enumerate(forged, 1) for _ in range(made)]
        armed = sum(spears for _, spears in forged)
        iron = rules.iron * date - len(ploughs) - armed
        if called is not None:
            armed, ploughs = called, ploughs[: len(ploughs) - called]
        dead = min(rules.settlers, max(0, strength - min(armed, rules.settlers)))
        living = rules.settlers - dead * (rules.income == "survivors")
        for turn in range(date + 1, rules.turns + 1):
            iron += Fraction(rules.iron * living, rules.settlers)
            whole, iron = divmod(iron, 1)
            ploughs += [turn] * whole
        if rules.plough_scoring == "at_end":
            return len(ploughs), dead
        return Fraction(sum(rules.turns + 1 - turn for turn in ploughs), rules.turns), dead

    def _options(self, dates):
        rules = self.rules
        if rules.payment == "horn":
            for called in range(min(rules.settlers, rules.iron * dates[0]) + 1):
                yield self.tried(dates, [(rules.iron, 0)] * dates[0], called)
        else:
            yield from (self.tried(dates, forged) for forged in self._forgings(dates[-1], 0))

    def _forgings(self, turns, iron):
        if not turns:
            yield ()
            return
        iron += self.rules.iron
        for ploughs, spears in product(range(iron + 1), repeat=2):
            left = iron - ploughs - spears
            if left == 0 or (left > 0 and self.rules.carry_over):
                yield from (((ploughs, spears), *rest) for rest in self._forgings(turns - 1, left))
