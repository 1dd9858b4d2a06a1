"""What the shipped files' comments say about each key."""

import re
from functools import cache

from ploughshare.rules.loading import Rules, default_for, shipped_text

_LINE = re.compile(
    r"(?:\[(?P<table>[\w.]+)\]|(?P<key>\w+) = [^#]*|(?P<more> +))\s*(?:#(?P<note>.*))?"
)

_BUILDINGS = {
    "craft": "The skill that builds it sooner.",
    "ground": "Where it stands.",
    "one_per_deposit": "If it stands at a deposit.",
    "needs": "Buildings that must stand first.",
    "upgrades": "It replaces one of these buildings.",
    "limit": "How many there may be.",
    "one_per": "At most one for each of this building.",
    "shares_limit_with": "Buildings that count towards its limit.",
    "trade_limit": "How many of them add deals and bands.",
    "effects.beds": "Settlers who can sleep in it.",
    "effects.extra_beds": "Beds that it adds to one house.",
    "effects.beside": "The house that gains the extra beds.",
    "effects.places": "Places in each job, such as hunter = 2.",
    "effects.field_cap": "Food that field hands can draw from it.",
    "effects.food": "A turn, untended.",
    "effects.tax": "Thalers a turn, once there is a Governor.",
    "effects.defence": "While it stands in the town.",
    "effects.guards": "Outside the town: its own area and those beside it.",
    "effects.fence": "Sections of fence that it counts as.",
    "effects.market": "It opens the market, and ends barter.",
    "effects.deals": "More market deals a turn.",
    "effects.bands": "More bands of mercenaries a turn.",
    "effects.forge": "Ore that its smith can work in a turn.",
    "effects.wares": "What its forge can make.",
    "effects.seat": "A Governor can be elected.",
    "effects.lodges_clerks": "Clerks who can live in it.",
    "effects.invitations": "Newcomers who arrive Proficient, once.",
    "effects.schooling": "Moons to Proficiency; 0 is no school.",
    "effects.solace": "Further Hardship lifted in a good moon.",
    "effects.peace": "Added to the roll that ends a feud.",
    "effects.brigade": "It has a fire brigade.",
    "effects.burns_first": "It burns in place of a house.",
}


def notes(rules: Rules) -> dict[str, str]:
    """By dotted key, tables included."""
    return _notes(default_for(rules).name)


def help_for(rules: Rules, key: str) -> str:
    """With what the key means in any building, which no one building's comment says."""
    table, _, within = key.partition(".")
    meaning = _BUILDINGS.get(within.partition(".")[2], "") if table == "buildings" else ""
    return f"{meaning} {notes(rules).get(key, '')}".strip()


@cache
def _notes(name: str) -> dict[str, str]:
    found: dict[str, str] = {}
    table = key = above = ""
    for text in shipped_text(name).splitlines():
        if line := _LINE.fullmatch(text):
            table = line["table"] or table
            key = line["table"] or (f"{table}.{line['key']}" if line["key"] else key)
            if table and (note := line["note"] or above):
                found[key] = " ".join(f"{found.get(key, '')} {note}".split())
        # A comment on a line of its own is about the key below it.
        above = text[1:] if text.startswith("#") else ""
    return found
