"""A bot at the engine, with no save in between."""

from collections.abc import Iterable, Iterator

from ploughshare.bots.view import PLAYERS_COMMANDS, Bot, BotError, View, cause_of
from ploughshare.colony import engine
from ploughshare.colony.commands import Command
from ploughshare.colony.events import Event
from ploughshare.colony.founding import found
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import drawn

MOST_ORDERS = 5000
"""At one stage. A bot that gives more is taken never to stop."""
YEARS_WITHOUT_CHARTER = 3

Move = tuple[Command, Done[Colony, Event]]


def play_out(
    rules: ColonyRules,
    bot: Bot,
    seed: str,
    turns: int | None = None,
    *,
    beside: Iterable[Move] = (),
) -> Iterator[Move]:
    """Each command of one campaign with what it did, until the game ends or `turns` are played.

    Rules with no Charter never end by themselves, and are played for three years by default.
    `beside` is another game of these rules and this seed: until the two part, its moves are taken
    as they stand. Raises BotError.
    """
    rules, fate = drawn(rules, seed), Fate(seed)
    return play_on(rules, found(rules, fate).state, bot, fate, turns, beside=beside)


def play_on(
    rules: ColonyRules,
    colony: Colony,
    bot: Bot,
    fate: Fate,
    turns: int | None = None,
    *,
    beside: Iterable[Move] = (),
) -> Iterator[Move]:
    """As `play_out`, from any colony."""
    if turns is None:
        turns = rules.last_turn or YEARS_WITHOUT_CHARTER * rules.calendar.moons
    known = iter(beside)
    shared = next(known, None)
    while colony.stage != "ended" and colony.turn <= turns:
        opening, view = colony, View(rules, colony)
        for command in _orders(bot, view):
            if shared and shared[0] == command:
                outcome, shared = shared[1], next(known, None)
            else:
                outcome, shared = _obeyed(bot, view, colony, command, fate), None
            colony = view.colony = outcome.state
            yield command, outcome
            if engine.ends_stage(command, opening, colony):
                break


def _obeyed(
    bot: Bot, view: View, colony: Colony, command: Command, fate: Fate
) -> Done[Colony, Event]:
    step = engine.carry_out if view.has_passed(colony, command) else engine.step
    try:
        outcome = step(view.rules, colony, command, fate)
    except (TypeError, AttributeError) as error:
        # Annotations bind nobody, so a command's fields may hold anything.
        raise _fault(bot, colony, f"gave {command!r}, which failed: {error}") from error
    if not isinstance(outcome, Done):
        assert isinstance(outcome, Refusal)
        raise _fault(bot, colony, f"gave {command!r}, which is refused: {cause_of(outcome)}")
    return outcome


def _orders(bot: Bot, view: View) -> Iterator[Command]:
    """The bot's orders and then the way on, with any fault in its own code put down to it."""
    colony = view.colony
    fault = ""
    try:
        for given, command in enumerate(bot.orders(view) or ()):
            if type(command) not in PLAYERS_COMMANDS:
                fault = f"gave {command!r:.80}, which is not a player's command"
                break
            if given == MOST_ORDERS:
                fault = f"gave over {MOST_ORDERS} orders and never went on"
                break
            yield command
    except Exception as error:
        raise _fault(bot, colony, f"raised {type(error).__name__}: {error}") from error
    if fault:
        raise _fault(bot, colony, fault)
    onward = engine.way_on(view.rules, view.colony)
    assert onward
    yield onward


def _fault(bot: Bot, colony: Colony, what: str) -> BotError:
    return BotError(f"bot {type(bot).__name__}, on turn {colony.turn} ({colony.stage}), {what}")
