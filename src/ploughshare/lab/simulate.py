"""One bot, many games: their summary, their turns as CSV, and any one of them as a saved game."""

import csv
from typing import IO, Any

from msgspec.structs import astuple

from ploughshare import __version__
from ploughshare.bots import play_out
from ploughshare.colony.content import deck
from ploughshare.lab import usage
from ploughshare.lab.batch import Batch, Match
from ploughshare.lab.estimates import share
from ploughshare.lab.game_record import Player, Turn, game_seed, stock_columns
from ploughshare.lab.tally import Tally
from ploughshare.play import ColonyGame, Saves, names
from ploughshare.rules import ColonyRules

FORMAT = 1

_PERCENTILES = {"min": 0, "p5": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95, "max": 100}


def weigh_every(rules: ColonyRules) -> int:
    """Weighing an event's options plays its game again, so only one game in these is weighed.

    A deck has too many events for a batch to weigh, which is then left to `balance`.
    """
    return 100 if deck.weights(rules) else 4


def simulate(batch: Batch, player: Player, games: int, turns_csv: IO[str] | None = None) -> Tally:
    tally = Tally(player.rules, batch.turns)
    table = csv.writer(turns_csv, lineterminator="\n") if turns_csv else None
    if table:
        table.writerow(("game", *Turn.__struct_fields__[:-1], *stock_columns(player.rules)))
    match = Match(
        (player,), range(1, games + 1), turn_by_turn=1, weigh_every=weigh_every(tally.rules)
    )
    for played in batch.rounds("Playing", [match]):
        (campaign,) = played.campaigns
        tally.add(campaign)
        if table:
            table.writerows((played.number, *_row(turn)) for turn in campaign.turns)
    return tally


def _row(turn: Turn) -> tuple[object, ...]:
    return (*astuple(turn)[:-3], " ".join(turn.events), turn.warband, *turn.stocks)


def heading(batch: Batch, partial: bool) -> dict[str, Any]:
    """What every JSON result begins with."""
    return {
        "format": FORMAT,
        "engine": __version__,
        "seed": batch.seed,
        "turn_limit": batch.turns,
        "partial": partial,
    }


def summary(tally: Tally) -> dict[str, Any]:
    won = tally.won if tally.judged else 0
    spread = {name: tally.score_at(percentile) for name, percentile in _PERCENTILES.items()}
    return {
        "rules": tally.rules.name,
        "games": tally.games,
        "won": won,
        "win_rate": share(won, tally.games)._asdict() if tally.judged else None,
        "lost": tally.lost,
        "lost_in_year_one": tally.lost_in_year_one,
        "turns": tally.turns,
        "score": {"mean": tally.scores.mean, "sd": tally.scores.deviation, **spread},
        "terms_missed": dict(sorted(tally.unmet.items())),
        "partings": dict(sorted(tally.partings.items())),
        "idle_by_year": list(tally.idle_by_year().values()),
        "events": usage.events_json(tally),
        "never_used": usage.never_used(tally),
        **tally.horns.as_json(),
        "forged": dict(sorted(tally.forged.items())),
        "variants": tally.variants.as_json(),
    }


def save_game(
    saves: Saves, player: Player, seed: str, number: int, turns: int | None
) -> ColonyGame:
    """Play one game of a batch again, into a save. With fewer turns, it can be played on."""
    key = game_seed(seed, number)
    commands = [command for command, _ in play_out(player.rules, player.new_bot(), key, turns)]
    name = f"Game {number}, played by {player.bot}"[: names.LONGEST]
    return saves.found_played(name, key, player.rules, commands)
