"""From games to weights."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from ploughshare.bots.value.model import Unit, Weights, span, sureness
from ploughshare.lab.fitting.games import Game, Tree

Array = NDArray[np.float32]
_Layers = tuple[Array, Array]
"""The hidden units and the heads. The last row of each is its biases."""

NETWORKS = 5
HIDDEN = 10
_UNSEEN = 0.22
"""The share of the features that each network does without, so that their errors differ."""
_RARE = 0.01
"""A feature that is seen in fewer of the openings is left out."""
_DECAY = 4.0
"""Of the weights, against the sum of every game's loss."""
_ROUNDS = (60, 35, 35)
"""Steps of the optimiser. After each round the targets are drawn in towards the value so far."""
_TRACE = 0.75
"""The lambda of TD(lambda): how much of a later moon's target reaches this one's."""
_PAIRED = 4.0
"""How much more an error counts in the difference between a branch and its trunk."""
_MARGINS = 0.2
_SCORE = 0.2


class _Table(NamedTuple):
    """A row for each opening."""

    inputs: Array
    sureness: Array
    span: Array
    score: Array
    margins: Array
    """Standardised, and not a number where the game had no such margin."""
    twins: csr_array
    """Takes from each opening of a branch the trunk's in the same moon."""


def fit(name: str, trees: Sequence[Tree]) -> Weights:
    games = [game for tree in trees for game in tree]
    openings = [each for game in games for each in game.openings]
    seen = Counter([key for each in openings for key in each.features])
    names = sorted([key for key, count in seen.items() if count >= _RARE * len(openings)])
    raw = _array([[each.features.get(key, 0) for key in names] for each in openings])
    flags = np.all((raw == 0) | (raw == 1), axis=0)
    # A rare flag is not blown up, or it would be fitted to its few games.
    spread = np.maximum(raw.std(axis=0), 0.1 * np.abs(raw).max(axis=0))
    centre, spread = raw.mean(axis=0), _array(np.where(flags, 1, spread))
    table = _Table(
        (raw - centre) / spread,
        _array([sureness(each.left) for each in openings]),
        _array([span(each.left) for each in openings]),
        _array([each.score for each in openings]),
        _margins(games),
        _twins(trees),
    )
    luck, amounts = np.random.default_rng(0), np.flatnonzero(~flags)
    unseen = [luck.choice(amounts, int(_UNSEEN * len(amounts)), False) for _ in range(NETWORKS)]
    hidden, heads = _joined([_trained(table, games, each, luck) for each in unseen])

    def unit(column: Array) -> Unit:
        """As it reads the features unstandardised."""
        own = column[: len(names)] / spread
        weights = np.concatenate([own, column[len(names) : -1]])
        return Unit(_short(column[-1] - own @ centre), tuple(map(_short, weights)))

    units = tuple(map(unit, hidden.T))
    return Weights(name, len(games), tuple(names), units, unit(heads[:, 0]), unit(heads[:, 1]))


def _trained(
    table: _Table, games: Sequence[Game], unseen: NDArray[np.intp], luck: np.random.Generator
) -> _Layers:
    """One network, with only its heads for the chance and the score."""
    seen = np.delete(np.arange(table.inputs.shape[1]), unseen)
    network = _Network(table._replace(inputs=table.inputs.take(seen, axis=1)), len(games), luck)
    chances = scores = None
    for steps in _ROUNDS:
        wins = _returns(games, [game.chance for game in games], chances)
        finals = _returns(games, [game.score for game in games], scores)
        chances, scores = network.train(wins, finals, steps)
    hidden, heads = network.layers(network.weights)
    gaps = np.sort(unseen) - np.arange(len(unseen))
    heads = heads[:, :2] * _array([1, network.gain_scale])
    return np.insert(hidden, gaps, 0, axis=0), np.insert(heads, gaps, 0, axis=0)


def _joined(networks: Sequence[_Layers]) -> _Layers:
    """One network that gives the mean of these."""
    heads = np.stack([each for _, each in networks]) / len(networks)
    direct, of_units, biases = np.split(heads, [-HIDDEN - 1, -1], axis=1)
    rows = direct.sum(axis=0), *of_units, biases.sum(axis=0)
    return np.hstack([each for each, _ in networks]), np.vstack(rows)


