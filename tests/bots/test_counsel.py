"""Counsel and its parts: alternatives, playouts and the race between them."""

import msgspec
import pytest
from msgspec.structs import replace

from ploughshare.bots import BotError, Counsel, Steward, View, bot_named, play_out
from ploughshare.bots.counsel.alternatives import Alternative, alternatives, instead
from ploughshare.bots.counsel.leaning import Leaning
from ploughshare.bots.counsel.opinion import opinion
from ploughshare.bots.counsel.playouts import moons_awaited, play, with_finds_invented
from ploughshare.bots.counsel.proposals import FAVOURS, joined
from ploughshare.bots.counsel.race import Effort, Gain, finished, race
from ploughshare.bots.counsel.search import is_in_doubt, search
from ploughshare.bots.value import value_for
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.economy.needs import meal
from ploughshare.colony.founding import found
from ploughshare.colony.orders.forge import ordered
from ploughshare.colony.state.colony import Rumours
from ploughshare.core.fate import Fate
from ploughshare.rules import load_rules, rules_from
from ploughshare.rules.settings import with_typed
from tests.support.rules import TABLETOP
from tests.support.war import chance_against

CHARTER = load_rules("charter")
FRONTIER = load_rules("frontier+peace+valley+rank-2")
ARMS = Alternative("forge", "arms")


def openings(rules, seed):
    """The colony as each stage of a steward's game opens."""
    found, last = [], None
    for command, done in play_out(rules, Steward(), seed):
        if (done.state.turn, done.state.stage) != last or isinstance(command, do.Choose):
            found.append(done.state)
        last = done.state.turn, done.state.stage
    return found


@pytest.fixture(scope="module")
def charter():
    return openings(CHARTER, "counsel")


@pytest.fixture(scope="module")
def frontier():
    return openings(FRONTIER, "counsel")


def at(states, turn, stage):
    return next(each for each in states if each.turn >= turn and each.stage == stage)


def stocked(colony, **stores):
    return replace(colony, stores=replace(colony.stores, **stores))


@pytest.fixture(scope="module")
def at_the_forge(charter):
    return stocked(at(charter, 16, "investment"), ore=9)


def test_each_alternative_comes_to_legal_orders_of_its_own(frontier):
    kinds = set()
    for colony in frontier[:60]:
        seen = [instead(FRONTIER, colony, None)]
        for each in alternatives(FRONTIER, colony, None):
            orders, view = instead(FRONTIER, colony, None, each), View(FRONTIER, colony)
            assert orders not in seen
            assert msgspec.json.decode(msgspec.json.encode(each), type=Alternative) in {each}
            for command in orders:
                view = view.after(command, 0)
            seen.append(orders)
            kinds.add(each.kind)
    assert kinds >= {"forge", "tax", "building", "event", "pattern", "ship", "governor"}


def test_an_alternative_changes_only_the_orders_of_its_kind(at_the_forge):
    house = do.Build("log_house")
    given = [house, do.Forge(ploughs=2), do.EndInvestment()]
    built, forged = instead(CHARTER, stocked(at_the_forge, lumber=9), given, ARMS)
    assert built == house
    assert set(ordered(forged)) == {"spears"}


def test_a_cold_forge_is_offered_the_stewards(at_the_forge):
    stewards = Alternative("forge", "steward")
    assert stewards in alternatives(CHARTER, at_the_forge, [])
    assert [type(each) for each in instead(CHARTER, at_the_forge, [], stewards)] == [do.Forge]


def test_a_playout_passes_over_what_is_illegal(at_the_forge):
    legal = [do.Forge(spears=1)]
    with_more = play(CHARTER, at_the_forge, [do.Forge(ploughs=99), *legal], seed=1)
    assert with_more == play(CHARTER, at_the_forge, legal, seed=1)
    assert with_more != play(CHARTER, at_the_forge, legal, seed=2)


def test_a_playout_goes_to_the_end_or_stops_at_the_value(at_the_forge):
    whole = play(CHARTER, at_the_forge, None, seed=1)
    assert whole.moons == CHARTER.last_turn - at_the_forge.turn + 1
    assert whole[:2] == (whole.colony.ending.verdict == "won", whole.colony.ending.score)
    value = value_for(CHARTER)
    short = play(CHARTER, at_the_forge, None, seed=1, value=value, moons=3)
    assert (short.moons, short.colony.turn) == (3, at_the_forge.turn + 3)
    assert short[:2] == (value.chance(short.colony), value.score(short.colony))


