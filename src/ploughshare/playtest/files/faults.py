"""What is wrong with a study's file, in words that are not the decoder's."""

import re

import msgspec

from ploughshare.core.printable import printable
from ploughshare.play import Refused
from ploughshare.playtest.questions import own_key
from ploughshare.playtest.study import MOST_QUESTIONS, MOST_SECONDS, MOST_TESTERS, Ratings

NOT_A_STUDY = "This file is not an exported Ploughshare study"

_WHOLE = "format order played_before raid_turn defenders strength survivors lost unspent_iron"
_WANTED = {
    **dict.fromkeys(
        (
            *_WHOLE.split(),
            "ploughs",
            "spears",
            "seasons_per_tester",
            "moon",
            "moons",
            "settlers",
            "dead",
            "woodcutters",
            "burners",
            "iron",
        ),
        "a whole number",
    ),
    **dict.fromkeys(Ratings.__struct_fields__, "a whole number from 1 to 7"),
    **dict.fromkeys(("seconds", "horn_seconds"), f"a number from 0 to {MOST_SECONDS:,}"),
    **dict.fromkeys(("left_out", "odds_told", "rules_told", "held"), "true or false"),
    **dict.fromkeys(("nickname", "hypothesis", "variant", "comment"), "text"),
    **dict.fromkeys(("id", "tester"), "an id as it was exported"),
    **dict.fromkeys(
        map(own_key, range(MOST_QUESTIONS)),
        "an answer of its question’s kind: from 1 to 7, or yes or no",
    ),
    "end": "“finished”, “lost”, “gave_up” or “left”",
    "harvest": "a number",
    "source": "“browser”, “paper” or “site”",
}


def bad_file(message: str) -> Refused:
    return Refused(printable(message), "bad_file")


def wanted(field: str) -> str:
    return _WANTED.get(field, "as it was exported")


def check_format(version: int, newest: int) -> None:
    if version > newest:
        raise bad_file("This study is from a newer Ploughshare. Upgrade to open it.")
    if version < 1:
        raise bad_file(f"{NOT_A_STUDY}.")


def check_testers(count: int) -> None:
    if count > MOST_TESTERS:
        raise bad_file(f"A study holds at most {MOST_TESTERS} testers.")


def in_json(error: msgspec.DecodeError) -> Refused:
    """Only the place is taken from msgspec's message, which is the one way that it gives it."""
    if not isinstance(error, msgspec.ValidationError):
        return bad_file("This file is cut short or damaged: it is not whole JSON.")
    found = re.search(r"`\$\.([\w.\[\]]+)`$", str(error))
    place = f"`{found[1]}`" if found else "the file"
    if key := re.match(
        r"Object (missing required|contains unknown) field `(.{0,60}?)`", str(error)
    ):
        fault = "is missing" if key[1] == "missing required" else "is not known"
        return bad_file(f"In {place}, the key `{key[2]}` {fault}.")
    field = found[1].rpartition(".")[2] if found else ""
    return bad_file(f"This study cannot be read: {place} must be {wanted(field)}.")
