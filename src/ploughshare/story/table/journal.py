"""A line for each command in the journal."""

import re
from collections.abc import Mapping, Sequence

from ploughshare.colony import commands as do
from ploughshare.colony.events import Event
from ploughshare.colony.state import Colony
from ploughshare.colony.table import commands as table
from ploughshare.colony.table.events import Ruled
from ploughshare.rules import ColonyRules
from ploughshare.story import words
from ploughshare.story.cast import Cast
from ploughshare.story.grammar import capital, listed
from ploughshare.story.history import each_of
from ploughshare.story.table.rulings import ruling_words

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
            return f"Set {listed([words.workers(job, count) for job, count in crews.items()])}"
        case do.MoveSettler(settler, job):
            return f"{Cast(after).name(settler)}: {words.job_title(job)}"
        case do.Build(kind):
            return f"Lay out {words.a_building(rules, kind)}"
        case do.Trade(deal, lots):
            return f"Trade {words.deal_words(rules, deal, lots)}"
        case table.WriteNote(text) | table.PinReminder(text):
            kind = "Note" if isinstance(command, table.WriteNote) else "Reminder"
            return f"{kind}: {text[:80]}{'…' * (len(text) > 80)}"
    # The other commands are named in the game's own words already.
    spaced = re.sub(r"(?<=.)(?=[A-Z])", " ", type(command).__name__).capitalize()
    return _PLAIN.get(type(command), spaced)
