"""What each bot's forge can and cannot know of the band that is coming."""

import pytest
from msgspec.structs import replace

from ploughshare.bots import BotError, Steward, View, bot_named, play_out
from ploughshare.bots.steward.dodges import DODGES
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.founding import found
from ploughshare.colony.orders.forge import ordered
from ploughshare.colony.state.colony import Rumours
from ploughshare.core.fate import Fate
from ploughshare.rules import load_rules

RULES = load_rules("frontier+peace+valley+rank-2")
BANDS = ("riders", "archers", "axes")


@pytest.fixture(scope="module")
def at_the_forge():
    """In the fifth moon of the last year, with the goods for any ware."""
    states = [done.state for _, done in play_out(RULES, Steward(), "blind", 31)]
    colony = next(each for each in states if each.turn == 31 and each.stage == "investment")
    stores = replace(colony.stores, ore=40, lumber=200, spears=40, others={"charcoal": 40})
    return replace(colony, stores=stores)


def forged(bot, colony, band):
    rumours = Rumours(3, BANDS, tuple(each for each in BANDS if each != band))
    view = View(RULES, replace(colony, rumours=rumours))
    return ordered(next(each for each in bot_named(bot).orders(view) if type(each) is do.Forge))


@pytest.mark.parametrize("bot", ["split", "calendar", "blind:ploughs/y3@spears,mail", "dodge:deaf"])
def test_a_blind_forge_makes_the_same_whoever_is_coming(at_the_forge, bot):
    first, *others = [forged(bot, at_the_forge, band) for band in BANDS]
    assert first
    assert others == [first, first]


def test_the_steward_makes_what_tells_against_the_band(at_the_forge):
    made = {band: forged("steward", at_the_forge, band) for band in BANDS}
    assert [band for band in BANDS if "mail" in made[band]] == ["axes"]
    assert [band for band in BANDS if {"shields", "pavises"} & {*made[band]}] == ["archers"]


class Rigged(Fate):
    """The same dice, but for the band that comes."""

    def __init__(self, seed, face):
        super().__init__(seed)
        self.face = face

    def secret(self, purpose, about, dice):
        return self.face if purpose == "warband" else super().secret(purpose, about, dice)


def until_a_sign(fate):
    colony, steward, given = found(RULES, fate).state, Steward(), []
    while not colony.rumours.struck:
        view, before = View(RULES, colony), (colony.turn, colony.stage)
        orders = iter(steward.orders(view))
        while (colony.turn, colony.stage) == before and not colony.rumours.struck:
            given.append(next(orders, None) or engine.way_on(RULES, colony))
            colony = view.colony = engine.step(RULES, colony, given[-1], fate).state
    return given, colony.rumours.struck


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_the_steward_plays_alike_whichever_band_is_coming_until_a_sign_tells(seed):
    plays, struck = zip(*[until_a_sign(Rigged(seed, face)) for face in (1, 2, 3)], strict=True)
    assert plays[0] == plays[1] == plays[2]
    assert any(type(each) is do.Forge for each in plays[0])
    assert len(set(struck)) > 1


@pytest.mark.parametrize("name", DODGES)
def test_every_dodge_plays_to_the_end(name):
    *_, (_, done) = play_out(RULES, bot_named(f"dodge:{name}"), "1")
    assert done.state.ending


def test_an_unknown_dodge_is_refused_with_the_nearest():
    with pytest.raises(BotError, match="hoarder"):
        bot_named("dodge:horder")
