"""A line for each command in the journal."""

import re
from collections.abc import Callable, Mapping, Sequence

from ploughshare.colony import commands as do
from ploughshare.colony.events import Event
from ploughshare.colony.orders.forge import ordered
from ploughshare.colony.referee import commands as table
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of
from ploughshare.story.table.rulings import ruling_words
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, listed

_PLAIN: Mapping[type, str] = {
    type(None): "Found the colony",
    do.Gather: "Gather the moon’s work",
    do.EndInvestment: "End the moon",
    do.Muster: "Call the muster",
    do.CallNavy: "Call the Navy",
    do.AwaitNavy: "Wait for the Navy",
}


def command_words(
    rules: ColonyRules, after: Colony, command: do.Command | None, events: Sequence[Event]
) -> str:
    if ruled := each_of(Ruled, events):
        return capital(ruling_words(rules, after, ruled[0]))
    match command:
        case do.SetJobs(crews):
            return (
                f"Set {listed([words.workers(rules, job, count) for job, count in crews.items()])}"
            )
        case do.Build(kind):
            return f"Lay out {words.a_building(rules, kind)}"
        case do.Trade(deal, lots):
            return f"Trade {words.deal_words(rules, deal, lots)}"
        case do.SetTax(policy):
            return f"Set the tax: {policy}"
        case do.Explore(areas) if areas:
            return f"Explore {listed(map(words.area_name, areas))} first"
        case table.WriteNote(text) | table.PinReminder(text):
            kind = "Note" if isinstance(command, table.WriteNote) else "Reminder"
            return f"{kind}: {text[:80]}{'…' * (len(text) > 80)}"
    if said := _of_settler(rules, Cast(after).name, command) or _of_arms(rules, command):
        return said
    # The other commands are named in the game's own words already.
    spaced = re.sub(r"(?<=.)(?=[A-Z])", " ", type(command).__name__).capitalize()
    return _PLAIN.get(type(command), spaced)


def _of_settler(rules: ColonyRules, name: Callable[[int], str], command: do.Command | None) -> str:
    match command:
        case do.MoveSettler(settler, job):
            return f"{name(settler)}: {words.job_title(rules, job)}"
        case do.SetHunting(settler, style):
            return f"{name(settler)}: {style} hunting"
        case do.Elect(settler):
            return f"Elect {name(settler)}"
        case do.Rename(_, given, family):
            return f"Rename a settler {given} {family}"
        case table.SetFigure(settler, figure):
            return f"{name(settler)}’s figure: {figure or 'none'}"
        case do.WantSkill(skill):
            return f"Ask for a newcomer who knows {words.skill_name(rules, skill)}"
    return ""


def _of_arms(rules: ColonyRules, command: do.Command | None) -> str:
    match command:
        case do.Forge():
            made = ordered(command)
            return f"Forge {words.goods_listed(rules, made)}"
        case do.HireBand(duty):
            return f"Hire a band: {duty}"
        case do.SendMilitia(militia):
            return f"Send {militia} of the militia with the sortie"
        case do.MoveFence(source, target):
            return f"Move a fence from {words.area_name(source)} to {words.area_name(target)}"
        case do.AnswerCampaign(supply, lend):
            aid = ["supplies"] * supply + [f"{lend} of the militia"] * (lend > 0)
            return f"Give the army {listed(aid)}" if aid else "Warn the neighbours"
    return ""
