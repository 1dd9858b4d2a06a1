import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as happened
from ploughshare.colony.state.colony import Camp
from ploughshare.rules.keys import NATIVE_STOCKS
from ploughshare.story.advice.offers import terms_of_warning
from ploughshare.story.news.history import by_turn, each_of
from ploughshare.story.news.items import Item
from ploughshare.story.news.ledger import Line, ledger
from ploughshare.story.news.moon import cards, news
from tests.story.games import DIFFICULTY_DICE, RULE_SETS, TABLETOP, Game, played


def texts(items):
    return " ".join(item.text for item in items)


def card_of(game, events):
    (card,) = cards(game.rules, game.colony, events)
    return card


def test_events_belong_to_the_last_moon_opened():
    game = Game()
    game.moon()
    turns = by_turn(game.events)
    assert list(turns) == [0, 1, 2]
    assert isinstance(turns[0][0], happened.Founded)
    assert turns[2][0] == happened.MoonOpened(2)
    assert [event for each in turns.values() for event in each] == game.events


def test_a_ledger_sums_by_source():
    game = Game().give(do.SetJobs({"hunter": 0}))
    events = game.moon(do.Trade("trinket_for_food"), do.Trade("firearm_for_food"))
    assert ledger(game.rules, events, "food") == [
        Line("Field hands", 4),
        Line("Trade with the Sevari", 8),
        Line("Meals", -4),
    ]


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_the_ledgers_of_a_whole_game_come_to_the_stores(rule_set):
    rules, colony, events = played(rule_set, 6).game.told
    for stock in NATIVE_STOCKS:
        assert sum(line.amount for line in ledger(rules, events, stock)) == colony.stores[stock]


@pytest.mark.parametrize("difficulty", DIFFICULTY_DICE)
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_each_difficulty_has_a_card_of_which_the_news_repeats_only_deaths(rules, difficulty):
    game = Game(rules)
    events = game.moon(difficulty=difficulty)
    card = card_of(game, events)
    assert (card.key, card.faces) == (difficulty, DIFFICULTY_DICE[difficulty])
    assert card.lines
    repeated = set(card.lines) & set(news(game.rules, game.colony, events))
    assert len(repeated) == len(each_of(happened.Parted, events))


@pytest.mark.parametrize("difficulty", DIFFICULTY_DICE)
def test_a_card_still_reads_true_in_the_moon_after(difficulty):
    game = Game()
    told = texts(card_of(game, game.moon(difficulty=difficulty)).lines)
    assert "this moon" not in told
    assert "next moon" not in told


def test_like_buildings_are_finished_in_one_line():
    game = Game()
    events = game.moon(do.Build("shed"), do.Build("shed"))
    assert Item("Two Sheds were finished.", "good") in news(game.rules, game.colony, events)


def test_a_card_tells_what_was_lost():
    game = Game().give(do.Gather()).stock(lumber=9)
    assert card_of(game, game.moon(difficulty="fire", fire=(2,))).lines == (
        Item("Fire broke out in the Lumber store.", "bad", (2,)),
        Item("A Log house burnt down.", "bad"),
        Item("The colony lost 4 Lumber.", "bad"),
    )


def test_there_is_no_card_before_the_difficulty():
    game = Game().give(do.Gather())
    assert cards(*game.told) == []


def test_the_harvest_home_is_news_and_not_part_of_the_card():
    game = Game().set(turn=10, year_harvest=20).threaten(horn_year=1)
    events = game.moon()
    assert "harvest home" not in texts(card_of(game, events).lines)
    assert "The harvest home brought 4 Food." in texts(news(game.rules, game.colony, events))


def test_the_news_of_a_massacre_leads_with_the_dead_and_not_with_fences():
    game = Game().set(turn=7).stock(spears=5, harvest=50, lumber=20)
    events = game.moon(do.Build("fence"), horn_moon=7, horn=(6, 6))
    dead, fight, burnt, fence, _hunt = news(game.rules, game.colony, events)
    assert dead.text.endswith("and two others fell at the horn.")
    assert fight.text == "The line broke at the horn, 5 against 12."
    assert burnt.text == "The raiders burnt 50 Harvest."
    assert fence.text == "A Thick fence was finished."


def test_those_whom_a_difficulty_kills_lead_the_news_too():
    game = Game().set(turn=4)
    events = game.moon(do.Build("shed"), difficulty="strife", strife=(6,))
    assert news(game.rules, game.colony, events)[0].text.endswith("died in a duel.")