def test_the_last_horn_counts_by_its_odds_whichever_way_its_dice_fall(frontier):
    rules = with_typed(FRONTIER, {"charter.harvest": "1", "goals.regard.need": "0"})
    colony = at(frontier, 27, "horn")
    colony = replace(colony, horns=tuple(replace(each, held=True) for each in colony.horns))

    def odds(grudge):
        angered = replace(colony, threats=replace(colony.threats, grudge=grudge))
        return float(chance_against(rules, angered, colony.at_the_gate)), angered

    even, colony = min(map(odds, range(-60, 60, 3)), key=lambda each: abs(each[0] - 0.5))
    played = [play(rules, colony, None, seed=seed) for seed in range(12)]
    assert {each.colony.ending.verdict for each in played} == {"won", "missed"}
    assert [each.chance for each in played] == pytest.approx([even] * 12)


def test_the_band_that_comes_in_a_playout_is_never_one_that_was_struck_out(frontier):
    rumours = Rumours(1, ("riders", "archers", "axes"), struck=("archers",))
    colony, value = replace(at(frontier, 5, "work"), rumours=rumours), value_for(FRONTIER)
    played = [play(FRONTIER, colony, None, seed=n, value=value, moons=6) for n in range(10)]
    assert {each.colony.horns[0].band for each in played} == {"riders", "axes"}


def test_finds_with_one_hint_cannot_be_told_apart(frontier):
    one, other, third = list(FRONTIER.finds)[:3]
    alike = replace(FRONTIER.finds[other], hint=FRONTIER.finds[one].hint)
    rules = replace(FRONTIER, finds={**FRONTIER.finds, other: alike})

    def invented(real):
        colony = replace(frontier[0], finds={9: real, 11: third})
        return [with_finds_invented(rules, colony, Fate(str(n))).finds for n in range(12)]

    assert invented(one) == invented(other)
    assert {(each[9], each[11]) for each in invented(one)} == {(one, third), (other, third)}


class OtherSecrets(Fate):
    """The same open dice, but another date for the horn."""

    def secret(self, purpose, about, dice):
        return dice.lowest + dice.highest - super().secret(purpose, about, dice)


def test_the_games_secrets_change_none_of_counsels_orders():
    def first_moons(fate):
        colony, counsel, given = found(CHARTER, fate).state, Counsel(40), []
        while colony.turn < 6:
            view, stage = View(CHARTER, colony), colony.stage
            orders = iter(counsel.orders(view))
            while colony.stage == stage:
                given.append(next(orders, None) or engine.way_on(CHARTER, colony))
                colony = view.colony = engine.step(CHARTER, colony, given[-1], fate).state
        return given, counsel.kept

    fates = Fate("secret"), OtherSecrets("secret")
    assert len({fate.secret("horn_moon", 1, CHARTER.horn.moon) for fate in fates}) == 2
    assert first_moons(fates[0]) == first_moons(fates[1])


def forged_by(bot, turns):
    orders = [each for each, _ in play_out(CHARTER, bot, "lean", turns)]
    return [ordered(each) for each in orders if isinstance(each, do.Forge)]


def test_an_alternative_holds_until_it_lapses():
    armed = Leaning([replace(ARMS, until=14)])
    first = forged_by(armed, 14)
    assert {ware for each in first for ware in each} == {"spears"}
    assert "ploughs" in forged_by(Leaning([replace(ARMS, until=14)]), 18)[len(first)]


def test_a_building_that_is_put_first_is_laid_out_sooner_and_only_once(charter):
    colony, value = at(charter, 11, "work"), value_for(CHARTER)
    first = Alternative("building", "first", "church", 1, until=20)
    usual, pushed = (
        play(CHARTER, colony, None, each, seed=1, value=value, moons=3).colony
        for each in (None, first)
    )
    assert [each.town.counts.get("church", 0) for each in (usual, pushed)] == [0, 1]


