"""Who is met in a fight, and how the meeting is headed."""

from msgspec import Struct

from ploughshare.colony.events import Fought
from ploughshare.colony.fights import warbands
from ploughshare.colony.state.colony import Colony, HornMet
from ploughshare.rules import ColonyRules
from ploughshare.story.news.rumours import of_that_year
from ploughshare.story.text.grammar import capital, ordinal, sentence, spelt, the
from ploughshare.story.text.names import cause_name, noun, record_name, worded


class Arrival(Struct, frozen=True):
    herald: str
    name: str
    chief: str
    sight: str
    memory: str
    """Empty unless the chief has been here before."""


class Telling(Struct, frozen=True):
    title: str
    foe: str
    outcome: str
    chief: str = ""
    aside: str = ""


def arrival(rules: ColonyRules, colony: Colony, band: str, chief: str) -> Arrival:
    """`chief` is the band that the chief is of."""
    year, leader = rules.calendar.year(colony.turn), rules.warbands[chief]
    met = [each for each in colony.horns if each.band == chief and each.fights]
    herald, memory = "The horn sounds", ""
    if met:
        memory = f"{leader.chief} {_how_it_went(met[-1])} in the {ordinal(met[-1].year)} year."
    if met and met[-1].year == year:
        herald, ago = "The horn sounds again", spelt(leader.again, "moon")
        memory = f"{leader.chief} {_how_it_went(met[-1])} {ago} ago, and saw what the town has."
    elif warbands.is_last_year(rules, year):
        herald = "The last horn sounds"
        if met and chief != band:
            memory = f"{memory[:-1]}, and has found a new following."
        memory += f" {leader.returning}" * bool(met)
    return Arrival(
        herald,
        record_name(rules, "warbands", band),
        leader.chief,
        worded(rules, rules.warbands[band].arrival),
        worded(rules, memory.strip()),
    )


def _how_it_went(horn: HornMet) -> str:
    return "was beaten here" if horn.held else "broke the line here"


def passing(rules: ColonyRules, band: str) -> Telling:
    name, record = record_name(rules, "warbands", band), rules.warbands[band]
    return Telling(name, name, "Nobody comes", record.chief, worded(rules, record.arrival))


def telling(rules: ColonyRules, colony: Colony, turn: int, fought: Fought, chief: str) -> Telling:
    """Of a fight on that turn."""
    band, raiders = fought.force.band, capital(noun(rules, "raiders", 2))
    short = f", {fought.short} short" if fought.short else ""
    outcome = "The line holds" if fought.won else f"The line breaks{short}"
    if fought.fight == "sortie":
        camp = capital(the(record_name(rules, "events", "camp").lower()))
        outcome = f"{camp} is taken" if fought.won else f"The sortie is driven back{short}"
        return Telling("The sortie", raiders, outcome)
    if fought.fight != "horn":
        title = capital(cause_name(rules, fought.fight))
        return Telling(title, capital(worded(rules, fought.foe)) or title, outcome)
    if not band:
        return Telling("The muster", raiders, outcome)
    name, rumours = record_name(rules, "warbands", band), of_that_year(rules, colony, turn)
    back = ""
    if rumours and rumours.again > turn and not colony.ending:
        back = sentence(f"they will be back in Moon {rules.calendar.moon(rumours.again)}")
    return Telling(name, name, outcome, rules.warbands[chief].chief, back)
