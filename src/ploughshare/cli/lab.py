"""The lab's commands: simulate, balance, compare and sweep."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, TextIO

import typer

from ploughshare.bots import bot_named
from ploughshare.cli import lab_options as given
from ploughshare.cli import lab_output as show
from ploughshare.cli.common import DataFolder, fail, open_saves
from ploughshare.cli.files import rules_files, written_to
from ploughshare.cli.lab_running import lab_errors, leave, running
from ploughshare.lab import compare as comparing
from ploughshare.lab import comparison_report
from ploughshare.lab import simulate as simulating
from ploughshare.lab.balance import report, study
from ploughshare.lab.batch import (
    MOST_GAMES,
    Batch,
    playable,
    tidy_seed,
    turn_limit,
)
from ploughshare.lab.game_record import Player
from ploughshare.rules import ColonyRules, load_rules


@lab_errors()
def simulate(
    bot: given.Bot = "steward",
    games: given.Games = 1000,
    seed: given.Seed = "1",
    rules: given.Rules = "charter",
    turns: given.Turns = None,
    jobs: given.Jobs = None,
    scheduler: given.Scheduler = None,
    as_json: given.Json = False,
    turns_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each game and turn.")
    ] = None,
    save: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_GAMES,
            metavar="GAME",
            help="Play only the game of this number, and save it to open in the browser.",
        ),
    ] = None,
    data: DataFolder = None,
) -> None:
    """Let a bot play many campaigns. Ctrl-C gives the result so far."""
    player = Player(playable(load_rules(rules)), bot)
    turns = turn_limit(turns, player.rules)
    bot_named(bot)
    if save is not None:
        if turns_csv:
            fail("Give --save or --turns-csv, not both: --save plays one game, into a save.")
        with open_saves(data) as saves:
            show.saved(simulating.save_game(saves, player, tidy_seed(seed), save, turns), as_json)
        return
    with (
        written_to(turns_csv, *rules_files(rules)) if turns_csv else nullcontext() as file,
        running(seed, turns, jobs, scheduler) as batch,
    ):
        tally = simulating.simulate(batch, player, games, file)
    partial = tally.games < games
    if as_json:
        show.json(simulating.heading(batch, partial) | {"bot": bot} | simulating.summary(tally))
    else:
        show.simulation(tally, player, batch)
    leave(partial, f"after {tally.games} of {games} games")


@lab_errors()
def balance(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Write the HTML report here.")],
    rules: given.Rules = "charter",
    games: Annotated[
        int,
        typer.Option(
            min=study.FEWEST_GAMES,
            max=study.MOST_GAMES,
            metavar="N",
            help="For each forbidden choice. Four times the games halve the intervals.",
        ),
    ] = study.GAMES,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CHOICE", help="Study only this, such as building:inn. Repeatable."),
    ] = None,
    seed: given.Seed = "1",
    turns: given.Turns = None,
    jobs: given.Jobs = None,
    scheduler: given.Scheduler = None,
    as_json: given.Json = False,
) -> None:
    """Find a rule set's traps, must-haves and gluts, and write a report."""
    chosen = playable(load_rules(rules))
    turns = turn_limit(turns, chosen)
    with written_to(out, *rules_files(rules)) as file:
        with running(seed, turns, jobs, scheduler) as batch:
            studied = study.Study(batch, chosen, games, only or ()).run()
        file.write(report.as_html(studied))
    if as_json:
        show.json(report.as_json(studied))
    else:
        show.balance(studied, out)
    leave(studied.partial, "before the study was done")


@lab_errors()
def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="A rule set, a file, or a+b.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Another, or the same with --rival.")],
    bot: given.Bot = "steward",
    rival: Annotated[
        str, typer.Option(metavar="BOT", help="Another bot, to play B.", show_default=False)
    ] = "",
    games: given.Games = 1000,
    seed: given.Seed = "1",
    turns: given.Turns = None,
    jobs: given.Jobs = None,
    scheduler: given.Scheduler = None,
    as_json: given.Json = False,
    out: given.Out = None,
) -> None:
    """Set two rule sets or two bots side by side, on the same dice."""
    if rival:
        bot_named(rival)
    one, other = (f"{bot} on {first}", f"{rival} on {second}") if rival else (first, second)
    labels = (one, other if other != one else f"{other} again")
    rule_sets = [playable(load_rules(source)) for source in (first, second)]
    batch = running(seed, turn_limit(turns, *rule_sets), jobs, scheduler)
    to_write = written_to(out, *rules_files(first, second)) if out else None
    sides = dict(zip(labels, rule_sets, strict=True))
    _compare(batch, sides, "", bot, games, to_write, as_json, rival)


@lab_errors()
def sweep(
    values: Annotated[
        str, typer.Argument(metavar="KEY=V1,V2,…", help="Such as horn.harvest_per_point=5,10,20.")
    ],
    rules: given.Rules = "charter",
    bot: given.Bot = "steward",
    games: given.Games = 500,
    seed: given.Seed = "1",
    turns: given.Turns = None,
    jobs: given.Jobs = None,
    scheduler: given.Scheduler = None,
    as_json: given.Json = False,
    out: given.Out = None,
) -> None:
    """Chart what one value does, on the same dice."""
    key, rule_sets = comparing.swept(playable(load_rules(rules)), values)
    batch = running(seed, turn_limit(turns, *rule_sets.values()), jobs, scheduler)
    to_write = written_to(out, *rules_files(rules)) if out else None
    _compare(batch, rule_sets, key, bot, games, to_write, as_json)


def _compare(
    to_run: AbstractContextManager[Batch],
    rule_sets: dict[str, ColonyRules],
    key: str,
    bot: str,
    games: int,
    to_write: AbstractContextManager[TextIO] | None,
    as_json: bool,
    rival: str = "",
) -> None:
    bot_named(bot)
    with to_write or nullcontext() as file:
        with to_run as batch:
            found = comparing.compare(batch, rule_sets, bot, games, key, rival)
        if file:
            file.write(comparison_report.as_html(found))
    if as_json:
        show.json(found.as_json())
    elif found.played:
        (show.sweep if found.key else show.comparison)(found)
    leave(found.partial, f"after {found.played} of {found.games} games")
