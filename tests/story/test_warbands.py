"""The news and the chronicle of warbands, gear and shipments."""

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.referee import commands as ref
from ploughshare.story.chronicle import chronicle, life, markdown
from ploughshare.story.news.moon import cards, news, reports
from ploughshare.story.text.refusals import explain
from tests.story.games import Game
from tests.support.marches import MARCHES


def facing(*bands, **stores):
    return Game(MARCHES).give(ref.SetRumours(bands)).stock(**stores)


def moons(game, count, **rolls):
    """The last one's news."""
    for _ in range(count):
        events = game.moon(**rolls)
    return " ".join([item.text for item in news(MARCHES, game.colony, events)])


def story(game):
    return markdown(chronicle(*game.told, "The Marches"))


def test_the_names_are_spoken_on_a_card_that_favours_none():
    (card,), *others = [cards(*Game(MARCHES, str(seed)).told) for seed in range(6)]
    assert all(each == [card] for each in others)
    assert card.title == "Three names are spoken"
    assert card.lines[0].text == "The Reivers, under Black Annis. Cattle thieves."


def test_a_sign_says_what_it_leaves():
    game = facing("reivers", "ghosts", spears=15)
    moons(game, 2, **{"tables.signs.dice": (6,), "warband": 1, "horn": (1, 1, 1)})
    sign = next(card for each in reports(*game.told) for card in each.cards if card.key == "sign")
    assert [line.text for line in sign.lines] == [
        "The tale is withdrawn.",
        "That rules out the Ghosts, and leaves only the Reivers.",
    ]
    assert sign.faces == (6,)


def test_a_lost_horn_tells_the_band_the_breakage_the_saved_and_the_plunder():
    game = facing("reivers", spears=4, jacks=1)
    said = moons(game, 3, horn=(2, 2, 3))
    first = game.colony.everyone()[1]
    assert "The horn sounded for the Reivers, under Black Annis. Hooves at dusk." in said
    assert "The fight broke 2 spears." in said
    assert f"{first.name} {first.family} was wounded, and saved by jacks." in said
    assert "The Reivers carried off 4 Food." in said
    assert "but for jacks" in story(game).lower()
    assert "stood at the horn against the Reivers" in " ".join(life(*game.told, 1)).replace(
        "Stood", "stood"
    )


def test_a_second_visit_is_foretold_and_told_as_one():
    game = facing("wreckers", spears=15)
    assert "The Wreckers will be back in Year 1, Moon 4." in moons(game, 3, horn=(1, 1))
    assert "sounded a second time" in moons(game, 1, horn=(1, 1))
    moons(game, 2)
    later = [item.text for each in reports(*game.told) for item in each.news]
    assert sum(["sounded a second time" in text for text in later]) == 1
    assert sum(["will be back" in text for text in later]) == 1


def test_a_band_that_never_comes_is_news_and_brings_a_pattern_with_no_die():
    game = facing("ghosts")
    assert "The Ghosts never came: there is no horn this year." in moons(game, 3)
    assert "waiting for the Ghosts, and nobody came" in story(game)
    lesson = next(card for card in cards(*game.told) if card.key == "lesson")
    assert lesson.faces == ()
    assert "“The glaive” was learnt: the forge can make 1 glaive" in lesson.lines[-1].text


def test_a_shipment_is_news_when_it_comes():
    game = facing("ghosts")
    game.moon(do.Trade("buy_firearm"))
    moons(game, 2)
    told = {each.turn: [item.text for item in each.news] for each in reports(*game.told)}
    assert "What was ordered has come: 1 firearm." in told[3]


def test_the_new_limits_are_refused_in_plain_words():
    game = facing("ghosts").give(do.Gather())

    def why(command):
        return explain(MARCHES, game.colony, engine.check(MARCHES, game.colony, command))

    assert why(do.HireBand("guard")) == "There are no mercenaries for hire by the moon."
    assert why(do.Forge(spears=4)).endswith("only 3 more this moon, for want of Peat.")
    game.stock(peat=5)
    assert why(do.Forge(spears=5)).endswith("only 4 more this moon.")
    assert "The glaive" in why(do.Forge(wares={"glaives": 1}))
