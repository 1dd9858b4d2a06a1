"""A bot at the engine, with no save in between."""

from collections.abc import Iterator

from ploughshare.bots.view import Bot, BotError, View
from ploughshare.colony import engine
from ploughshare.colony.commands import Command
from ploughshare.colony.events import Event
from ploughshare.colony.founding import found
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state import Colony
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done, Paused
from ploughshare.rules import ColonyRules

MOST_ORDERS = 5000
"""At one stage. A bot that gives more is taken never to stop."""
YEARS_WITHOUT_CHARTER = 3

Played = tuple[Command, Done[Colony, Event]]


def play_out(rules: ColonyRules, bot: Bot, seed: str, turns: int | None = None) -> Iterator[Played]:
    """Each command of one campaign with what it did, until the game ends or `turns` are played.

    Rules with no Charter never end by themselves, and are played for three years by default.
    Raises BotError.
    """
    fate = Fate(seed)
    colony = found(rules, fate).state
    if turns is None:
        turns = rules.last_turn or YEARS_WITHOUT_CHARTER * rules.calendar.moons
    while colony.stage != "ended" and colony.turn <= turns:
        for played in play_stage(rules, colony, bot, fate):
            yield played
        colony = played[1].state


def play_stage(rules: ColonyRules, colony: Colony, bot: Bot, fate: Fate) -> Iterator[Played]:
    """Ask the bot once, and play until the colony has left the stage that it waits at."""
    stage, turn, view = colony.stage, colony.turn, View(rules, colony)
    for command in _orders(bot, view):
        outcome = engine.step(rules, colony, command, fate)
        if not isinstance(outcome, Done):
            assert not isinstance(outcome, Paused)
            raise _fault(bot, colony, f"gave {command!r}, which is refused: {_cause(outcome)}")
        colony = view.colony = outcome.state
        yield command, outcome
        if colony.stage != stage or colony.turn != turn:
            return
    onward = engine.way_on(rules, colony)
    assert onward
    outcome = engine.step(rules, colony, onward, fate)
    assert isinstance(outcome, Done)
    yield onward, outcome


def _orders(bot: Bot, view: View) -> Iterator[Command]:
    """The bot's orders, with whatever goes wrong in its own code put down to it."""
    colony = view.colony
    try:
        for given, command in enumerate(bot.orders(view) or ()):
            if not isinstance(command, Command):
                raise _fault(bot, colony, f"gave {command!r:.80}, which is not a command")
            if given == MOST_ORDERS:
                raise _fault(bot, colony, f"gave over {MOST_ORDERS} orders and never went on")
            yield command
    except BotError:
        raise
    except Exception as error:
        raise _fault(bot, colony, f"raised {type(error).__name__}: {error}") from error


def _fault(bot: Bot, colony: Colony, what: str) -> BotError:
    return BotError(f"bot {type(bot).__name__}, on turn {colony.turn} ({colony.stage}), {what}")


def _cause(refusal: ColonyRefusal) -> str:
    about = [word for word in (refusal.subject, refusal.other) if word]
    if refusal.need or refusal.have:
        about.append(f"needs {refusal.need}, has {refusal.have}")
    return refusal.reason.replace("_", " ") + (f" ({', '.join(about)})" if about else "")
