import pytest

from ploughshare.rules import parse_rules, shipped, shipped_names
from ploughshare.rules.checks.cautions import warnings_of

NO_ORE = "".join(
    f"exploration.terrains.{terrain}.ore_on = 50\n"
    for terrain in shipped("charter").exploration.terrains
)
NO_PLOTS = """
[exploration]
town_plots = 0
terrain = { 1 = "woods" }
terrains.woods.hindrance = { 1 = "impassable" }
"""


def never_built(rules):
    keys = [each.key.partition(".") for each in warnings_of(rules)]
    return {kind for table, _, kind in keys if table == "buildings"}


@pytest.mark.parametrize("name", shipped_names())
def test_all_that_is_shipped_can_be_built(name):
    assert not never_built(shipped(name))


@pytest.mark.parametrize(
    ("content", "kinds"),
    [
        ("buildings.smithy.limit = 0", {"smithy", "weaponsmith"}),
        ("buildings.smithy.limit = 0\nstart.buildings.smithy = 1", set()),
        ("buildings.vineyard.limit = 0", {"vineyard"}),
        ('buildings.church.limit = 0\nbuildings.school.needs = ["church"]', {"church", "school"}),
        ('buildings.pigsty.one_per = "pigsty"', {"pigsty"}),
        (NO_ORE, {"ore_mine"}),
        (f"start.buildings.wheat_field = 1{NO_PLOTS}", {"vineyard", "orchard", "winery"}),
    ],
)
def test_whatever_can_never_be_built_is_warned_of(content, kinds):
    assert never_built(parse_rules(content)) == kinds
