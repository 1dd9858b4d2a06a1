"""A tester's colony in hand. The game is among the saves, unlisted; here is what is noted of it."""

import secrets
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.events import Forged, Fought
from ploughshare.play import ColonyGame, Saves
from ploughshare.playtest.questions import Answer
from ploughshare.playtest.study import (
    End,
    GameRecord,
    LaterHorn,
    Moves,
    Pause,
    PlayedGame,
    Study,
    Tester,
    prose,
)
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import drawn
from ploughshare.saves.store import TESTERS_GAME
from ploughshare.story.news.history import each_of
from ploughshare.story.text import words

LONGEST_THOUGHT = 300
"""Seconds between two moves. Any more is taken for a break."""
AWAY = 30 * 60
"""Seconds without a move, after which the report says that a tester has stopped."""

STEPS = {
    "work": "Setting jobs",
    "investment": "Forging and building",
    "campaign": "Answering a call to arms",
    "navy": "Answering a blockade",
    "horn": "Calling the muster",
}
"""Any other step is a choice, and goes by its event's name."""


class ColonySitting(Struct, frozen=True):
    variant: str
    game: str
    setting: str
    since: float
    moon: int
    step: str
    pauses: tuple[Pause, ...] = ()
    answers: Mapping[str, Answer] = {}
    """Those given at the first horn."""
    asked_in: int = 0
    """The moon of the last horn whose questions were answered."""
    later_horns: tuple[LaterHorn, ...] = ()


def begin(
    saves: Saves, rules: ColonyRules, tester: Tester, token: str, now: float
) -> ColonySitting:
    """A tester draws one Charter and landing for all their games, but new dice for each."""
    laid = drawn(rules, tester.id)
    game = saves.found_unlisted(f"{TESTERS_GAME}{token}-{secrets.token_hex(4)}", laid)
    return ColonySitting(rules.name, game.id, _setting(laid), now, game.view.turn, _step(game))


def moved(
    sitting: ColonySitting, game: ColonyGame, now: float, *, undone: bool, refused: bool
) -> ColonySitting:
    """After any order: the time that it took goes to the step at which it was given."""
    pauses = {(each.moon, each.step): each for each in sitting.pauses}
    here = pauses.get((sitting.moon, sitting.step), Pause(sitting.moon, sitting.step, 0))
    seconds = round(here.seconds + min(max(0.0, now - sitting.since), LONGEST_THOUGHT), 1)
    pauses[here.moon, here.step] = replace(
        here, seconds=seconds, undone=here.undone + undone, refused=here.refused + refused
    )
    sitting = replace(sitting, since=now, pauses=tuple(pauses.values()))
    # A game that has ended is at no step, and the last is where it was given up.
    return sitting if game.over else replace(sitting, moon=game.view.turn, step=_step(game))


def owes_answers(sitting: ColonySitting, game: ColonyGame) -> bool:
    return game.view.stage == "horn" and sitting.asked_in != game.view.turn


def answered(
    study: Study, sitting: ColonySitting, moon: int, answers: Mapping[str, Answer], now: float
) -> ColonySitting:
    """At a horn. The time spent on questions is no part of the game."""
    sitting = replace(sitting, asked_in=moon, since=now)
    if not sitting.answers:
        return replace(sitting, answers=answers)
    later = LaterHorn(moon, *study.sorted_answers(answers))
    return replace(sitting, later_horns=(*sitting.later_horns, later))


def is_over(study: Study, game: ColonyGame) -> bool:
    return game.over or game.view.turn > study.moons


def end_of(game: ColonyGame) -> End:
    verdict = game.view.ending.verdict if game.view.ending else None
    return "gave_up" if verdict == "given_up" else "lost" if verdict == "lost" else "finished"


def finish(
    study: Study,
    sitting: ColonySitting,
    game: ColonyGame | None,
    answers: Mapping[str, Answer],
    comment: str,
    *,
    tester: str,
    played_before: int,
) -> PlayedGame:
    ratings, own = study.sorted_answers({**sitting.answers, **answers})
    return PlayedGame(
        tester=tester,
        played_before=played_before,
        variant=sitting.variant,
        setting=sitting.setting,
        end=end_of(game) if game else "left",
        moon=min(sitting.moon, study.moons),
        step=sitting.step,
        record=record(game) if game else None,
        pauses=sitting.pauses,
        ratings=ratings,
        comment=prose(comment, "comment"),
        answers=own,
        later_horns=sitting.later_horns,
    )


def left(study: Study, sitting: ColonySitting, tester: str, played_before: int) -> PlayedGame:
    """Closed as a game that the tester never came back to."""
    return finish(study, sitting, None, {}, "", tester=tester, played_before=played_before)


def with_moves(played: PlayedGame, game: ColonyGame) -> PlayedGame:
    commands = tuple(entry.command for entry in game.history() if entry.command is not None)
    return replace(played, moves=Moves(game.secret_seed, commands))


def follows(study: Study, played: PlayedGame) -> bool:
    """Whether its moves, played again, end as it says. Raises Refused if one is illegal."""
    rules = study.rules(played.variant)
    if played.moves is None or not isinstance(rules, ColonyRules):
        return False
    laid = drawn(rules, played.tester)
    with Saves() as saves:
        game = saves.found_played("Replay", played.moves.seed, laid, played.moves.commands)
        stopped = is_over(study, game) and game.view.turn <= study.moons + 1
        due = end_of(game), record(game), _setting(laid)
    return stopped and due == (played.end, played.record, played.setting)


def record(game: ColonyGame) -> GameRecord:
    colony, events = game.view, game.events()
    forged = each_of(Forged, events)
    return GameRecord(
        harvest=colony.stores.harvest,
        settlers=colony.size,
        dead=colony.deaths,
        ploughs=sum(each.ploughs for each in forged),
        spears=sum(each.spears for each in forged),
        held=next((each.won for each in each_of(Fought, events) if each.fight == "horn"), None),
    )


def _setting(laid: ColonyRules) -> str:
    return ", ".join(each.name for each in laid.variants.values())


def _step(game: ColonyGame) -> str:
    colony = game.view
    if colony.stage == "choice" and colony.choice:
        return words.record_name(game.rules, "events", colony.choice.event)
    return STEPS[colony.stage]
