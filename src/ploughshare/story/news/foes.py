"""Who is met in a fight, and how the meeting is headed."""

from collections.abc import Sequence

from msgspec import Struct

from ploughshare.colony.events import Event, Fought
from ploughshare.colony.fights import warbands
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.news.reckoning import horns_met, reckoning
from ploughshare.story.text import war
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, ordinal, sentence, spelt, the
from ploughshare.story.text.names import amount, cause_name, noun, record_name, worded

_MOST_RECALLED = 6


class Arrival(Struct, frozen=True):
    herald: str
    name: str
    chief: str
    sight: str
    memory: str
    """Empty unless the chief has been here in an earlier year."""


class Telling(Struct, frozen=True):
    title: str
    foe: str
    outcome: str


class Recalled(Struct, frozen=True):
    """A horn, as the ending looks back on it."""

    year: int
    band: str
    title: str
    held: bool
    line: str


def arrival(rules: ColonyRules, colony: Colony, band: str, chief: str) -> Arrival:
    """`chief` is the band that the chief is of."""
    year, leader = rules.calendar.year(colony.turn), rules.warbands[chief]
    met = [each for each in colony.horns if each.band == chief and each.fights and each.year < year]
    memory = ""
    if met:
        then = "was beaten here" if met[-1].held else "broke the line here"
        memory = f"{leader.chief} {then} in the {ordinal(met[-1].year)} year. {leader.returning}"
    herald = "The last horn sounds" if warbands.is_last_year(rules, year) else "The horn sounds"
    return Arrival(
        "The horn sounds again" if colony.rumours and colony.rumours.again else herald,
        record_name(rules, "warbands", band),
        leader.chief,
        worded(rules, rules.warbands[band].arrival),
        worded(rules, memory.strip()),
    )


def passing(rules: ColonyRules, band: str) -> Telling:
    sight = worded(rules, rules.warbands[band].arrival)
    return Telling(record_name(rules, "warbands", band), sight, "Nobody comes")


def telling(rules: ColonyRules, fought: Fought, chief: str) -> Telling:
    band, raiders = fought.force.band, capital(noun(rules, "raiders", 2))
    outcome = "The line holds" if fought.won else "The line breaks"
    if fought.fight == "horn" and band:
        title, foe = capital(war.led(rules, band, chief)), record_name(rules, "warbands", band)
    elif fought.fight == "horn":
        title, foe = "The muster", raiders
    elif fought.fight == "sortie":
        title, foe = "The sortie", raiders
        camp = capital(the(record_name(rules, "events", "camp").lower()))
        outcome = f"{camp} is taken" if fought.won else "The sortie is driven back"
    else:
        title = capital(cause_name(rules, fought.fight))
        foe = capital(worded(rules, fought.foe)) or title
    return Telling(title, foe, outcome + (f", {fought.short} short" if fought.short else ""))


def recalled(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Recalled]:
    found = []
    for at, year in list(horns_met(rules, events).items())[-_MOST_RECALLED:]:
        horn = events[at]
        if isinstance(horn, Fought):
            band, held, said = horn.force.band, horn.won, _result(Cast(colony), horn)
        else:
            band, held, said = getattr(horn, "band", ""), True, ["nobody came"]
        if (account := reckoning(rules, colony, events, at)) and account.forgone:
            said.append(f"arms had cost {amount(rules, 'harvest', account.forgone)}")
        title = record_name(rules, "warbands", band) if band else capital(noun(rules, "raiders", 2))
        found.append(Recalled(year, band, title, held, " ".join(map(sentence, said))))
    return found


def _result(cast: Cast, horn: Fought) -> list[str]:
    odds = f", {horn.force.strength} against {horn.enemy}" if horn.faces else " on the table"
    said = [("held" if horn.won else "lost") + odds]
    if horn.fallen:
        few = len(horn.fallen) <= 2
        said.append(
            f"{cast.names(horn.fallen) if few else spelt(len(horn.fallen), 'settler')} fell"
        )
    return said
