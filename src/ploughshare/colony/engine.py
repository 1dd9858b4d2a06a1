"""The colony, one command at a time.

`check` is the one answer to "may I?": it refuses commands, greys out buttons and guides bots.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, get_args

from ploughshare.colony import commands as do
from ploughshare.colony import horn, turn
from ploughshare.colony.commands import Command
from ploughshare.colony.difficulties import camp, campaign, pirates
from ploughshare.colony.events import Event
from ploughshare.colony.orders import building, expeditions, forge, government, trade, work
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state import Colony, Stage
from ploughshare.colony.step import Over, Step
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done, Paused
from ploughshare.core.questions import Unanswered
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

Outcome = Done[Colony, Event] | Paused[Colony, Event] | ColonyRefusal


def check(rules: ColonyRules, colony: Colony, command: Command) -> ColonyRefusal | None:
    """Why the command may not be given, or None if it may."""
    order = _ORDERS[type(command)]
    if colony.stage not in order.stages:
        return Refusal("wrong_stage", colony.stage, order.stages[0])
    return order.check(rules, colony, command)


def step(rules: ColonyRules, colony: Colony, command: Command, fate: Fate) -> Outcome:
    if refusal := check(rules, colony, command):
        return refusal
    doing = Step(rules, colony, fate)
    try:
        with suppress(Over):
            _ORDERS[type(command)].carry_out(doing, command)
    except Unanswered as asked:
        return Paused(asked.question, doing.colony, tuple(doing.events))
    return Done(doing.colony, tuple(doing.events))


def way_on(rules: ColonyRules, colony: Colony) -> Command | None:
    """The command that goes on with things as they stand; None once the game has ended."""
    match colony.stage:
        case "work":
            return do.Gather()
        case "investment":
            return do.EndInvestment()
        case "campaign":
            return campaign.safe_answer(rules, colony)
        case "navy":
            called = check(rules, colony, do.CallNavy()) is None
            return do.CallNavy() if called else do.AwaitNavy()
        case "horn":
            return do.Muster()
        case "ended":
            return None


def _answer_campaign(step: Step, order: do.AnswerCampaign) -> None:
    campaign.answer(step, order)
    turn.after_difficulty(step)


def _call_navy(step: Step, order: do.CallNavy) -> None:
    pirates.call_navy(step)
    if step.colony.stage == "navy":
        turn.after_difficulty(step)


def _muster(step: Step, order: do.Muster) -> None:
    horn.muster(step)
    turn.close(step)


def _check_play_on(rules: ColonyRules, colony: Colony, order: do.PlayOn) -> ColonyRefusal | None:
    return None if colony.ending == colony.charter else Refusal("cannot_play_on")


class _Order(NamedTuple):
    stages: tuple[Stage, ...]
    carry_out: Callable[[Step, Any], None]
    check: Callable[[ColonyRules, Colony, Any], ColonyRefusal | None]


_Given = TypeVar("_Given")


def _order(
    kind: type[_Given],
    stages: tuple[Stage, ...],
    carry_out: Callable[[Step, _Given], None],
    check: Callable[[ColonyRules, Colony, _Given], ColonyRefusal | None] = lambda *_: None,
) -> tuple[type, _Order]:
    """Lets the type checker see that a command, its effect and its check belong together."""
    return kind, _Order(stages, carry_out, check)


_WORK: tuple[Stage, ...] = ("work",)
_INVEST: tuple[Stage, ...] = ("investment",)
_EITHER: tuple[Stage, ...] = ("work", "investment")
_IN_PLAY = tuple(stage for stage in get_args(Stage) if stage != "ended")

_ORDERS = dict(
    [
        _order(do.SetJobs, _WORK, work.set_jobs, work.check_jobs),
        _order(do.MoveSettler, _WORK, work.move_settler, work.check_move),
        _order(do.SetHunting, _EITHER, work.set_hunting, work.check_hunting),
        _order(do.SetTax, _WORK, government.set_tax, government.check_tax),
        _order(do.Gather, _WORK, lambda step, _: turn.gather(step)),
        _order(do.Build, _INVEST, building.build, building.check_build),
        _order(do.CancelSite, _INVEST, building.cancel, building.check_cancel),
        _order(do.MoveSite, _EITHER, building.move_site, building.check_move_site),
        _order(do.MoveFence, _INVEST, building.move_fence, building.check_move_fence),
        _order(do.Trade, _INVEST, trade.trade, trade.check_trade),
        _order(do.HireBand, _INVEST, trade.hire, trade.check_hire),
        _order(do.Forge, _INVEST, forge.forge, forge.check_forge),
        _order(do.Elect, _INVEST, government.elect, government.check_elect),
        _order(do.Feast, _INVEST, government.feast, government.check_feast),
        _order(do.WantSkill, _EITHER, government.want_skill, government.check_want),
        _order(do.Explore, _EITHER, expeditions.explore, expeditions.check_explore),
        _order(do.SendMilitia, _INVEST, camp.send, camp.check_send),
        _order(do.PayOffCamp, _INVEST, camp.pay_off, camp.check_pay_off),
        _order(do.EndInvestment, _INVEST, lambda step, _: turn.end_investment(step)),
        _order(do.AnswerCampaign, ("campaign",), _answer_campaign, campaign.check_answer),
        _order(do.CallNavy, (*_EITHER, "navy"), _call_navy, pirates.check_call),
        _order(do.AwaitNavy, ("navy",), lambda step, _: turn.after_difficulty(step)),
        _order(do.Muster, ("horn",), _muster),
        _order(do.GiveUp, _IN_PLAY, lambda step, _: step.end("given_up")),
        _order(do.PlayOn, ("ended",), lambda step, _: turn.open_next(step), _check_play_on),
    ]
)