def _array(values: Any) -> Array:
    return np.array(values, dtype=np.float32)


def _short(number: float) -> float:
    return float(f"{number:.5g}")


def _margins(games: Sequence[Game]) -> Array:
    names = sorted({key for game in games for key in game.margins})
    rows = [[game.margins.get(key, np.nan) for key in names] for game in games]
    counts = [len(game.openings) for game in games]
    margins = np.clip(_array(rows), -0.5, 0.3).repeat(counts, axis=0)
    return _array((margins - np.nanmean(margins, axis=0)) / (np.nanstd(margins, axis=0) + 1e-3))


def _twins(trees: Sequence[Tree]) -> csr_array:
    pairs, row = [], 0
    for tree in trees:
        trunk: dict[int, int] = {}
        for opening in [each for game in tree for each in game.openings]:
            if (twin := trunk.setdefault(opening.turn, row)) != row:
                pairs.append((row, twin))
            row += 1
    signs = np.tile(_array([1, -1]), len(pairs))
    where = np.arange(len(pairs)).repeat(2), np.array(pairs, dtype=int).ravel()
    return csr_array((signs, where), shape=(len(pairs), row))


def _returns(games: Sequence[Game], ends: Sequence[float], values: Array | None) -> Array:
    """What each opening should be valued at."""
    targets: list[float] = []
    known = iter([] if values is None else values[::-1].tolist())
    for game, end in zip(reversed(games), reversed(ends), strict=True):
        ahead = float(end)
        for _ in game.openings:
            targets.append(ahead)
            ahead = _TRACE * ahead + (1 - _TRACE) * next(known, ahead)
    return _array(targets[::-1])


class _Network:
    """Its heads are the chance, the score to come, and each margin."""

    def __init__(self, table: _Table, games: int, luck: np.random.Generator) -> None:
        self._table, self._games = table, games
        width, heads = table.inputs.shape[1], 2 + table.margins.shape[1]
        self._shapes = (width + 1, HIDDEN), (width + HIDDEN + 1, heads)
        size = sum([rows * columns for rows, columns in self._shapes])
        self.weights = luck.normal(0, 0.05, size)
        self.gain_scale = 0.0

    def layers(self, weights: NDArray[np.float64]) -> _Layers:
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
        share *= self._games / len(targets)
        known = ~np.isnan(targets)
        both_known = abs(table.twins) @ known == 2
        # Near even odds, cross-entropy is four times a square.
        paired = _PAIRED * share * np.where(np.arange(len(share)), 1, 4)
        given = np.nan_to_num(targets), _array(known * share), _array(both_known * paired)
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
        self, weights: NDArray[np.float64], targets: Array, counted: Array, paired: Array
    ) -> tuple[float, NDArray[np.float64]]:
        """Cross-entropy for the chance and squares for all else, with its gradient."""
        table, (hidden, heads) = self._table, self.layers(weights)
        units, out = self._forward(hidden, heads)
        errors = out - targets
        losses = errors * errors / 2
        losses[:, 0] = np.logaddexp(0, out[:, 0]) - targets[:, 0] * out[:, 0]
        chances = expit(out[:, 0])
        errors[:, 0] = chances - targets[:, 0]
        apart = table.twins @ errors
        pulls = table.twins.T @ (apart * paired)
        pulls[:, 0] *= chances * (1 - chances)
        errors = errors * counted + pulls
        errors[:, 0] *= table.sureness
        back = errors @ heads[-HIDDEN - 1 : -1].T * (units > 0)
        inputs = table.inputs
        parts = inputs.T @ back, back.sum(axis=0), inputs.T @ errors, units.T @ errors
        gradient = np.concatenate([each.ravel() for each in (*parts, errors.sum(axis=0))])
        loss = (losses * counted).sum(dtype=np.float64)
        loss += ((apart * apart * paired).sum(dtype=np.float64) + _DECAY * (weights @ weights)) / 2
        return float(loss), gradient + _DECAY * weights
