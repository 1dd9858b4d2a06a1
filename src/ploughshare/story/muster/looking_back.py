"""A finished prototype's luck and judgement, in words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ploughshare.muster.prototypes import hindsight
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.season import Event
from ploughshare.muster.solver import TooLarge
from ploughshare.rules import Fault, PrototypeRules
from ploughshare.story.muster import telling
from ploughshare.story.muster.figures import figure, signed, tabled
from ploughshare.story.text.grammar import counted


class LookBack(NamedTuple):
    summary: str
    account: list[tuple[str, str]]
    slips: list[str]


def look_back(
    rules: PrototypeRules, season: PrototypeSeason, events: Sequence[Event], life: Fraction
) -> LookBack:
    """Raises TooLarge."""
    if rules.payment == "horn":
        raise TooLarge([Fault("", "only forging is judged, and these rules pay at the horn")])
    past = hindsight.look_back(rules, season, events, life)
    slipped = f"Your choices on {counted(len(past.slips), 'turn')} cost {figure(-past.judgement)}."
    luck = f"The dice {'gave' if past.luck > 0 else 'took'} {figure(abs(past.luck))}."
    return LookBack(
        f"With a life at {figure(life)} Harvest, your season was worth {figure(past.result)}. "
        + (slipped if past.slips else "No choice of yours could have been bettered.")
        + (f" {luck}" if past.luck else " The dice made no difference."),
        [
            ("The best plan, on average", tabled(past.value)),
            ("Judgement", signed(past.judgement)),
            ("Luck", signed(past.luck)),
            ("Your season", tabled(past.result)),
        ],
        [
            f"{telling.date(rules, each.turn)}: you forged {telling.order(rules, each.given)}. "
            f"Forging {telling.order(rules, each.best)} was worth {figure(each.cost)} more."
            for each in past.slips
        ],
    )
