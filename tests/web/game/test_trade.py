import pytest

from ploughshare.play import commands
from tests.support.rules import CHARTER, TABLETOP


@pytest.mark.parametrize(("rules", "endless"), [(TABLETOP, True), (CHARTER, False)])
def test_the_trade_page_tells_of_its_rations_and_circles(client, saves, rules, endless):
    game = saves.found_colony(seed=1, rules=rules)
    game.play(commands.Gather())
    page = client.get(f"/games/{game.id}?panel=trade").text
    assert ("circle of trades that gains 1 Food" in page) is endless
    assert ("any number of deals" in page) is endless
    assert ("left this moon" in page) is not endless
