"""`ploughshare games`: saved games from the command line."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ploughshare.cli.common import DataFolder, fail, open_saves
from ploughshare.play import SaveError, Saves
from ploughshare.saves import export

app = typer.Typer(help="List, export, import and verify saved games.", no_args_is_help=True)

_GAME_HELP = "A game's id or name, as `games list` shows it."


@app.command("list")
def list_games(
    data: DataFolder = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the saved games, the most recently played first."""
    with open_saves(data) as saves:
        games = saves.games()
    if as_json:
        typer.echo(msgspec.json.encode(games))
    elif not games:
        typer.echo("There are no saved games yet.")
    else:
        table = Table("name", "rules", "standing", box=None, pad_edge=False)
        table.add_column("id", no_wrap=True)
        for game in games:
            table.add_row(*map(Text, (game.name, game.rules, game.standing, game.id)))
        Console().print(table)


@app.command("export")
def export_game(
    game: Annotated[str, typer.Argument(help=_GAME_HELP)],
    out: Annotated[Path | None, typer.Option(help="Write here, not to standard output.")] = None,
    data: DataFolder = None,
) -> None:
    """Write a whole game, secrets included, as one JSON file."""
    with open_saves(data) as saves:
        content = saves.open(_find(saves, game)).export()
    if out is None:
        sys.stdout.buffer.write(content)
    else:
        out.write_bytes(content)


@app.command("import")
def import_game(file: Path, data: DataFolder = None) -> None:
    """Add an exported game as a new one, and print its id."""
    with file.open("rb") as opened:
        content = opened.read(export.MOST_BYTES + 1)
    with open_saves(data) as saves:
        typer.echo(saves.import_game(content).id)


@app.command()
def verify(
    game: Annotated[str | None, typer.Argument(help=f"{_GAME_HELP} By default, all.")] = None,
    data: DataFolder = None,
) -> None:
    """Replay a game's journal, and compare each step with what is stored."""
    with open_saves(data) as saves:
        ids = [_find(saves, game)] if game else [each.id for each in saves.games()]
        differences = {game_id: _difference(saves, game_id) for game_id in ids}
    for game_id, difference in differences.items():
        typer.echo(f"{game_id}: {difference or 'replays exactly as stored'}")
    if not ids:
        typer.echo("There are no saved games yet.")
    if any(differences.values()):
        raise typer.Exit(1)


def _difference(saves: Saves, game_id: str) -> str | None:
    try:
        return saves.open(game_id).verify()
    except SaveError as error:
        return str(error)


def _find(saves: Saves, id_or_name: str) -> str:
    named = [game.id for game in saves.games() if game.name == id_or_name]
    if len(named) > 1:
        fail(f"Several games are called “{id_or_name}”. Give one id: {', '.join(named)}.")
    return named[0] if named else id_or_name
