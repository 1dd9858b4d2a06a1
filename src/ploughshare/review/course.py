"""A campaign as a review reads it: what was ordered at each stage, and what each moon brought."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from msgspec import Struct

from ploughshare.bots import Bot, play_out
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.engine import ends_stage
from ploughshare.colony.events import Event
from ploughshare.colony.founding import found
from ploughshare.colony.referee.commands import Memo, Ruling
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.play.game import ColonyGame
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import drawn
from ploughshare.story.news.history import by_turn
from ploughshare.story.text import words

MOST_MOONS = 130


class Unreviewable(Exception):
    """Says why, in a sentence for the player."""


class Played(NamedTuple):
    command: Command | None
    """None for the founding."""
    events: tuple[Event, ...]
    state: Colony


class Decision(Struct, frozen=True):
    """One stage of a moon, from its opening to the order that ended it."""

    colony: Colony
    orders: tuple[Command, ...]


class Course(Struct, frozen=True):
    rules: ColonyRules
    openings: tuple[Colony, ...]
    """Of each moon that has closed, and last the colony as the last of them left it."""
    events: tuple[tuple[Event, ...], ...]
    """Of each moon that has closed."""
    decisions: tuple[Decision, ...]

    def events_of(self, turn: int) -> tuple[Event, ...]:
        return self.events[turn - self.openings[0].turn]

    @classmethod
    def of(cls, game: ColonyGame) -> Self:
        """Raises Unreviewable."""
        played = (Played(each.command, each.events, each.state) for each in game.history())
        return cls.read(game.founding_rules, played)

    @classmethod
    def of_bot(cls, rules: ColonyRules, bot: Bot, seed: str) -> Self:
        """Of a game that is played here and now, with no save."""
        rules = drawn(rules, seed)
        founded = found(rules, Fate(seed))
        played = [Played(c, done.events, done.state) for c, done in play_out(rules, bot, seed)]
        return cls.read(rules, [Played(None, founded.events, founded.state), *played])

    @classmethod
    def read(cls, rules: ColonyRules, journal: Iterable[Played]) -> Self:
        """From the founding, as far as the Charter's judgement. Raises Unreviewable."""
        _require_charter(rules)
        entries = iter(journal)
        _, founding, colony = next(entries)
        openings, events, begun = [colony], list(founding), colony
        decisions: list[Decision] = []
        orders: list[Command] = []
        for command, happened, after in entries:
            events += happened
            if isinstance(command, Ruling | Memo):
                # The referee's doing is nobody's judgement, so the stage is taken up from here.
                _require_same_rules(rules, after)
                begun, orders = after, []
            elif command and not isinstance(command, do.Rename):
                orders.append(command)
                if ends_stage(command, colony, after):
                    decisions.append(Decision(begun, tuple(orders)))
                    begun, orders = after, []
            if after.turn != colony.turn or after.stage == "ended":
                openings.append(after)
            if (colony := after).stage == "ended":
                break
        if len(openings) == 1:
            raise Unreviewable("There is nothing to review until a moon has closed.")
        turns = by_turn(events)
        closed = [each.turn for each in openings[:-1]]
        return cls(
            rules,
            tuple(openings),
            tuple([tuple(turns.get(turn, ())) for turn in closed]),
            tuple([each for each in decisions if each.colony.turn in closed]),
        )


def _require_charter(rules: ColonyRules) -> None:
    charter = words.noun(rules, "charter")
    if not rules.last_turn:
        raise Unreviewable(f"These rules have no {charter}, so there is no win to reckon with.")
    if rules.last_turn > MOST_MOONS:
        raise Unreviewable(
            f"This {charter} runs for {rules.last_turn} moons, "
            f"and a review takes at most {MOST_MOONS}."
        )


def _require_same_rules(rules: ColonyRules, colony: Colony) -> None:
    if colony.rules_in_force(rules) != rules:
        raise Unreviewable(
            "The referee changed the rules in play, so the chances before and after "
            "cannot be compared."
        )
