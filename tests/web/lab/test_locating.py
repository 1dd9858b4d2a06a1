"""Finding a fault's line in a rules file."""

import pytest
import tomli

from ploughshare.rules import Fault, shipped_names
from ploughshare.rules.files.catalogue import shipped_text
from ploughshare.web.lab.locating import line_of, lines_of
from tests.support.rules import VOCABULARY

TEXT = '''# [events.ghost] is only a remark
start.stores = { food = 1, "Lumber" = 2 }

[events.omen]
text = """
[events.quoted]
name = "#"
"""
do = [
  { say = 'a, [b]' },  # two, three
  { test = "1d6", passed = [
    { gain = { ore = 1 } },
  ] },
]

[[events.omen.choices]]
key = "first"
[[events.omen.choices]]
key = "second"
[[events.omen.choices.do]]
gain = { food = 1 }

[ statuses . 'dread' ]
modifies."gives.field.food" = -1.5
'''


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("start.stores.lumber", 2),
        ("events.omen.text", 5),
        ("events.omen.name", 4),
        ("events.omen.do[1].say", 10),
        ("events.omen.do[2].passed[1].gain.ore", 12),
        ("events.omen.choices", 16),
        ("events.omen.choices[2].key", 19),
        ("events.omen.choices[2].label", 18),
        ("events.omen.choices[2].do[1].gain.food", 21),
        ("statuses.dread.modifies.gives.field.food", 24),
        ("events.ghost", None),
        ("events.quoted.name", None),
        ("horn", None),
    ],
)
def test_a_fault_points_at_its_key_or_at_what_should_hold_it(key, line):
    assert line_of(Fault(key, "wrong"), lines_of(TEXT)) == line


def places(value, place=""):
    if isinstance(value, dict):
        within = {f"{place}.{key.lower()}".lstrip("."): each for key, each in value.items()}
    else:
        items = value if isinstance(value, list) else []
        within = {f"{place}[{nth}]": each for nth, each in enumerate(items, 1)}
    return set(within).union(*(places(each, key) for key, each in within.items()))


@pytest.mark.parametrize("name", [*shipped_names(), "vocabulary"])
def test_every_key_that_the_parser_finds_has_a_line(name):
    text = VOCABULARY if name == "vocabulary" else shipped_text(name)
    assert set(lines_of(text)) == places(tomli.loads(text))
