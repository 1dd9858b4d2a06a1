"""A prototype's solution, for a reader and for a program."""

import json
from fractions import Fraction
from itertools import groupby

import typer

from ploughshare.cli.muster_play import say
from ploughshare.cli.muster_solution import FORMAT, exactly, show_outcomes
from ploughshare.muster.prototypes import solver, sums
from ploughshare.muster.prototypes.estimate import Estimate
from ploughshare.muster.prototypes.plan import Situation
from ploughshare.muster.prototypes.solver import Solution
from ploughshare.rules import PrototypeRules
from ploughshare.story.muster import findings, telling
from ploughshare.story.muster.figures import figure, settlers
from ploughshare.story.text.grammar import percent

_SHOWN_A_TURN = 6


def answer(rules: PrototypeRules, life: Fraction, as_json: bool) -> None:
    found = solver.solve(rules, life)
    head = {
        "format": FORMAT,
        "rules": rules.name,
        "life": life,
        "exact": isinstance(found, Solution),
    }
    if as_json:
        rest = _estimate_data(rules, found) if isinstance(found, Estimate) else _data(rules, found)
        typer.echo(json.dumps(head | rest, default=str))
    elif isinstance(found, Estimate):
        say(f"{rules.name}: {' '.join(findings.estimated(rules, found))}")
    else:
        _show(rules, found)


def _estimate_data(rules: PrototypeRules, found: Estimate) -> dict[str, object]:
    return {
        "estimate": found.value,
        "interval": [found.low, found.high],
        "games": found.games,
        "note": " ".join(findings.estimated(rules, found)),
    }


def _data(rules: PrototypeRules, found: Solution) -> dict[str, object]:
    situations, outcomes, prospect = found.plan
    return {
        "value": found.value,
        "date_worth": solver.secrets_worth(rules, found),
        "chance_to_hold": prospect and prospect.holds,
        "expected_harvest": prospect and prospect.harvest,
        "expected_lost": prospect and prospect.lost,
        "plan": [_situation_data(rules, each) for each in situations],
        "plan_is_whole": prospect is not None,
        "after_raid": "ploughs",
        "outcomes": [
            {"harvest": each.harvest, "lost": each.lost, "chance": each.chance} for each in outcomes
        ],
    }


def _situation_data(rules: PrototypeRules, each: Situation) -> dict[str, object]:
    moment, order = each.moment, each.order
    season, turn = sums.season_and_turn(rules, moment.turn)
    crews = {"wood": order.crews.wood, "charcoal": order.crews.charcoal}
    return {
        "season": season,
        "turn": turn,
        "chance": each.chance,
        "settlers": moment.settlers,
        "shares": moment.shares,
        "held": dict(zip(rules.goods, each.stock, strict=True)),
        "to_come": [
            {"raid": at + 1, "name": rules.all_raids[at].name, "turn": told or None}
            for at, told, _ in moment.threats
        ],
        "crews": crews if rules.chain else None,
        "forge": {"ploughs": order.ploughs, "spears": order.spears}
        | {key: order.gear.get(key, 0) for key in rules.gear},
    }


def _show(rules: PrototypeRules, found: Solution) -> None:
    situations, outcomes, prospect = found.plan
    typer.echo(
        f"{rules.name}: with a life at {found.life} Harvest, the best plan is worth", nl=False
    )
    typer.echo(f" {exactly(found.value)}.")
    if prospect:
        typer.echo(
            f"It averages {figure(prospect.harvest)} Harvest, {settlers(prospect.lost)} lost."
        )
        typer.echo(
            f"Its chance to hold every raid is {percent(prospect.holds)} ({prospect.holds})."
        )
    if (secrets := solver.secrets_worth(rules, found)) is None:
        typer.echo("At this size, what the secrets are worth is left to `muster report`.")
    elif not rules.raid_turn_known:
        typer.echo(f"Knowing the raids’ secrets would be worth {exactly(secrets)}.")
    for turn, group in groupby(situations, lambda each: each.moment.turn):
        listed = list(group)
        typer.echo(f"\n{telling.date(rules, turn)}")
        for each in listed[:_SHOWN_A_TURN]:
            in_hand, to_come, order = findings.situation(rules, each)
            typer.echo(f"  With {in_hand}; to come, {to_come} ({percent(each.chance)}):")
            typer.echo(f"    forge {order}")
        if rest := listed[_SHOWN_A_TURN:]:
            typer.echo(f"  and {len(rest)} less likely, which --json lists")
    if not prospect:
        say("The value is exact, but the plan branches too widely to list beyond this turn.")
        return
    if not rules.chain:
        typer.echo(findings.AFTERWARDS)
    show_outcomes(outcomes)
