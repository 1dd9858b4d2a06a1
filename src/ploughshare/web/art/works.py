"""A building or a site, as the town and the map both show it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ploughshare.colony.state.town import Site, Town
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of


class Work(NamedTuple):
    kind: str
    area: int
    site: Site | None = None
    idle: bool = False

    def sprite(self, rules: ColonyRules) -> str:
        return "scaffold" if self.site else drawing_of(rules, "buildings", self.kind)

    def faded(self, markup: str) -> str:
        """One that went without its upkeep is drawn faint."""
        return f'<g class="idle" opacity=".5">{markup}</g>' if self.idle else markup


def works_of(town: Town, sites: Sequence[Site]) -> list[Work]:
    """The buildings, oldest first, and then the sites."""
    working, works = Counter(town.working), []
    for each in town.buildings:
        working[each.kind] -= 1
        works.append(Work(each.kind, each.area, idle=working[each.kind] < 0))
    return works + [Work(site.kind, site.area, site) for site in sites]
