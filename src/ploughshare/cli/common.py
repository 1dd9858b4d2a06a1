"""What every command shares: the data folder, and plain errors."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from ploughshare.play import Refused, RulesError, SaveError, Saves
from ploughshare.play.saves import default_folder

DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        help="The folder of saved games. By default $PLOUGHSHARE_DATA, or your user data folder.",
    ),
]


def data_folder(data: Path | None) -> Path:
    return data or Path(os.environ.get("PLOUGHSHARE_DATA") or default_folder())


def open_saves(data: Path | None) -> Saves:
    return Saves(data_folder(data))


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise SystemExit(1)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn the errors that bad input can cause into a message and a failing exit."""
    try:
        yield
    except (Refused, RulesError, SaveError) as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
