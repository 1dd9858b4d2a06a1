"""The colony, one command at a time.

`check` is the one answer to "may I?": it refuses commands, greys out buttons and guides bots.
"""

from ploughshare.colony import commands as do
from ploughshare.colony import turn
from ploughshare.colony.commands import Command
from ploughshare.colony.content import scenes
from ploughshare.colony.events import Event
from ploughshare.colony.fights import army, camp, horn, pirates
from ploughshare.colony.lives.arms import hand_out, may_change_hands
from ploughshare.colony.orders import building, expeditions, forge, government, naming, trade, work
from ploughshare.colony.orders.definition import ALWAYS, EITHER, IN_PLAY, INVEST, WORK, order
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.orders import TABLE_ORDERS
from ploughshare.colony.standing import orders as standing
from ploughshare.colony.standing import plans
from ploughshare.colony.state.colony import Colony, Scene, TableDue
from ploughshare.colony.step import Over, Step
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done, Paused
from ploughshare.core.questions import Unanswered
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

Outcome = Done[Colony, Event] | Paused[Colony, Event] | ColonyRefusal


def check(rules: ColonyRules, colony: Colony, command: Command) -> ColonyRefusal | None:
    """Why the command may not be given, or None if it may."""
    entry = _ORDERS[type(command)]
    if colony.stage not in entry.stages:
        return Refusal("wrong_stage", colony.stage, entry.stages[0])
    return entry.check(rules, colony, command)


def step(rules: ColonyRules, colony: Colony, command: Command, fate: Fate) -> Outcome:
    return check(rules, colony, command) or carry_out(rules, colony, command, fate)


def carry_out(rules: ColonyRules, colony: Colony, command: Command, fate: Fate) -> Outcome:
    """A command that `check` has passed, on this very colony."""
    doing = Step(rules, colony, fate)
    try:
        _ORDERS[type(command)].carry_out(doing, command)
    except Over:
        pass
    except Unanswered as asked:
        return Paused(asked.question, doing.colony, tuple(doing.events), asked.about)
    if rules.population.lives and may_change_hands(rules, colony, doing.colony):
        hand_out(doing)
    return Done(doing.colony, tuple(doing.events))


def way_on(rules: ColonyRules, colony: Colony) -> Command | None:
    """The command that goes on with things as they stand; None once the game has ended."""
    match colony.stage:
        case "work":
            return do.Gather()
        case "investment":
            return do.EndInvestment()
        case "campaign":
            return army.safe_answer(rules, colony)
        case "navy":
            called = check(rules, colony, do.CallNavy()) is None
            return do.CallNavy() if called else do.AwaitNavy()
        case "choice":
            assert colony.choice
            return do.Choose(scenes.way_on(rules, colony.choice))
        case "horn":
            return do.Muster()
        case "ended":
            return None


def ends_stage(command: Command, before: Colony, after: Colony) -> bool:
    """Whether the command has closed the stage at which it was given."""
    # One question may follow another within a moon.
    return after.stage != before.stage or after.turn != before.turn or type(command) is do.Choose


def _answer_campaign(step: Step, given: do.AnswerCampaign) -> None:
    army.answer(step, given)
    turn.resume(step)


def _call_navy(step: Step, given: do.CallNavy) -> None:
    pirates.call_navy(step)
    if step.colony.stage == "navy":
        turn.resume(step)


def _choose(step: Step, given: do.Choose) -> None:
    scenes.choose(step, given)
    turn.resume(step)


def _roll_table(step: Step, given: do.RollTable) -> None:
    turn.interrupt(step, TableDue(Scene(given.table)))


def _muster(step: Step, given: do.Muster) -> None:
    horn.muster(step)
    turn.after_horn(step)
    turn.resume(step)


def _check_play_on(rules: ColonyRules, colony: Colony, given: do.PlayOn) -> ColonyRefusal | None:
    return None if colony.ending == colony.charter else Refusal("cannot_play_on")


_ORDERS = dict(
    [
        order(do.SetJobs, WORK, work.set_jobs, work.check_jobs),
        order(do.MoveSettler, WORK, work.move_settler, work.check_move),
        order(do.SetHunting, EITHER, work.set_hunting, work.check_hunting),
        order(do.SetTax, WORK, government.set_tax, government.check_tax),
        order(do.Gather, WORK, lambda step, _: turn.gather(step)),
        order(do.Build, INVEST, building.build, building.check_build),
        order(do.PlanBuilding, EITHER, plans.plan, plans.check_plan),
        order(do.DropPlan, EITHER, plans.drop, plans.check_drop),
        order(do.SetStandingOrders, IN_PLAY, standing.set_orders, standing.check_set),
        order(do.CancelSite, INVEST, building.cancel, building.check_cancel),
        order(do.MoveSite, EITHER, building.move_site, building.check_move_site),
        order(do.MoveFence, INVEST, building.move_fence, building.check_move_fence),
        order(do.Trade, INVEST, trade.trade, trade.check_trade),
        order(do.HireBand, INVEST, trade.hire, trade.check_hire),
        order(do.Forge, INVEST, forge.forge, forge.check_forge),
        order(do.Elect, INVEST, government.elect, government.check_elect),
        order(do.Feast, INVEST, government.feast, government.check_feast),
        order(do.WantSkill, EITHER, government.want_skill, government.check_want),
        order(do.Explore, EITHER, expeditions.explore, expeditions.check_explore),
        order(do.SendMilitia, INVEST, camp.send, camp.check_send),
        order(do.PayOffCamp, INVEST, camp.pay_off, camp.check_pay_off),
        order(do.EndInvestment, INVEST, lambda step, _: turn.end_investment(step)),
        order(do.AnswerCampaign, ("campaign",), _answer_campaign, army.check_answer),
        order(do.CallNavy, (*EITHER, "navy"), _call_navy, pirates.check_call),
        order(do.AwaitNavy, ("navy",), lambda step, _: turn.resume(step)),
        order(do.Choose, ("choice",), _choose, scenes.check_choose),
        order(do.RollTable, EITHER, _roll_table, scenes.check_roll),
        order(do.Muster, ("horn",), _muster),
        order(do.GiveUp, IN_PLAY, lambda step, _: step.end("given_up")),
        order(do.PlayOn, ("ended",), lambda step, _: turn.play_on(step), _check_play_on),
        order(do.Rename, ALWAYS, naming.rename, naming.check_rename),
        *TABLE_ORDERS,
    ]
)
