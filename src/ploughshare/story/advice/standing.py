"""First values for standing orders. The forge's split is the player's own, so none is suggested."""

from ploughshare.colony.standing.dealing import buying, selling
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock

_BUILDERS = 3
_JOBS = ("field", "miner", "lumberjack", "orchard", "hunter", "gatherer")


def suggested_orders(rules: ColonyRules) -> StandingOrders:
    bought: list[Stock] = ["food", "lumber", "ore", *["tools"] * rules.work.needs_tools]
    return StandingOrders(
        sell={stock: "needed" for stock in ("food", "lumber") if selling(rules, stock)},
        buy={stock: "needed" for stock in bought if buying(rules, stock)},
        builders=_BUILDERS,
        newcomers=tuple([job for job in _JOBS if job in rules.jobs]),
        winter=True,
    )
