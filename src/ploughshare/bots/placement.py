"""One click's worth of sense: work for the idle, leaving the player's crews alone."""

from ploughshare.colony.commands import SetJobs
from ploughshare.colony.places import places
from ploughshare.colony.state import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.words import Job


def placement(rules: ColonyRules, colony: Colony) -> SetJobs | None:
    """The order that places them, or None if there is nothing to do."""
    if colony.stage != "work":
        return None
    now, room = colony.people.counts, places(rules, colony)
    room["lumberjack"] = colony.stores.tools - now["miner"]
    if rules.calendar.is_winter(colony.turn):
        room["field"] = room["orchard"] = 0
    free = now["idle"]
    crews: dict[Job, int] = {}
    for job in ("watch", "smith", "field", "lumberjack", "orchard", "hunter", "gatherer"):
        if (more := min(free, room[job] - now[job])) > 0:
            crews[job] = now[job] + more
            free -= more
    return SetJobs(crews) if crews else None
