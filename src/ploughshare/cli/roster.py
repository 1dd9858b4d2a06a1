"""`ploughshare roster`: what a roster file would bring to a colony."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ploughshare.cli.common import fail
from ploughshare.colony.table.commands import Recruit
from ploughshare.roster import MOST_BYTES, RosterError, read_file
from ploughshare.story.words import skill_name

app = typer.Typer()


@app.command()
def roster(
    file: Annotated[Path, typer.Argument(help="A roster, as CSV or xlsx.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Show what is read from a roster of settlers for table mode."""
    with file.open("rb") as opened:
        content = opened.read(MOST_BYTES + 1)
    try:
        read = read_file(content)
    except RosterError as error:
        fail(str(error))
    for remark in read.remarks:
        typer.echo(remark, err=True)
    if as_json:
        # As bytes, so that it is UTF-8 whatever the console's own encoding.
        typer.echo(
            json.dumps([*map(_record, read.recruits)], indent=2, ensure_ascii=False).encode()
        )
        return
    table = Table("Name", "Family", "Age", "Skills", "Figure", box=None)
    for each in read.recruits:
        age, skills = "" if each.age is None else str(each.age), map(skill_name, each.skills)
        table.add_row(*map(Text, (each.name, each.family, age, ", ".join(skills), each.figure)))
    console = Console()
    with console.capture() as drawn:
        console.print(table)
    typer.echo(drawn.get().encode(console.encoding, errors="replace"), nl=False)


def _record(recruit: Recruit) -> dict[str, object]:
    return {
        "name": recruit.name,
        "family": recruit.family or None,
        "age": recruit.age,
        "skills": recruit.skills,
        "figure": recruit.figure or None,
    }
