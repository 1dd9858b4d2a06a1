""" "Where we were": what a player who comes back to the table needs to be told."""

from collections.abc import Iterator

from msgspec import Struct

from ploughshare.colony.referee.settlers import moons_to_miss
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, counted, listed

_PHASES = {
    "work": "Resources: the jobs are being set",
    "investment": "Investment: building and trade are open",
    "campaign": "Difficulty: the army waits for an answer",
    "navy": "Difficulty: the Navy can be called",
    "horn": "Difficulty: the horn has sounded",
    "ended": "The campaign has ended",
}


class Standing(Struct, frozen=True):
    phase: str
    threats: tuple[str, ...]
    cooldown: str
    absent: tuple[str, ...]
    sites: tuple[str, ...]


def standing(rules: ColonyRules, colony: Colony, waiting_in: str = "") -> Standing:
    """`waiting_in` is the phase of an open question."""
    sites = [
        f"{words.building_name(rules, site.kind)}{f' in area {site.area}' if site.area else ''}, "
        f"{site.done} of {site.work} work"
        for site in colony.sites
    ]
    return Standing(
        f"{waiting_in}: waiting on you" if waiting_in else _PHASES[colony.stage],
        tuple(map(capital, _threats(rules, colony))),
        _cooldown(rules, colony),
        tuple(_absent(rules, colony)),
        tuple(sites),
    )


def _threats(rules: ColonyRules, colony: Colony) -> Iterator[str]:
    threats = colony.threats
    if camp := threats.camp:
        yield f"a camp of {camp.dice}d{rules.horn.sides} in area {camp.area}"
    if threats.blockade:
        yield "a blockade, until the Navy comes"
    if threats.feud:
        yield f"a feud between the {listed(threats.feud)} families"
    if (pests := colony.statuses.get("pests", 0)) > colony.turn - (colony.stage == "work"):
        yield f"pests in the fields {'this' if pests == colony.turn else 'next'} moon"
    if threats.embargo_until >= colony.turn:
        yield f"no trade until {words.date(rules, threats.embargo_until + 1)}"
    if threats.horn_told is not None:
        yield f"the horn, in {words.date(rules, threats.horn_told)}"
    if colony.hardship:
        yield f"Hardship at {colony.hardship}"


def _cooldown(rules: ColonyRules, colony: Colony) -> str:
    first, last = colony.threats.barred_from, colony.threats.barred_until
    if last < max(first, colony.turn):
        return "None: a large difficulty can come"
    start, end = rules.calendar.moon(max(first, colony.turn)), rules.calendar.moon(last)
    if last == max(first, colony.turn):
        return f"No large difficulty in Moon {end}"
    return f"No large difficulty in Moons {start} to {end}"


def _absent(rules: ColonyRules, colony: Colony) -> Iterator[str]:
    for each in colony.people.settlers:
        if each.away_until >= colony.turn:
            back = words.date(rules, each.away_until + 1)
            yield f"{words.full_name(each)}, with the army until {back}"
        elif moons := moons_to_miss(colony, each):
            yield f"{words.full_name(each)}, for {counted(moons, 'moon')}"
