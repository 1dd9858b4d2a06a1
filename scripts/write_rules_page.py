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
Each game has the same book under *Rules*, made from its own values. In a game of `frontier` it adds
the warbands, gear and Charter that [Playing](playing.md#frontier) tells of.
`ploughshare rules show NAME` prints the values of any set.

`tabletop` keeps closer to the colony's source than `charter`. Each stricter reading is still a
key: extend `tabletop`, and give the key the value that `charter` has.
These are the chief differences.

| In `tabletop` | Keys |
|---|---|
| No Charter or horn | `charter.enabled`, `horn.enabled` |
| A fire burns no house | `fire.house` |
| No job needs tools or weapons | `work.needs_tools`, `defence.needs_weapon` |
| Any number may gather or hunt | `work.gatherers_per_house`, `work.hunting.places` |
| Any number may dig | `work.bare_deposit_places`, a mine's `places` |
| No limit on militia or upgrades | `defence.militia_places`, `defence.most_upgrades` |
| Deals and bands are not rationed | `barter_deals`, `market_deals` and `bands` in `[trade]` |
| The market's Ore never runs out | `trade.market_ore_gain`, `trade.market_ore_most` |
| No exports or yearly trinkets | `trade.deals`, `trade.yearly_gift` |
| A Fancy house draws nobody | its `invitations` |
| Camps and pirates do not grow by the year | `horn.dice_per_year` |
| No limit on plots or buildings | `exploration.town_plots`, a building's `limit` |
| Steep hills add no work | `exploration.steep_work` |

"""


def page() -> str:
    return OPENING + markdown([*rulebook(shipped("charter")), *rulebook(shipped("muster"))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
