"""What a study can measure, and how each kind of figure is to be weighed."""

from collections.abc import Callable
from math import log
from operator import attrgetter
from statistics import fmean, median
from typing import Any, Literal, NamedTuple

from ploughshare.playtest.questions import Question
from ploughshare.playtest.results.estimates import ASSUMED_SPREAD, ROUNDING_SPREAD
from ploughshare.playtest.study import PlayedGame, PlayedSeason, Study

Kind = Literal["rating", "share", "count", "seconds", "ratio"]

_QUICKEST = 0.5
"""Seconds. Less than this is the network and the hand, and would loom large in a ratio."""
_LEAST_SPREAD: dict[Kind, float] = {
    "rating": ROUNDING_SPREAD,
    "count": ROUNDING_SPREAD,
    "share": 0.3,  # That of an answer which one in ten gives.
    "seconds": 0,
    "ratio": 0.1,
}


class Measure(NamedTuple):
    key: str
    label: str
    of: Callable[[Any], float | None]
    """From a finished season or game."""
    kind: Kind
    worth: float = 1
    """The least difference that a study sets out to find."""
    needs_horn: bool = False

    @property
    def least_spread(self) -> float:
        """A few testers who agree are not certainty."""
        return _LEAST_SPREAD[self.kind]

    def assumed_spread(self, within: bool) -> float:
        """To plan with, until the study can tell its own. A share's is that of a tossed coin."""
        if self.kind == "share":
            return 0.5**0.5 if within else 0.5
        return ASSUMED_SPREAD * self.worth


def of(study: Study) -> list[Measure]:
    own = [
        _asked(place, question)
        for place, question in enumerate(study.questions)
        if question.kind != "text"
    ]
    added = OF_PROTOTYPES if study.of_prototypes else ()
    return [*RATINGS, *own, *(OF_COLONY if study.of_colony else OF_MUSTER), *added]


def main(study: Study) -> Measure:
    """The one that the verdict rests on. Times have a long tail, so they are compared as ratios."""
    measure = next(each for each in of(study) if each.key == study.measure)
    if measure.kind != "seconds":
        return measure

    def logged(played: object) -> float | None:
        seconds = measure.of(played)
        return None if seconds is None else log(max(seconds, _QUICKEST))

    return measure._replace(of=logged, kind="ratio", worth=log(1.5))


def _rated(key: str, label: str) -> Measure:
    return Measure(key, label, attrgetter(f"ratings.{key}"), "rating", needs_horn=key != "weighty")


def _share(key: str, label: str, of: Callable[[Any], float | None], horn: bool = False) -> Measure:
    return Measure(key, label, of, "share", 0.25, horn)


def _asked(place: int, question: Question) -> Measure:
    def answer(played: Any) -> Any:
        return played.answers[place]

    at_horn = question.when == "horn"
    if question.kind == "yes_no":
        return _share(question.key, question.text, answer, at_horn)
    return Measure(question.key, question.text, answer, "rating", needs_horn=at_horn)


def _thinking(season: PlayedSeason) -> float | None:
    # The median, so that a break for tea is not taken for thought.
    timed = [made.seconds for made in season.allocations if made.seconds is not None]
    return median(timed) if timed else None


def _defenders(season: PlayedSeason) -> int | None:
    return season.defenders if season.raid_turn else None


def _spears(season: PlayedSeason) -> int:
    return sum(made.spears for made in season.allocations)


def _gear(season: PlayedSeason) -> int:
    return sum(map(sum, season.more.gear)) if season.more else 0


def _raids_held(season: PlayedSeason) -> float | None:
    came = [each for each in season.more.raids if each.turn] if season.more else []
    return fmean(each.defence >= each.strength for each in came) if came else None


def _played_out(key: str, label: str, worth: float) -> Measure:
    """Half a game's figures would pass for a poor game's."""

    def figure(game: PlayedGame) -> float | None:
        return None if game.was_given_up else getattr(game.record, key, None)

    return Measure(key, label, figure, "count", worth)


def _held(game: PlayedGame) -> float | None:
    return None if game.record is None or game.record.held is None else int(game.record.held)


def _over_a_moon(game: PlayedGame) -> float | None:
    moons = {pause.moon for pause in game.pauses}
    spent = [sum(each.seconds for each in game.pauses if each.moon == moon) for moon in moons]
    return median(spent) if spent else None


RATINGS = (
    _rated("weighty", "Muster felt weighty"),
    _rated("ready", "Felt ready"),
    _rated("hurt", "Giving up ploughs hurt"),
    _rated("risky", "Early turns felt risky"),
)
OF_MUSTER = (
    Measure("harvest", "Harvest Score", attrgetter("record.harvest"), "count", 2),
    Measure("lost", "Settlers lost", attrgetter("record.lost"), "count"),
    Measure("unspent_iron", "Unspent iron", attrgetter("record.unspent_iron"), "count"),
    Measure("defenders", "Defenders", _defenders, "count", 2),
    Measure("turn_seconds", "Seconds over a turn", _thinking, "seconds"),
    Measure("horn_seconds", "Seconds at the horn", attrgetter("horn_seconds"), "seconds"),
)
OF_PROTOTYPES = (
    Measure("spears", "Spears forged", _spears, "count", 2),
    Measure("gear", "Gear forged", _gear, "count"),
    _share("raids_held", "Raids held", _raids_held),
)
OF_COLONY = (
    _share("gave_up", "Gave up", lambda game: int(game.was_given_up)),
    _share("held", "Held at the first horn", _held, horn=True),
    _played_out("harvest", "Harvest", 20),
    _played_out("settlers", "Settlers at the end", 3),
    _played_out("dead", "Settlers dead", 2),
    _played_out("ploughs", "Ploughs forged", 2),
    _played_out("spears", "Spears forged", 2),
    Measure("moon_seconds", "Seconds over a moon", _over_a_moon, "seconds"),
)
