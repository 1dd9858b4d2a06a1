"""Difficulty: old troubles may end, and then a new one comes (D1, D2)."""

from msgspec.structs import replace

from ploughshare.colony.content import scenes
from ploughshare.colony.events import DifficultyCame
from ploughshare.colony.fights import feud, pirates
from ploughshare.colony.state.colony import Colony, Scene
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Difficulty, Size


def play(step: Step) -> None:
    threats = step.colony.threats
    if threats.blockade:
        pirates.await_navy(step)
    if threats.feud:
        feud.seek_peace(step, threats.feud)
    ruled = step.colony.moon.ruled_difficulty
    came = DifficultyCame(ruled, size_of(step.rules, ruled), ()) if ruled else _roll(step)
    acting = scenes.prepared(step, Scene(came.difficulty, ruled=bool(ruled)))
    if acting is None:
        came, acting = replace(came, difficulty="quiet"), scenes.prepared(step, Scene("quiet"))
    step.tell(came)
    if came.size == "large" and came.difficulty != "quiet":
        _start_cooldown(step)
    if acting:
        scenes.act(acting)
    if came.difficulty != step.colony.threats.last_difficulty:
        step.set_threats(last_difficulty=came.difficulty)


def large_is_barred(colony: Colony) -> bool:
    return colony.threats.barred_from <= colony.turn <= colony.threats.barred_until


def size_of(rules: ColonyRules, difficulty: Difficulty) -> Size:
    """The first table that lists it. One that none lists counts as small."""
    tables = rules.difficulty
    if difficulty in tables.small:
        return "small"
    if difficulty in tables.medium:
        return "medium"
    return "large" if difficulty in tables.large else "small"


def _roll(step: Step) -> DifficultyCame:
    tables = step.rules.difficulty
    first = step.die("difficulty_size", len(tables.size))
    size = tables.size[first - 1]
    if size == "large" and large_is_barred(step.colony):
        return DifficultyCame("quiet", size, (first,))
    table = tables.small if size == "small" else tables.medium if size == "medium" else tables.large
    second = step.die(f"difficulty_{size}", len(table))
    return DifficultyCame(table[second - 1], size, (first, second))


def _start_cooldown(step: Step) -> None:
    turn, tables = step.colony.turn, step.rules.difficulty
    if step.colony.threats.last_large == turn - 1:
        first, length = turn + 1, tables.rest_after_two
    else:
        first, length = turn + 2, tables.rest_after_one
    step.set_threats(last_large=turn, barred_from=first, barred_until=first + length - 1)
