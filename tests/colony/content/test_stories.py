"""The deck, advice, sequels, standings and finds."""

from collections import Counter
from itertools import pairwise

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.content.facts import holds
from ploughshare.colony.content.scenes import scope_of
from ploughshare.colony.founding import found
from ploughshare.colony.phases.exploration import destinations
from ploughshare.colony.phases.survey import survey
from ploughshare.colony.step import Step
from ploughshare.core.fate import Fate
from ploughshare.rules import load_rules, parse_rules
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.loading import load_layers
from ploughshare.story.news.moon import cards
from ploughshare.story.text.effects import choice_words
from tests.support.authoring import event, faults, warnings
from tests.support.game import Game
from tests.support.rules import pinned
from tests.support.scenes import bring, staged

ASKS = "choices = [{ key = 'yes', label = 'Yes' }]"
FAME = "standings.fame = { name = 'Fame', levels = ['low', 'fair', 'high'], start = 1 }"
CALM = """horn.enabled = false
difficulty = { size = { 1 = 'small' }, small = { 1 = 'quiet' } }
"""


def card(key, keys="weight = 1"):
    return f"[events.{key}]\nname = 'Card'\n{ASKS}\n{keys}\n"


def dealt(rules, seed, moons):
    """The turn and the key of each question, in a colony that wants for nothing."""
    colony, asked = Game(rules=rules, turn=1, food=5000, lumber=5000).colony, []
    while colony.turn <= moons and (command := engine.way_on(rules, colony)):
        if colony.choice:
            asked.append((colony.turn, colony.choice.event))
        colony = engine.step(rules, colony, command, Fate(str(seed))).state
    return asked