def test_a_moons_changes_of_hardship_are_told_together_and_in_order():
    game = Game()
    events = [happened.HardshipChanged(1, -1, ()), happened.HardshipChanged(2, 1, ("feud",))]
    assert news(game.rules, game.colony, events) == [
        Item("Hardship eased to 1, then rose to 2 with the feud.", "bad")
    ]


def test_the_last_card_foretells_nothing():
    game = Game().set(turn=39).threaten(horn_year=3)
    told = texts(card_of(game, game.moon(difficulty="disease")).lines)
    assert "fell ill." in told


@pytest.mark.parametrize(
    ("turn", "threats", "terms"),
    [
        (2, {}, "for 3 moons. In thanks, they tell you the moon of the next horn."),
        (2, {"horn_told": 8}, "for 3 moons. You already know the moon of the next horn."),
        (35, {"horn_year": 3}, "for 3 moons. No horn is left for them to foretell."),
        (37, {"horn_year": 3}, "has been judged. No horn is left for them to foretell."),
    ],
)
def test_a_warning_offers_only_what_it_can_bring(turn, threats, terms):
    game = Game().set(turn=turn).threaten(**threats)
    assert terms_of_warning(game.rules, game.colony).endswith(terms)


def test_no_date_is_given_that_falls_after_the_charter():
    def warned(turn):
        game = Game().set(turn=turn).threaten(horn_year=3).give(do.Gather()).stock(lumber=0)
        return texts(card_of(game, game.moon(difficulty="campaign", horn_moon=9)).lines)

    assert "no horn is left to foretell" in warned(35)
    assert "All trade stops until Year 3, Moon 13." in warned(35)
    assert "Year 4" not in warned(36)
    assert "No more trade can be done before the Charter is judged." in warned(36)
    assert "the horn will sound: Year 4, Moon 9" in warned(40)


@pytest.mark.parametrize(
    ("game", "thanks"),
    [(Game(), "the horn will sound: Year 1, Moon 9"), (Game(TABLETOP), "turn the next hostile")],
)
def test_a_warning_is_repaid_as_the_rules_have_it(game, thanks):
    game.give(do.Gather()).stock(lumber=0)
    told = texts(card_of(game, game.moon(difficulty="campaign", horn_moon=9)).lines)
    assert thanks in told
    assert "All trade stops until Year 1, Moon 5." in told


def test_a_moons_forging_is_one_item():
    game = Game().erect("smithy").give(do.SetJobs({"builder": 0, "smith": 1}))
    events = game.moon(do.Forge(spears=1), do.Forge(ploughs=1), do.Forge(spears=1))
    told = [each.text for each in news(game.rules, game.colony, events) if "forge" in each.text]
    assert told == ["The forge made 1 plough and 2 spears."]


@pytest.mark.parametrize(
    ("difficulty", "said"),
    [
        ("camp", "stops newcomers"),
        ("pirates", "stop newcomers"),
        ("campaign", "for 1 Favour, the Navy lifts a blockade"),
    ],
)
def test_a_card_says_what_follows(difficulty, said):
    game = Game()
    assert said in texts(card_of(game, game.moon(difficulty=difficulty)).lines)


def test_a_winter_drought_does_not_speak_of_rain():
    game = Game().set(turn=12)
    told = texts(card_of(game, game.moon(difficulty="drought")).lines)
    assert told == "The wells and streams ran low. There was too little crop to lose."


def test_a_quiet_moon_does_not_explain_itself():
    game = Game().threaten(barred_from=1, barred_until=2)
    assert texts(card_of(game, game.moon(difficulty="fire")).lines) == "No trouble came."


def test_a_camp_paid_off_is_one_line_with_its_price():
    game = Game().give(do.Gather()).stock(food=20).threaten(camp=Camp(1, 3))
    first = len(game.events)
    game.give(do.PayOffCamp())
    assert news(game.rules, game.colony, game.events[first:]) == [
        Item("The hostile band was paid 9 Food to leave area 1.", "good")
    ]


def test_routine_notices_are_plain_short_and_last():
    game = Game()
    events = [
        happened.JobsChanged({1: "field", 2: "field"}, ordered=False),
        happened.Learnt(1, "farming"),
        happened.YearEnded(1, (), ()),
        happened.Learnt(2, "hunting"),
        happened.JobsChanged({3: "hunter"}, ordered=False),
    ]
    assert news(game.rules, game.colony, events)[1:] == [
        Item("2 settlers became Proficient in 2 skills."),
        Item("3 settlers went back to former work."),
    ]
