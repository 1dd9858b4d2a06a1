"""What a playout that has ended is worth, with as little of its luck as can be."""

from math import exp, prod

from ploughshare.bots.invented import Invented
from ploughshare.colony import engine
from ploughshare.colony.charter import Term, terms
from ploughshare.colony.commands import Muster
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Dice, Faces
from ploughshare.core.outcome import Done
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules

_MANY = 20
"""A term that asks for fewer is met or it is not."""
_NEARLY = 0.02
"""The share of a term's need that changes the odds of its counting by a factor of e."""


def judged(
    rules: ColonyRules, end: Colony, at_horn: Colony | None, seed: str | int
) -> tuple[float, float]:
    """The chance and the promise. A horn that ended the game counts by its odds, not its dice."""
    chance, promise = _as_it_ended(rules, end)
    if not (at_horn and at_horn.turn == end.turn and rules.charter.ends_at_horn):
        return chance, promise
    strength, enemy = defence(rules, at_horn).strength, warbands.strength(rules, at_horn)
    luck = end.horns[-1].held - float(chance_to_hold(strength, enemy))
    if not end.horns[-1].held:
        done = engine.step(rules, at_horn, Muster(), _Feeble(rules, at_horn, seed))
        assert isinstance(done, Done)
        end = done.state
    if_held = _as_it_ended(rules, end)
    return chance - luck * if_held[0], promise - luck * if_held[1]


class _Feeble(Invented):
    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        return (1,) * dice.count if purpose == "horn" else super().roll(purpose, about, dice)


def _as_it_ended(rules: ColonyRules, end: Colony) -> tuple[float, float]:
    if not end.ending or end.ending.verdict not in ("won", "missed"):
        return 0.0, 0.0
    return float(end.ending.verdict == "won"), prod(map(_in_part, terms(rules, end)))


def _in_part(term: Term) -> float:
    if term.need < _MANY:
        return term.met
    return 1 / (1 + exp((term.need - term.have - 0.5) / (_NEARLY * term.need)))