def test_it_supplies_a_campaign_for_a_favour_where_the_steward_would_warn(charter):
    colony = replace(at(charter, 3, "work"), stage="campaign")
    colony = replace(stocked(colony, favours=0, food=200, lumber=3), taxed_moons=0)
    poor = stocked(colony, food=meal(CHARTER, colony))
    assert instead(CHARTER, poor, None) == (do.AnswerCampaign(),)
    assert instead(CHARTER, poor, None, kept=[FAVOURS]) == (do.AnswerCampaign(supply=True),)


def test_a_new_plan_for_the_forge_ends_the_old():
    ploughs = Alternative("forge", "ploughs", until=9)
    assert joined([FAVOURS, ploughs], ARMS) == [FAVOURS, ARMS]


def test_a_race_drops_losers_early_and_takes_a_step_for_each_playout():
    good, close, bad = (Alternative("event", "answer", key) for key in "abc")
    played = []

    def trial(option, dice):
        played.append(option)
        own = {
            None: 0,
            good: 1 + (dice % 2 * 2 - 1) * 6,
            close: 1 - (dice % 2 * 2 - 1) * 6,
            bad: -9,
        }
        return dice * 100 + own[option]

    steps = len(list(race(trial, [good, close, bad], Effort(40))))
    assert 37 < steps == len(played) <= 40
    gains = finished(race(trial, [good, close, bad], Effort(40)))
    assert (gains[bad].pairs, gains[bad].mean) == (4, -9)
    assert (gains[good].pairs, gains[good].mean) == (12, 1)


def test_a_gains_interval_is_students():
    gain = Gain()
    for difference in (1, 2, 3, 4, 5):
        gain = gain.plus(difference)
    assert gain.interval == pytest.approx((3 - 1.963, 3 + 1.963), abs=0.01)


def test_a_town_that_is_short_of_thalers_alone_is_taxed_harder(charter):
    last = at(charter, 39, "work")
    rules = with_typed(CHARTER, {"charter.settlers": "1", "charter.harvest": "1"})
    light = Alternative("tax", "policy", "light", until=39)
    by_light = play(rules, last, None, seed=0, kept=[light]).colony.stores.thalers
    rules = with_typed(rules, {"charter.thalers": str(by_light + last.size // 6)})
    better = finished(search(rules, last, [light], 60))
    assert (better.kind, better.subject) == ("tax", "heavy")


def test_nothing_is_spent_on_a_game_that_is_safe_or_has_no_charter(charter):
    last = at(charter, 38, "work")
    assert is_in_doubt(CHARTER, charter[0])
    assert not is_in_doubt(CHARTER, stocked(last, harvest=0, ploughs=0))
    assert not is_in_doubt(TABLETOP, charter[0])


def test_a_second_opinion_goes_step_by_step_and_bounds_each_gain(charter):
    colony = stocked(at(charter, 33, "investment"), ore=9)
    *steps, answer = opinion(CHARTER, colony, 60)
    progress = [each.progress for each in steps]
    assert progress == sorted(progress)
    assert progress[-1] < answer.progress == 1
    assert answer.orders == instead(CHARTER, colony, None)
    assert {each.alternative for each in answer.weighed} == {*alternatives(CHARTER, colony, None)}
    assert answer.weighed
    assert all(each.low <= each.gain <= each.high for each in answer.weighed)


def test_its_effort_is_named_after_a_colon():
    assert bot_named("counsel:12").playouts == 12
    with pytest.raises(BotError, match="counsel:lots"):
        bot_named("counsel:lots")


def test_an_answer_is_awaited_until_what_it_leaves_for_later_has_come():
    wait = {"key": "wait", "label": "Wait"}
    sow = {"key": "sow", "label": "Sow", "do": [{"later": "reaping", "moons": 5}]}
    events = {
        "sowing": {"name": "Sowing", "choices": [wait, sow]},
        "reaping": {"name": "Reaping", "do": [{"gain": {"food": 9}}]},
    }
    table = {"rolled": "after_difficulty", "dice": "1", "results": {"1": "sowing"}}
    rules = rules_from({"extends": "one-year", "events": events, "tables": {"fields": table}})
    states = openings(rules, "1")
    assert moons_awaited(rules, at(states, 2, "choice")) == 6
    assert moons_awaited(rules, at(states, 2, "work")) == 0
