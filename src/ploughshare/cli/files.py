"""The files that commands write. A failure never costs the one that was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ploughshare.cli.common import fail
from ploughshare.rules.loading import load_layers


def rules_files(*sources: str) -> list[Path]:
    """Every file that these rule sets are read from, stacked and extended ones too."""
    return [file for source in sources for file in load_layers(source).files]


@contextmanager
def written_to(path: Path, *sources: Path) -> Iterator[TextIO]:
    """It is tried before the work begins, and takes its name only once it is whole."""
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8", newline="") as pipe:
            yield pipe
        return
    if path.exists() and any(each.exists() and path.samefile(each) for each in sources):
        fail(f"{path} is what this command reads; give another name for what it writes.")
    target = path.resolve()
    draft = target.with_name(f".ploughshare-{os.getpid()}.part")
    try:
        if target.exists():
            target.open("a").close()  # A read-only file is not to be replaced.
        file = draft.open("w", encoding="utf-8", newline="")
    except OSError as error:
        fail(f"{path}: {error.strerror}")
    try:
        with file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
