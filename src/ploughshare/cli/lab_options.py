"""The options that the lab's commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ploughshare.bots import BOT_NAMES
from ploughshare.lab.batch import LONGEST_SEED, MOST_GAMES, MOST_TURNS

Bot = Annotated[str, typer.Option(help=f"{', '.join(BOT_NAMES)}, or your own as module:Class.")]
Games = Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many games each side plays.")]
Seed = Annotated[str, typer.Option(help=f"Any text, up to {LONGEST_SEED} characters.")]
Rules = Annotated[
    str,
    typer.Option(metavar="NAME|FILE", help="A shipped set, a rules file, or a stack: a+b."),
]
Turns = Annotated[
    int | None,
    typer.Option(min=1, max=MOST_TURNS, help="Stop each game here. With no Charter: three years."),
]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, help="Worker processes. By default, one a core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report here.")]
