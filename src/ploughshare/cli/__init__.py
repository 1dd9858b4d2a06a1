"""The `ploughshare` command."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from ploughshare import __version__
from ploughshare.cli import games, lab, muster, rules, studies
from ploughshare.cli.common import plain_errors
from ploughshare.cli.fit import fit
from ploughshare.cli.roster import roster
from ploughshare.cli.serve import serve
from ploughshare.cli.site import site
from ploughshare.cli.targets import targets

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (serve, site, roster):
    app.command(rich_help_panel="Play")(command)
app.add_typer(games.app, name="games", rich_help_panel="Play")
for batch in (lab.simulate, lab.compare, lab.sweep, lab.balance, targets, fit):
    app.command(rich_help_panel="Let bots play")(batch)
for name, group in (("rules", rules), ("muster", muster), ("studies", studies)):
    app.add_typer(group.app, name=name, rich_help_panel="Design")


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
