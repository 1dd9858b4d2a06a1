"""Seasons played elsewhere, on paper or another machine, are put through the engine again."""

from collections.abc import Sequence

from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.muster import engine
from ploughshare.muster.hindsight import Hindsight, look_back
from ploughshare.muster.season import Allocate, Allocated, CallDefenders, FaceRaid, Season
from ploughshare.play import Refused
from ploughshare.playtest.playing import additions
from ploughshare.playtest.playing.additions import check_roll, faces_for, stepped
from ploughshare.playtest.playing.sitting import outcome
from ploughshare.playtest.study import Allocation, PlayedSeason
from ploughshare.rules import MusterRules, PrototypeRules


class _Written(Fate):
    """The two rolls, as they were written down."""

    def __init__(self, raid_turn: int, strength: int) -> None:
        super().__init__("")
        self._raid_turn, self._strength = raid_turn, strength

    def secret(self, purpose: str, about: int, dice: Dice) -> int:
        return self._raid_turn

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        return faces_for(dice, self._strength)


def replay(
    rules: MusterRules,
    allocations: Sequence[Allocation],
    raid_turn: int,
    defenders: int | None,
    strength: int,
) -> Season:
    """How the season ended. Raises Refused, naming the turn, if it cannot have been played."""
    if len(allocations) != rules.turns:
        raise Refused(f"A season has {rules.turns} turns, not {len(allocations)}.", "bad_season")
    check_roll("The raid’s turn", raid_turn, rules.raid_turn)
    check_roll("Raid Strength", strength, rules.raid_strength)
    fate = _Written(raid_turn, strength)
    season = engine.start(rules, fate).state
    for turn, made in enumerate(allocations, 1):
        try:
            season = stepped(rules, season, Allocate(made.ploughs, made.spears), fate)
            if season.stage == "horn":
                season = stepped(rules, season, CallDefenders(defenders), fate)
                season = stepped(rules, season, FaceRaid(), fate)
        except Refused as refused:
            raise Refused(f"Turn {turn}: {refused}", refused.reason) from None
    return season


def ending(rules: MusterRules, played: PlayedSeason) -> Season:
    return replay(rules, played.allocations, played.raid_turn, played.defenders, played.strength)


def follows(rules: MusterRules, played: PlayedSeason) -> bool:
    """Whether its record is what its choices and dice give. Raises Refused, as `replay` does."""
    if isinstance(rules, PrototypeRules):
        turns, raids = additions.turns_of(rules, played), played.more.raids if played.more else ()
        called = played.defenders if rules.payment == "horn" else None
        due = outcome(rules, additions.replay(rules, turns, raids, called), turns)
    else:
        due = outcome(rules, ending(rules, played))
    return all(getattr(played, key) == value for key, value in due.items())


def hindsight(rules: MusterRules, played: PlayedSeason) -> Hindsight:
    turns = enumerate(played.allocations, 1)
    events = [Allocated(turn, made.ploughs, made.spears) for turn, made in turns]
    return look_back(rules, ending(rules, played), events)
