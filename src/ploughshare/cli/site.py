"""`ploughshare site`: the game, or one study, as static files."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from ploughshare.cli.common import DataFolder, fail, open_saves
from ploughshare.cli.studies import STUDY_HELP, find_study
from ploughshare.playtest.files.handout import handout
from ploughshare.playtest.store import Studies


def site(
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="By default ploughshare-site, or playtest-ID."),
    ] = None,
    study: Annotated[str | None, typer.Option(metavar="ID", help=STUDY_HELP)] = None,
    send_to: Annotated[
        str, typer.Option(metavar="TEXT", help="Where a study's testers are to send their files.")
    ] = "",
    source: Annotated[
        str, typer.Option(metavar="URL", help="Where visitors can get the installed program.")
    ] = "",
    data: DataFolder = None,
) -> None:
    """Build the game, or one study, as a folder for any web host. It needs Node and npm."""
    from ploughshare.site.building import assembling
    from ploughshare.site.building.fetching import NotBuilt

    given, folder = b"", out or Path("ploughshare-site")
    if study is not None:
        with open_saves(data) as saves:
            chosen = find_study(Studies(saves.database), study)
        given, folder = handout(chosen, send_to), out or Path(f"playtest-{chosen.id[:9]}")
    elif send_to:
        fail("--send-to is for a study's testers; give --study as well.")
    try:
        assembling.require_free(folder)
        with tempfile.TemporaryDirectory() as work:
            files = assembling.assembled(assembling.python_files(Path(work)), source, given)
        assembling.write(files, folder)
    except NotBuilt as error:
        fail(str(error))
    packed = shutil.make_archive(str(folder.resolve()), "zip", folder)
    typer.echo(f"Built {folder}, and {Path(packed).name} beside it. Put it on a host with HTTPS.")
    if given:
        typer.echo("Hand out its address, and pool what comes back: ploughshare studies pool FILE…")
