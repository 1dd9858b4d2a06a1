"""The `random` bot: legal orders with no thought behind them."""

from collections.abc import Iterator
from random import Random

from ploughshare.bots.restrictions import fair_deals
from ploughshare.bots.view import View
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import POLICIES


class RandomBot:
    """Draws a few orders of every kind at each stage, and gives those that are legal."""

    def orders(self, view: View) -> Iterator[Command]:
        colony = view.colony
        # The settlers differ from game to game, so they make its choices its own and repeatable.
        ages = [each.age for each in colony.people.settlers]
        luck = Random(f"{colony.turn}|{colony.stage}|{ages}{_brought_on(colony)}")
        drawn = _candidates(view.rules, colony, luck)
        luck.shuffle(drawn)
        for command in drawn:
            if view.check(command) is None:
                yield command


def _brought_on(colony: Colony) -> str:
    """A choice can bring a stage round again, and it should not then be played the same way."""
    asked_again = colony.choice or any(each.startswith("tables.") for each in colony.moon.happened)
    return f"|{len(colony.moon.happened)}" if asked_again else ""


def _candidates(rules: ColonyRules, colony: Colony, luck: Random) -> list[Command]:
    settlers = colony.people.settlers
    match colony.stage:
        case "work":
            movers = [each for each in settlers if each.job == "idle" or luck.random() < 0.2]
            moves = [do.MoveSettler(each.id, luck.choice(list(rules.jobs))) for each in movers]
            return [*moves, do.SetTax(luck.choice(POLICIES))]
        case "investment":
            kinds, deals = list(rules.buildings), fair_deals(rules)
            tables = [key for key, each in rules.tables.items() if each.rolled == "on_demand"]
            anything: list[Command] = [
                *[do.Build(kind) for kind in luck.sample(kinds, min(6, len(kinds)))],
                *[do.Trade(deal) for deal in luck.sample(deals, min(4, len(deals)))],
                *[do.Forge(wares={ware: luck.randint(1, 2)}) for ware in recipes(rules)],
                do.HireBand(luck.choice(("guard", "explore", "sortie"))),
                do.Elect(luck.choice(settlers).id),
                do.SendMilitia(luck.randint(0, colony.people.counts["militia"])),
                do.PayOffCamp(),
                do.Feast(),
                *map(do.RollTable, luck.sample(tables, min(1, len(tables)))),
            ]
            return [command for command in anything if luck.random() < 0.5]
        case "campaign":
            lent = (0, rules.campaign.fewest_lent)
            return [do.AnswerCampaign(supply, lend) for supply in (False, True) for lend in lent]
        case "navy":
            return [do.CallNavy(), do.AwaitNavy()]
    return [do.Choose(option) for option in colony.choice.options] if colony.choice else []
