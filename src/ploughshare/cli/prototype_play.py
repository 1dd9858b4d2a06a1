"""A Muster prototype at the terminal."""

from contextlib import suppress
from textwrap import fill

import typer

from ploughshare.cli.muster_play import ask_number, say
from ploughshare.cli.muster_solution import print_table
from ploughshare.muster.engine import most_defenders, must_forge_all
from ploughshare.muster.prototypes import engine, sums
from ploughshare.muster.prototypes.season import Fought, PrototypeSeason, Work
from ploughshare.muster.record import record
from ploughshare.muster.season import CallDefenders, Command, FaceRaid
from ploughshare.muster.solver import TooLarge
from ploughshare.muster.verdict import USUAL_LIFE
from ploughshare.play import MusterGame, Refused
from ploughshare.rules import PrototypeRules
from ploughshare.story.muster import briefing, people, telling
from ploughshare.story.muster.figures import figure
from ploughshare.story.text.grammar import counted


def play(game: MusterGame, rules: PrototypeRules) -> None:
    """Raises typer.Abort if the player leaves."""
    for line in briefing.briefing(rules):
        typer.echo(fill(line, 79, initial_indent="- ", subsequent_indent="  "))
    while not game.over:
        try:
            events = game.play(_ask(rules, _season(game)))
        except Refused as refused:
            typer.echo(str(refused))
            continue
        for fought in (each for each in events if isinstance(each, Fought)):
            typer.echo(f"{telling.fight(rules, fought)}: {telling.losses(fought)}.")
            for line in telling.aftermath(fought):
                typer.echo(line)
    _show_record(rules, _season(game))
    with suppress(typer.Abort):
        if typer.confirm("\nWas it luck or judgement? Look back", default=True):
            _look_back(game, rules)


def _season(game: MusterGame) -> PrototypeSeason:
    assert isinstance(game.view, PrototypeSeason)
    return game.view


def _ask(rules: PrototypeRules, season: PrototypeSeason) -> Command:
    if season.stage == "mustered":
        typer.echo(fill(f"{telling.mustered(rules, season)}. {telling.armed(rules, season)}", 79))
        return FaceRaid()
    if season.stage == "horn":
        typer.echo(f"\n{telling.horn(rules, season)}.")
        if rules.payment == "horn":
            most = most_defenders(rules, season)
            return CallDefenders(ask_number(f"Defenders to call, at one plough each (0 to {most})"))
        typer.prompt("Press Enter to call the muster", "", show_default=False)
        return CallDefenders()
    held = [
        counted(count, "settler") if key == "settlers" else briefing.goods(rules, key, count)
        for key, count in telling.holdings(rules, season).items()
        if key != "iron"
    ]
    news = telling.armed(rules, season), telling.outlook(rules, season, odds_told=True)
    say(
        f"{telling.date(rules, season.turn)}: {season.iron} iron to forge. You have "
        f"{', '.join(held)}. {' '.join(filter(None, news))}"
    )
    return _ask_order(rules, season)


def _ask_order(rules: PrototypeRules, season: PrototypeSeason) -> Work:
    """Ploughs come last, so that Enter can give them all that is left."""
    asked = telling.fields(rules)
    numbers = {key: ask_number(label, 0) for key, label in asked.items() if key != "ploughs"}
    left = engine.after_work(rules, season.stock(rules), telling.as_order(rules, numbers))
    limit = (rules.forge_limit or season.iron) - (season.iron - left[sums.IRON])
    rest = max(0, sums.affordable(left, sums.wares(rules)[0], limit))
    numbers["ploughs"] = rest if must_forge_all(rules) or not rest else ask_number("Ploughs", rest)
    return telling.as_order(rules, numbers)


def _show_record(rules: PrototypeRules, season: PrototypeSeason) -> None:
    result = record(rules, season)
    typer.echo(
        "\nThe record\n"
        f"Harvest Score: {figure(result.harvest)}\n"
        f"Settlers surviving: {result.survivors}\n"
        f"The raid{'s' * (len(season.fought) != 1)}: {telling.raids_record(season)}\n"
        f"Unspent iron: {result.unspent_iron}"
    )
    if fallen := [people.name(each) for fought in season.fought for each in fought.fallen]:
        say(f"Remember {', '.join(fallen)}.")


def _look_back(game: MusterGame, rules: PrototypeRules) -> None:
    # NumPy is slow to load, and only this needs it.
    from ploughshare.story.muster import looking_back

    try:
        past = looking_back.look_back(rules, _season(game), game.events(), USUAL_LIFE)
    except TooLarge as error:
        say(f"This season cannot be judged, since {error}.")
        return
    say(past.summary)
    typer.echo()
    print_table(("", "value"), past.account)
    for line in past.slips:
        say(line)
