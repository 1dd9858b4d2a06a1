"""A colony under the tests' own warbands, with the names spoken and the secret given."""

from ploughshare.colony import commands as do
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.state.colony import Rumours, Stores
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules.keys import NATIVE_STOCKS
from tests.support.game import Game
from tests.support.rules import WAR, pinned

RULES = pinned(WAR)
NAMES = ("riders", "archers", "tide")


def at_war(*built, rules=RULES, names=NAMES, turn=5, **given):
    added = {key: given.pop(key) for key in list(given) if key in rules.stocks}
    own = {key: added.pop(key) for key in list(added) if key in NATIVE_STOCKS}
    game = Game(*built, rules=rules, turn=turn, **given)
    stores = Stores(**{"food": 200, "lumber": 50, "tools": 20, **own}, others=added)
    return game.set(stores=stores, rumours=Rumours(rules.calendar.year(turn), names))


def at_the_gate(band, *built, rules=RULES, year=1, **given):
    """As the band's horn sounds, in the earliest of its moons."""
    last = year == rules.charter.years
    moon = (rules.horn.last_moon if last else rules.warbands[band].moon).lowest
    game = at_war(*built, rules=rules, names=(band,), turn=rules.calendar.turn(year, moon), **given)
    return game.moon(warband=1, horn_moon=1)


def muster(game, *faces, **dice):
    """Every die shows the face, if only one is given."""
    return game.do(do.Muster(), horn=faces[0] if len(faces) == 1 else faces, **dice)


def chance_against(rules, colony, band):
    """To hold one fight, as the colony stands."""
    enemy = warbands.strength(rules, colony, band)
    return chance_to_hold(defence(rules, colony, band).strength, enemy)
