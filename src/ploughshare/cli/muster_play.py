"""A season of The Muster at the terminal. As on the page, there are no odds or hints (M6, M10)."""

from contextlib import suppress
from textwrap import fill

import typer

from ploughshare.cli.muster_solution import print_table
from ploughshare.muster.engine import most_defenders, must_forge_all
from ploughshare.muster.hindsight import Hindsight, look_back
from ploughshare.muster.record import record
from ploughshare.muster.season import Allocate, CallDefenders, Command, FaceRaid, Mustered, Raided
from ploughshare.play import MusterGame, Refused
from ploughshare.story.muster import hindsight
from ploughshare.story.muster.figures import arm, figure
from ploughshare.story.text.grammar import agree, counted, percent


def play(game: MusterGame) -> None:
    """Raises typer.Abort if the player leaves."""
    say(_opening(game))
    while not game.over:
        _take_a_step(game)
    _show_record(game)
    with suppress(typer.Abort):
        if typer.confirm("\nWas it luck or judgement? Look back", default=True):
            _show_hindsight(look_back(game.rules, game.view, game.events()))


def _opening(game: MusterGame) -> str:
    rules, date = game.rules, game.view.known_raid_turn
    sentences = (
        f"The Muster lasts {counted(rules.turns, 'turn')}.",
        "A plough is 1 Harvest at the end."
        if rules.plough_scoring == "at_end"
        else "A plough scores a share of 1 Harvest for each turn that it is owned.",
        "A spear makes one settler a Defender."
        if rules.payment == "forge"
        else "At the horn, each Defender costs one plough.",
        "All the iron must be forged." if must_forge_all(rules) else "Iron may be kept.",
        f"The raid will come on turn {date}." if date else "The horn will sound before winter.",
    )
    return " ".join(sentences)


def _take_a_step(game: MusterGame) -> None:
    try:
        events = game.play(_ask(game))
    except Refused as refused:
        typer.echo(str(refused))
        return
    for event in events:
        if isinstance(event, Mustered):
            standing = agree(event.defenders, "Defender stands", "Defenders stand")
            typer.echo(
                f"{event.defenders} {standing}, out of {counted(event.settlers, 'settler')}."
            )
        elif isinstance(event, Raided):
            faces = ", ".join(map(str, event.faces))
            rolled = f" (rolled {faces})" if game.rules.raid_strength.varies else ""
            result = f"{event.lost} lost" if event.lost else "held"
            typer.echo(f"Raid Strength {event.strength}{rolled}: {result}.")


def _ask(game: MusterGame) -> Command:
    rules, season = game.rules, game.view
    at_forge = rules.payment == "forge"
    if season.stage == "mustered":
        return FaceRaid()
    if season.stage == "horn":
        typer.echo("\nThe horn sounds.")
        if at_forge:
            typer.prompt("Press Enter to call the muster", "", show_default=False)
            return CallDefenders()
        most = most_defenders(rules, season)
        return CallDefenders(ask_number(f"Defenders to call, at one plough each (0 to {most})"))
    held = [counted(season.settlers, "settler"), counted(len(season.ploughs), "plough")]
    held += [counted(season.spears, "spear")] * at_forge
    typer.echo(f"\nTurn {season.turn}: {season.iron} iron to forge. You have {', '.join(held)}.")
    spears = ask_number("Spears", 0) if at_forge and season.iron else 0
    rest = max(0, season.iron - spears)
    if must_forge_all(rules) or not rest:
        return Allocate(rest, spears)
    return Allocate(ask_number("Ploughs", rest), spears)


def ask_number(question: str, default: int | None = None) -> int:
    while True:
        text = typer.prompt(question, None if default is None else str(default))
        try:
            return int(text)
        except ValueError:
            typer.echo(f"Give a whole number, not “{text[:20]}”.")


def _show_record(game: MusterGame) -> None:
    result = record(game.rules, game.view)
    typer.echo(
        "\nThe record\n"
        f"Harvest Score: {figure(result.harvest)}\n"
        f"Settlers surviving: {result.survivors}\n"
        f"The raid: {f'{result.lost} lost' if result.lost else 'held'}\n"
        f"Unspent iron: {result.unspent_iron}"
    )


def _show_hindsight(past: Hindsight) -> None:
    say(" ".join(hindsight.judgement(past)))
    say(" ".join(hindsight.luck(past)))
    if past.judgement:
        typer.echo()
        print_table(("", "Harvest", "lost"), hindsight.account(past, past.judgement))
        say(hindsight.assumption(past, past.judgement))
    say(hindsight.same_dice(past))
    print_table(
        (f"{arm(past.rules)}s", "Harvest", "lost", "chance to hold", ""),
        [
            (
                *(each.defenders, figure(each.harvest), each.lost, percent(each.holds)),
                "as many as you had" if each.defenders == past.raid.defenders else "",
            )
            for each in past.alternatives
        ],
    )


def say(paragraph: str) -> None:
    typer.echo("\n" + fill(paragraph, 79))
