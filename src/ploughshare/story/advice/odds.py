"""The exact chance to hold, against each enemy."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from ploughshare.colony.commands import Forge
from ploughshare.colony.fights import defence
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Dice
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.arming import Arming, Arms, next_horn
from ploughshare.story.text.grammar import percent
from ploughshare.story.text.names import noun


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
    """With no further order given. Warbands have no one strength: `bargain.stand` is for them."""
    if rules.warbands or not next_horn(rules, colony):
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


def told_apart(rules: ColonyRules, splits: Sequence[HornOdds]) -> list[tuple[str, str]]:
    """A figure and its label for each way to forge, by the first measure on which they differ.

    Far from the horn there is time to arm whatever is forged now, so that chance tells nothing.
    """
    armed = [
        (
            percent(e.armed.chance),
            "to hold" if e.armed.chance == e.as_ordered.chance else "if you arm",
        )
        for e in splits
    ]
    ordered = [(percent(each.as_ordered.chance), "as ordered") for each in splits]
    strength = [(str(each.as_ordered.strength), noun(rules, "defence")) for each in splits]
    measures = (armed, ordered, strength)
    return next((each for each in measures if len({figure for figure, _ in each}) > 1), armed)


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
    return (
        ("the horn", odds) if odds else (noun(rules, "pirates", 2), against_pirates(rules, colony))
    )
