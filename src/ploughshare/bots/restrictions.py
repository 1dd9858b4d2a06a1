"""What the steward can be forbidden, to measure what each part of the game is worth."""

from ploughshare.rules import ColonyRules
from ploughshare.rules.words import JOBS, POLICIES

THREAT_WAYS = ("sortie", "pay_off", "supply", "lend", "warn", "navy", "watch", "feast", "guards")


def restrictions(rules: ColonyRules) -> tuple[str, ...]:
    """Every key that `Steward(forbidden=...)` takes under these rules."""
    # The watch and the sortie are jobs, but are listed once, as ways of meeting a threat.
    jobs = [job for job in JOBS if job != "idle" and job not in THREAT_WAYS]
    return (
        *[f"building:{kind}" for kind in rules.buildings],
        *[f"job:{job}" for job in jobs],
        *[f"deal:{deal}" for deal in rules.trade.deals],
        *[f"threat:{way}" for way in THREAT_WAYS],
        *[f"tax:{policy}" for policy in POLICIES],
    )
