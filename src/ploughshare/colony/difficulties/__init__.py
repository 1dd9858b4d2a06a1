"""The difficulties (D3 to D11), a file each."""

from collections.abc import Callable, Mapping

from ploughshare.colony.difficulties import (
    camp,
    campaign,
    disease,
    drought,
    fire,
    pests,
    pirates,
    storms,
    strife,
)
from ploughshare.colony.step import Step
from ploughshare.rules.words import Difficulty

STRIKES: Mapping[Difficulty, Callable[[Step], None]] = {
    "pests": pests.strike,
    "drought": drought.strike,
    "campaign": campaign.strike,
    "storms": storms.strike,
    "camp": camp.strike,
    "disease": disease.strike,
    "pirates": pirates.strike,
    "fire": fire.strike,
    "strife": strife.strike,
    "quiet": lambda step: None,
}
