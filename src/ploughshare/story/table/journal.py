"""A line for each command in the journal."""

import re
from collections.abc import Callable, Mapping, Sequence

from ploughshare.colony import commands as do
from ploughshare.colony.events import Chose, Event, OrderFollowed, Said, TableRolled
from ploughshare.colony.orders.forge import output
from ploughshare.colony.referee import commands as table
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of
from ploughshare.story.table.rulings import ruling_words
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, listed, small, the
from ploughshare.story.text.lines import filled
from ploughshare.story.text.standing import followed_words

_PLAIN: Mapping[type, str] = {
    type(None): "Found the colony",
    do.Gather: "Gather the moon’s work",
    do.EndInvestment: "End the moon",
    do.Muster: "Call the muster",
}


def command_words(
    rules: ColonyRules, after: Colony, command: do.Command | None, events: Sequence[Event]
) -> str:
    if ruled := each_of(Ruled, events):
        return capital(ruling_words(rules, after, ruled[0])) + _result(
            rules, after, command, events
        )
    if said := _of_fortune(rules, after, command, events):
        return said
    match command:
        case do.SetJobs(crews):
            return (
                f"Set {listed([words.workers(rules, job, count) for job, count in crews.items()])}"
            )
        case do.Build(kind):
            return f"Lay out {words.a_building(rules, kind)}"
        case do.PlanBuilding(kind):
            return f"Plan {words.a_building(rules, kind)}"
        case do.Gather() | do.EndInvestment() if followed := each_of(OrderFollowed, events):
            done = listed([followed_words(rules, each) for each in followed])
            return f"{_PLAIN[type(command)]}; as ordered, {done}"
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


def _of_fortune(
    rules: ColonyRules, after: Colony, command: do.Command | None, events: Sequence[Event]
) -> str:
    match command:
        case do.RollTable(key):
            name = words.record_name(rules, "tables", key)
            return f"Roll on “{name}”{_result(rules, after, command, events)}"
        case do.Choose():
            for chose in each_of(Chose, events):
                label = next(
                    c.label for c in rules.events[chose.event].choices if c.key == chose.option
                )
                name = words.record_name(rules, "events", chose.event)
                return f"{name}: {filled(rules, Cast(after), label, chose.slots)}"
        case do.CallNavy() | do.AwaitNavy():
            verb = "Call" if isinstance(command, do.CallNavy) else "Wait for"
            return f"{verb} {the(words.noun(rules, 'navy'))}"
    return ""


def _result(
    rules: ColonyRules, after: Colony, command: do.Command | None, events: Sequence[Event]
) -> str:
    """Of a table that was rolled on demand."""
    rolls = each_of(TableRolled, events)
    asked = isinstance(command, table.BringOn) and command.what == "tables"
    if not rolls or not (asked or isinstance(command, do.RollTable)):
        return ""
    if rolls[0].event:
        return f": {rolls[0].total}, {words.record_name(rules, 'events', rolls[0].event)}"
    lines = [filled(rules, Cast(after), each.line, each.slots) for each in each_of(Said, events)]
    return ", ".join([f": {rolls[0].total}", *lines[:1]])


def _of_settler(rules: ColonyRules, name: Callable[[int], str], command: do.Command | None) -> str:
    match command:
        case do.MoveSettler(settler, job):
            return f"{name(settler)}: {words.job_title(rules, job)}"
        case do.SetHunting(settler, style):
            return f"{name(settler)}: {style} {small(words.skill_name(rules, 'hunting'))}"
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
    militia = the(words.crew(rules, "militia"))
    match command:
        case do.Forge():
            return f"Forge {words.goods_listed(rules, output(rules, command))}"
        case do.HireBand(duty):
            return f"Hire a band: {words.crew(rules, duty) if duty == 'sortie' else duty}"
        case do.SendMilitia(count):
            return f"Send {count} of {militia} with {the(words.crew(rules, 'sortie'))}"
        case do.MoveFence(source, target):
            return f"Move a fence from {words.area_name(source)} to {words.area_name(target)}"
        case do.AnswerCampaign(supply, lend):
            aid = ["supplies"] * supply + [f"{lend} of {militia}"] * (lend > 0)
            army = the(words.noun(rules, "army"))
            return f"Give {army} {listed(aid)}" if aid else "Warn the neighbours"
    return ""
