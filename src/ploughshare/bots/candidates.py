"""The commands worth a thought at each stage: few enough to try them all."""

from collections.abc import Iterator
from typing import get_args

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.commands import Command
from ploughshare.colony.fights.defence import fit_militia
from ploughshare.colony.orders.forge import capacity, makeable, recipes
from ploughshare.colony.state.colony import Colony, Duty
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import POLICIES, SKILLS


def candidates(rules: ColonyRules, colony: Colony) -> list[Command]:
    """The way on comes first, and none comes twice."""
    onward = engine.way_on(rules, colony)
    if onward is None:
        return []
    others = [each for each in _thinkable(rules, colony) if each != onward]
    return [each for each in (onward, *others) if engine.check(rules, colony, each) is None]


def _thinkable(rules: ColonyRules, colony: Colony) -> Iterator[Command]:
    match colony.stage:
        case "work":
            yield from _at_work(rules, colony)
        case "investment":
            yield from _at_investment(rules, colony)
        case "campaign":
            for lend in (0, rules.campaign.fewest_lent):
                yield from (do.AnswerCampaign(supply, lend) for supply in (False, True))
        case "navy":
            yield do.AwaitNavy()
    if colony.choice:
        yield from map(do.Choose, colony.choice.options)
    yield do.CallNavy()
    yield from map(do.RollTable, rules.tables)


def _at_work(rules: ColonyRules, colony: Colony) -> Iterator[Command]:
    for job in rules.jobs:
        crew = colony.people.counts[job]
        yield from (do.SetJobs({job: crew + more}) for more in (1, -1))
    yield from (do.SetTax(policy) for policy in POLICIES if policy != colony.policy)


def _at_investment(rules: ColonyRules, colony: Colony) -> Iterator[Command]:
    yield from map(do.Build, rules.buildings)
    for key, deal in rules.trade.deals.items():
        yield from (do.Trade(key, lots) for lots in sorted({1, deal.lots}))
    for ware in makeable(rules, colony):
        recipe = recipes(rules)[ware]
        paid_for = [colony.stores[stock] // n for stock, n in recipe.takes.items() if n]
        most = min([capacity(rules, colony) // recipe.work, *paid_for])
        yield from (do.Forge(wares={ware: count}) for count in sorted({1, most}))
    yield from map(do.HireBand, get_args(Duty))
    yield from map(do.Elect, colony.people.at_home)
    if colony.invitations:
        yield from (do.WantSkill(skill) for skill in SKILLS if skill != colony.wanted_skill)
    if (militia := len(fit_militia(colony))) != colony.moon.militia_sent:
        yield do.SendMilitia(militia)
    yield from (do.Feast(), do.PayOffCamp())
