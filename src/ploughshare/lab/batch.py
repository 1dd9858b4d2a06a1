"""Numbered games dealt out to workers. Game *i* depends only on the seed and *i*."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.bots import BotError
from ploughshare.bots.playing import YEARS_WITHOUT_CHARTER, Move
from ploughshare.lab.errors import LabError
from ploughshare.lab.game_record import Campaign, Player, game_seed, play, ruled_out
from ploughshare.lab.weighing import weighed
from ploughshare.lab.workers import Workers
from ploughshare.play import names
from ploughshare.rules import ColonyRules, Rules
from ploughshare.rules.drawing import widest

MOST_GAMES = 100_000_000
MOST_TURNS = 2000
LONGEST_SEED = 40

_CAMPAIGNS_A_TASK = 16

Progress = Callable[[str, int, int], None]
"""Told the stage of a study, and how many of how many of its campaigns have been played."""


class Match(Struct, frozen=True):
    """Games that each of several players plays, on the same dice."""

    players: tuple[Player, ...]
    numbers: range
    turn_by_turn: int = 0
    """For how many players, from the first, each turn's figures are sent back."""
    thrifty: bool = False
    """Whether the first player's game may stand for that of one who is forbidden something
    which the first never took. It nearly always can: good enough to search by, not to report."""
    weigh_every: int = 0
    """In one of so many of the first player's games, an event's options are weighed."""
    brief: bool = False
    """Whether only the outcome and the luck are wanted."""


class Round(Struct, frozen=True):
    """One game of a match, as each player played it."""

    match: int
    number: int
    campaigns: tuple[Campaign, ...]


@dataclass(frozen=True)
class Batch:
    seed: str = "1"
    turns: int | None = None
    """Where the games stop, if not at the Charter's end."""
    workers: Workers = field(default_factory=Workers)
    progress: Progress = lambda stage, done, total: None
    stop: threading.Event = field(default_factory=threading.Event)

    def rounds(self, stage: str, matches: Sequence[Match]) -> Iterator[Round]:
        """In order, until they are all played or `stop` is set. Raises BotError and LabError."""
        done, total = 0, sum(len(match.players) * len(match.numbers) for match in matches)
        if self.stop.is_set():
            return
        self.progress(stage, done, total)
        for rounds in self.workers.results(self._tasks(matches), self.stop):
            yield from rounds
            done += sum(len(each.campaigns) for each in rounds)
            self.progress(stage, done, total)

    def _tasks(self, matches: Sequence[Match]) -> Iterator["_Task"]:
        for index, match in enumerate(matches):
            size = max(1, _CAMPAIGNS_A_TASK // len(match.players))
            for at in range(0, len(match.numbers), size):
                part = replace(match, numbers=match.numbers[at : at + size])
                yield _Task(index, part, self.seed, self.turns)


def playable(rules: Rules) -> ColonyRules:
    """The rules, if they are for bots to play. Raises LabError."""
    if not isinstance(rules, ColonyRules):
        raise LabError(
            f"“{rules.name}” is for The Muster, which needs no bots: it is solved exactly. "
            "See `ploughshare muster`, or “The Muster, solved” in the Lab."
        )
    return rules


def turn_limit(turns: int | None, *rule_sets: ColonyRules) -> int | None:
    """Rules with no end date need one, which every result then states."""
    ends = [end for rules in rule_sets if (end := widest(rules).last_turn)]
    if turns or len(ends) == len(rule_sets):
        return turns
    return min(ends, default=YEARS_WITHOUT_CHARTER * rule_sets[0].calendar.moons)


def is_judged(rules: ColonyRules, turns: int | None) -> bool:
    """Whether games of this length reach the Charter's judgement."""
    last = widest(rules).last_turn
    return last is not None and (turns is None or turns >= last)


def tidy_seed(seed: str) -> str:
    """Short enough that, with a game's number, it is the seed of a saved game. Raises Refused."""
    if len(seed) > LONGEST_SEED:
        raise LabError(f"The seed has {len(seed)} characters; give at most {LONGEST_SEED}.")
    return names.tidy(seed, "seed")


class _Task(Struct, frozen=True):
    index: int
    match: Match
    seed: str
    turns: int | None

    def __call__(self) -> list[Round]:
        return [Round(self.index, number, self._round(number)) for number in self.match.numbers]

    def _round(self, number: int) -> tuple[Campaign, ...]:
        try:
            played = list(self._campaigns(number))
        except BotError as error:
            raise BotError(f"In game {number} of seed {self.seed}: {error}") from error
        whole = self.match.turn_by_turn
        return (*played[:whole], *[replace(each, turns=()) for each in played[whole:]])

    def _campaigns(self, number: int) -> Iterator[Campaign]:
        match, seed, turns = self.match, game_seed(self.seed, number), self.turns
        leader, *others = match.players
        trail: list[Move] | None = [] if others else None
        first = play(leader, seed, turns, trail, brief=match.brief and not match.thrifty)
        if match.weigh_every and (number - 1) % match.weigh_every == 0:
            first = weighed(leader, seed, turns, first)
        yield first
        played: dict[object, Campaign] = {}
        for player in others:
            without = ruled_out(player.rules, player.without)
            if match.thrifty and first.took.isdisjoint(without):
                yield first
            elif player.rules is not leader.rules:
                yield play(player, seed, turns, brief=match.brief)
            else:
                # To forbid a building is to forbid its twins, so one game serves for them all.
                if (same := (player.bot, without, player.spear_share, player.always)) not in played:
                    played[same] = play(player, seed, turns, trail, brief=match.brief)
                yield played[same]
