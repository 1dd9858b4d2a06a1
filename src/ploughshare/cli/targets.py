"""`ploughshare targets`: how far the forge decides the game, and how far games differ."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from ploughshare.bots import bot_named
from ploughshare.bots.steward.dodges import DODGES
from ploughshare.cli import lab_options as given
from ploughshare.cli import lab_output as show
from ploughshare.cli.lab_running import lab_errors, leave, running
from ploughshare.lab import figures
from ploughshare.lab.batch import playable
from ploughshare.lab.errors import LabError
from ploughshare.lab.simulate import heading
from ploughshare.lab.targets import measures, search
from ploughshare.lab.targets.games import Entry, Game, play_all
from ploughshare.rules import ColonyRules, load_rules
from ploughshare.rules.drawing import widest

MOST_GAMES = 100_000
"""Every game's record is kept until the end."""


@lab_errors()
def targets(
    rules: given.Rules = "frontier",
    games: Annotated[
        int, typer.Option(min=2, max=MOST_GAMES, metavar="N", help="For each bot.")
    ] = 400,
    seed: given.Seed = "1",
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT",
            help="A rival in place of split and calendar; or `dodges`, or `none`. Repeatable.",
        ),
    ] = None,
    searching: Annotated[
        int | None,
        typer.Option(
            "--search",
            min=search.FEWEST_GAMES,
            max=MOST_GAMES,
            metavar="GAMES",
            help="Search afresh for the best split and calendar, in so many games for each.",
        ),
    ] = None,
    jobs: given.Jobs = None,
    scheduler: given.Scheduler = None,
    as_json: given.Json = False,
) -> None:
    """Measure how far the forge decides the game, and how far games differ."""
    chosen, numbers = playable(load_rules(rules)), range(1, games + 1)
    if not (chosen.charter.enabled and chosen.horn.enabled):
        raise LabError(f"“{chosen.name}” needs a Charter and a horn for the targets to measure.")
    groups = {"none": [], "dodges": [f"dodge:{name}" for name in DODGES]}
    asked = against or ([] if searching else ["split", "calendar"])
    names = [name for each in asked for name in groups.get(each, [each])]
    for name in names:
        bot_named(name)
    with running(seed, None, jobs, scheduler) as batch:
        (stewards,) = play_all(batch, "Playing", chosen, [Entry("steward", numbers)])
        if searching and stewards:
            finders = (search.best_split, search.best_calendar)
            names += [find(batch, chosen, stewards, searching) for find in finders]
        played = play_all(batch, "Playing rivals", chosen, [Entry(n, numbers) for n in names])
    rivals = {name: its for name, its in zip(names, played, strict=True) if its}
    if stewards:
        found = _findings(widest(chosen), stewards, rivals)
        if as_json:
            show.json(heading(batch, batch.stop.is_set()) | _plain(found))
        else:
            _print(found, batch.seed)
    leave(batch.stop.is_set(), "before every bot had played")


def _findings(
    rules: ColonyRules, games: Sequence[Game], rivals: Mapping[str, Sequence[Game]]
) -> dict[str, Any]:
    plain = measures.plain_answers(games)
    return {
        "rules": rules.name,
        "games": len(games),
        "targets": [
            *measures.of_the_forge(games, rivals),
            *measures.of_variety(rules, games),
        ],
        "terms_missed": dict(Counter([term for game in games for term in game.unmet])),
        "predictors": measures.predictors(games),
        "plain_answers": {
            f"{event}.{option}": taken
            for event, (option, taken) in plain.items()
            if taken > measures.MOSTLY
        },
        "never": measures.never(rules, games),
    }


def _plain(found: dict[str, Any]) -> dict[str, Any]:
    return found | {
        "targets": [r._asdict() | {"estimate": r.estimate._asdict()} for r in found["targets"]],
        "predictors": {name: each._asdict() for name, each in found["predictors"].items()},
    }


def _print(found: dict[str, Any], seed: str) -> None:
    typer.echo(f"{found['games']} games of {found['rules']} for each bot, seed {seed}.")
    verdicts = {True: "met", False: "MISSED", None: ""}
    rows = [
        [r.measure, figures.rate(r.estimate), r.target, verdicts[r.met]] for r in found["targets"]
    ]
    show.table(["Measure", "95% interval", "Target", ""], rows)
    typer.echo()
    ranks = [[name, figures.rate(each)] for name, each in found["predictors"].items()]
    show.table(["Predictor", "Tells a won game from a lost one"], ranks)
    lists = {
        "Terms missed": [f"{term} {count}" for term, count in found["terms_missed"].items()],
        "Plain answers": [f"{key} {taken:.0%}" for key, taken in found["plain_answers"].items()],
        "Events that never came": found["never"]["events"],
        "Options never taken": found["never"]["options"],
    }
    typer.echo()
    for title, items in lists.items():
        typer.echo(f"{title}: {show.abridged(items) or 'none'}.")
