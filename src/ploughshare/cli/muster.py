"""`ploughshare muster`: solve The Muster, report on it, or play it in the terminal."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ploughshare.cli import muster_play, muster_solution, prototype_play
from ploughshare.cli.common import DataFolder, fail, open_saves
from ploughshare.cli.files import rules_files, written_to
from ploughshare.muster import solver
from ploughshare.muster.verdict import USUAL_LIFE
from ploughshare.play import MusterGame
from ploughshare.rules import MusterRules, PrototypeRules, RulesError, load_rules

app = typer.Typer(
    help="Solve The Muster, the ten-turn game; report on it, or play it here.", no_args_is_help=True
)

_RULES_HELP = "A shipped set, such as early-sowing, a rules file, or a stack: a+b."
_Rules = Annotated[str, typer.Option("--rules", metavar="NAME|FILE", help=_RULES_HELP)]
_Life = Annotated[
    str,
    typer.Option("--life", metavar="W", help="The Harvest that a life is worth: 3, 0.5 or 1/2."),
]


@app.command()
def solve(
    life: _Life = str(USUAL_LIFE),
    rules: _Rules = "muster",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Find the plan with the most expected Harvest, less W for each settler lost."""
    chosen = _rules_to_solve(rules)
    if isinstance(chosen, PrototypeRules):
        if not (same_odds := chosen.as_printed()):
            # NumPy is slow to load, and only a prototype needs it.
            from ploughshare.cli.prototype_solution import answer

            answer(chosen, _price(life), as_json)
            return
        chosen = same_odds
    solution = solver.solve(chosen, _price(life))
    if as_json:
        typer.echo(muster_solution.as_json(chosen, solution))
    else:
        muster_solution.show(chosen, solution)


@app.command()
def report(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    rules: _Rules = "muster",
    life: _Life = str(USUAL_LIFE),
) -> None:
    """Write the verdict on a set of rules as one self-contained page."""
    from ploughshare.reports.muster import report as page

    chosen = _rules_to_solve(rules)
    price = _price(life)
    # With many additions there are over a hundred games to solve.
    with written_to(out, *rules_files(rules)) as file, Console(stderr=True).status("Solving…"):
        file.write(page(chosen, price))
    typer.echo(f"Wrote {out}.")


@app.command()
def sheets(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    rules: _Rules = "muster",
) -> None:
    """Write sheets to print, for playing on paper."""
    from ploughshare.reports.sheets import sheets as page

    chosen = _muster_rules(rules)
    with written_to(out, *rules_files(rules)) as file:
        file.write(page(chosen))
    typer.echo(f"Wrote {out}.")


@app.command()
def play(
    rules: Annotated[str | None, typer.Option(metavar="NAME|FILE", help=_RULES_HELP)] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same seed gives the same dice.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with a saved season.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Play a season in the terminal. It is saved as you go."""
    if resume and (rules or seed):
        fail("A saved season keeps its rules and its seed; give --resume alone.")
    with open_saves(data) as saves:
        if resume:
            game = saves.open(resume)
        else:
            game = saves.start_muster(rules=_muster_rules(rules or "muster"), seed=seed)
        if not isinstance(game, MusterGame):
            fail(f"“{game.name}” is a colony, which is played in the browser.")
        try:
            if isinstance(game.rules, PrototypeRules):
                prototype_play.play(game, game.rules)
            else:
                muster_play.play(game)
        except typer.Abort:
            fail(f"\nThe season is saved. Go on with: ploughshare muster play --resume {game.id}")


def _muster_rules(source: str) -> MusterRules:
    rules = load_rules(source)
    if not isinstance(rules, MusterRules):
        fail(f"“{rules.name}” is for a colony. Rules for The Muster have a [muster] table.")
    return rules


def _rules_to_solve(source: str) -> MusterRules:
    try:
        return _muster_rules(source)
    except RulesError as error:
        raise RulesError(solver.for_solver(error.faults)) from None


def _price(text: str) -> Fraction:
    try:
        return solver.parse_life(text)
    except ValueError as error:
        fail(f"--life: {error}")
