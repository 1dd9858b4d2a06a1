"""What `rules check` says of warbands and gear, and `frontier` in a stack."""

import pytest

from ploughshare.bots import bot_named, play_out
from ploughshare.rules import load_rules, parse_rules
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.files.writing import as_toml
from tests.support.authoring import faults, warnings
from tests.support.rules import WAR, pinned

BAND = """
[warbands.b]
name = "B"
chief = "C"
text = "T."
sign = "S."
arrival = "A."
"""
CLUBS = 'start.stores.clubs = 1\nstocks.clubs.name = "Clubs"\n'


def band(keys="", moon='"1d2+6"'):
    return f"{BAND}moon = {moon}\n{keys}"


@pytest.mark.parametrize(
    ("content", "key", "says"),
    [
        (BAND, "warbands.b.moon", "missing"),
        (band(moon='"2d8"'), "warbands.b.moon", "keep to moons 1 to 13"),
        (band(moon=0), "warbands.b.moon", "keep to moons 1 to 13"),
        (band('dice = "horn_dise"'), "warbands.b.dice", "horn_dice"),
        (band('dice = "3d6"'), "warbands.b.dice", "cannot be rolled"),
        (band("dice = 0"), "warbands.b.dice", "1 or more"),
        (band('plus = "short"'), "warbands.b.plus", "short"),
        (band('deaths = "shrot"'), "warbands.b.deaths", "short"),
        (band('when = "yeer > 1"'), "warbands.b.when", "year"),
        (band("counts = { sheild = 2 }"), "warbands.b.counts.sheild", "shield"),
        (band("counts = { shield = -1 }"), "warbands.b.counts.shield", "0"),
        (band("takes = { fod = 1 }"), "warbands.b.takes.fod", "food"),
        (band('comes = "thrice"'), "warbands.b.comes", "twice"),
        (band('then = "fier"'), "warbands.b.then", "fire"),
        (band('picture = "hoarse"'), "warbands.b.picture", "horse"),
        (band('returning = "{who} is back."'), "warbands.b.returning", "cannot be filled"),
        ('horn.last_moon = "1d6+9"\n' + band(), "horn.last_moon", "keep to moons"),
        ('horn.last_plus = "horns_hled"\n' + band(), "horn.last_plus", "horns_held"),
        ("horn.rumoured = 0\n" + band(), "horn.rumoured", "1"),
        ("forge.fuel = { coal = 1 }", "forge.fuel.coal", "coal"),
        ('gear.clubs.borne = "weapon"', "gear.clubs", "clubs"),
        ('gear.spears.borne = "shield"', "gear.spears", 'give `borne = "weapon"`'),
        ('gear.upgrades.borne = "armour"', "gear.upgrades", "its own use"),
        (CLUBS + "gear.clubs.defence = 2", "gear.clubs", "does nothing"),
        (CLUBS + "gear.clubs = { harvest = 1, breaks = 2 }", "gear.clubs", "never carried"),
        (CLUBS + 'gear.clubs = { borne = "alone", saves = true }', "gear.clubs.saves", "no bearer"),
        (CLUBS + 'gear.clubs = { borne = "weapon", hands = 2 }', "gear.clubs.hands", "`harvest`"),
        (
            CLUBS + "gear.clubs.harvest = 1\n" + band("counts = { clubs = 2 }"),
            "warbands.b.counts.clubs",
            "no such gear is borne",
        ),
    ],
)
def test_a_mistake_is_one_fault_with_its_key_and_a_remedy(content, key, says):
    (fault,) = faults(content)
    assert fault.key == key
    assert says in fault.problem


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("horn.enabled = false\n" + band(), "warbands"),
        ("horn.last_moon = 9", "horn.last_moon"),
        ("horn.last_plus = 2", "horn.last_plus"),
        ('campaign.warning = "gives_sign"', "campaign.warning"),
        ("forge.stoked = 2", "forge.stoked"),
        ("buildings.church.modifies.wears = 1", "forge.wears"),
        ("forge.fuel = { lumber = 1 }", "forge.fuel"),
        (band('comes = "twice"\nagain = 7'), "warbands.b.again"),
        (band('comes = "never"\nthen = "fire"'), "warbands.b.then"),
    ],
)
def test_what_does_nothing_is_warned_of(content, key):
    assert [each.key for each in warnings(content)] == [key]


def test_a_sound_band_is_not_warned_of():
    assert warnings(band('comes = "twice"\nagain = 6')) == []


def test_what_is_shown_loads_back_equal():
    for rules in (pinned(WAR), load_rules("frontier")):
        assert parse_rules(as_toml(rules)) == parse_rules(as_toml(rules, whole=False)) == rules


@pytest.mark.parametrize("other", ["one-year", "gentle", "norse", "fortunes"])
def test_frontier_stacks_with_the_shipped_sets(other):
    rules = load_rules(f"frontier+{other}")
    assert warnings_of(rules) == []
    for bot in ("random", "steward"):
        *_, (_, last) = play_out(rules, bot_named(bot), "1")
        assert last.state.ending.turn <= rules.last_turn
