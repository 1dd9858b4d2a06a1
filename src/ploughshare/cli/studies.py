"""`ploughshare studies`: playtests from the command line. They are made in the Lab."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated

import typer

from ploughshare.cli.common import DataFolder, data_folder, fail, open_saves
from ploughshare.cli.files import written_to
from ploughshare.playtest.files.importing import import_files
from ploughshare.playtest.store import Studies
from ploughshare.playtest.study import Study
from ploughshare.saves.connections import FILE_NAME
from ploughshare.story.text.grammar import counted

app = typer.Typer(help="List playtests, pool their files and report on them.", no_args_is_help=True)

STUDY_HELP = "A study's id, or its start, as `studies list` shows it."


@app.command("list")
def list_studies(data: DataFolder = None) -> None:
    """List the studies, the newest first."""
    with open_saves(data) as saves:
        listing = Studies(saves.database).listing()
    for each in listing:
        about = "damaged"
        if study := each.study:
            counts = f"{counted(each.testers, 'tester')}, {counted(each.seasons, study.unit)}"
            about = f"{' / '.join(study.names)}; {counts}; {study.hypothesis.splitlines()[0][:60]}"
        typer.echo(f"{each.id[:9]}  {about}")
    if not listing:
        typer.echo("There are no studies yet. Make one in the Lab, under Playtests.")


@app.command()
def pool(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE", help="Testers' files, studies' exports, or folders of them."
        ),
    ],
    study: Annotated[
        str | None, typer.Option(metavar="ID", help="Pool into this study, not each file's own.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Add what is new in these files. The exit status is 1 if any is refused."""
    paths = [path for each in files for path in _files_at(each)]
    with open_saves(data) as saves:
        studies = Studies(saves.database)
        into = None if study is None else find_study(studies, study).id
        done = import_files(studies, _opened(paths), into)
    for sentence in done.news:
        typer.echo(sentence)
    if done.faults:
        fail("\n".join(done.faults))


@app.command()
def report(
    study: Annotated[str, typer.Argument(metavar="ID", help=STUDY_HELP)],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    data: DataFolder = None,
) -> None:
    """Write a study's report as one self-contained page."""
    from ploughshare.playtest.results.report import report as page

    with open_saves(data) as saves, written_to(out, data_folder(data) / FILE_NAME) as file:
        studies = Studies(saves.database)
        chosen = find_study(studies, study)
        file.write(page(studies.records(chosen.id), studies.in_hand(chosen), time.time()))
    typer.echo(f"Wrote {out}.")


def find_study(studies: Studies, given: str) -> Study:
    start = given.strip().lower().removeprefix("p")
    found = [each.id for each in studies.listing() if start and each.id[1:].startswith(start)]
    if len(found) != 1:
        how_many = "Several studies have" if found else "No study has"
        fail(f"{how_many} an id that begins “{given[:40]}”. `ploughshare studies list` shows them.")
    return studies.records(found[0]).study


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        path.stat()  # A name that is mistyped stops the command before anything is pooled.
        return [path]
    found = [each for each in sorted(path.iterdir()) if each.suffix.lower() in (".json", ".csv")]
    return found or fail(f"{path} holds no .json or .csv file.")


def _opened(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        with path.open("rb") as file:
            yield path.name, file
