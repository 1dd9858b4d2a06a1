"""Record whole games, which every later engine must replay event for event.

    python scripts/record_games.py tests/fixtures/games-COMMIT

Run it once for a release, with that release installed. A recording is never made again.
"""

import lzma
import random
import sys
from pathlib import Path

from msgspec import to_builtins
from msgspec.json import encode

from ploughshare.bots import bot_named, play_out
from ploughshare.colony.commands import GiveUp
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules import MusterRules, shipped
from tests.support.random_play import begin, candidates, engine_of, random_play
from tests.support.refereeing import refereed_play

COLONIES = ("charter", "gentle", "one-year", "tabletop")
SEASONS = ("muster", "early-sowing", "known-date", "no-banking", "pay-at-horn", "wild-raid")
SEEDS = "12345678"
TELLING = ("type", "difficulty", "fight", "won", "cause", "duel", "paid", "came", "supplied", "by")


def steward(rules, seed):
    return [command for command, _ in play_out(rules, bot_named("steward"), seed)]


def wayward(rules, seed):
    """The steward, with whims that it would never have itself."""
    rng, bot = random.Random(seed), bot_named("steward")

    class Wayward:
        def orders(self, view):
            stage = view.colony.stage
            for whim in candidates(rules, view.colony, rng):
                chance = 0.1 if stage in ("work", "investment") else 0.7
                if rng.random() < chance and not view.check(whim):
                    yield whim
            yield from bot.orders(view) or ()

    return [command for command, _ in play_out(rules, Wayward(), seed)]


def chance(rules, seed):
    return [command for _, command, out in random_play(rules, seed) if isinstance(out, Done)]


def referee(rules, seed):
    return [command for _, command, out in refereed_play(rules, seed) if isinstance(out, Done)]


def recorded(rules, seed, commands):
    done = begin(rules, seed)
    journal = [{"command": None, "events": done.events}]
    for command in [*commands, GiveUp()]:
        if command == GiveUp() and done.state.stage == "ended":
            break
        done = engine_of(rules).step(rules, done.state, command, Fate(seed))
        journal.append({"command": command, "events": done.events})
    return to_builtins({"seed": seed, "rules": rules, "journal": journal})


def features(game):
    parts = (part for each in game["journal"] for part in (each["command"], *each["events"]))
    return {tuple(map(part.get, TELLING)) for part in parts if part}


def main(out):
    out.mkdir()
    seen = set()
    for name in (*COLONIES, *SEASONS):
        rules = shipped(name)
        players = [chance] if isinstance(rules, MusterRules) else [steward, wayward]
        for player in players + [referee] * (name == "tabletop"):
            games = (recorded(rules, seed, player(rules, seed)) for seed in SEEDS)
            best = max(games, key=lambda game: (len(features(game) - seen), len(game["journal"])))
            seen |= features(best)
            (out / f"{name}.{player.__name__}.json.xz").write_bytes(lzma.compress(encode(best)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
