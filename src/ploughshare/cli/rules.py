"""`ploughshare rules`: show and check rule sets."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ploughshare.cli.common import fail
from ploughshare.cli.files import rules_files, written_to
from ploughshare.rules import ColonyRules, RulesError, load_rules
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.drawing import check_draws
from ploughshare.rules.files.schema import schema_text
from ploughshare.rules.files.writing import as_toml
from ploughshare.rules.loading import load_layers
from ploughshare.rules.settings import differences
from ploughshare.story.text.grammar import counted

app = typer.Typer(help="Show and check rule sets.", no_args_is_help=True)

_Source = Annotated[
    str,
    typer.Argument(metavar="NAME|FILE", help="A shipped set, a file, or a stack: a+b."),
]
_Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write it to this file, as UTF-8.")]


@app.command()
def show(
    source: _Source,
    changes: Annotated[
        bool, typer.Option("--changes", help="Only what differs from the set that it extends.")
    ] = False,
    out: _Out = None,
) -> None:
    """Print a rule set as a TOML file that you can edit and load."""
    _put(as_toml(load_rules(source), whole=not changes), out, source)


@app.command()
def schema(out: _Out = None) -> None:
    """Print a JSON Schema of rules files, for an editor to check and complete them."""
    _put(schema_text(), out)


def _put(text: str, out: Path | None, *sources: str) -> None:
    if out is None:
        # TOML and JSON are UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write(text.encode())
        return
    with written_to(out, *rules_files(*sources)) as file:
        file.write(text)
    typer.echo(f"Wrote {out}.")


@app.command()
def check(source: _Source) -> None:
    """List every fault in a rules file, and warn of what is allowed but seldom meant."""
    try:
        loaded = load_layers(source)
        if isinstance(loaded.rules, ColonyRules):
            check_draws(loaded.rules)
    except RulesError as error:
        fail(f"{error}\n{source}: {counted(len(error.faults), 'fault')}.")
    for warning in warnings_of(loaded.rules, loaded.layers):
        typer.echo(f"warning: {warning}")
    base = loaded.beneath()
    changes = counted(len(differences(base, loaded.rules)), "difference")
    typer.echo(f"{source}: no faults; {changes} from `{base.name}`.")
