"""Rule types, the shipped rule sets, and loading and checking them."""

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, RulesError
from ploughshare.rules.files.catalogue import shipped_names
from ploughshare.rules.loading import (
    Rules,
    load_rules,
    parse_rules,
    rules_from,
    shipped,
    shipped_colony,
    shipped_for,
)
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.prototypes import PrototypeRules

__all__ = [
    "ColonyRules",
    "Fault",
    "MusterRules",
    "PrototypeRules",
    "Rules",
    "RulesError",
    "load_rules",
    "parse_rules",
    "rules_from",
    "shipped",
    "shipped_colony",
    "shipped_for",
    "shipped_names",
]
