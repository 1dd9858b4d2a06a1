"""A study's variants in one cell. A colony's rules are too long for that, so it names them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2s

from msgspec import Struct
from msgspec.json import encode

from ploughshare.playtest.files.csv_rows import Row
from ploughshare.playtest.files.faults import bad_file
from ploughshare.playtest.study import MOST_VARIANTS, Study
from ploughshare.rules import Rules, RulesError, parse_rules, shipped
from ploughshare.rules.files.writing import as_toml
from ploughshare.rules.loading import is_shipped

_LONGEST_CHANGES = 24_000 // MOST_VARIANTS
"""A spreadsheet's cell holds 32,767 characters."""


class _Named(Struct, frozen=True, omit_defaults=True):
    name: str
    digest: str
    changes: str = ""
    """Its rules file, unless it is shipped or long."""


def cell(study: Study) -> str:
    return encode([*map(_named, study.variants)] if study.of_colony else study.variants).decode()


def variants(row: Row, of_colony: bool, known: Iterable[Rules]) -> tuple[Rules, ...]:
    if not of_colony:
        whole: tuple[Rules, ...] = row.decoded("variants", tuple[Rules, ...], "rules")
        return whole
    named, here = row.decoded("variants", list[_Named], "rules"), list(known)
    if len(named) > MOST_VARIANTS:
        raise row.fault(f"names {len(named)} variants, and the most is {MOST_VARIANTS}")
    return tuple(_found(each, here) for each in named)


def _digest(rules: Rules) -> str:
    return blake2s(encode(rules), digest_size=8).hexdigest()


def _named(rules: Rules) -> _Named:
    changes = "" if is_shipped(rules) else as_toml(rules, whole=False)
    return _Named(rules.name, _digest(rules), changes * (len(changes) <= _LONGEST_CHANGES))


def _found(named: _Named, known: Sequence[Rules]) -> Rules:
    for rules in known:
        if rules.name == named.name and _digest(rules) == named.digest:
            return rules
    with suppress(RulesError):
        made = parse_rules(named.changes, named.name) if named.changes else shipped(named.name)
        if _digest(made) == named.digest:
            return made
    raise bad_file(
        f"The rules of “{named.name[:60]}” are not here as they were played, and a CSV file has no "
        "room for a colony’s. Import the study as JSON first."
    )
