"""The games that a value is fitted on: the steward's, and others that branch from them.

A branch strays for a while, and then the steward plays it out on the same dice. What the two come
to differs by far less luck than any two games do, and that difference is what a search asks for.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from random import Random
from typing import NamedTuple

from ploughshare.bots import Bot, Steward
from ploughshare.bots.counsel.judging import judged
from ploughshare.bots.playing import play_on
from ploughshare.bots.value.features import features, moons_left
from ploughshare.colony.charter import terms
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.founding import found
from ploughshare.colony.score import score
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.lab.batch import Batch, playable
from ploughshare.lab.fitting.lapses import BRANCHES, Straying
from ploughshare.lab.game_record import game_seed
from ploughshare.rules import ColonyRules, load_rules
from ploughshare.rules.drawing import drawn, on_offer

_SEEDS_A_TASK = 5


class Opening(NamedTuple):
    turn: int
    features: dict[str, float]
    left: int
    score: int


class Game(NamedTuple):
    openings: list[Opening]
    """From which the steward played on."""
    won: bool
    chance: float
    """As `won`, less the luck of a horn that ended the game."""
    score: int
    margins: dict[str, float]
    """By how much each term was met, and the last horn held. They say more than `won` does."""


Tree = list[Game]
"""The steward's game on one seed, and then its branches."""


class _Played(NamedTuple):
    openings: list[Colony]
    at_horn: Colony | None
    """The last."""
    end: Colony


def to_learn_from(batch: Batch, rules: ColonyRules, count: int) -> list[Tree]:
    """Where some variants come only when named, as ranks do, half the games go to those."""
    named = [
        playable(load_rules(f"{rules.name}+{key}"))
        for key, variant in on_offer(rules).items()
        if key not in (rules.draws[variant.kind].among or [key])
    ]
    return _trees(batch, "Playing", [rules] * max(1, len(named)) + named, count, BRANCHES)


def to_check_on(batch: Batch, rules: ColonyRules, count: int) -> list[Game]:
    """The steward's own, on other seeds."""
    return [game for (game,) in _trees(batch, "Checking", [rules], count, ())]


def _trees(
    batch: Batch, stage: str, sets: list[ColonyRules], count: int, branches: Sequence[Straying]
) -> list[Tree]:
    seeds = [game_seed(f"{batch.seed}-{stage}", n) for n in range(count // (1 + len(branches)))]
    parts = [seeds[at : at + _SEEDS_A_TASK] for at in range(0, len(seeds), _SEEDS_A_TASK)]
    tasks = [partial(_grow_each, *each, branches) for each in zip(cycle(sets), parts)]
    trees: list[Tree] = []
    batch.progress(stage, 0, count)
    for some in batch.workers.results(tasks, batch.stop):
        trees += some
        batch.progress(stage, len(trees) * (1 + len(branches)), count)
    return trees


def _grow_each(rules: ColonyRules, seeds: list[str], branches: Sequence[Straying]) -> list[Tree]:
    return [grow(rules, seed, branches) for seed in seeds]


def grow(rules: ColonyRules, seed: str, branches: Sequence[Straying]) -> Tree:
    rules = drawn(rules, seed)
    return [_game(rules, each) for each in _branching(rules, seed, branches)]


def _branching(rules: ColonyRules, seed: str, branches: Sequence[Straying]) -> Iterator[_Played]:
    fate, luck = Fate(seed), Random(seed)
    yield (trunk := _played(rules, found(rules, fate).state, Steward(), fate))
    for stray in branches:
        # Early lapses leave more moons to learn from.
        fork = trunk.openings[int(luck.random() ** 1.5 * len(trunk.openings))]
        colony, bot = stray(rules, fork, luck)
        branch = _played(rules, colony, bot, fate)
        yield branch._replace(openings=branch.openings[len(bot.turns) :])


def _played(rules: ColonyRules, colony: Colony, bot: Bot, fate: Fate) -> _Played:
    openings, at_horn = [colony], None
    for _, done in play_on(rules, colony, bot, fate):
        if done.state.turn != colony.turn:
            openings.append(done.state)
        if (colony := done.state).stage == "horn":
            at_horn = colony
    return _Played(openings, at_horn, colony)


def _game(rules: ColonyRules, played: _Played) -> Game:
    _, at_horn, end = played
    assert end.ending
    openings = [
        Opening(c.turn, features(rules, c), moons_left(rules, c), score(rules, c) or 0)
        for c in played.openings
    ]
    margins = {f"term.{t.what}": t.have / t.need - 1 for t in terms(rules, end) if t.need > 1}
    if at_horn and rules.calendar.year(at_horn.turn) == rules.charter.years:
        enemy = warbands.strength(rules, at_horn).mean
        margins["horn"] = defence(rules, at_horn).strength / max(1, enemy) - 1
    chance, _ = judged(rules, end, at_horn, "")
    return Game(openings, end.ending.verdict == "won", chance, end.ending.score or 0, margins)
