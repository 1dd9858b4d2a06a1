"""How much CPU time the exact solver takes. Run it with `python benchmarks/solver.py`.

Each solve starts from the rules alone, and includes the worth of the date and every outcome.
"""

import resource
import sys
from fractions import Fraction
from statistics import median
from time import process_time
from timeit import repeat

from msgspec.structs import replace

from ploughshare.core.dice import Dice
from ploughshare.muster import solver
from ploughshare.muster.prototypes import solver as prototypes
from ploughshare.muster.verdict import Verdict, beside
from ploughshare.rules import MusterRules, PrototypeRules, rules_from

LIFE = Fraction(3)
RUNS = 5


def muster(**changes: object) -> MusterRules:
    rules = rules_from({"extends": "muster", "muster": changes})
    assert isinstance(rules, MusterRules)
    return rules


PRINTED = muster()
LARGE = muster(turns=30, settlers=45, iron=3, raid_turn="2d6+18", raid_strength="6d6")
AT_THE_LIMITS = muster(
    turns=solver.MOST_TURNS,
    settlers=solver.MOST_SETTLERS,
    iron=100,
    raid_turn=f"1d{solver.MOST_TURNS}",
    raid_strength="99d6",
    plough_scoring="per_turn",
)

TWO_RAIDS = muster(
    forge_limit=3,
    raids=[
        {"name": "archers", "turn": "1d4+2", "strength": "2d6"},
        {"name": "riders", "turn": "1d4+6", "strength": "3d6"},
    ],
    gear={
        "shield": {"cost": {"iron": 1}, "defence": 2, "against": ["archers"]},
        "mail": {"cost": {"iron": 2}, "defence": 1},
    },
)
IRON_BY_DICE = replace(TWO_RAIDS, iron=Dice(1, 6), forge_limit=None)
# As hard as ten turns, 15 settlers, two raids and two kinds of gear have been made, with 3 iron.
TWO_HARD_RAIDS = muster(
    raids=[
        {"turn": "1d10", "strength": "2d6"},
        {"turn": "1d10", "strength": "3d6", "chance": "1/2", "takes": "ploughs"},
    ],
    gear={key: {"cost": {"iron": 1}, "defence": 1} for key in ("shield", "mail")},
)


def solve_prototype(rules: MusterRules) -> object:
    assert isinstance(rules, PrototypeRules)
    found = prototypes.solve(rules, LIFE)
    assert isinstance(found, prototypes.Solution), "it is only an estimate"
    return prototypes.secrets_worth(rules, found)


def verdict_with_variants(rules: MusterRules) -> object:
    return [each.marks for each in beside(Verdict(rules, LIFE))[0]]


CASES = (
    ("solve, the printed game", 0.05, lambda: solver.solve(PRINTED, LIFE)),
    ("solve, 30 turns and 45 settlers", 5, lambda: solver.solve(LARGE, LIFE)),
    ("solve, two raids and two kinds of gear", 5, lambda: solve_prototype(TWO_RAIDS)),
    ("solve, the same at its hardest", 5, lambda: solve_prototype(TWO_HARD_RAIDS)),
    ("solve, iron by dice and no forge limit", 5, lambda: solve_prototype(IRON_BY_DICE)),
    ("solve, at the limits", None, lambda: solver.solve(AT_THE_LIMITS, LIFE)),
    ("verdict and variants, the printed game", None, lambda: verdict_with_variants(PRINTED)),
    ("verdict and variants, 30 turns", None, lambda: verdict_with_variants(LARGE)),
)


def main() -> int:
    missed = False
    for name, target, work in CASES:
        # Slow cases with no target to meet are not worth repeating.
        times = repeat(work, timer=process_time, number=1, repeat=RUNS if target else 1)
        line = f"{name:40} {median(times) * 1000:9.1f} ms"
        if target:
            late = median(times) >= target
            missed |= late
            line += f"   median of {RUNS}; {'MISSES' if late else 'under'} {target * 1000:g} ms"
        print(line)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{'most memory, as Linux counts it':40} {megabytes:9} MB   against 1000 MB")
    return int(missed or megabytes >= 1000)


if __name__ == "__main__":
    sys.exit(main())
