"""The solver's answer, for a reader and for a program."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

import typer
from rich.console import Console
from rich.table import Column, Table

from ploughshare.muster.odds import Outcome
from ploughshare.muster.plan import Line, iron_left
from ploughshare.muster.solver import Solution
from ploughshare.rules import MusterRules
from ploughshare.story.muster import plans
from ploughshare.story.muster.figures import figure, settlers
from ploughshare.story.text.grammar import percent

FORMAT = 1


def as_json(rules: MusterRules, solution: Solution) -> str:
    answer = {
        "format": FORMAT,
        "rules": rules.name,
        "life": solution.life,
        "value": solution.value,
        "date_worth": solution.date_worth,
        "chance_to_hold": solution.prospect.holds,
        "expected_harvest": solution.prospect.harvest,
        "expected_lost": solution.prospect.lost,
        "plan": [_line_as_data(rules, line) for line in solution.plan],
        "after_raid": "ploughs",
        "outcomes": [
            {"harvest": each.harvest, "lost": each.lost, "chance": each.chance}
            for each in solution.outcomes
        ],
    }
    return json.dumps(answer, default=str)


def show(rules: MusterRules, solution: Solution) -> None:
    prospect = solution.prospect
    typer.echo(f"{rules.name}: {plans.rules_in_brief(rules)}\n")
    typer.echo(f"With a life at {solution.life} Harvest, the best plan is worth", nl=False)
    typer.echo(f" {exactly(solution.value)}.")
    typer.echo(f"It averages {figure(prospect.harvest)} Harvest, {settlers(prospect.lost)} lost.")
    typer.echo(f"Its chance to hold is {percent(prospect.holds)} ({prospect.holds}).")
    if rules.raid_turn_known:
        typer.echo("The raid’s date is known already.")
    else:
        typer.echo(f"Knowing the raid’s date would be worth {exactly(solution.date_worth)}.")
    _show_plan(rules, solution)
    show_outcomes(solution.outcomes)


def show_outcomes(outcomes: Sequence[Outcome]) -> None:
    typer.echo("\nHow the season can end")
    print_table(("lost", "chance", "Harvest (its chance)"), _by_loss(outcomes))


def print_table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Figures are set to the right, and a column whose heading is a phrase to the left."""
    columns = [
        Column(each, justify="left" if "(" in each or not each else "right") for each in headings
    ]
    table = Table(*columns, box=None)
    for row in rows:
        table.add_row(*map(str, row))
    Console(highlight=False).print(table)


def _show_plan(rules: MusterRules, solution: Solution) -> None:
    if rules.payment == "horn":
        typer.echo("\nForge all iron into ploughs, before the raid and after it. At the horn:")
        calls = [(line.dates[0], line.called) for line in solution.plan]
        print_table(("turn", "Defenders to call"), calls)
        return
    for line in solution.plan:
        typer.echo(f"\n{plans.heading(rules, line)}")
        print_table(("turn", "ploughs", "spears", "iron left"), plans.turns(rules, line))
    typer.echo(plans.AFTER_THE_RAID)
    if any(any(iron_left(rules, line)) for line in solution.plan):
        typer.echo(plans.OUR_READING)


def _line_as_data(rules: MusterRules, line: Line) -> dict[str, object]:
    return {
        "raid_turns": line.dates,
        "turns": [turn._asdict() for turn in plans.turns(rules, line)],
        "defenders_called": line.called,
    }


def _by_loss(outcomes: Sequence[Outcome]) -> list[tuple[int, str, str]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.lost].append(outcome)
    return [
        (
            lost,
            _chance(sum((each.chance for each in group), Fraction(0))),
            ", ".join(f"{figure(each.harvest)} ({_chance(each.chance)})" for each in group),
        )
        for lost, group in groups.items()
    ]


def _chance(chance: Fraction) -> str:
    return f"{figure(100 * chance)}%"


def exactly(amount: Fraction) -> str:
    return str(amount) if amount.denominator == 1 else f"{amount} ({figure(amount)})"
