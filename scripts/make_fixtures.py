"""Write tests/fixtures/format-N: files that every later release must open and play on.

Run it once for each new format. The files of a released format are never made again.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from msgspec.structs import replace

from ploughshare.bots import Steward, play_out
from ploughshare.colony.referee.commands import SetStores, WriteNote
from ploughshare.core.questions import RollQuestion
from ploughshare.play import Allocate, Saves
from ploughshare.playtest.files import exchange
from ploughshare.playtest.store import Studies
from ploughshare.rules import shipped
from ploughshare.rules.files.writing import as_toml, changed
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.formats import migrations
from tests.support.studies import a_study, made_up


def campaign(saves, name, stage):
    orders = []
    for command, done in play_out(shipped("one-year"), Steward(), "1"):
        orders.append(command)
        if done.state.stage == stage:
            game = saves.found_colony(name=name, seed=1, rules="one-year")
            game.play(*orders)
            return game
    raise SystemExit(f"The steward's campaign never reached the stage {stage!r}.")


def mid_roll(saves):
    game = saves.found_at_table(name="卓上 Tisch", seed=1)
    game.play(SetStores({"food": 500}, reason="A wreck"), WriteNote("=1+1 <b>naïve</b>"))
    while not game.over:
        question = game.asking.question if game.asking else None
        if isinstance(question, RollQuestion) and question.dice.count > 1:
            game.type_faces([1])
            return game
        game.go_on()
    raise SystemExit("The table game never asked for several dice.")


def season(saves):
    game = saves.start_muster(name="Musterung", seed=1)
    game.play(Allocate(2, 1), Allocate(0, 3))
    return game


def main():
    out = Path(__file__).parents[1] / "tests" / "fixtures" / f"format-{migrations.current()}"
    out.mkdir(parents=True, exist_ok=True)
    study = replace(a_study(), hypothesis="Made-up testers: nobody played these seasons.")
    records = made_up(study, 2)
    files = {
        "made-up-study.json": exchange.as_json(records),
        "made-up-study.csv": exchange.as_csv(records),
        "rules.toml": as_toml(changed(shipped("charter"), {"name": "Hausregeln"})).encode(),
    }
    with tempfile.TemporaryDirectory() as folder:
        with Saves(folder) as saves:
            games = {
                "mid-decision": campaign(saves, "Böhnstadt", "horn"),
                "finished": campaign(saves, "Конец", "ended"),
                "mid-roll": mid_roll(saves),
                "season": season(saves),
            }
            files |= {f"{key}.json": game.export() for key, game in games.items()}
            standing = {
                key: {"name": game.name, "turn": game.view.turn, "stage": game.view.stage}
                for key, game in games.items()
            }
            Studies(saves.database).pool(records)
        files[FILE_NAME] = (Path(folder) / FILE_NAME).read_bytes()
    for name, content in files.items():
        (out / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
    (out / "games.json").write_text(json.dumps(standing, indent=2) + "\n")


if __name__ == "__main__":
    main()
