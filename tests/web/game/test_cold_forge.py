"""A standing split finds a smith for a forge that has none."""

from ploughshare.play import StandingOrders
from ploughshare.play import commands as do
from tests.support.rumours import QUIET


def test_an_empty_forge_is_manned_unless_the_player_has_just_emptied_it(saves):
    game = saves.found_colony(seed=1, rules=QUIET)
    game.play(do.SetStandingOrders(StandingOrders(forge={"ploughs": 1}, newcomers=("field",))))
    game.play(do.SetJobs({"smith": 0}))
    game.play(do.Gather())
    assert game.view.people.counts["smith"] == 0
    game.play(do.EndInvestment())
    game.play(do.Gather())
    assert game.view.people.counts["smith"] == 1
