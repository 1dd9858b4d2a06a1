"""Writes docs/rules.md from the shipped rule values. A test fails when the page is out of date."""

from pathlib import Path

from ploughshare.rules import shipped
from ploughshare.story.rulebook import markdown, rulebook

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"

OPENING = """\
# The rules, and our rulings

Ploughshare plays two tabletop designs, and owes its game to their designers. **The Muster** is a
ten-turn paper prototype. The **Schultze-Böhnstadt colony rules** are a solo campaign for
miniatures. The wording here is ours, and so is every ruling where a source is silent, and the
carrying of The Muster's forge and horn into the colony.

`python scripts/write_rules_page.py` writes this page from the `charter` and `muster` rule sets.
Each game has the same book under *Rules*, made from its own values, and
`ploughshare rules show NAME` prints the values of any set.

"""


def page() -> str:
    return OPENING + markdown([*rulebook(shipped("charter")), *rulebook(shipped("muster"))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
