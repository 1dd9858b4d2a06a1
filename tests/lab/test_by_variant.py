"""The lab's figures for each Charter and landing that was drawn."""

from collections import Counter

from ploughshare.lab import war_tables
from ploughshare.lab.balance import report
from ploughshare.lab.balance.study import Study
from ploughshare.lab.batch import Batch
from ploughshare.lab.game_record import Player, game_seed, play
from ploughshare.lab.simulate import simulate, summary
from ploughshare.rules import parse_rules

RULES = parse_rules("""
extends = "one-year"
draws.terms.name = "terms"
offers.easy.variants.easy = { kind = "terms", name = "Easy" }
offers.easy.charter = { settlers = 0, harvest = 0, thalers = 0, governor = false }
offers.long.variants.long = { kind = "terms", name = "Long" }
offers.long.adjust.charter.years = 1
offers.long.stocks.gold.name = "Gold"
offers.long.goals.gold = { name = "Gold", have = "stock.gold" }
""")


def test_wins_and_last_horns_are_counted_under_each_games_own_terms():
    tally = simulate(Batch(), Player(RULES), 6)
    games = [play(Player(RULES), game_seed("1", n), None) for n in range(1, 7)]
    drawn, found = Counter(each.variants[0] for each in games), summary(tally)["variants"]
    assert (found["easy"]["games"], found["easy"]["won"]) == (drawn["easy"], drawn["easy"])
    assert (found["long"]["won"], found["long"]["terms_missed"]["gold"]) == (0, drawn["long"])
    assert [each.came for each in tally.horns.by_year.values()] == [6, drawn["long"]]
    assert tally.horns.last.held == sum(each.horns[-1].held for each in games)
    assert war_tables.grids({"": tally})[0].rows["Long"] == [f"0.0% of {drawn['long']}"]


def test_a_balance_report_charts_a_stock_that_only_one_variant_has():
    study = Study(Batch(turns=1), RULES, 10, ["building:inn"]).run()
    assert "<figcaption>Gold</figcaption>" in report.as_html(study)
