"""How the horns went in any number of campaigns: year by year, and band by band."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from ploughshare.colony.state.colony import HornMet
from ploughshare.rules import ColonyRules


@dataclass
class Met:
    """Horns, of which each is one year's in one game."""

    came: int = 0
    fought: int = 0
    """All but those of a band that never comes."""
    held: int = 0
    fallen: int = 0

    def add(self, horn: HornMet) -> None:
        self.came += 1
        if horn.fights:
            self.fought += 1
            self.held += horn.held
            self.fallen += horn.fallen

    @property
    def share_held(self) -> float | None:
        return self.held / self.fought if self.fought else None


class Horns:
    def __init__(self, rules: ColonyRules, turns: int | None) -> None:
        length = min(filter(None, [turns, rules.last_turn]), default=0)
        years = rules.calendar.year(length) if length and rules.horn.enabled else 0
        self.by_year = defaultdict(Met, {year: Met() for year in range(1, years + 1)})
        self.by_band = {band: Met() for band in rules.warbands}
        self.last = Met()
        """Each Charter's last, or with no Charter that of the games' last year."""
        self._years = years

    def add(self, horns: Iterable[HornMet], last_year: int = 0) -> None:
        for horn in horns:
            self.by_year[horn.year].add(horn)
            if horn.year == (last_year or self._years):
                self.last.add(horn)
            if horn.band:
                self.by_band[horn.band].add(horn)

    def as_json(self) -> dict[str, Any]:
        return {
            "horns_held": [each.share_held for each in self.by_year.values()],
            "last_horn_held": self.last.share_held,
            "warbands": {band: asdict(each) for band, each in self.by_band.items()},
        }
