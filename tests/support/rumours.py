"""Rules with warbands and no difficulties, under which a forecast should come true."""

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from tests.support import marches
from tests.support.rules import pinned

_QUIET = """
[start]
settlers = 24
stores = { food = 400, lumber = 60, ore = 99, thalers = 9, firearms = 0 }
buildings = { log_house = 3, wheat_field = 3 }
jobs = { field = 12, expedition = 0 }

[charter]
settlers = 0
thalers = 0
governor = false
harvest = 100

[goals]
horns = { name = "Horns held", have = "horns_held", need = 1 }
last_horn = { name = "The last horn", have = "year >= rules.charter.years and held" }

[difficulty]
small = { 1-2 = "quiet", 3-4 = "quiet", 5-6 = "quiet" }
medium = { 1-2 = "quiet", 3-4 = "quiet", 5-6 = "quiet" }
large = { 1-2 = "quiet", 3-4 = "quiet", 5-6 = "quiet" }

[forge]
harvest_per_pair = 0
pickers_per_harvest = 0

[horn]
dice_per_year = 1
harvest_per_point = 0

[tables.signs]
when = "moon == 2 and rumours > 2"
results = { 1 = "sign", 2-6 = "sign" }

[warbands.reivers]
moon = "1d2+3"
plus = "stock.ploughs // 2"

[warbands.wreckers]
moon = "1d2+4"
again = 2

[warbands.ghosts]
moon = "1d2+6"
"""


def quiet(*changes):
    return pinned(marches.TEXT, _QUIET, *changes)


QUIET = quiet()


def play_on(game, wares, until):
    """Forge the same every moon, as far as that is allowed, and give no other order."""
    while not (game.over or until(game.view)):
        if not engine.check(game.rules, game.view, order := do.Forge(wares=wares)):
            game.play(order)
        game.play(game.way_on())
    return game
