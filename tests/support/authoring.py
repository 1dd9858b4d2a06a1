"""Small rules files, and what the check says of them."""

import random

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


TOLL = """
# Mine, with <b>remarks</b> & Umlaute: ä
name = "Toll"
[events.toll]
name = "A <i>toll</i>"
when = "settlers > 1 and stock.ore > 50"
cast = { who = "age > 200", other = "true" }
text = "{who} meets the keeper."
choices = [
  { key = "pay", label = "Pay him", cost = { thalers = 99 } },
  { key = "dig", label = "Let {other} dig", do = [{ gain = { ore = "3d6" } }] },
]
"""


def long_text(size=200_000):
    """Too long for an address, since its remarks hardly compress."""
    dice = random.Random(1)
    return TOLL + "".join(f"# {dice.randbytes(38).hex()}\n" for _ in range(size // 79))


def problems(content):
    """By key."""
    return {fault.key: fault.problem for fault in faults(content)}
