"""The exact chance to hold, against each enemy."""

from fractions import Fraction

from msgspec import Struct

from ploughshare.colony.commands import Forge
from ploughshare.colony.fights import defence
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Dice
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.arming import Arming, Arms, next_horn


class Odds(Struct, frozen=True):
    strength: int
    dice: Dice

    @property
    def chance(self) -> Fraction:
        return chance_to_hold(self.strength, self.dice)


class HornOdds(Struct, frozen=True):
    as_ordered: Odds
    armed: Odds
    arming: Arming


def against_horn(rules: ColonyRules, colony: Colony) -> Odds | None:
    """With no further order given."""
    if not next_horn(rules, colony):
        return None
    arming = Arming(rules, colony)
    return Odds(arming.strength(Arms()), arming.dice)


def horn_odds(rules: ColonyRules, colony: Colony, forged: Forge | None = None) -> HornOdds | None:
    """After this moon's forging, if that is given."""
    if not next_horn(rules, colony):
        return None
    arming = Arming(rules, colony, forged)
    as_ordered, armed = (arming.strength(each) for each in (Arms(), arming.most()))
    return HornOdds(Odds(as_ordered, arming.dice), Odds(armed, arming.dice), arming)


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
