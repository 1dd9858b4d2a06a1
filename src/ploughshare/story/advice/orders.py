"""An order in words, as the steward or counsel proposes it."""

from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.orders.forge import output
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.text import words
from ploughshare.story.text.grammar import the
from ploughshare.story.text.options import labels

_DUTIES = {"guard": "to stand guard", "explore": "to explore", "sortie": "for the sortie"}
_PLAIN: dict[type, str] = {
    do.SetJobs: "Set the crews",
    do.MoveSite: "Put it first in the queue",
    do.Feast: "Hold a feast",
    do.PayOffCamp: "Pay the camp off",
}


def order_words(rules: ColonyRules, colony: Colony, command: Command) -> str:
    match command:
        case do.SetTax(policy):
            return f"Levy a {policy} tax"
        case do.Build(kind, area):
            where = f" in {words.area_name(area)}" if area else ""
            return f"Lay out {words.a_building(rules, kind)}{where}"
        case do.Trade(deal, lots):
            return f"Trade {words.deal_words(rules, deal, lots)}"
        case do.HireBand(duty):
            return f"Hire mercenaries {_DUTIES[duty]}"
        case do.Forge():
            return f"Forge {words.goods_listed(rules, output(rules, command))}"
        case do.Elect(settler):
            name = words.full_name(colony.people.by_id[settler])
            return f"Elect {name} {words.noun(rules, 'governor')}"
        case do.WantSkill(skill):
            return f"Ask for a newcomer who knows {words.skill_name(rules, skill)}"
        case do.SendMilitia(militia):
            return f"Send {words.workers(rules, 'militia', militia)} on the sortie"
        case do.AnswerCampaign() | do.CallNavy() | do.AwaitNavy() | do.Choose():
            return _answer(rules, colony, command)
    return _PLAIN[type(command)]


def _answer(rules: ColonyRules, colony: Colony, command: Command) -> str:
    match command:
        case do.Choose(option):
            return labels(rules, colony)[option]
        case do.AnswerCampaign(supply, lend):
            if lend:
                lent = f"Lend {words.workers(rules, 'militia', lend)} to the campaign"
                return lent + ", and supply it" * supply
            return "Supply the campaign" if supply else f"Warn {words.noun(rules, 'neighbours')}"
    verb = "Call" if isinstance(command, do.CallNavy) else "Wait for"
    return f"{verb} {the(words.noun(rules, 'navy'))}"