def test_the_deck_asks_at_an_even_pace_and_never_repeats_itself():
    rules = parse_rules(CALM + "".join(card(f"c{n}") for n in range(40)))
    for seed in range(12):
        turns, keys = zip(*dealt(rules, seed, 33), strict=True)
        assert 14 <= len(set(keys)) == len(keys) <= 20
        assert {later - turn for turn, later in pairwise((0, *turns))} <= {1, 2, 3, 4}
        assert min(Counter((turn - 1) // 11 for turn in turns).values()) >= 4


def test_an_offer_such_as_a_ship_does_not_use_up_the_pace():
    deck = CALM + "".join(card(f"c{n}") for n in range(40))
    for n in range(1, 5):
        deck += card(f"offer{n}", "offers = 1")
        deck += f"[tables.t{n}]\nrolled = 'after_difficulty'\nwhen = 'turn == {n}'\n"
        deck += f"dice = '1'\nresults = {{ 1 = 'offer{n}' }}\n"
    for seed in range(6):
        keys = [key for _, key in dealt(parse_rules(deck), seed, 13)]
        assert len([key for key in keys if key.startswith("c")]) >= 5


def test_the_deck_draws_by_weight_from_those_that_can_happen():
    shut = card("winter", "weight = 99\nwhen = 'winter'")
    uncast = card("ancient", "weight = 99\ncast.who = 'age > 200'")
    rules = parse_rules(CALM + card("rare") + card("common", "weight = 9") + shut + uncast)
    first = Counter(dealt(rules, seed, 4)[0][1] for seed in range(60))
    assert first.keys() == {"rare", "common"}
    assert first["common"] > 4 * first["rare"]


def test_an_adviser_who_cannot_be_found_does_not_stop_the_event():
    keys = """advisers = { elder = 'age > 55', ghost = 'age > 200' }
    choices = [{ key = 'a', label = 'A', advice = { elder = 'Do.', ghost = 'Boo.' } }]"""
    assert bring(staged(keys).edit(3, age=60)).colony.choice.scene.cast == {"elder": (3,)}


STORY = """cast.who = 'true'
choices = [{ key = 'go', label = 'Send {who.name}', hint = 'Hm.', do = { later = 'back' } }]
[events.back]
name = 'Back'
cast.who = 'true'
instead = 'lost'
[events.lost]
name = 'Lost'
remembers = ['who']
do = [{ if = 'who.dead and not who', then = { say = '{who.name} is dead.' } }]
"""


def sent():
    return bring(staged(STORY).edit(1, name="Ilse")).do(do.Choose("go")).moon()


def last_card(game):
    return [line.text for line in cards(game.rules, game.colony, game.events)[-1].lines]


def test_a_sequel_keeps_its_cast_and_names_its_cause_and_moon():
    game = sent().moon()
    assert game.all(told.Happened)[-1].slots == {"who": (1,)}
    assert last_card(game) == [
        "This follows from “It” (Year 1, Moon 3), when you chose “Send Ilse”."
    ]


def test_another_event_comes_instead_if_one_of_the_cast_has_died():
    assert last_card(sent().bury(1).moon())[1:] == ["Ilse is dead."]


def test_a_sequel_waits_for_one_who_is_away():
    game = sent().edit(1, condition="away", away_until=4).moon()
    assert len(game.colony.later) == 1
    assert game.moon().all(told.Happened)[-1].event == "back"


def test_a_hint_stands_for_what_follows_on_the_button_but_not_in_the_rulebook():
    game = bring(staged(STORY))
    rules, choice = game.rules, game.rules.events["it"].choices[0]
    assert choice_words(rules, choice, scope_of(rules, game.colony, game.colony.choice.scene)) == []
    assert choice_words(rules, choice) == ["“Back” follows in 1 moon"]


def test_an_earlier_choice_can_be_read():
    game = bring(staged(STORY))
    assert holds(game.rules, game.colony, "chose.it == ''")
    assert holds(game.rules, game.do(do.Choose("go")).colony, "chose.it == 'go'")


@pytest.mark.parametrize(("by", "level", "word"), [(5, 2, "high"), (-5, 0, "low")])
def test_a_standing_keeps_to_its_levels(by, level, word):
    game = bring(staged(f"do = [{{ shift.fame = {by} }}, {{ say = '{{standing.fame}}.' }}]", FAME))
    assert game.one(told.Shifted) == told.Shifted("fame", level - 1, level)
    assert last_card(game)[-1] == f"{word.title()}."


FINDS = "".join(
    f"finds.f{n} = {{ hint = 'Hm.', event = 'quiet', terrain = 'woods' }}\n" for n in range(12)
)


def test_five_or_six_finds_lie_near_the_town_and_differ_by_seed():
    rules = pinned(FINDS)
    maps = [found(rules, Fate(str(seed))).state.finds for seed in range(20)]
    assert {len(set(each.values())) for each in maps} == {5, 6}
    assert {area for each in maps for area in each} == set(range(1, 19))


def test_a_find_shapes_and_names_its_area_and_hands_on_its_finder():
    rules = pinned(FINDS, "exploration.terrains.woods.names = ['Owl Wood']")
    step = Step(rules, found(rules, Fate("a")).state, Fate("a"))
    first, second, *_ = step.colony.finds
    areas = [survey(step, area, (4, 5)) for area in (first, second)]
    assert [(each.terrain, each.name) for each in areas] == [("woods", "Owl Wood"), ("woods", "")]
    assert (step.due[0].cast, step.due[0].area) == ({"finder": (4,)}, first)
    assert first not in step.colony.finds


def test_a_party_makes_its_way_towards_a_distant_hint():
    colony = Game().set(finds={13: "f1"}, aims=(13,)).colony
    assert destinations(colony)[0] == 4


@pytest.mark.parametrize(
    ("content", "key", "said"),
    [
        (event("choices = { key = 'a', label = 'A', advice.x = 'Do.' }"), "advice.x", "present"),
        (event("advisers.x = true\ntext = '{x}'"), "text", "no cast"),
        (event("weight = 1\nremembers = 'who'"), "remembers", "hands on nobody"),
        (event("instead = 'e'"), "instead", "of its own"),
        (event("cast.x = true\nadvisers.x = true"), "events.e", "twice"),
        (event(f"when = \"chose.e == 'yea'\"\n{ASKS}"), "when", "never `yea`"),
        (event("do = { later = 'f' }\n[events.f]\nname = 'F'\nremembers = 'x'"), "do[1]", "`x`"),
        (event("do = { shift.fame = 1 }"), "shift.fame", "no such key"),
        (FAME.replace("= 1", "= 3"), "start", "0 to 2"),
        ("finds.f = { hint = 'H', event = 'quiet', hindrance = 'river' }", "hindrance", "terrain"),
    ],
)
def test_an_authors_mistake_is_named(content, key, said):
    (fault,) = faults(content)
    assert fault.key.endswith(key)
    assert said in fault.problem


def test_a_story_that_a_death_would_cut_off_is_warned_of():
    story = f"[events.it]\nname = 'It'\nweight = 1\n{STORY}"
    assert warnings(story) == []
    assert "if `who` is dead or gone" in str(warnings(story.replace("instead = 'lost'", "")))


def test_the_shipped_stories_are_sound_and_no_two_share_a_key():
    loaded = load_layers("frontier+frontier/events+frontier/finds")
    plain = load_layers("frontier")
    assert warnings_of(loaded.rules, loaded.layers) == warnings_of(plain.rules, plain.layers)
    named = [
        k
        for layer in loaded.layers
        for k, e in layer.get("events", {}).items()
        if e and "name" in e
    ]
    assert [key for key, count in Counter(named).items() if count > 1] == []
    assert load_rules(loaded.rules.name) == loaded.rules
