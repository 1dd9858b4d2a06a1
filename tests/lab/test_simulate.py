import csv
import io
import threading
from itertools import count, islice

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony.events import DifficultyCame
from ploughshare.lab import workers
from ploughshare.lab.batch import Batch, turn_limit
from ploughshare.lab.compare import compare, swept
from ploughshare.lab.game_record import Player, play
from ploughshare.lab.simulate import save_game, simulate, summary
from ploughshare.play import Saves
from tests.support.rules import CHARTER, TABLETOP, pinned

ONE_YEAR = pinned("[charter]\nyears = 1\nsettlers = 20\nharvest = 5\nthalers = 0")


def played(batch, player, games):
    file = io.StringIO()
    return summary(simulate(batch, player, games, file)), file.getvalue()


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_game_depends_only_on_the_seed_and_its_number():
    player = Player(ONE_YEAR)
    alone = played(Batch("a"), player, 40)
    with workers.cores(3) as three:
        assert played(Batch("a", workers=three), player, 40) == alone
    assert alone[1].startswith(played(Batch("a"), player, 3)[1])
    assert not alone[1].startswith(played(Batch("b"), player, 3)[1])


@pytest.mark.parametrize("bot", ["steward", "random"])
def test_the_figures_are_those_of_the_saved_games(bot):
    player = Player(ONE_YEAR, bot)
    result, text = played(Batch("7"), player, 3)
    with Saves() as saves:
        games = [save_game(saves, player, "7", number, None) for number in (1, 2, 3)]
        endings = [game.view.ending for game in games]
        assert result["won"] == sum(each.verdict == "won" for each in endings)
        assert result["turns"] == sum(each.turn for each in endings) == len(rows(text))
        spread = [result["score"][name] for name in ("min", "median", "max")]
        assert spread == sorted(each.score for each in endings)
        second = [row for row in rows(text) if row["game"] == "2"]
        came = [each.difficulty for each in games[1].events() if isinstance(each, DifficultyCame)]
        assert [row["difficulty"] for row in second] == came
        assert int(second[-1]["food"]) == games[1].view.stores.food
        assert games[1].verify() is None


def test_a_row_leaves_out_what_the_next_turn_brings():
    generous = pinned_gift(500)
    assert generous[12] == pinned_gift(0)[12]
    assert generous[13].thalers == 500


def pinned_gift(thalers):
    rules = pinned(
        f"trade.yearly_gift.thalers = {thalers}",
        'difficulty.size = { 1-2 = "medium", 3-4 = "medium", 5-6 = "medium" }',
        "start.stores = { food = 500, lumber = 500 }",
    )
    return play(Player(rules, f"{__name__}:Idler"), "1", 14).turns


class Idler:
    def orders(self, view):
        return [do.SetJobs({"lumberjack": 0})] if view.colony.stage == "work" else []


def test_builders_with_nothing_to_build_are_idle():
    first = pinned_gift(0)[0]
    assert (first.hands, first.idle) == (15, 4 + 3)


def test_rules_with_no_end_get_a_number_of_turns():
    assert turn_limit(None, CHARTER) is None
    assert turn_limit(None, TABLETOP) == 39
    assert turn_limit(None, ONE_YEAR, TABLETOP) == 13
    result, _ = played(Batch(turns=5), Player(TABLETOP), 2)
    assert (result["turns"], result["won"], result["win_rate"]) == (10, 0, None)


def test_only_a_few_tasks_are_ever_in_hand():
    dealt = count()
    endless = (int for _ in dealt)
    with workers.cores(2) as two:
        assert len(list(islice(two.results(endless, threading.Event()), 100))) == 100
    assert next(dealt) < 110


def test_a_comparison_is_on_the_same_dice():
    _, rule_sets = swept(ONE_YEAR, "charter.score.settler=8,9")
    eight, nine = compare(Batch(), rule_sets, "random", 5).sides
    assert eight.tally.partings == nine.tally.partings
    assert eight.against_first.scores.squares == 0
    assert nine.against_first.scores.total == nine.tally.scores.total - eight.tally.scores.total > 0


def test_a_sweep_keeps_commas_inside_brackets():
    key, rule_sets = swept(CHARTER, "buildings.inn.cost = {lumber=1, ore=2}, {food=3}")
    assert key == "buildings.inn.cost"
    costs = [rules.buildings["inn"].cost for rules in rule_sets.values()]
    assert costs == [{"lumber": 1, "ore": 2}, {"food": 3}]
