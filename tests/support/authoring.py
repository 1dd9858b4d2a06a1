"""Small rules files, and what the check says of them."""

import pytest

from ploughshare.rules import RulesError, parse_rules
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.loading import parse_layers


def event(keys):
    """A file whose event `e` has these keys, and can be rolled."""
    return f'tables.t = {{ dice = "1d2", results = {{ 1 = "e", 2 = "quiet" }} }}\n{_HEAD}{keys}'


_HEAD = '[events.e]\nname = "E"\n'


def doing(effects):
    return event(f"do = [{effects}]")


def faults(content):
    with pytest.raises(RulesError) as raised:
        parse_rules(content)
    return raised.value.faults


def warnings(content):
    loaded = parse_layers(content)
    return warnings_of(loaded.rules, loaded.layers)
