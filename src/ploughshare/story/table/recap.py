""" "Where we were": what a player who comes back to the table needs to be told."""

from collections.abc import Iterator

from msgspec import Struct

from ploughshare.colony.referee.settlers import moons_to_miss
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.table.war import horn_words, rumour_lines, shipment_words
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, counted, listed, the


class Recap(Struct, frozen=True):
    phase: str
    threats: tuple[str, ...]
    cooldown: str
    absent: tuple[str, ...]
    sites: tuple[str, ...]
    more: tuple[tuple[str, list[str]], ...]
    """Headings that only some rules have, each with its lines."""


def recap(rules: ColonyRules, colony: Colony, waiting_in: str = "") -> Recap:
    """`waiting_in` is the phase of an open question."""
    sites = [
        f"{words.building_name(rules, site.kind)}{f' in area {site.area}' if site.area else ''}, "
        f"{site.done} of {site.work} work"
        for site in colony.sites
    ]
    lasting = [key for key, until in colony.statuses.items() if until >= UNLIMITED]
    more = {
        "Warband": rumour_lines(rules, colony),
        "Horns": [horn_words(rules, each) for each in colony.horns if rules.warbands],
        "Ordered": [shipment_words(rules, each) for each in colony.shipments],
        "Lasting": [words.record_name(rules, "statuses", key) for key in lasting],
    }
    return Recap(
        f"{waiting_in}: waiting on you" if waiting_in else _waiting(rules, colony),
        tuple(map(capital, _threats(rules, colony))),
        _cooldown(rules, colony),
        tuple(_absent(rules, colony)),
        tuple(sites),
        tuple([(heading, lines) for heading, lines in more.items() if lines]),
    )


def phase_at(colony: Colony) -> str:
    """That of a colony that waits for a command."""
    if stage := colony.open_stage:
        return "Resources" if stage == "work" else "Investment"
    return "Difficulty" if "population" in colony.agenda else "Exploration"


def _waiting(rules: ColonyRules, colony: Colony) -> str:
    if colony.ending:
        return "The campaign has ended"
    asked = words.record_name(rules, "events", colony.choice.event) if colony.choice else ""
    what = {
        "work": "the jobs are being set",
        "investment": "building and trade are open",
        "campaign": f"{the(words.noun(rules, 'army'))} waits for an answer",
        "navy": f"{the(words.noun(rules, 'navy'))} can be called",
        "choice": f"“{asked}” waits for your choice",
        "horn": "the horn has sounded",
    }
    return f"{phase_at(colony)}: {what[colony.stage]}"


def _statuses(rules: ColonyRules, colony: Colony) -> Iterator[str]:
    for key, until in colony.statuses.items():
        # One that acts at the reaping has no more to do once this moon's crop is in.
        reaped = rules.statuses[key].acts == "at_reaping" and colony.open_stage != "work"
        if until < UNLIMITED and (until > colony.turn or not reaped):
            last = {0: "this moon", 1: "next moon"}.get(until - colony.turn)
            name = words.record_name(rules, "statuses", key)
            yield f"{name}, to the end of {last or words.date(rules, until)}"


def _threats(rules: ColonyRules, colony: Colony) -> Iterator[str]:
    threats = colony.threats
    if camp := threats.camp:
        yield f"a camp of {camp.dice}d{rules.horn.sides} in area {camp.area}"
    if threats.blockade:
        yield f"a blockade, until {the(words.noun(rules, 'navy'))} comes"
    if threats.feud:
        yield f"a feud between the {listed(threats.feud)} families"
    yield from _statuses(rules, colony)
    if threats.embargo_until >= colony.turn:
        yield f"no trade until {words.date(rules, threats.embargo_until + 1)}"
    if threats.horn_told is not None:
        yield f"the horn, in {words.date(rules, threats.horn_told)}"
    if colony.hardship:
        yield f"{words.noun(rules, 'hardship')} at {colony.hardship}"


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
            where = f"with {the(words.noun(rules, 'army'))}" if each.job == "militia" else "away"
            yield f"{words.full_name(each)}, {where} until {back}"
        elif moons := moons_to_miss(colony, each):
            yield f"{words.full_name(each)}, for {counted(moons, 'moon')}"
