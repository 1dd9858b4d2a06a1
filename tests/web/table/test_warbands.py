"""Table mode under rules with warbands: the secret, the brief, the referee and the sheets."""

import pytest

from ploughshare.colony.referee import commands as ref
from ploughshare.core.questions import BattleQuestion
from ploughshare.play import Refused
from ploughshare.play import commands as do
from ploughshare.story.text import words
from tests.support.marches import MARCHES, TEXT
from tests.support.rules import pinned
from tests.support.seats import BESIDE, Seat, notice


def play_until(seat, reached):
    """With no difficulties, and the program's dice."""
    game = seat.game
    while not reached(game):
        if game.view.stage == "work" and not game.asking:
            game.play(ref.ChooseDifficulty("quiet"))
        game.go_on()
    return game


def at_battle(game):
    return game.asking and isinstance(game.asking.question, BattleQuestion)


def facing(band, **aids):
    seat = Seat(MARCHES, **aids)
    seat.rule("rumours", band=band)
    seat.rule("stores", stock_spears=5, stock_glaives=1, stock_targes=3, stock_jacks=1)
    return seat


def test_only_the_open_rolls_are_asked_for():
    seat, asked = facing("reivers", own_battles=False), set()

    def listen(game):
        if game.asking:
            asked.add(game.asking.question.purpose)
        return game.view.turn == 4

    assert "glaive" in play_until(seat, listen).view.statuses
    assert asked - {"terrain", "hindrance", "ore"} == {"tables.signs.dice", "horn"}
    assert "Lessons" not in seat.read("/table/journal")


def test_the_horns_roll_names_the_band_and_its_toll():
    seat = facing("reivers", own_battles=False)
    play_until(seat, lambda game: game.asking and game.asking.question.purpose == "horn")
    assert "The Reivers: 3d6 Each point short costs 1 life" in seat.read()
    assert "Harvest and 2 Food. Against your 14 3–14 You win" in seat.read()


def test_the_brief_describes_the_band_and_who_bears_what():
    seat = facing("reivers")
    settlers = play_until(seat, at_battle).view.people.settlers
    first, sixth = (words.full_name(settlers[n]) for n in (0, 5))
    for page in (seat.read(), seat.read("/paper/brief")):
        assert "The horn has sounded for the Reivers" in page
        assert "Hooves at dusk. Cattle thieves. Against it, targes count twice" in page
        assert "Black Annis Its chief" in page
        assert "Strength 14, with 8 for gear." in page
        assert f"{first} Spear, targe, jack" in page
        assert f"{sixth} Glaive" in page
        assert "the fight uses up 2 spears and 1 targe." in page
    assert 'data-picture="banner-' in seat.get("/paper/brief").text


def test_a_battle_on_the_table_books_the_breakage_and_the_horn():
    seat = facing("reivers")
    play_until(seat, at_battle)
    seat.post(question="", outcome="lost", dead_2="on", taken_spears=1)
    colony = seat.game.view
    assert (colony.stores.spears, colony.stores["targes"], colony.stores["jacks"]) == (2, 2, 1)
    assert "Year 1, the Reivers: lost, with 1 fallen" in seat.read("/table/memory")
    assert seat.game.verify() is None


def test_a_second_visit_is_foretold_and_then_briefed():
    seat = facing("wreckers")
    play_until(seat, at_battle)
    assert "Win or lose, it comes again in Year 1, Moon 4." in seat.read()
    seat.post(question="", outcome="won")
    assert "The Wreckers, back in Year 1, Moon 4" in seat.read("/table/memory")
    assert "no rumours to change" in notice(
        seat.post("/table/referee", do="rumours", band="ghosts")
    )
    play_until(seat, at_battle)
    assert "The horn has sounded again for the Wreckers" in seat.read()
    assert "comes again" not in seat.read()


def test_a_band_whose_secret_moon_is_past_comes_as_soon_as_it_is_named():
    moons = 'warbands = { ghosts = { moon = "10" }, reivers = { moon = "1d8+1" } }'
    seat = Seat(pinned(TEXT, moons))
    seat.rule("rumours", band="ghosts")
    play_until(seat, lambda game: game.view.turn == 9)
    with pytest.raises(Refused, match="moons of the Wreckers are past"):
        seat.game.play(ref.SetRumours(("wreckers",)))
    seat.rule("rumours", band="reivers")
    assert at_battle(play_until(seat, lambda game: at_battle(game) or game.view.turn == 10))


def test_the_referee_corrects_a_horn_and_an_ended_raid_counts_as_held():
    seat = Seat(MARCHES)
    assert "at least one warband" in notice(seat.post("/table/referee", do="rumours"))
    assert [met.held for met in seat.rule("end-threat:horn").horns] == [True]
    (met,) = seat.rule("horns", held_1="no", fallen_1=2, reason="we misread it").horns
    assert (met.held, met.fallen) == (False, 2)
    assert "recorded the horn of Year 1 as lost, with 2 fallen" in seat.read("/chronicle")


@pytest.mark.parametrize(("due", "more", "left"), [(1, 1, []), (6, 0, [6]), ("lost", 0, [])])
def test_the_referee_lands_delays_or_loses_a_shipment(due, more, left):
    seat = Seat(MARCHES)
    seat.game.play(do.Gather(), do.Trade("buy_firearm"))
    had = seat.game.view.stores.firearms
    assert "Ordered 1 firearm, in Year 1, Moon 3" in seat.read("/paper/colony")
    colony = seat.rule("shipments", due_0=due)
    assert (colony.stores.firearms - had, [each.turn for each in colony.shipments]) == (more, left)
    assert "a shipment of firearms" in seat.read("/table/journal")


def test_the_sheets_carry_rumours_gear_and_warbands():
    seat = Seat(MARCHES)
    seat.rule("stores", stock_spears=4, stock_targes=2)
    sheet, reference = seat.read("/paper/colony"), seat.read("/paper/tables")
    assert "The Reivers, under Black Annis Moon 3 3d6 8 Targes count twice" in sheet
    assert "Targes: Borne beside a weapon" in sheet
    assert "Glaives" not in sheet
    assert "The Wreckers, under Lantern Jack: Moon 3. It rolls the horn dice." in reference
    assert "The last horn comes in Moon 5 and adds 2 for each horn held." in reference
    for path in BESIDE:
        seat.get(path)
