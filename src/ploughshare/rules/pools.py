"""The variants that rules can still be given, and the keys that are kept from them."""

from collections.abc import Iterator, Mapping, Sequence

from ploughshare.core.memo import cached
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, remedy
from ploughshare.rules.files.catalogue import shipped_keys
from ploughshare.rules.files.layers import Keys, leaves, nested_at, stacked, value_at
from ploughshare.rules.files.text import inline
from ploughshare.rules.variants import declared, from_inline, variants_of

_OF_THE_FILE = ("format", "name", "extends")


@cached
def pools(rules: ColonyRules) -> Mapping[str, Mapping[str, Keys]]:
    """For each kind that is yet to be drawn, the keys of each variant's file."""
    if not rules.undrawn:
        return {}
    home = (rules.extends or rules.name).partition("+")[0]
    files = {key: shipped_keys(part) for key, part in variants_of(home).items()}
    files |= {key: from_inline(text) for key, text in rules.offers.items()}
    return {
        kind: {
            k: rules_only(keys)
            for k, keys in files.items()
            if declared(keys, k).get("kind") == kind
        }
        for kind in rules.undrawn
    }


def rules_only(keys: Keys) -> Keys:
    """Without the keys that a file says of itself."""
    return {key: each for key, each in keys.items() if key not in _OF_THE_FILE}


def kept_keys(rules: ColonyRules, base: Sequence[Keys], house: Sequence[Keys]) -> str:
    """What house rules give just as it was, and a variant would change.

    All else that they give shows as a difference from their set, and wins for that.
    """
    if not house or not rules.undrawn:
        return ""
    files = [keys for pool in pools(rules).values() for keys in pool.values()]
    paths = [path for keys in files for part in (keys, _adjust(keys)) for path, _ in leaves(part)]
    touched = {path[:length] for path in paths for length in range(1, len(path) + 1)}
    below = stacked(base)
    kept = [
        nested_at(path, value)
        for path, value in sorted(leaves(stacked(house)), key=lambda leaf: leaf[0])
        if path in touched and value == value_at(below, path)
    ]
    return inline(stacked(kept)) if kept else ""


def _adjust(keys: Keys) -> Keys:
    changes = keys.get("adjust")
    return changes if isinstance(changes, dict) else {}


def variant_faults(rules: ColonyRules) -> Iterator[Fault]:
    for kind, draw in rules.draws.items():
        named = [key for key, each in rules.variants.items() if each.kind == kind]
        if len(named) > 1:
            both = " and ".join(f"`{key}`" for key in named)
            yield Fault("variants", f"a game has one {draw.name}, and here are {both}; keep one")
    unread = [fault for key, text in rules.offers.items() for fault in _offer(rules, key, text)]
    try:
        from_inline(rules.kept)
    except ValueError:
        unread.append(Fault("kept", "is written by `rules show`; give an empty text"))
    yield from unread
    for kind, pool in () if unread else pools(rules).items():
        if not pool:
            yield Fault(f"draws.{kind}", "has nothing to draw; add a variant to `offers`")
        for key in rules.draws[kind].among:
            if pool and key not in pool:
                yield Fault(f"draws.{kind}.among", f"there is no `{key}`; {remedy(key, pool)}")


def _offer(rules: ColonyRules, key: str, text: str) -> Iterator[Fault]:
    try:
        kind = declared(from_inline(text), key).get("kind")
    except ValueError:
        problem = f"there is no file `{text[:60]}` beside this one; name one, or give its keys"
        yield Fault(f"offers.{key}", problem)
        return
    if not isinstance(kind, str) or kind not in rules.draws:
        kinds = ", ".join(rules.draws) or "those under [draws]"
        yield Fault(f"offers.{key}", f"give it [variants.{key}], with a `kind` from {kinds}")
