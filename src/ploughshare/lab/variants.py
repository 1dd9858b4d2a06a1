"""How the games went under each Charter, landing or other variant, and the towns they left."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ploughshare.lab.estimates import share
from ploughshare.lab.game_record import Campaign
from ploughshare.rules import ColonyRules


@dataclass
class Played:
    games: int = 0
    won: int = 0
    settlers: int = 0
    unmet: Counter[str] = field(default_factory=Counter)
    town: Counter[str] = field(default_factory=Counter)

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "won": self.won,
            "win_rate": share(self.won, self.games)._asdict(),
            "terms_missed": dict(sorted(self.unmet.items())),
            "settlers": self.settlers / self.games,
            "buildings": {kind: n / self.games for kind, n in sorted(self.town.items())},
        }


class ByVariant:
    def __init__(self, rules: ColonyRules) -> None:
        self._kinds = {key: each.kind for key, each in rules.variants.items()}
        self._played = {key: Played() for key in rules.variants}

    def add(self, campaign: Campaign) -> None:
        for key in campaign.variants:
            each = self._played[key]
            each.games += 1
            each.won += campaign.won
            each.settlers += campaign.settlers
            each.unmet.update(campaign.unmet)
            each.town.update(campaign.town)

    def drawn(self) -> dict[str, Played]:
        """Those that came, of the kinds that had more than one to draw."""
        kinds = Counter(self._kinds.values())
        return {
            k: each for k, each in self._played.items() if each.games and kinds[self._kinds[k]] > 1
        }

    def as_json(self) -> dict[str, Any]:
        return {
            key: {"kind": self._kinds[key], **each.as_json()}
            for key, each in self._played.items()
            if each.games
        }
