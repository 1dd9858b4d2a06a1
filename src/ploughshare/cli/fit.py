"""`ploughshare fit`: fit the value at which playouts stop short, and check that it comes true."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.json import encode

from ploughshare.bots.value import shipped_weights
from ploughshare.bots.value.model import Weights
from ploughshare.cli import lab_options as given
from ploughshare.cli import lab_output as show
from ploughshare.cli.files import rules_files, written_to
from ploughshare.cli.lab_running import lab_errors, leave, running
from ploughshare.lab import figures
from ploughshare.lab.batch import Batch, playable
from ploughshare.lab.errors import LabError
from ploughshare.lab.fitting import calibration, games
from ploughshare.rules import ColonyRules, load_rules
from ploughshare.rules.loading import is_shipped

MOST_GAMES = 30_000
"""Every moon of every game is kept in memory."""


@lab_errors()
def fit(
    rules: given.Rules = "frontier",
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Fit, and write here. Without it, check the shipped fit."
        ),
    ] = None,
    count: Annotated[
        int, typer.Option("--games", min=20, max=MOST_GAMES, metavar="N", help="Games to fit on.")
    ] = 12_000,
    check: Annotated[
        int,
        typer.Option(
            min=0, max=MOST_GAMES, metavar="N", help="Fresh games of the steward's, to check on."
        ),
    ] = 2000,
    seed: given.Seed = "1",
    jobs: given.Jobs = None,
    scheduler: given.Scheduler = None,
) -> None:
    """Check or refit the chance to win that counsel and the review rely on."""
    chosen = playable(load_rules(rules))
    if not (chosen.last_turn and is_shipped(chosen)):
        raise LabError(
            f"“{chosen.name}” is not a shipped set with a Charter, so no value is fitted for it. "
            "Counsel and the review play such games to their end instead."
        )
    weights = shipped_weights(chosen)
    if not (out or weights):
        raise LabError(f"No value is shipped for “{chosen.name}”. Give --out to fit one.")
    with running(seed, None, jobs, scheduler) as batch:
        if out:
            with written_to(out, *rules_files(rules)) as file:
                weights = _fitted(batch, chosen, count)
                file.write(encode(weights).decode() + "\n")
        fresh = games.to_check_on(batch, chosen, check)
    if weights and fresh:
        _print([calibration.chances(weights, each) for each in fresh], fresh)
    leave(batch.stop.is_set(), "before all the games were played")


def _fitted(batch: Batch, rules: ColonyRules, count: int) -> Weights:
    # NumPy and SciPy take a second to import, which no other command should wait for.
    from ploughshare.lab.fitting import network

    played = games.to_learn_from(batch, rules, count)
    leave(batch.stop.is_set(), "before the fit, and nothing was written")
    return calibration.levelled(network.fit(rules.name, played), [tree[0] for tree in played])


def _print(said: list[list[float]], fresh: list[games.Game]) -> None:
    rows = [
        [
            f"{t.lowest:.0%} to {t.lowest + 0.1:.0%}",
            str(t.moons),
            f"{t.said:.1%}",
            figures.rate(t.won),
        ]
        for t in calibration.tenths(said, fresh)
    ]
    show.table(["Chance", "Moons", "Said", "Won, with 95% interval"], rows)
    mean, low, high = (100 * each for each in calibration.luck(said, fresh))
    typer.echo(
        f"In {len(fresh)} games, luck averages {mean:+.1f} points ({low:+.1f} to {high:+.1f})."
    )
