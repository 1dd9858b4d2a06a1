"""The chronicler: who chooses the words, and remembers what has been told."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from zlib import crc32

import tomli

from ploughshare.colony.events import Chose, Event
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import pieces
from ploughshare.story.news.episodes import Episode
from ploughshare.story.news.history import each_of
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.grammar import followed, sentence
from ploughshare.story.text.names import area_name, full_name, slot_word, terrain_name


@cache
def _phrases() -> dict[str, list[str]]:
    source = files("ploughshare.story.chronicle") / "phrases.toml"
    return tomli.loads(source.read_text(encoding="utf-8"))


class Voice:
    def __init__(self, rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> None:
        self.rules = rules
        self.colony = colony
        self.casts = Casts(colony, events)
        self.cast = self.casts.first
        self.turn = 0
        """With `cast`, that of the event being told."""
        self.horn_year = 0
        """That of the last horn told."""
        self.last_drama = 0
        """The turn of the last event that `drama` told."""
        self.since: dict[str, int] = {}
        """The turn on which each trouble that still lasts began."""
        self.had: Counter[str] = Counter()
        """Running totals of what has been told, for "the first" and "in all"."""
        self.choices = each_of(Chose, events)
        self.routine: dict[int, Episode] = {}
        """Episodes that wait to be summed up, by the identity of their first event."""
        self._said: Counter[str] = Counter()
        self._accent = self.cast.settlers[min(self.cast.settlers)].family

    def attend(self, event: Event) -> None:
        """Speak by the names and the rules of this event's day."""
        self.cast = self.casts.at(event)
        self.rules = self.casts.rules_at(event, self.rules)

    def next_of(self, key: str, wordings: Sequence[str]) -> str:
        """They go round in order, so none comes twice running, and each colony starts the round
        at a place of its own."""
        place = crc32(f"{self._accent}|{key}".encode(errors="replace")) + self._said[key]
        self._said[key] += 1
        return wordings[place % len(wordings)]

    def say(self, key: str, **parts: object) -> str:
        """The next of a phrase's wordings."""
        said = ""
        for piece in pieces(self.next_of(key, _phrases()[key])):
            if isinstance(piece, str):
                said += piece
            elif piece.path[0] == "words":
                word = slot_word(self.rules, piece.path[1], many=len(piece.path) > 2)
                said = followed(said, word)
            else:
                said += str(parts[piece.name])
        return said

    def knows(self, key: str) -> bool:
        return key in _phrases()

    def still_here(self, settlers: Iterable[int]) -> list[int]:
        """Those whose parting has not yet been told."""
        gone = {each.settler.id for each in self.colony.departed if each.turn <= self.turn}
        return [each for each in settlers if each not in gone]

    def first(self, what: str) -> bool:
        """Whether this is the first time that it has been asked about this."""
        self.had[what] += 1
        return self.had[what] == 1

    def ground(self, area: int) -> str:
        """As in "in the woods of area 4"."""
        # A referee can take an area off the map again.
        known, name = self.colony.land.areas.get(area), area_name(area, self.colony.land)
        if not known or known.name:
            return f"{'at' if known else 'in'} {name}"
        terrain = terrain_name(self.rules, known.terrain)
        return f"{'on' if terrain == 'plains' else 'in'} the {terrain} of {name}"


def is_whole(said: str) -> bool:
    """An author's finished sentence, which nothing can be put before or joined to."""
    return said.rstrip("”’\"'").endswith((".", "?", "!", "…"))


def prose(sentences: Iterable[str]) -> str:
    return " ".join([each if is_whole(each) else sentence(each) for each in sentences])


def familiar(sentences: Iterable[str], settler: Settler) -> list[str]:
    """Once they have been named in full, their given name is enough."""
    name = full_name(settler)
    said: list[str] = []
    for each in sentences:
        said.append(each.replace(name, settler.name) if any(name in s for s in said) else each)
    return said


def is_plain(clause: str) -> bool:
    return not is_whole(clause) and not any(mark in clause for mark in ",;:")


def paired(clauses: list[str]) -> list[str]:
    """Two plain clauses make one sentence, so that the prose does not tick like a list."""
    sentences: list[str] = []
    for clause in clauses:
        if sentences and is_plain(sentences[-1]) and is_plain(clause):
            sentences[-1] += f", and {clause}"
        else:
            sentences.append(clause)
    return sentences
