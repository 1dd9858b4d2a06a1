"""Something to do instead."""

from typing import Literal

from msgspec import Struct

from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules

Kind = Literal[
    "jobs",
    "tax",
    "forge",
    "building",
    "trade",
    "camp",
    "campaign",
    "navy",
    "governor",
    "event",
    "pattern",
    "ship",
]
Way = Literal[
    "steward",
    "answer",
    "policy",
    "ploughs",
    "arms",
    "first",
    "without",
    "pay",
    "fight",
    "defence",
    "harvest",
    "favours",
]


class Alternative(Struct, frozen=True, omit_defaults=True):
    """It takes the place of the orders of its kind, and leaves the rest as they are.

    | way | is to | subject |
    |---|---|---|
    | `steward` | give the steward's orders of this kind | |
    | `answer` | answer an event, a campaign or the Navy so | an option, or a key of `ANSWERS` |
    | `policy` | set this tax | a policy |
    | `ploughs`, `arms` | give the whole forge to the fields, or to the horn | |
    | `first` | lay this out before all else, until `count` stand | a building |
    | `without` | leave this out | a building, a deal or a job |
    | `pay`, `fight` | pay off a camp, or never do so | |
    | `defence`, `harvest` | aim at `count` more of it, or less | |
    | `favours` | keep a campaign's supplies by, until there are `count` Favours | |

    The last three, and doing without a job, bear only on the steward's orders.
    """

    kind: Kind
    way: Way
    subject: str = ""
    count: int = 0
    until: int = 0
    """The last turn for which the steward keeps to it. With 0, it is for one stage only."""


ANSWERS: dict[str, Command] = {
    "call": do.CallNavy(),
    "await": do.AwaitNavy(),
    "warn": do.AnswerCampaign(),
    "supply": do.AnswerCampaign(supply=True),
}
"""With `lend` and `both`, whose number of militia depends on the rules."""


def answer(rules: ColonyRules, colony: Colony, subject: str) -> Command:
    if colony.stage == "choice":
        return do.Choose(subject)
    return ANSWERS.get(subject) or do.AnswerCampaign(subject == "both", rules.campaign.fewest_lent)


def kind_of(rules: ColonyRules, colony: Colony, command: Command) -> Kind | None:
    """None for the way on, and for what no alternative bears on."""
    match command:
        case do.SetJobs() | do.MoveSettler():
            return "jobs"
        case do.SetTax():
            return "tax"
        case do.Forge():
            return "forge"
        case do.Build() | do.MoveSite() | do.CancelSite():
            return "building"
        case do.PayOffCamp() | do.SendMilitia() | do.HireBand("sortie"):
            return "camp"
        case do.Trade() | do.HireBand():
            return "trade"
        case do.Elect():
            return "governor"
        case do.AnswerCampaign():
            return "campaign"
        case do.CallNavy() | do.AwaitNavy():
            return "navy"
        case do.Choose() if colony.choice:
            return _kind_of_event(rules, colony.choice.event)
    return None


def _kind_of_event(rules: ColonyRules, event: str) -> Kind:
    if event == rules.arrivals.ship:
        return "ship"
    if event == rules.government.election:
        return "governor"
    tables = [each for each in rules.tables.values() if each.rolled == "after_horn"]
    after_horn = any(event in each.results.values() for each in tables)
    return "pattern" if after_horn and rules.events[event].offers else "event"
