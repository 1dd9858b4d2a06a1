"""Several rule sets played on the same dice: a comparison, or a sweep of one key."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ploughshare.lab.batch import Batch, Match, playable
from ploughshare.lab.errors import LabError
from ploughshare.lab.estimates import Contrast
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import heading, summary
from ploughshare.lab.tally import Tally
from ploughshare.rules import ColonyRules
from ploughshare.rules.settings import with_typed

MOST_VALUES = 50


@dataclass(frozen=True)
class Side:
    label: str
    tally: Tally
    bot: str
    against_first: Contrast = field(default_factory=Contrast)


@dataclass(frozen=True)
class Comparison:
    batch: Batch
    bot: str
    games: int
    sides: list[Side]
    key: str = ""
    """The key that is swept, whose values are the sides' labels."""

    @property
    def played(self) -> int:
        return self.sides[0].tally.games

    @property
    def tallies(self) -> dict[str, Tally]:
        return {side.label: side.tally for side in self.sides}

    @property
    def partial(self) -> bool:
        return self.played < self.games

    def as_json(self) -> dict[str, Any]:
        sides = [
            {"label": side.label, "bot": side.bot, **summary(side.tally)}
            | {
                "win_rate_change": side.against_first.win_rate()._asdict(),
                "score_change": side.against_first.scores.estimate()._asdict(),
            }
            for side in self.sides
        ]
        about = {"bot": self.bot, "key": self.key or None}
        return heading(self.batch, self.partial) | about | {"sides": sides}


def compare(
    batch: Batch,
    rule_sets: Mapping[str, ColonyRules],
    bot: str,
    games: int,
    key: str = "",
    rival: str = "",
) -> Comparison:
    """A `rival` is another bot, which plays every side but the first."""
    sides = [
        Side(label, Tally(rules, batch.turns), rival if at and rival else bot)
        for at, (label, rules) in enumerate(rule_sets.items())
    ]
    if len({side.tally.judged for side in sides}) > 1:
        # A Charter won cannot be set against a colony that only had to last.
        for side in sides:
            side.tally.judged = False
    players = tuple(Player(rule_sets[side.label], side.bot) for side in sides)
    for played in batch.rounds(
        "Playing", [Match(players, range(1, games + 1), turn_by_turn=len(players))]
    ):
        campaigns = [
            each if sides[0].tally.judged else each.unjudged() for each in played.campaigns
        ]
        for side, campaign in zip(sides, campaigns, strict=True):
            side.tally.add(campaign)
            side.against_first.add(campaign, campaigns[0])
    return Comparison(batch, bot, games, sides, key)


def swept(rules: ColonyRules, sweep: str) -> tuple[str, dict[str, ColonyRules]]:
    """The key of `KEY=V1,V2,…`, and the rules for each value. Raises LabError and RulesError."""
    key, _, listed = (part.strip() for part in sweep.partition("="))
    # Commas inside brackets or quotes belong to one value.
    found = re.findall(r'(?:\{[^}]*\}|\[[^]]*\]|"[^"]*"|[^,])+', listed)
    values = list(dict.fromkeys(value.strip() for value in found if value.strip()))
    if not key or not 1 <= len(values) <= MOST_VALUES:
        raise LabError(f"Give a key and up to {MOST_VALUES} values, as in horn.dice=1,2,3.")
    return key, {value: playable(with_typed(rules, {key: value})) for value in values}
