"""The lab's results in a terminal."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import shorten

import msgspec
import typer
from rich.bar import Bar
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ploughshare.lab import comparison_report, figures, usage, war_tables
from ploughshare.lab.balance import findings
from ploughshare.lab.balance.study import Study
from ploughshare.lab.batch import Batch, playable
from ploughshare.lab.compare import Comparison
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import weigh_every
from ploughshare.lab.tally import Tally
from ploughshare.play import ColonyGame
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import widest
from ploughshare.rules.loading import base_of, is_shipped
from ploughshare.story.text.grammar import counted, small

_SHORT_VALUE = 7
_LONG_VALUE = 300
_MOST_LISTED = 12
_MOST_ROWS = 40
"""Past this, a table of events or of rules would push the result off the screen."""
_INTERVALS = "Brackets are 95% intervals."


def json(result: object) -> None:
    typer.echo(msgspec.json.format(msgspec.json.encode(result)))


def saved(game: ColonyGame, as_json: bool) -> None:
    if as_json:
        json({"id": game.id, "name": game.name})
    else:
        typer.echo(f"Saved “{game.name}” ({game.id}). Run `ploughshare` to open it.")


def simulation(tally: Tally, player: Player, batch: Batch) -> None:
    games, turns = counted(tally.games, "game"), counted(tally.turns, "turn")
    games += f" of {tally.rules.name}{_length(batch)}"
    typer.echo(f"{player.bot} played {games}, seed {batch.seed}: {turns} in all.")
    if not tally.games:
        return
    low, middle, high = (tally.score_at(percentile) for percentile in (5, 50, 95))
    spread = (
        f"standard deviation {tally.scores.deviation:.0f}, median {middle}, "
        f"at least nine games in ten from {low} to {high}"
    )
    rows = {
        figures.success(tally): f"{tally.won}, or {figures.rate(tally.win_rate)}",
        "Colony lost": f"{tally.lost}, {tally.lost_in_year_one} of them in year one",
        "Terms missed": ", ".join(f"{small(term)} {n}" for term, n in figures.terms_missed(tally)),
        "Score": f"mean {tally.scores.mean:.0f}, {spread}" if tally.games > 1 else str(middle),
        "Settlers, a game": abridged(
            [f"{count:.1f} {how}" for how, count in figures.partings(tally).items()]
        ),
        "Idle hands": ", ".join(
            f"{figures.percent(idle)} in year {year}" for year, idle in tally.idle_by_year().items()
        ),
    }
    table([], [[name, figure] for name, figure in rows.items() if figure])
    _war({"": tally})
    _usage(tally, player.rules, weigh_every(tally.rules))


def _war(tallies: Mapping[str, Tally]) -> None:
    for title, columns, rows in war_tables.grids(tallies):
        typer.echo()
        table([title, *columns], [[name, *cells] for name, cells in rows.items()])


def _usage(tally: Tally, rules: ColonyRules, weighed_every: int) -> None:
    came = events = usage.event_rows(tally)
    if len(came) > _MOST_ROWS:
        inherited = rules if is_shipped(rules) else playable(base_of(rules))
        shipped = widest(inherited).events
        events = [each for each in came if each.key not in shipped]
    rows = []
    for event in events:
        rows.append([event.name, event.games, event.a_game, "", ""])
        rows += [[f"  {label}", "", "", taken, worth] for label, taken, worth in event.options]
    asked = any(event.options for event in events)
    if rows:
        names = ["Event", "In games", "A game", *["Taken", "Worth"] * asked]
        typer.echo()
        table(names, [row[: len(names)] for row in rows])
    if left_out := len(came) - len(events):
        typer.echo(f"\n{left_out} of the shipped events came. --json has each, with its options.")
    if asked:
        typer.echo(f"\n{usage.method(weighed_every)}")
    if unused := usage.never_used_words(tally):
        typer.echo()
        table([], [[title, abridged(names, "; ")] for title, names in unused.items()])


def abridged(items: Sequence[str], between: str = ", ") -> str:
    more = len(items) - _MOST_LISTED
    return between.join([*items[:_MOST_LISTED], f"and {more} more"] if more > 1 else items)


def balance(study: Study, out: Path) -> None:
    rows = [
        [bot, figures.rate(tally.win_rate), figures.mean(tally.scores.estimate())]
        for bot, tally in study.bots.items()
        if tally.games
    ]
    typer.echo(f"{counted(study.steward.games, 'game')} for each bot{_length(study.batch)}.")
    table(["Bot", figures.success(study.steward), "Mean score"], rows)
    _war(study.bots)
    if scope := findings.scope(study.rules, [choice.key for choice in study.choices]):
        typer.echo(f"\n{scope}")
    for title, sentences in findings.findings(study).items():
        typer.echo("\n- ".join([f"\n{title}", *(sentences or [findings.instead_of(study, title)])]))
    if study.steward.games:
        _usage(study.steward, study.rules, Study.WEIGH_EVERY)
    typer.echo(f"\n{findings.CAVEAT}\nThe report is in {out}.")


def comparison(found: Comparison) -> None:
    first, second = (comparison_report.measures(found, side) for side in found.sides)
    labels = [side.label for side in found.sides]
    changes = comparison_report.rule_changes(found)
    if len(changes) > _MOST_ROWS:
        typer.echo(f"The rules differ in {len(changes)} keys, which a report from --out lists.\n")
    elif changes:
        rows = [[shorten(each, _LONG_VALUE, placeholder=" …") for each in row] for row in changes]
        table(["Key", *labels], rows)
        typer.echo()
    table(["", *labels], [[name, first[name], second[name]] for name in first])
    _war(found.tallies)
    typer.echo(f"\n{comparison_report.verdict(found)}\n{_method(found)}")


def sweep(found: Comparison) -> None:
    typer.echo(comparison_report.title(found))
    success = figures.success(found.sides[0].tally)
    grid = Table(box=None, pad_edge=False)
    for name in ("Value", success, "", "Mean score", "Change in score"):
        grid.add_column(name, overflow="fold", no_wrap=name != "Value")
    # Long values need the bars' room.
    has_bars = max(len(side.label) for side in found.sides) <= _SHORT_VALUE
    for side in found.sides:
        row = comparison_report.measures(found, side)
        bar = Bar(1, 0, side.tally.win_rate.value, width=14) if has_bars else ""
        score = f"{side.tally.scores.mean:.0f}"
        grid.add_row(Text(side.label), row[success], bar, score, row["Change in score"])
    Console().print(grid)
    held = {label: war_tables.by_year(tally) for label, tally in found.tallies.items()}
    if years := max(held.values(), key=len):
        typer.echo()
        table(["Horns held", *years], [[label, *each.values()] for label, each in held.items()])
    typer.echo(f"\n{_method(found)} Changes are from the first row.")


def _method(found: Comparison) -> str:
    games = counted(found.played, "game")
    return f"{games} a side{_length(found.batch)}, on the same dice. {_INTERVALS}"


def _length(batch: Batch) -> str:
    return f", each to turn {batch.turns} at most" if batch.turns else ""


def table(names: list[str], rows: list[list[str]]) -> None:
    grid = Table(box=None, pad_edge=False, show_header=bool(names))
    for name in names:
        grid.add_column(Text(name), overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    Console().print(grid)
