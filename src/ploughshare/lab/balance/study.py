"""The four stages of a balance study.

Some sixty choices are each tried in some twenty situations, so a few are bound to look good by
chance. Nothing is therefore claimed from the games in which it was noticed: one situation is
picked for each choice, with a number of games, and then tested on seeds not yet played.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise
from math import ceil, sqrt

from ploughshare.bots import restrictions
from ploughshare.lab.balance.situations import Situation, ordinary, other_starts, spells_of_luck
from ploughshare.lab.balance.trials import QUARTERS, Choice, Trial
from ploughshare.lab.batch import Batch, Match
from ploughshare.lab.errors import LabError
from ploughshare.lab.game_record import Player, ruled_out
from ploughshare.lab.tally import Tally
from ploughshare.rules import ColonyRules
from ploughshare.rules.faults import remedy

GAMES = 50
FEWEST_GAMES = 10
MOST_GAMES = 1_000_000
SPEAR_SHARES = (0.15, 0.3, 0.45, 0.6, 0.8)
STAGES = (
    "Playing each bot",
    "Forbidding each choice",
    "Looking for situations",
    "Confirming on fresh seeds",
)
_HEATS = ((1 / 15, 6), (1 / 6, 1), (1 / 2, 1))
"""The share of the games that has been played by the end of each, and how many starts go on."""

# In standard errors.
_PLAIN_ENOUGH = 3.0
"""A gain this plain in ordinary games needs no other situation."""
_SETTLED = 4.0
"""A gain this plain needs no more of the games in which it was noticed."""
_WORTH_TESTING = 1.0
_FOR_BEING_PICKED = 0.75
"""Taken off a special situation's showing, as the best of many flatters itself."""
_AIMED_AT = 5.0
"""A test is given the games to reach this, if the gain is what it seemed."""


