"""`ploughshare games review`: making a review, and printing it."""

from contextlib import closing

import msgspec
import typer
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from ploughshare.cli.common import fail
from ploughshare.cli.lab_running import lab_errors, leave
from ploughshare.play import ColonyGame, SaveError, Saves
from ploughshare.review import layout
from ploughshare.review.cores import on_cores
from ploughshare.review.course import Course, Unreviewable
from ploughshare.review.report import Report
from ploughshare.review.shelf import Shelf
from ploughshare.story.text import words


def show_review(saves: Saves, game_id: str, jobs: int | None, *, as_json: bool) -> None:
    game = saves.open(game_id)
    if not isinstance(game, ColonyGame):
        fail("Only a colony has a review. A season of The Muster looks back on its own last page.")
    shelf = Shelf(saves.database, game)
    try:
        with lab_errors():
            report = shelf.finished or _made(saves, game, shelf, jobs)
    except Unreviewable as reason:
        fail(str(reason))
    except KeyboardInterrupt:
        leave(True, "by Ctrl-C. Run it again to go on from here")
    if as_json:
        typer.echo(msgspec.json.encode(report))
    else:
        _print(game, report)


def _made(saves: Saves, game: ColonyGame, shelf: Shelf, jobs: int | None) -> Report:
    told, unkept = "", ""
    with closing(on_cores(Course.of(game), shelf.results, jobs)) as steps:
        for progress in steps:
            report = progress.report
            try:
                shelf.keep(saves.database, progress)
            except SaveError as error:
                unkept = f"The review has not been kept. {error}"
            line = f"{layout.stage(report)}: {int(report.progress * 10) * 10}%"
            if line != told and report.progress < 1:
                typer.echo(told := line, err=True)
    if unkept:
        typer.echo(unkept, err=True)
    return report


def _print(game: ColonyGame, report: Report) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    totals, moments = layout.totals(report), layout.moments(game.rules, report)
    figures = (Column(name, justify="right") for name in ("luck", "judgement", "to win"))
    table = Table(Column("moon", no_wrap=True), *figures, "", box=None, pad_edge=False)
    for moon, split in layout.rows(report):
        marks = Text(", ".join(layout.happenings(moon)))
        date = words.date(game.rules, moon.turn)
        table.add_row(date, split.luck, split.judgement, split.after, marks)
    console.print(f"{game.name}\n", style="bold")
    console.print(table)
    console.print(
        f"\nThe chance to win went from {totals.before} to {totals.after}: "
        f"luck {totals.luck}, judgement {totals.judgement}. {report.summary}"
    )
    for kind, heading in layout.headings(report).items():
        told = [
            "\n".join([f"{m.when} ({m.worth}): {m.words}", *m.setting])
            for m in moments
            if m.kind == kind
        ]
        if told or kind == "fault":
            console.print(f"\n{heading}", style="bold")
            for line in told or [layout.NO_FAULT]:
                console.print(Padding(Text(line), (0, 0, 0, 2), expand=False))
    console.print("\n" + " ".join((layout.CAVEAT, *report.notes)))
