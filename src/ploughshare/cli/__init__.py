"""The `ploughshare` command."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from ploughshare import __version__
from ploughshare.cli import games, lab, muster, roster, rules, studies
from ploughshare.cli.common import plain_errors
from ploughshare.cli.fit import fit
from ploughshare.cli.serve import serve
from ploughshare.cli.site import site
from ploughshare.cli.targets import targets

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.add_typer(games.app, name="games")
app.add_typer(muster.app, name="muster")
app.add_typer(rules.app, name="rules")
app.add_typer(studies.app, name="studies")
app.command()(site)
app.add_typer(lab.app)
app.command()(targets)
app.command()(fit)
app.add_typer(roster.app)


@app.callback(invoke_without_command=True)
def play(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Ploughshare, a turn-based colony game. With no command, it opens in your browser."""
    if version:
        typer.echo(f"Ploughshare {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    # A name that the terminal cannot show must not stop the command.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with plain_errors():
        app()
