"""The rules that one seed's game is played by, once its variants have been drawn."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import convert
from msgspec.json import decode, encode
from msgspec.structs import replace

from ploughshare.core.fate import Fate
from ploughshare.core.memo import cached
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, RulesError
from ploughshare.rules.files.adjusting import adjusted
from ploughshare.rules.files.layers import stacked
from ploughshare.rules.files.reading import read
from ploughshare.rules.files.writing import every_key, own_keys
from ploughshare.rules.loading import base_of, is_shipped, rules_from, shipped
from ploughshare.rules.pools import pools
from ploughshare.rules.variants import Variant, declared

_RECORDS = (
    *("variants", "goals", "events", "statuses", "traits", "tables", "buildings", "jobs"),
    *("stocks", "recipes", "gear", "warbands", "partners", "standings", "finds"),
)


def drawn(rules: ColonyRules, seed: str) -> ColonyRules:
    """The same rules, if they leave nothing to be drawn. Raises RulesError."""
    if not rules.undrawn:
        return rules
    return _laid(rules, tuple([in_order(rules, kind, seed)[0] for kind in rules.undrawn]))


def in_order(rules: ColonyRules, kind: str, seed: str) -> list[str]:
    """Those that can be drawn, the seed's own first. One more in the pool moves no other."""
    fate, keys = Fate(seed), rules.draws[kind].among or pools(rules)[kind]
    return sorted(keys, key=lambda key: fate.draw(f"variants.{key}", 0))


@cached
def on_offer(rules: ColonyRules) -> Mapping[str, Variant]:
    """All that can still be named or drawn."""
    found = [each for pool in pools(rules).values() for each in pool.items()]
    return {key: convert(declared(keys, key), Variant) for key, keys in found}


def check_draws(rules: ColonyRules) -> None:
    """Lay each that can be drawn, so that no founding is the first to fail. Raises RulesError."""
    for kind, pool in pools(rules).items():
        for key in rules.draws[kind].among or pool:
            _laid(rules, (key,))


@cached
def _laid(rules: ColonyRules, keys: tuple[str, ...]) -> ColonyRules:
    # A worker is sent a new copy of the rules with every task.
    return _laid_once(_encoded(rules), keys)


@cached
def _encoded(rules: ColonyRules) -> bytes:
    return encode(rules)


@lru_cache(maxsize=128)
def _laid_once(encoded: bytes, keys: tuple[str, ...]) -> ColonyRules:
    rules = decode(encoded, type=ColonyRules)
    if is_shipped(rules):
        laid = shipped("+".join([rules.name, *keys]))
    else:
        files = {key: each for pool in pools(rules).values() for key, each in pool.items()}
        stack = [base_of(rules).name, *[key for key in keys if key not in rules.offers]]
        added = [files[key] for key in keys if key in rules.offers]
        try:
            laid = rules_from(own_keys(rules) | {"extends": stack}, beneath=added)
        except RulesError as error:
            where = f"with `{'+'.join(keys)}`, "
            raise RulesError([Fault(f.key, where + f.problem) for f in error.faults]) from None
    assert isinstance(laid, ColonyRules)
    return laid


@cached
def widest(rules: ColonyRules) -> ColonyRules:
    """With the records of all that can be drawn, and the longest Charter: to report by, only."""
    if not rules.undrawn:
        return rules
    base = every_key(rules)
    files = [
        adjusted([base, keys])[0][1]
        for kind, pool in pools(rules).items()
        for key, keys in pool.items()
        if key in (rules.draws[kind].among or pool)
    ]
    whole = read(stacked([base, *files]), ColonyRules)[0]
    years = [each.get("charter", {}).get("years", rules.charter.years) for each in files]
    if "years" in own_keys(rules).get("charter", {}):
        years = [rules.charter.years]
    tables = {table: {**getattr(whole, table), **getattr(rules, table)} for table in _RECORDS}
    return replace(
        rules,
        charter=replace(rules.charter, years=max(years)),
        trade=replace(rules.trade, deals={**whole.trade.deals, **rules.trade.deals}),
        **tables,
    )
