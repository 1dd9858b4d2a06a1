"""What is said of each way in which a settler is lost."""

from collections.abc import Mapping
from typing import NamedTuple

from ploughshare.colony.state.people import DepartureCause
from ploughshare.rules import ColonyRules
from ploughshare.story.text.names import cause_name, worded


class Telling(NamedTuple):
    of_one: str
    """What follows a name."""
    year: str
    """The chronicle's name for a year in which many were lost so."""
    ruin: str
    """The verdict on a colony whose last loss it was."""
    how: str


_OWN: Mapping[DepartureCause, Telling] = {
    "hunger": Telling("starved", "The hungry year", "The empty storehouse", "hunger finished it"),
    "cold": Telling(
        "died of cold",
        "The year of the cold hearths",
        "The hearths went out",
        "the cold finished it",
    ),
    "old_age": Telling(
        "died of old age",
        "The year the old ones went",
        "Nobody came after",
        "it grew old, and no ship brought anyone younger",
    ),
    "sortie": Telling(
        "fell in a sortie",
        "The year of the camp",
        "One sortie too many",
        "it marched on the camp with lives that it could not spare",
    ),
    "horn": Telling(
        "fell at the horn",
        "The year the line broke",
        "The horn unanswered",
        "the horn sounded, and too few stood to meet it",
    ),
    "hardship": Telling(
        "left for another colony",
        "The year of farewells",
        "The empty houses",
        "its people, worn out by hardship, went to other colonies",
    ),
    "ruled_dead": Telling(
        "died",
        "The year of mourning",
        "One grave too many",
        "it lost a life that it could not spare",
    ),
    "ruled_gone": Telling(
        "went away",
        "The year of farewells",
        "One farewell too many",
        "it parted with someone whom it could not spare",
    ),
}


def telling(rules: ColonyRules, cause: DepartureCause, left: bool = False) -> Telling:
    """For any cause. An event's name is used if it is one word, and so can follow "of"."""
    if cause in _OWN:
        return _OWN[cause]
    fate, name = departure_words(rules, cause, left=left), cause_name(rules, cause).lower()
    plain = _OWN["ruled_gone" if left else "ruled_dead"]
    told = plain._replace(of_one=fate, how=f"those whom it could not spare {fate}")
    if " " in name:
        return told
    return told._replace(year=f"The year of {name}", ruin=f"Undone by {name}")


def departure_words(rules: ColonyRules, cause: DepartureCause, *, left: bool = False) -> str:
    """What follows a name: "fell at the horn". An event can both kill and send away."""
    if cause in _OWN:
        return _OWN[cause].of_one
    event = rules.events.get(cause.removeprefix("events."))
    return "left the colony" if left else worded(rules, event.death) if event else "died"
