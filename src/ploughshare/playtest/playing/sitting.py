"""A tester's season in hand. The program is the facilitator: it keeps the secret and the clock."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from ploughshare.core.fate import Fate
from ploughshare.muster import engine
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.record import record
from ploughshare.muster.season import Allocate, CallDefenders, Command, FaceRaid, Season
from ploughshare.play import Refused
from ploughshare.playtest.playing.additions import Numbers, kept, stepped
from ploughshare.playtest.questions import Answer
from ploughshare.playtest.study import Allocation, FourLines, PlayedSeason, Ratings, Study, prose
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.story.muster import telling


class Sitting(Struct, frozen=True):
    seed: str
    """The secret. It is never shown or exported."""
    season: Season | PrototypeSeason
    since: float
    """When the present choice was put to the tester, in seconds of the server's clock."""
    allocations: tuple[Allocation, ...] = ()
    horn_seconds: float | None = None
    ratings: Ratings = Ratings()
    """Format 1 kept the horn's answers here."""
    variant: str = ""
    """Format 1 kept none: it was always the one in the tester's order."""
    answers: Mapping[str, Answer] = {}
    """Those given at the horn."""
    turns: tuple[Numbers, ...] = ()
    """A prototype's."""


def begin(rules: MusterRules, now: float) -> Sitting:
    seed = secrets.token_hex(16)
    return Sitting(seed, engine.start(rules, Fate(seed)).state, now, variant=rules.name)


def allocate(rules: MusterRules, sitting: Sitting, order: Allocate, now: float) -> Sitting:
    made = Allocation(order.ploughs, order.spears, _thought(sitting, now))
    return replace(_after(rules, sitting, order, now), allocations=(*sitting.allocations, made))


def work(rules: PrototypeRules, sitting: Sitting, numbers: dict[str, int], now: float) -> Sitting:
    assert isinstance(sitting.season, PrototypeSeason)
    rolled = {"iron": rules.iron_dice.total(sitting.season.iron_faces)}
    sitting = allocate(rules, sitting, telling.as_order(rules, numbers), now)
    return replace(sitting, turns=(*sitting.turns, numbers | rolled))


def muster(rules: MusterRules, sitting: Sitting, call: CallDefenders, now: float) -> Sitting:
    first = _thought(sitting, now) if sitting.horn_seconds is None else sitting.horn_seconds
    return replace(_after(rules, sitting, call, now), horn_seconds=first)


def face_raid(
    rules: MusterRules, sitting: Sitting, answers: Mapping[str, Answer], now: float
) -> Sitting:
    return replace(_after(rules, sitting, FaceRaid(), now), answers={**sitting.answers, **answers})


def finish(
    study: Study,
    rules: MusterRules,
    sitting: Sitting,
    answers: Mapping[str, Answer],
    comment: str,
    *,
    tester: str,
    played_before: int,
) -> PlayedSeason:
    if sitting.season.stage != "ended":
        raise Refused("The season is not over yet.", "wrong_stage")
    ratings, own = study.sorted_answers({**asdict(sitting.ratings), **sitting.answers, **answers})
    return PlayedSeason(
        tester=tester,
        played_before=played_before,
        variant=rules.name,
        source="browser",
        allocations=sitting.allocations,
        horn_seconds=sitting.horn_seconds,
        **outcome(rules, sitting.season, sitting.turns),
        ratings=ratings,
        comment=prose(comment, "comment"),
        answers=own,
    )


def outcome(rules: MusterRules, ended: Season, turns: Sequence[Numbers] = ()) -> dict[str, Any]:
    """The fields of a `PlayedSeason` that follow from how it was played."""
    first, more = ended.raid, None
    if isinstance(rules, PrototypeRules) and isinstance(ended, PrototypeSeason):
        first, more = next(iter(ended.fought), None), kept(rules, turns, ended)
    return {
        "raid_turn": first.turn if first else 0,
        "defenders": first.defenders if first else 0,
        "strength": first.strength if first else 0,
        "record": four_lines(rules, ended),
        "more": more,
    }


def four_lines(rules: MusterRules, season: Season) -> FourLines:
    lines = record(rules, season)
    harvest = round(float(lines.harvest), 4)
    return FourLines(harvest, lines.survivors, lines.lost, lines.unspent_iron)


def _after(rules: MusterRules, sitting: Sitting, command: Command, now: float) -> Sitting:
    season = stepped(rules, sitting.season, command, Fate(sitting.seed))
    return replace(sitting, season=season, since=now)


def _thought(sitting: Sitting, now: float) -> float:
    # The clock may have been set back.
    return round(max(0.0, now - sitting.since), 1)