class Study:
    WEIGH_EVERY = 1

    def __init__(
        self, batch: Batch, rules: ColonyRules, games: int = GAMES, only: Collection[str] = ()
    ) -> None:
        """`games` are played for each forbidden choice; the other stages are sized from that."""
        keys = restrictions(rules)
        for key in only:
            if key not in keys:
                raise LabError(f"There is no choice `{key}`; {remedy(key, keys)}")
        self.batch, self.rules, self.games = batch, rules, games
        self.choices = [
            Choice(key, Trial(ordinary(rules), planned=games))
            for key in keys
            if key in only or not only
        ]
        self.is_of_every_choice = len(self.choices) == len(keys)
        self.forges = any("spears" in each.effects.wares for each in rules.buildings.values())
        bots = ("steward", "ploughs", "spears", "random") if self.forges else ("steward", "random")
        self.bots = {bot: Tally(rules, batch.turns) for bot in bots}
        shares = SPEAR_SHARES if self.forges and not only else ()
        self.shares = {share: Tally(rules, batch.turns) for share in shares}
        self.starts = list(other_starts(rules, batch.turns))
        self.partial = True

    @property
    def steward(self) -> Tally:
        return self.bots["steward"]

    @property
    def first_fresh_game(self) -> int:
        return 3 * self.games + 1

    @property
    def situations_tried(self) -> list[str]:
        """Beyond ordinary games."""
        trials = (trial for each in self.choices if each.needs_situation for trial in each.searched)
        return list(dict.fromkeys(each.situation.words for each in trials if each.dealt))

    def is_must_have(self, choice: Choice) -> bool:
        """Without it the steward loses half its wins. Every choice is asked, so the bar is high."""
        usual = choice.usual
        lost = usual.win_rate_gain(1 - 0.05 / len(self.choices))
        return lost.low > 0 and 2 * usual.contrast.wins.total >= usual.won

    def run(self) -> "Study":
        for stage in (self._play_bots, self._forbid, self._search, self._confirm):
            stage()
        self.partial = self.batch.stop.is_set()
        return self

    def _play_bots(self) -> None:
        bots = tuple([Player(self.rules, bot) for bot in self.bots])
        fixed = tuple([Player(self.rules, spear_share=share) for share in self.shares])
        tallies = (*self.bots.values(), *self.shares.values())
        # The shares only draw a curve, where each is read beside its neighbours.
        numbers, for_shares = range(1, self.first_fresh_game), 2 * self.games
        matches = [
            Match(players, part, turn_by_turn=1, weigh_every=self.WEIGH_EVERY)
            for players, part in (
                (bots + fixed, numbers[:for_shares]),
                (bots, numbers[for_shares:]),
            )
        ]
        for played in self.batch.rounds(STAGES[0], matches):
            for tally, campaign in zip(tallies, played.campaigns, strict=False):
                tally.add(campaign)

    def _forbid(self) -> None:
        spells = list(spells_of_luck(self.steward))
        trials = {}
        for choice in self.choices:
            if any(self.steward.took[key] for key in ruled_out(self.rules, choice.key)):
                choice.searched = [Trial(spell) for spell in spells]
                trials[choice.key] = [choice.usual, *choice.searched]
        numbers, half = range(1, self.games + 1), self.games // 2
        self._try(f"{STAGES[1]}, first half", [_Plan(self.rules, trials, numbers[:half])])
        for choice in filter(self._is_settled, self.choices):
            del trials[choice.key]
        self._try(f"{STAGES[1]}, second half", [_Plan(self.rules, trials, numbers[half:])])

    def _is_settled(self, choice: Choice) -> bool:
        """Whether it plainly pays, and is plainly a must-have or plainly none."""
        usual = choice.usual
        if not usual.is_at_halfway or usual.t < _SETTLED:
            return False
        lost = usual.contrast.wins.total
        return 4 * lost <= usual.won or (4 * lost >= 3 * usual.won and self.is_must_have(choice))

    def _search(self) -> None:
        """In heats: every start gets a few games, and only the best go on to more."""
        running = {}
        for choice in self.choices:
            if choice.needs_situation and choice.usual.t < _PLAIN_ENOUGH:
                running[choice.key] = [Trial(start) for start in self.starts]
                choice.searched += running[choice.key]
        played = 0
        for heat, (share, kept) in enumerate(_HEATS, 1):
            numbers = range(played + 1, max(int(self.games * share), 2 * heat) + 1)
            plans = [
                _Plan(start.rules, _trials_in(start, running), numbers, thrifty=True)
                for start in self.starts
            ]
            self._try(f"{STAGES[2]}, heat {heat} of {len(_HEATS)}", plans)
            played = numbers[-1]
            for key, trials in running.items():
                running[key] = nlargest(kept, trials, key=lambda trial: trial.t)
            running = {key: each for key, each in running.items() if not any(map(_is_plain, each))}

    def _confirm(self) -> None:
        tests: list[tuple[str, Trial]] = []
        for choice in self.choices:
            if choice.needs_situation and (best := self._most_promising(choice)):
                choice.for_it = self._test_of(best)
                tests.append((choice.key, choice.for_it))
            if choice.usual.t <= -2 * _WORTH_TESTING:
                choice.against_it = self._test_of(choice.usual)
                tests.append((choice.key, choice.against_it))
        for quarter in QUARTERS:
            due = [(key, each, each.games_by(quarter)) for key, each in tests if not each.is_over]
            self._try(f"{STAGES[3]}, quarter {quarter} of 4", list(self._plans_for(due)))

    def _most_promising(self, choice: Choice) -> Trial | None:
        if choice.usual.t >= _PLAIN_ENOUGH:
            return choice.usual

        def gain_a_game(trial: Trial) -> float:
            return (trial.t - _FOR_BEING_PICKED * (trial is not choice.usual)) / sqrt(trial.dealt)

        finalists = [
            trial
            for trial in (choice.usual, *choice.searched)
            if _is_plain(trial) or (trial.t >= _WORTH_TESTING and trial.dealt >= self.games // 2)
        ]
        return max(finalists, key=gain_a_game, default=None)

    def _test_of(self, noticed: Trial) -> Trial:
        enough = ceil(noticed.dealt * (_AIMED_AT / noticed.t) ** 2)
        fewest = max(self.games // 2, FEWEST_GAMES)
        planned = min(max(enough, fewest), 3 * self.games)
        return Trial(noticed.situation, planned=planned, sought=1 if noticed.t > 0 else -1)

    def _plans_for(self, tests: Sequence[tuple[str, Trial, int]]) -> Iterator["_Plan"]:
        """To bring each to so many games. Those of the same rules share the unrestricted ones."""
        for rules in (self.rules, *(start.rules for start in self.starts)):
            here = [each for each in tests if each[1].situation.rules is rules]
            bounds = {bound for _, trial, games in here for bound in (trial.dealt, games)}
            for after, until in pairwise(sorted(bounds)):
                trials: dict[str, list[Trial]] = {}
                for key, trial, games in here:
                    if trial.dealt <= after and until <= games:
                        trials.setdefault(key, []).append(trial)
                first = self.first_fresh_game
                yield _Plan(rules, trials, range(first + after, first + until))

    def _try(self, stage: str, plans: list["_Plan"]) -> None:
        plans = [plan for plan in plans if plan.trials]
        for played in self.batch.rounds(stage, [plan.match for plan in plans]):
            allowed, *forbidden = played.campaigns
            for trials, without in zip(plans[played.match].trials.values(), forbidden, strict=True):
                for trial in trials:
                    trial.dealt += 1
                    if trial.situation.holds(allowed, without):
                        trial.contrast.add(allowed, without)
                        trial.won += allowed.won


@dataclass(frozen=True)
class _Plan:
    rules: ColonyRules
    trials: dict[str, list[Trial]]
    """By the choice that is forbidden."""
    numbers: range
    thrifty: bool = False

    @property
    def match(self) -> Match:
        players = (Player(self.rules), *(Player(self.rules, without=key) for key in self.trials))
        return Match(players, self.numbers, thrifty=self.thrifty, brief=True)


def _is_plain(trial: Trial) -> bool:
    return trial.contrast.scores.size > FEWEST_GAMES // 2 and trial.t >= _SETTLED


def _trials_in(start: Situation, trials: dict[str, list[Trial]]) -> dict[str, list[Trial]]:
    return {key: [t] for key, each in trials.items() for t in each if t.situation is start}
