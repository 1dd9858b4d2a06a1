"""An event's picture, composed in a line: "forge at night: maker kneeling, bell"."""

import re
from collections.abc import Collection, Mapping
from functools import cache

from msgspec import Struct

from ploughshare.rules.content.picture_names import names_of
from ploughshare.rules.faults import remedy

LIGHTS = ("at night", "at dusk", "in fog", "in rain", "in snow")
POSES = (
    *("pointing", "cheering", "kneeling", "sitting", "lying", "working", "weeping", "waiting"),
    "offering",
)
FOLK = (
    *("man", "woman", "elder", "child", "sevari", "reeve", "stranger", "pedlar", "sailor"),
    *("soldier", "envoy", "preacher", "raider", "chief"),
)
GUISES = ("man", "woman", "boy", "girl", "old man", "old woman")
SIZES = ("far", "big", "small")
MOST_PIECES, MOST_ALIKE = 6, 5
_COUNTS = [str(each) for each in range(1, MOST_ALIKE + 1)]


class Piece(Struct, frozen=True):
    name: str
    drawing: str
    """Its id. A person has none."""
    count: int = 1
    size: str = ""
    pose: str = ""
    held: str = ""
    """The id of a drawing."""
    guise: str = ""


class Tableau(Struct, frozen=True):
    place: str
    light: str
    pieces: tuple[Piece, ...]
    """From left to right."""


class UnreadableError(ValueError):
    """What is wrong with a line, and what might be meant."""


@cache
def things() -> Mapping[str, str]:
    """Each thing that can be placed or held, with the id of its drawing."""
    subjects = ("building", "stock", "prop")
    return {name: f"{subject}-{name}" for subject in subjects for name in names_of(subject)}


def tableau(line: str, roles: Collection[str]) -> Tableau:
    """A role hides a person or a thing that has its name."""
    setting, _, rest = line.lower().partition(":")
    place, *light = setting.split() or [""]
    if "," in setting:
        raise UnreadableError("a colon must follow the place, as in `forge: smith, bell`")
    _known(place, names_of("place"), "place")
    if light:
        _known(" ".join(light), LIGHTS, "light")
    pieces = [each.split() for each in re.split(r",|\band\b", rest) if each.strip()]
    if len(pieces) > MOST_PIECES:
        raise UnreadableError(f"a picture has room for {MOST_PIECES} people and things")
    return Tableau(place, " ".join(light), tuple(_piece(words, roles) for words in pieces))


def _piece(words: list[str], roles: Collection[str]) -> Piece:
    count, size, held = "1", "", ""
    while words[1:] and (words[0] in SIZES or words[0].isdigit()):
        first, *words = words
        count, size = (count, first) if first in SIZES else (first, size)
    if count not in _COUNTS:
        raise UnreadableError(f"a picture has room for 1 to {MOST_ALIKE} of a kind, not {count}")
    name, *after = words
    people = [*roles, *FOLK, *names_of("job")]
    _known(name, [*people, *things()], "role, person or thing")
    if name not in people:
        if after:
            raise UnreadableError(
                f"`{name}` is a thing, so a comma must come before `{' '.join(after)}`"
            )
        return Piece(name, things()[name], int(count), size)
    if "with" in after:
        at = after.index("with")
        held = things()[_known(" ".join(after[at + 1 :]), things(), "thing")]
        after = after[:at]
    guise = next((each for each in GUISES if after[: each.count(" ") + 1] == each.split()), "")
    pose = " ".join(after[len(guise.split()) :])
    return Piece(name, "", int(count), size, pose and _known(pose, POSES, "pose"), held, guise)


def _known(word: str, known: Collection[str], kind: str) -> str:
    if word not in known:
        raise UnreadableError(f"there is no {kind} `{word}`; {remedy(word, known)}")
    return word
