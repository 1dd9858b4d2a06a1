"""The exact chance to hold, against each enemy."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony import defence, horn
from ploughshare.colony.state import Colony, ThisMoon
from ploughshare.core.dice import Dice
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules


class Odds(Struct, frozen=True):
    strength: int
    dice: Dice

    @property
    def chance(self) -> Fraction:
        return chance_to_hold(self.strength, self.dice)


def against_horn(rules: ColonyRules, colony: Colony) -> Odds | None:
    """At the earliest moon in which it can sound, with today's settlers and arms."""
    turns = horn.possible_turns(rules, colony)
    if not turns:
        return None
    if colony.charter is None and rules.last_turn and turns[0] > rules.last_turn:
        return None
    if turns[0] != colony.turn:
        colony = replace(colony, turn=turns[0], moon=ThisMoon())
    return Odds(defence.defence(rules, colony).strength, defence.horn_strength(rules, colony))


def against_pirates(rules: ColonyRules, colony: Colony) -> Odds:
    return Odds(defence.defence(rules, colony).strength, defence.pirate_strength(rules, colony))


def against_camp(rules: ColonyRules, colony: Colony) -> Odds | None:
    camp = colony.threats.camp
    if camp is None:
        return None
    return Odds(defence.sortie(rules, colony).strength, defence.camp_strength(rules, camp))


def at_home(rules: ColonyRules, colony: Colony) -> tuple[str, Odds]:
    """The gravest enemy that these rules send against the town, and the odds."""
    odds = against_horn(rules, colony)
    return ("the horn", odds) if odds else ("pirates", against_pirates(rules, colony))
