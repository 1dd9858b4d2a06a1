"""`ploughshare roster`: what a roster file would bring to a colony."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ploughshare.cli.common import fail
from ploughshare.colony.referee.commands import Recruit
from ploughshare.roster import FIELDS, MOST_BYTES, Choices, Field, Roster, preview
from ploughshare.story.text.names import usual_skill_name


def roster(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A roster, as text, CSV, xlsx, xls or ods.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet to read.")] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of a text file, such as cp1250 or mac-roman."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=WHAT",
            help="What a column is, by its letter, number or heading, as in B=family: "
            f"{', '.join(FIELDS)}. Repeat it for more.",
        ),
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="ROWS", help="Rows that are no settlers: 2,7-9.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="ROWS", help="Rows that are settlers after all.")
    ] = None,
) -> None:
    """Show what is read from a roster of settlers for table mode."""
    skipped, kept = _rows(skip or [], "--skip"), _rows(keep or [], "--keep")
    if both := skipped & kept:
        raise typer.BadParameter(f"row {min(both)} is also skipped.", param_hint="--keep")
    rows = dict.fromkeys(skipped, False) | dict.fromkeys(kept, True)
    choices = Choices(sheet, encoding, dict(map(_column, column or [])), rows)
    with file.open("rb") as opened:
        read = preview(opened.read(MOST_BYTES + 1), choices)
    said = [*read.faults, *read.remarks]
    if said and (options := _options(read)):
        said.append(f"To correct the reading, use {options}.")
    if read.faults:
        fail("\n".join(said))
    for remark in said:
        typer.echo(remark, err=True)
    if as_json:
        # As bytes, so that it is UTF-8 whatever the console's own encoding.
        typer.echo(
            json.dumps([*map(_record, read.recruits)], indent=2, ensure_ascii=False).encode()
        )
        return
    table = Table("Row", "Name", "Family", "Age", "Skills", "Figure", box=None)
    for number, each in zip(read.numbers, read.recruits, strict=True):
        age, skills = "" if each.age is None else str(each.age), map(usual_skill_name, each.skills)
        cells = str(number), each.name, each.family, age, ", ".join(skills), each.figure
        table.add_row(*map(Text, cells))
    console = Console()
    with console.capture() as drawn:
        console.print(table)
    typer.echo(drawn.get().encode(console.encoding, errors="replace"), nl=False)


def _rows(given: list[str], option: str) -> set[int]:
    rows: set[int] = set()
    for part in (part.strip() for each in given for part in each.split(",")):
        found = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise typer.BadParameter("give row numbers, as in 2,7-9.", param_hint=option)
        rows.update(span)
    return rows


def _column(given: str) -> tuple[str, Field]:
    column, _, what = given.rpartition("=")
    for field in FIELDS:
        if column and field == what.strip().casefold():
            return column, field
    raise typer.BadParameter(
        f"give a column and one of {', '.join(FIELDS)}, as in B=family.", param_hint="--column"
    )


def _options(read: Roster) -> str:
    """Those that could change this reading."""
    offered = {
        "--sheet NAME": len(read.sheets) > 1,
        "--encoding NAME": read.encoding not in (None, "ascii", "utf-8-sig", "utf-8"),
        "--column B=family": len(read.columns) > 1,
        "--skip ROWS": read.lines,
        "--keep ROWS": read.lines,
    }
    return ", ".join(option for option, useful in offered.items() if useful)


def _record(recruit: Recruit) -> dict[str, object]:
    return {
        "name": recruit.name,
        "family": recruit.family or None,
        "age": recruit.age,
        "skills": recruit.skills,
        "figure": recruit.figure or None,
    }
