"""The rule sets that a colony can be founded with."""

from ploughshare.play import Refused
from ploughshare.rules import ColonyRules, shipped, shipped_names


def colony_sets() -> dict[str, str]:
    """What a form sends for each, and what it is called."""
    return {name: name for name in shipped_names() if isinstance(shipped(name), ColonyRules)}


def colony_rules(name: str) -> ColonyRules:
    rules = shipped(name)
    if not isinstance(rules, ColonyRules):
        raise Refused(f"“{rules.name}” is for The Muster, not for a colony.", "wrong_rules")
    return rules
