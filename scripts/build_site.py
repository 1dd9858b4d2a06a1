"""Builds the game as a folder of static files, and a zip of it. It needs Node and npm.

python scripts/build_site.py [--out dist/site] [--source URL]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from ploughshare.site.building.assembling import assembled, python_files, write
from ploughshare.site.building.fetching import NotBuilt

ROOT = Path(__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist/site")
    parser.add_argument("--source", default="", help="where visitors can get the program")
    asked = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as work:
            write(assembled(python_files(Path(work)), asked.source), asked.out)
    except NotBuilt as error:
        sys.exit(str(error))
    print(f"Built {asked.out} and {shutil.make_archive(str(asked.out), 'zip', asked.out)}")


if __name__ == "__main__":
    main()
