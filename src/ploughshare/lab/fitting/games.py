"""The games that a value is fitted on: the steward's, most of them with a lapse.

A person's colony is seldom one that the steward would have made, and the value must know it too.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle
from random import Random
from typing import NamedTuple

from ploughshare.bots import Bot, Steward, View, play_out
from ploughshare.bots.chance import RandomBot
from ploughshare.bots.value.features import features, moons_left
from ploughshare.colony import commands as do
from ploughshare.colony.charter import terms
from ploughshare.colony.commands import Command
from ploughshare.colony.events import Fought
from ploughshare.colony.founding import found
from ploughshare.colony.score import score
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.lab.batch import Batch, playable
from ploughshare.lab.game_record import game_seed
from ploughshare.rules import ColonyRules, load_rules
from ploughshare.rules.drawing import drawn, on_offer


class Opening(NamedTuple):
    features: dict[str, float]
    left: int
    score: int
    lapsed: bool
    """The moon that follows was not the steward's."""


class Game(NamedTuple):
    openings: list[Opening]
    won: bool
    score: int
    margins: dict[str, float]
    """By how much each term was met, and the last horn held. They say more than `won` does."""


class Omitting:
    """The steward, but it never gives orders of these kinds."""

    def __init__(self, *kinds: type) -> None:
        self._steward, self._kinds = Steward(), kinds

    def orders(self, view: View) -> Iterator[Command]:
        # It thinks on a copy, since it would ask for ever for an order that is never carried out.
        for order, _ in self._steward.advise(view):
            if not isinstance(order, self._kinds) and view.check(order) is None:
                yield order


class Lapsing:
    """The steward, with another player in its place for some turns."""

    def __init__(self, other: Bot, turns: range) -> None:
        self._steward, self._other, self.turns = Steward(), other, turns

    def orders(self, view: View) -> Iterable[Command]:
        return (self._other if view.colony.turn in self.turns else self._steward).orders(view)


_LAPSES: tuple[tuple[Callable[[], Bot], int], ...] = (
    (partial(Steward, spear_share=0), 12),
    (partial(Steward, spear_share=1), 12),
    (partial(Steward, spear_share=0.5), 20),
    (partial(Omitting, do.Forge), 5),
    (partial(Omitting, do.Build), 10),
    (partial(Omitting, do.SetJobs), 6),
    (partial(Omitting, do.Trade, do.SetTax), 16),
    (partial(Omitting, do.Choose), 30),
    (RandomBot, 3),
)
"""Each with the most moons that it lasts."""
_WITH_A_LAPSE = 0.6
_GAMES_A_TASK = 20


def to_learn_from(batch: Batch, rules: ColonyRules, count: int) -> list[Game]:
    """Where some variants come only when named, as ranks do, half the games go to those."""
    named = [
        playable(load_rules(f"{rules.name}+{key}"))
        for key, variant in on_offer(rules).items()
        if key not in (rules.draws[variant.kind].among or [key])
    ]
    return _played(batch, "Playing", [rules] * max(1, len(named)) + named, count, lapses=True)


def to_check_on(batch: Batch, rules: ColonyRules, count: int) -> list[Game]:
    """The steward's own, on other seeds."""
    return _played(batch, "Checking", [rules], count, lapses=False)


def _played(
    batch: Batch, stage: str, sets: list[ColonyRules], count: int, *, lapses: bool
) -> list[Game]:
    seeds = [game_seed(f"{batch.seed}-{stage}", number) for number in range(count)]
    parts = [seeds[at : at + _GAMES_A_TASK] for at in range(0, count, _GAMES_A_TASK)]
    tasks = [partial(_play_each, *each, lapses) for each in zip(cycle(sets), parts)]
    games: list[Game] = []
    batch.progress(stage, 0, count)
    for some in batch.workers.results(tasks, batch.stop):
        games += some
        batch.progress(stage, len(games), count)
    return games


def _play_each(rules: ColonyRules, seeds: list[str], lapses: bool) -> list[Game]:
    return [play(rules, seed, lapses=lapses) for seed in seeds]


def play(rules: ColonyRules, seed: str, *, lapses: bool) -> Game:
    rules, luck = drawn(rules, seed), Random(seed)
    other, longest = luck.choice(_LAPSES)
    # Early lapses leave more moons to learn from.
    first = 1 + int(luck.random() ** 1.5 * (rules.last_turn or 0))
    moons = luck.randint(1, longest) if lapses and luck.random() < _WITH_A_LAPSE else 0
    bot = Lapsing(other(), range(first, first + moons))

    def opening(colony: Colony) -> Opening:
        left, lapsed = moons_left(rules, colony), colony.turn in bot.turns
        return Opening(features(rules, colony), left, score(rules, colony) or 0, lapsed)

    colony = found(rules, Fate(seed)).state
    openings, margins = [opening(colony)], {}
    for _, done in play_out(rules, bot, seed):
        if done.state.turn != colony.turn:
            openings.append(opening(done.state))
        if colony.stage == "horn" and rules.calendar.year(colony.turn) == rules.charter.years:
            for each in done.events:
                if isinstance(each, Fought):
                    margins["horn"] = each.force.strength / max(1, each.enemy) - 1
        colony = done.state
    margins |= {f"term.{t.what}": t.have / t.need - 1 for t in terms(rules, colony) if t.need > 1}
    assert colony.ending
    return Game(openings, colony.ending.verdict == "won", colony.ending.score or 0, margins)
