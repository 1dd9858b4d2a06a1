"""One stage's orders, with an alternative in the place of those of its kind."""

from collections.abc import Iterable, Iterator, Sequence

from ploughshare.bots.counsel.alternative import Alternative, answer, kind_of
from ploughshare.bots.counsel.leaning import Leaning, forge_habit
from ploughshare.bots.invented import Invented
from ploughshare.bots.steward import forge
from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.bots.steward.outlook import Outlook
from ploughshare.bots.view import View
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.commands import Command
from ploughshare.colony.state.colony import Colony
from ploughshare.core.outcome import Done
from ploughshare.rules import ColonyRules

_ENDS_A_STAGE = (do.Gather, do.EndInvestment, do.Choose, do.AnswerCampaign, do.Muster)


def instead(
    rules: ColonyRules,
    colony: Colony,
    orders: Sequence[Command] | None,
    alternative: Alternative | None = None,
    kept: Iterable[Alternative] = (),
) -> tuple[Command, ...]:
    """The legal orders that come of it, but for a last Gather or EndInvestment.

    With None for `orders` they are the steward's, which keeps to `kept` and adapts the rest.
    """
    view, found = View(rules, colony), []
    bot = Leaning([*kept, alternative] if alternative else kept)
    for command in amended(view, bot, orders, alternative):
        if isinstance(command, do.Gather | do.EndInvestment):
            break
        if view.check(command):
            continue
        found.append(command)
        if isinstance(command, _ENDS_A_STAGE) or colony.stage == "navy":
            break
        done = engine.carry_out(rules, view.colony, command, Invented(rules, colony, ""))
        assert isinstance(done, Done)
        if (view.colony.stage, colony.turn) != (done.state.stage, done.state.turn):
            break
        view.colony = done.state
    return tuple(found)


def amended(
    view: View, bot: Leaning, orders: Sequence[Command] | None, alternative: Alternative | None
) -> Iterable[Command]:
    """As a bot gives orders, though some may no longer be legal. `bot` leans that way already."""
    if alternative and alternative.way == "answer":
        return [answer(view.rules, view.colony, alternative.subject)]
    if orders is None and (alternative is None or alternative.until):
        return bot.orders(view)
    if orders is None:
        orders = instead(view.rules, view.colony, None)
    return _replacing(view, orders, alternative) if alternative else orders


def _replacing(view: View, orders: Sequence[Command], by: Alternative) -> Iterator[Command]:
    rules, colony = view.rules, view.colony
    if by.way == "without":
        yield from [each for each in orders if not _names(each, by.subject)]
        return
    if by.way == "first":
        if view.check(do.Build(by.subject)) is None:
            yield do.Build(by.subject)
            yield do.MoveSite(view.colony.last_site, 1)
        yield from orders
        return
    own = [at for at, each in enumerate(orders) if kind_of(rules, colony, each) == by.kind]
    ends = [at for at, each in enumerate(orders) if isinstance(each, _ENDS_A_STAGE)]
    # The forge comes after whatever was bought for it.
    place = min(own[-1:] if by.kind == "forge" else own, default=min(ends, default=len(orders)))
    yield from [each for at, each in enumerate(orders[:place]) if at not in own]
    yield from _own_orders(view, colony, by)
    yield from [each for at, each in enumerate(orders) if at >= place and at not in own]


def _names(command: Command, subject: str) -> bool:
    match command:
        case do.Build(named) | do.Trade(named):
            return named == subject
    return False


def _own_orders(view: View, opening: Colony, by: Alternative) -> Iterable[Command]:
    rules = view.rules
    if by.kind == "forge":
        if view.colony.stage != "investment":
            return ()
        now = Outlook(knowledge_of(rules, frozenset()), view)
        return (command for command, _ in forge.work(now, forge_habit(by.way)))
    if by.way == "policy":
        return [do.SetTax(each) for each in rules.government.policies if each == by.subject]
    if by.way == "pay":
        return [do.PayOffCamp()]
    leaning = [Alternative(by.kind, by.way, until=opening.turn)]
    stewards = instead(rules, opening, None, kept=leaning)
    return [each for each in stewards if kind_of(rules, opening, each) == by.kind]
