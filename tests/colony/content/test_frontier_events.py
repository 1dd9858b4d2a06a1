"""Every event that `frontier` stacks, and every option of each, on generated colonies."""

import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from ploughshare.bots.playing import play_out
from ploughshare.bots.steward import Steward
from ploughshare.colony import engine, turn
from ploughshare.colony.commands import Choose, Gather
from ploughshare.colony.content import scenes
from ploughshare.colony.content.acting import slots_of
from ploughshare.colony.content.facts import holds
from ploughshare.colony.events import DifficultyCame, Happened
from ploughshare.colony.founding import found
from ploughshare.colony.state.colony import Scene
from ploughshare.colony.step import Over, Step
from ploughshare.core.fate import Fate
from ploughshare.rules import load_rules
from ploughshare.rules.content.effects import Say, every
from ploughshare.rules.content.slots import slots_in
from ploughshare.rules.drawing import drawn
from ploughshare.rules.pools import pools
from ploughshare.story.news.moon import cards
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.effects import choice_words
from ploughshare.story.text.lines import filled

FRONTIER = load_rules("frontier")
VARIANTS = [
    key for pool in pools(FRONTIER).values() for key, keys in pool.items() if "events" in keys
]
MOST_WORDS = 90
COLONIES_EACH = 4
# A brace, the gap where a slot gave nothing, or a value that is no English.
UNFILLED = re.compile(r"[{}]|  | [,.;:](?!\d)|^ |\bNone\b")


@pytest.fixture(scope="module")
def rules():
    return drawn(FRONTIER, "a")


@pytest.fixture(scope="module")
def colonies(rules):
    return generated(rules, "abc")


def generated(rules, seeds):
    """Each moon of a campaign: as it was, as a rich town, and as a poor hamlet."""
    luck, made = random.Random(14), []
    for seed in seeds:
        for command, done in play_out(rules, Steward(), seed):
            if type(command) is Gather and done.state.stage == "investment":
                colony = replace(done.state, later=(), spent=())
                everyone = [each.id for each in colony.people.settlers]
                hamlet = bury(rules, colony, luck.sample(everyone, max(0, len(everyone) - 8)))
                made += [colony, with_stores(rules, colony, 90), with_stores(rules, hamlet, 0)]
    return made


def with_stores(rules, colony, amount):
    stores = colony.stores
    for stock in rules.stocks:
        stores = stores.plus(stock, amount - stores[stock])
    return replace(colony, stores=stores)


def bury(rules, colony, settlers):
    step = Step(rules, colony, Fate("burial"))
    with suppress(Over):
        step.part_with(tuple(settlers), "old_age")
    return step.colony


def stagings(rules, key, colonies, luck):
    """Half where the deck could deal it, and the rest anywhere and with any cast."""
    event, staged = rules.events[key], []
    for colony in luck.sample(colonies, 60) if event.weight else ():
        if scenes.prepared(Step(rules, colony, Fate(key)), Scene(key)):
            staged.append((colony, Scene(key)))
        if len(staged) == COLONIES_EACH // 2:
            break
    # A card may name the last chief, if its `when` makes sure that there is one.
    fought = [each for each in colonies if holds(rules, each, "last_chief != ''")]
    anywhere = fought if "last_chief" in event.when else colonies
    for colony in luck.sample(anywhere, COLONIES_EACH - len(staged)):
        roles = [*event.cast, *event.remembers]
        chosen = zip(roles, luck.sample(colony.people.settlers, len(roles)), strict=True)
        staged.append((colony, Scene(key, {role: (s.id,) for role, s in chosen}, ruled=True)))
    return staged


class Story:
    """A colony, with all that is said on the way checked."""

    def __init__(self, rules, colony, luck):
        self.rules, self.colony, self.luck = rules, colony, luck

    def act(self, action):
        step = Step(self.rules, self.colony, Fate(str(self.luck.random())))
        with suppress(Over):
            action(step)
        self.colony = colony = step.colony
        assert min(colony.stores[stock] for stock in self.rules.stocks) >= 0
        assert colony.stage == "ended" or not engine.check(
            self.rules, colony, engine.way_on(self.rules, colony)
        )
        told = [line.text for card in cards(self.rules, colony, step.events) for line in card.lines]
        assert [each for each in (*told, *self.offered()) if UNFILLED.search(each)] == []
        return self

    def offered(self):
        if self.colony.stage != "choice":
            return
        choice, cast = self.colony.choice, Cast(self.colony)
        scope = scenes.scope_of(self.rules, self.colony, choice.scene)
        for each in self.rules.events[choice.event].choices:
            advice = [line for role, line in each.advice.items() if scope.living(role)]
            for line in filter(None, [each.label, each.hint, each.chronicle, *advice]):
                yield filled(self.rules, cast, line, slots_of(scope, line))
            yield from choice_words(self.rules, each, scope)

    def bring(self, scene):
        return self.act(lambda step: turn.interrupt(step, scene))

    def choose(self, option):
        """Even one that is shut, so that none goes untried for want of a rare trait."""
        return self.act(lambda step: (scenes.choose(step, Choose(option)), turn.resume(step)))

    def play_to_the_end(self):
        """Before half of the sequels, somebody in the story dies."""
        for _ in range(20):
            colony = self.colony
            if colony.stage == "choice":
                self.choose(self.luck.choice(colony.choice.options))
            elif colony.stage == "investment" and colony.later:
                due, *rest = colony.later
                cast = [
                    s for ids in due.scene.cast.values() for s in ids if s in colony.people.by_id
                ]
                self.colony = replace(colony, turn=due.turn, later=tuple(rest))
                if cast and self.luck.random() < 0.5:
                    self.colony = bury(self.rules, self.colony, [self.luck.choice(cast)])
                if self.colony.stage != "ended":
                    self.bring(due.scene)
            else:
                return
        pytest.fail("the story does not end")


