"""Seasons of The Muster played through the real engine, against dice that a test gives."""

from itertools import product

from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.muster import engine
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from tests.support.rules import pinned_muster

SWITCHES = {
    "income": ("survivors", "fixed"),
    "carry_over": (True, False),
    "raid_turn_known": (False, True),
    "plough_scoring": ("at_end", "per_turn"),
    "payment": ("forge", "horn"),
}


def every_combination(**sizes):
    return [
        pinned_muster(**sizes, **dict(zip(SWITCHES, values, strict=True)))
        for values in product(*SWITCHES.values())
    ]


class Fixed(Fate):
    def __init__(self, date, faces=()):
        super().__init__("fixed")
        self.date, self.faces = date, faces

    def secret(self, purpose, about, dice):
        return self.date

    def roll(self, purpose, about, dice):
        return self.faces


def throws(dice):
    return list(product(range(1, dice.sides + 1), repeat=dice.count))


def command(plan, season):
    """What the plan does in a season that has followed it so far."""
    if season.stage == "mustered":
        return FaceRaid()
    if season.raid:
        return Allocate(ploughs=season.iron)
    soonest = season.known_raid_turn or season.turn
    line = next(line for line in plan if line.dates[-1] >= soonest)
    if season.stage == "horn":
        return CallDefenders(line.called)
    return line.allocations[season.turn - 1]


def play_out(rules, choose, date, faces):
    """The ended season and its events. `choose` is given each season that needs a command."""
    fate = Fixed(date, faces)
    played = engine.start(rules, fate)
    events = list(played.events)
    while played.state.stage != "ended":
        played = engine.step(rules, played.state, choose(played.state), fate)
        assert isinstance(played, Done), played
        events += played.events
    return played.state, events
