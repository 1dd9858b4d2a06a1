"""Who falls when a line breaks, and whom armour saves."""

from collections.abc import Callable, Sequence

from ploughshare.colony.fights.defence import Force, bearers
from ploughshare.rules import ColonyRules

Settlers = tuple[int, ...]


def armoured(rules: ColonyRules, force: Force) -> Settlers:
    """Those whose gear turns a death into a wound."""
    saving = [
        who for s, who in bearers(rules, force).items() if s in rules.gear and rules.gear[s].saves
    ]
    return tuple(dict.fromkeys([each for who in saving for each in who]))


def toll(
    rules: ColonyRules,
    force: Force,
    at_risk: Sequence[int],
    deaths: int,
    lot: Callable[[Sequence[int], int], Settlers],
) -> tuple[Settlers, Settlers]:
    """The fallen and the saved. Armour takes the first blows, and a lot is drawn for the rest."""
    saved = armoured(rules, force)[:deaths] if deaths > 0 else ()
    exposed = [each for each in at_risk if each not in saved] if saved else at_risk
    return lot(exposed, deaths - len(saved)), saved
