"""From games to weights."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from ploughshare.bots.value.model import Unit, Weights, span, sureness
from ploughshare.lab.fitting.games import Game

Array = NDArray[np.float32]

HIDDEN = 24
_RARE = 0.01
"""A feature that is seen in fewer of the openings is left out."""
_DECAY = 8.0
"""Of the weights, against the sum of every game's loss."""
_ROUNDS = (70, 40, 40)
"""Steps of the optimiser. After each round the targets are drawn in towards the value so far."""
_TRACE = 0.75
"""The lambda of TD(lambda): how much of a later moon's target reaches this one's."""
_MARGINS = 0.7
_SCORE = 0.5


class _Table(NamedTuple):
    """A row for each opening."""

    inputs: Array
    sureness: Array
    span: Array
    score: Array
    margins: Array
    """Standardised, and not a number where the game had no such margin or a lapse was to come."""


def fit(name: str, games: Sequence[Game]) -> Weights:
    openings = [each for game in games for each in game.openings]
    seen = Counter([key for each in openings for key in each.features])
    names = sorted([key for key, count in seen.items() if count >= _RARE * len(openings)])
    raw = _array([[each.features.get(key, 0) for key in names] for each in openings])
    centre, spread = raw.mean(axis=0), _spread(raw)
    table = _Table(
        (raw - centre) / spread,
        _array([sureness(each.left) for each in openings]),
        _array([span(each.left) for each in openings]),
        _array([each.score for each in openings]),
        _margins(games),
    )
    network = _Network(table, len(games))
    chances = scores = None
    for steps in _ROUNDS:
        wins = _returns(games, [game.won for game in games], chances)
        finals = _returns(games, [game.score for game in games], scores)
        chances, scores = network.train(wins, finals, steps)
    hidden, heads = network.layers(network.weights)

    def unit(column: Array, times: float = 1) -> Unit:
        """As it reads the features unstandardised."""
        own = column[: len(names)] / spread
        weights = np.concatenate([own, column[len(names) : -1]]) * times
        return Unit(_short((column[-1] - own @ centre) * times), tuple(map(_short, weights)))

    chance, gain = unit(heads[:, 0]), unit(heads[:, 1], network.gain_scale)
    return Weights(name, len(games), tuple(names), tuple(map(unit, hidden.T)), chance, gain)


def _array(values: Any) -> Array:
    return np.array(values, dtype=np.float32)


def _short(number: float) -> float:
    return float(f"{number:.5g}")


def _spread(raw: Array) -> Array:
    """A rare flag is not blown up, or it would be fitted to its few games."""
    flags = np.all((raw == 0) | (raw == 1), axis=0)
    return _array(np.where(flags, 1, np.maximum(raw.std(axis=0), 0.1 * np.abs(raw).max(axis=0))))


def _margins(games: Sequence[Game]) -> Array:
    names = sorted({key for game in games for key in game.margins})
    rows = []
    for game in games:
        own = [game.margins.get(key, np.nan) for key in names]
        lapses = [at for at, each in enumerate(game.openings) if each.lapsed]
        before = max(lapses, default=-1) + 1
        rows += [[np.nan] * len(names)] * before + [own] * (len(game.openings) - before)
    margins = np.clip(_array(rows), -0.5, 0.3)
    return _array((margins - np.nanmean(margins, axis=0)) / (np.nanstd(margins, axis=0) + 1e-3))


def _returns(games: Sequence[Game], ends: Sequence[float], values: Array | None) -> Array:
    """What each opening should be valued at; not a number where the steward did not play on."""
    targets: list[float] = []
    known = iter([] if values is None else values[::-1].tolist())
    for game, end in zip(reversed(games), reversed(ends), strict=True):
        ahead = float(end)
        for opening in reversed(game.openings):
            targets.append(np.nan if opening.lapsed else ahead)
            value = next(known, np.nan)
            if opening.lapsed:
                ahead = value
            elif values is not None:
                ahead = _TRACE * ahead + (1 - _TRACE) * value
    return _array(targets[::-1])


class _Network:
    """Its heads are the chance, the score to come, and each margin."""

    def __init__(self, table: _Table, games: int) -> None:
        self._table, self._games = table, games
        width, heads = table.inputs.shape[1], 2 + table.margins.shape[1]
        self._shapes = (width + 1, HIDDEN), (width + HIDDEN + 1, heads)
        size = sum([rows * columns for rows, columns in self._shapes])
        self.weights = np.random.default_rng(0).normal(0, 0.05, size)
        self.gain_scale = 0.0

    def layers(self, weights: NDArray[np.float64]) -> tuple[Array, Array]:
        """The last row of each is its biases."""
        first, second = self._shapes
        hidden, heads = np.split(_array(weights), [first[0] * first[1]])
        return hidden.reshape(first), heads.reshape(second)

    def train(self, wins: Array, finals: Array, steps: int) -> tuple[Array, Array]:
        """Gives every opening's chance and final score."""
        table = self._table
        gains = (finals - table.score) / table.span
        self.gain_scale = self.gain_scale or float(np.nanstd(gains)) or 1
        targets = np.column_stack([wins, gains / self.gain_scale, table.margins])
        share = _array([1, _SCORE, *[_MARGINS] * table.margins.shape[1]])
        counted = _array(~np.isnan(targets) * share * self._games / len(targets))
        given = np.nan_to_num(targets), counted
        self.weights = minimize(
            self._loss, self.weights, given, "L-BFGS-B", jac=True, options={"maxiter": steps}
        ).x
        _, out = self._forward(*self.layers(self.weights))
        return expit(out[:, 0]), table.score + out[:, 1] * self.gain_scale * table.span

    def _forward(self, hidden: Array, heads: Array) -> tuple[Array, Array]:
        inputs = self._table.inputs
        units = np.maximum(0, inputs @ hidden[:-1] + hidden[-1])
        out = inputs @ heads[: -HIDDEN - 1] + units @ heads[-HIDDEN - 1 : -1] + heads[-1]
        out[:, 0] *= self._table.sureness
        return units, out

    def _loss(
        self, weights: NDArray[np.float64], targets: Array, counted: Array
    ) -> tuple[float, NDArray[np.float64]]:
        """Cross-entropy for the chance and squares for the rest, with its gradient."""
        inputs, (hidden, heads) = self._table.inputs, self.layers(weights)
        units, out = self._forward(hidden, heads)
        errors = out - targets
        losses = errors * errors / 2
        losses[:, 0] = np.logaddexp(0, out[:, 0]) - targets[:, 0] * out[:, 0]
        errors[:, 0] = (expit(out[:, 0]) - targets[:, 0]) * self._table.sureness
        errors *= counted
        back = errors @ heads[-HIDDEN - 1 : -1].T * (units > 0)
        parts = inputs.T @ back, back.sum(axis=0), inputs.T @ errors, units.T @ errors
        gradient = np.concatenate([each.ravel() for each in (*parts, errors.sum(axis=0))])
        loss = (losses * counted).sum(dtype=np.float64) + _DECAY * (weights @ weights) / 2
        return float(loss), gradient + _DECAY * weights
