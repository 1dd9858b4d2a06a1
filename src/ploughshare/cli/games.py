"""`ploughshare games`: saved games from the command line."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ploughshare.cli.common import DataFolder, data_folder, fail, open_saves
from ploughshare.cli.files import written_to
from ploughshare.cli.lab_options import Jobs, Json
from ploughshare.colony.orders.typed_text import line
from ploughshare.play import SaveError, Saves, backup
from ploughshare.play.salvage import salvage
from ploughshare.playtest.store import Studies
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.limits import MOST_BYTES

app = typer.Typer(help="List, move, review, check and mend saved games.", no_args_is_help=True)

_GAME_HELP = "A game's id or name, as `games list` shows it."
_Game = Annotated[str, typer.Argument(metavar="GAME", help=_GAME_HELP)]


@app.command("list")
def list_games(
    data: DataFolder = None,
    as_json: Json = False,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones.")] = False,
) -> None:
    """List the saved games, the most recently played first."""
    with open_saves(data) as saves:
        games = saves.games(deleted=deleted)
    if as_json:
        typer.echo(msgspec.json.encode(games))
    elif not games:
        typer.echo("No game has been deleted." if deleted else "There are no saved games yet.")
    else:
        columns = (Column(name, overflow="fold") for name in ("name", "rules", "standing"))
        table = Table(*columns, box=None, pad_edge=False)
        table.add_column("id", no_wrap=True)
        for game in games:
            muster = () if game.record is None else (game.date, game.record)
            standing = "\n".join(filter(None, (game.standing, *muster)))
            table.add_row(*map(Text, (game.name, game.rules, standing, game.id)))
        Console().print(table)


@app.command("export")
def export_game(
    game: _Game,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Write a whole game, secrets included, as one JSON file."""
    with open_saves(data) as saves:
        content = saves.open(_find(saves, game)).export()
    if out is None:
        sys.stdout.buffer.write(content)
    else:
        with written_to(out, data_folder(data) / FILE_NAME) as file:
            file.buffer.write(content)


@app.command("import")
def import_game(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export, or a backup's zip.")],
    data: DataFolder = None,
) -> None:
    """Add an exported game as a new one, and print its id; or add each game of a backup."""
    with file.open("rb") as opened:
        content = opened.read(MOST_BYTES + 1)
    with open_saves(data) as saves:
        if not backup.is_backup(content):
            typer.echo(saves.import_game(content).id)
            return
        restored = backup.restore(saves, content)
    if not restored.is_whole:
        fail(restored.told)
    typer.echo(restored.told)


@app.command()
def verify(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=f"{_GAME_HELP} By default, all.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Replay a game's journal, and compare each step with what is stored. Check the studies."""
    with open_saves(data) as saves:
        ids = [_find(saves, game)] if game else [each.id for each in saves.games()]
        differences = {game_id: _difference(saves, game_id) for game_id in ids}
        for study_id in () if game else Studies(saves.database).damaged():
            differences[f"Study {study_id}"] = "part of its records is not as it was written"
    for game_id, difference in differences.items():
        typer.echo(f"{game_id}: {difference or 'replays exactly as stored'}")
    if not ids:
        typer.echo("There are no saved games yet.")
    if any(differences.values()):
        raise typer.Exit(1)


@app.command()
def review(
    game: _Game,
    as_json: Json = False,
    jobs: Jobs = None,
    data: DataFolder = None,
) -> None:
    """Tell a colony's luck from its judgement, and find the decisions that cost most.

    The review is kept with the game, and one that is stopped is taken up again.
    """
    # Imported here so that the other commands start without it.
    from ploughshare.cli.review import show_review

    with open_saves(data) as saves:
        show_review(saves, _find(saves, game), jobs, as_json=as_json)


@app.command()
def delete(game: _Game, data: DataFolder = None) -> None:
    """Take a game off the list. `restore` brings it back."""
    with open_saves(data) as saves:
        saves.delete(game_id := _find(saves, game))
    typer.echo(f"Deleted. `ploughshare games restore {game_id}` brings it back.")


@app.command()
def restore(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="An id or name from `games list --deleted`.")
    ],
    data: DataFolder = None,
) -> None:
    """Bring back a deleted game, and print its id."""
    with open_saves(data) as saves:
        saves.restore(game_id := _find(saves, game, deleted=True))
    typer.echo(game_id)


@app.command()
def recover(game: _Game, data: DataFolder = None) -> None:
    """Make a new game from a damaged one, as far as its last good turn."""
    with open_saves(data) as saves:
        recovered = saves.recover(_find(saves, game))
    typer.echo(f"Recovered to turn {recovered.view.turn}, as {recovered.id}.")


@app.command("salvage")
def salvage_games(
    new_folder: Annotated[
        Path, typer.Argument(metavar="NEW_FOLDER", help="Where the copy is to go.")
    ],
    data: DataFolder = None,
) -> None:
    """Copy what can be read of a damaged database into a new folder, and the rest from backups.

    The exit status is 1 if anything is lost, or may be.
    """
    salvaged = salvage(data_folder(data), new_folder)
    list_games(new_folder)
    if made := salvaged.backup_made:
        typer.echo(f"The backup of {made:%Y-%m-%d %H:%M} UTC was used to fill gaps.")
    typer.echo("\n".join(salvaged.losses) or "Nothing was lost.")
    typer.echo(f"Play on with `ploughshare serve --data {new_folder}`.")
    if salvaged.losses:
        raise typer.Exit(1)


def _difference(saves: Saves, game_id: str) -> str | None:
    try:
        return saves.open(game_id).verify()
    except SaveError as error:
        return str(error)


def _find(saves: Saves, id_or_name: str, *, deleted: bool = False) -> str:
    named = [game.id for game in saves.games(deleted=deleted) if game.name == line(id_or_name)]
    if len(named) > 1:
        fail(f"Several games are called “{id_or_name}”. Give one id: {', '.join(named)}.")
    return named[0] if named else id_or_name
