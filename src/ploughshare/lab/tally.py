"""What any number of campaigns add up to, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import add, attrgetter

from ploughshare.colony.state.people import DepartureCause
from ploughshare.lab.batch import is_judged
from ploughshare.lab.estimates import Contrast, Estimate, Sample, share
from ploughshare.lab.game_record import Campaign, Turn, stock_columns
from ploughshare.lab.horns import Horns
from ploughshare.lab.variants import ByVariant
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import widest
from ploughshare.rules.keys import Difficulty, Stock, Ware

_NOT_SUMMED = ("turn", "difficulty", "events", "warband", "stocks")
MEASURES = tuple(name for name in Turn.__struct_fields__ if name not in _NOT_SUMMED)
_measures = attrgetter(*MEASURES)


class Tally:
    def __init__(self, rules: ColonyRules, turns: int | None) -> None:
        self.rules = rules = widest(rules)
        self.judged = is_judged(rules, turns)
        self.games = self.won = self.turns = self.lost = self.lost_in_year_one = 0
        self.scores = Sample()
        self.unmet: Counter[str] = Counter()
        self.partings: Counter[DepartureCause] = Counter()
        self.took: Counter[str] = Counter()
        self.gained: Counter[Stock] = Counter()
        self.left: Counter[Stock] = Counter()
        self.luck: Counter[tuple[Difficulty, int]] = Counter()
        """How many games had a difficulty so many times."""
        self.events: Counter[str] = Counter()
        self.games_with: Counter[str] = Counter()
        """How many games each event came in."""
        self.answers: Counter[tuple[str, str]] = Counter()
        self.drawn: Counter[tuple[str, str]] = Counter()
        self.gains: dict[str, Contrast] = defaultdict(Contrast)
        """Of each option that was weighed, over its event's default."""
        self.horns = Horns(rules, turns)
        self.variants = ByVariant(rules)
        self.forged: Counter[Ware] = Counter()
        self._measures = (*MEASURES, *stock_columns(rules))
        self._games_by_score: Counter[int] = Counter()
        self._games_by_turn: Counter[int] = Counter()
        self._sums_by_turn: dict[int, list[int]] = {}

    def add(self, campaign: Campaign) -> None:
        lost = campaign.verdict in ("lost", "given_up")
        self.games += 1
        self.won += campaign.won
        self.turns += campaign.length
        self.lost += lost
        self.lost_in_year_one += lost and campaign.length <= self.rules.calendar.moons
        self.scores.add(campaign.score)
        self._games_by_score[campaign.score] += 1
        self.unmet.update(campaign.unmet)
        self.partings.update(campaign.partings)
        self.took.update(campaign.took)
        self.gained.update(campaign.gained)
        self.left.update(campaign.left)
        self.luck.update(campaign.luck.items())
        self.events.update(campaign.events)
        self.games_with.update(campaign.events.keys())
        self.answers.update(campaign.answers)
        self.drawn.update(campaign.drawn)
        self.horns.add(campaign.horns, campaign.years)
        self.variants.add(campaign)
        self.forged.update(campaign.forged)
        for option, (score, wins) in campaign.gains.items():
            self.gains[option].scores.add(score)
            self.gains[option].wins.add(wins)
        for each in campaign.turns:
            self._games_by_turn[each.turn] += 1
            sums = self._sums_by_turn.get(each.turn) or [0] * len(self._measures)
            self._sums_by_turn[each.turn] = list(map(add, sums, _measures(each) + each.stocks))

    @property
    def win_rate(self) -> Estimate:
        return share(self.won, self.games)

    def score_at(self, percentile: int) -> int | None:
        """The lowest score that this share of the games does not pass."""
        below = 0
        for score, games in sorted(self._games_by_score.items()):
            below += games
            if below * 100 >= percentile * self.games:
                return score
        return None

    def over_time(self) -> Iterator[tuple[int, dict[str, float]]]:
        """Each turn's means, among the colonies that played it."""
        for turn, sums in self._sums_by_turn.items():
            games = self._games_by_turn[turn]
            yield turn, dict(zip(self._measures, [each / games for each in sums], strict=True))

    def idle_by_year(self) -> dict[int, float]:
        """The share of hands that were idle in the open moons."""
        calendar = self.rules.calendar
        hands: Counter[int] = Counter()
        idle: Counter[int] = Counter()
        for turn, sums in self._sums_by_turn.items():
            if not calendar.is_winter(turn):
                hands[calendar.year(turn)] += sums[MEASURES.index("hands")]
                idle[calendar.year(turn)] += sums[MEASURES.index("idle")]
        return {year: idle[year] / total for year, total in hands.items() if total}