def play_every_option(rules, key, colonies):
    luck, tried, event = random.Random(key), set(), rules.events[key]
    options = [each.key for each in event.choices]
    for colony, scene in stagings(rules, key, colonies, luck):
        asked = Story(rules, colony, luck).bring(scene)
        if asked.colony.choice and asked.colony.choice.event == key:
            for option in options:
                Story(rules, asked.colony, luck).choose(option).play_to_the_end()
                tried.add(option)
        else:
            asked.play_to_the_end()
    assert tried == set(options), key


def words_on_card(event):
    """Its text and its longest `say`, with each settler's two names."""

    def length(line):
        return len(line.split()) + len([slot for slot in slots_in(line) if len(slot.path) == 1])

    said = [length(each.say) for _, each in event.effects() if isinstance(each, Say)]
    return length(event.text) + max(said, default=0)


def test_the_colonies_are_of_every_size_and_season(colonies):
    sizes = [each.size for each in colonies]
    assert min(sizes) <= 8
    assert max(sizes) >= 50
    assert {FRONTIER.calendar.moon(each.turn) for each in colonies} == set(range(1, 14))


@pytest.mark.parametrize("key", FRONTIER.events)
def test_every_option_plays_to_its_end_and_reads_whole(rules, colonies, key):
    play_every_option(rules, key, colonies)


def test_every_card_is_short():
    assert [key for key, each in FRONTIER.events.items() if words_on_card(each) >= MOST_WORDS] == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_so_it_is_with_the_events_of_each_variant(variant):
    rules = drawn(load_rules(f"frontier+{variant}"), "a")
    colonies = generated(rules, "a")
    for key, event in rules.events.items():
        if event != FRONTIER.events.get(key):
            play_every_option(rules, key, colonies)
            assert words_on_card(event) < MOST_WORDS, key


@pytest.mark.parametrize(
    ("regard", "moons", "passes_open"),
    [(1, [], True), (4, [], False), (5, [2], False), (6, [1, 4], False)],
)
def test_the_sevari_bring_word_early_or_leave_the_passes_open(rules, regard, moons, passes_open):
    # Cards and finds can bring signs too.
    rules = replace(rules, finds={}, deck=replace(rules.deck, when="false"))
    colony, fate, came = found(rules, Fate("a")).state, Fate("a"), []
    while colony.turn <= 4:
        colony = replace(colony, standings={"regard": regard})
        done = engine.step(rules, colony, engine.way_on(rules, colony), fate)
        came += [(each.event, colony.turn) for each in done.events if type(each) is Happened]
        colony = done.state
    assert [moon for key, moon in came if key == "herders_word"] == moons
    assert ("passes_open" in colony.statuses) == passes_open


@pytest.mark.parametrize("key", ["campaign", "pirates"])
def test_the_army_and_the_pirates_stay_away_for_a_year(rules, key):
    rules = replace(rules, difficulty=replace(rules.difficulty, size=("small",), small=(key,)))
    told = [each for _, done in play_out(rules, Steward(), "a", 16) for each in done.events]
    came = [each.difficulty for each in told if type(each) is DifficultyCame]
    assert [moon for moon, each in enumerate(came, 1) if each == key] == [1, 15]


def test_the_refuge_has_two_boats_a_year_and_no_card_twice():
    rules = drawn(load_rules("frontier+refuge"), "a")
    colony = found(rules, Fate("a")).state
    boats = [table for key, table in rules.tables.items() if key.endswith("_boat")]
    came = [
        (turn, each.results["1"])
        for turn in range(1, 2 * rules.last_turn)
        for each in boats
        if holds(rules, replace(colony, turn=turn), each.when)
    ]
    assert [turn for turn, _ in came] == [6, 15, 19, 28, 32, 41, 45, 54, 58, 67, 71]
    assert len({rules.events[key].text for turn, key in came if turn <= rules.last_turn}) == 5


def test_no_status_costs_a_sum_that_the_player_must_work_out():
    """Its button is read before the moons in which it will be paid."""
    effects = [e for status in FRONTIER.statuses.values() for _, e in every(status.do)]
    amounts = [n for e in effects for n in getattr(e, "gain", getattr(e, "lose", {})).values()]
    assert [each for each in amounts if "year" in str(each)] == []
