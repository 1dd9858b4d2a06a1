"""The options that the lab's commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ploughshare.bots import BOT_NAMES
from ploughshare.lab.batch import LONGEST_SEED, MOST_GAMES, MOST_TURNS

Bot = Annotated[
    str,
    typer.Option("--bot", metavar="BOT", help=f"{', '.join(BOT_NAMES)}, or yours as module:Class."),
]
Games = Annotated[
    int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="Games for each side.")
]
Seed = Annotated[str, typer.Option(metavar="TEXT", help=f"Up to {LONGEST_SEED} characters.")]
Rules = Annotated[
    str,
    typer.Option(metavar="NAME|FILE", help="A shipped set, a rules file, or a stack: a+b."),
]
Turns = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=MOST_TURNS,
        metavar="N",
        help="The last turn. By default the Charter's, or with none the third year's.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="Worker processes. By default, one a core."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report here.")]
