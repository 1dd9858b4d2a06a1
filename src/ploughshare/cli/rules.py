"""`ploughshare rules`: show and check rule sets."""

import sys
from typing import Annotated

import typer

from ploughshare.cli.common import fail
from ploughshare.rules import ColonyRules, RulesError, load_rules
from ploughshare.rules.circles import gaining_circles
from ploughshare.rules.loading import default_for
from ploughshare.rules.settings import differences
from ploughshare.rules.writing import as_toml
from ploughshare.story.grammar import counted

app = typer.Typer(help="Show and check rule sets.", no_args_is_help=True)

_Source = Annotated[
    str, typer.Argument(metavar="NAME|FILE", help="A shipped rule set, or a rules file.")
]


@app.command()
def show(
    source: _Source,
    changes: Annotated[
        bool, typer.Option("--changes", help="Only what differs from the default.")
    ] = False,
) -> None:
    """Print a rule set as a TOML file that you can edit and load."""
    # TOML is UTF-8, whatever the terminal's encoding.
    sys.stdout.buffer.write(as_toml(load_rules(source), whole=not changes).encode())


@app.command()
def check(source: _Source) -> None:
    """List every fault in a rules file, and warn of circles of trades that gain."""
    try:
        rules = load_rules(source)
    except RulesError as error:
        fail(f"{error}\n{source}: {counted(len(error.faults), 'fault')}.")
    if isinstance(rules, ColonyRules):
        for circle in gaining_circles(rules):
            typer.echo(f"warning: {circle.warning()}")
    default = default_for(rules)
    changes = counted(len(differences(default, rules)), "difference")
    typer.echo(f"{source}: no faults; {changes} from `{default.name}`.")
