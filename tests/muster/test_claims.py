"""What the verdict and the look back say, against a search of every plan, on generated rules."""

import random
import re
from fractions import Fraction
from functools import cache
from itertools import accumulate

import pytest

from ploughshare.muster.hindsight import look_back
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from ploughshare.muster.verdict import Verdict
from ploughshare.story.muster import hindsight
from ploughshare.story.muster.figures import figure, settlers
from ploughshare.story.muster.verdict import findings, headline
from tests.muster.brute_force import Search, summed
from tests.support.rules import pinned_muster
from tests.support.seasons import play_out, throws

DEAR = Fraction(10**6)
SLIGHTLY = Fraction(1, 10**6)
PRICES = (0, Fraction(1, 2), 1, 2, 5, DEAR)
every_case = pytest.mark.parametrize("seed", range(80))


@cache
def case(seed):
    pick = random.Random(seed).choice
    date = pick(["1d3", "1d2", "1d2+1", "2d2", "1d4", "1d2+2", "1d3+1", 1, 2, 3])
    banks = pick([True, True, False])
    # Four turns of two iron, with banking, make too many plans to try quickly.
    long = date in ("2d2", "1d4", "1d2+2", "1d3+1")
    rules = pinned_muster(
        turns=pick([4, 5, 7]),
        settlers=pick([2, 3, 5]),
        iron=1 if long and banks else pick([1, 2, 2]),
        raid_turn=date,
        raid_strength=pick(["1d2", "1d4", "2d2", "1d3-1", "1d2+3", 2]),
        carry_over=banks,
        income=pick(["survivors", "fixed"]),
        raid_turn_known=pick([False, False, True]),
        plough_scoring=pick(["at_end", "at_end", "per_turn"]),
        payment=pick(["forge"] * 7 + ["horn"]),
    )
    verdict = Verdict(rules, pick([Fraction(1, 2), Fraction(3), Fraction(3), Fraction(9)]))
    said = {each.key: (each.answer, each.evidence) for each in findings(verdict)}
    return rules, verdict, Search(rules), said


def comes_to(tried):
    return f"{figure(tried.harvest)} Harvest with {settlers(tried.lost)} lost"


def forgings(verdict):
    return [[(a.ploughs, a.spears) for a in line.allocations] for line in verdict.best]


def played(search, plan):
    return summed([search.tried(*each) for each in zip(search.windows, plan, strict=True)])


def spears_in(forged):
    return sum(spears for _, spears in forged)


def armed_to(search, most):
    """The plan that arms as fast as it can, until it has `most` spears."""
    rules, parts = search.rules, []
    for dates in search.windows:
        if rules.payment == "horn":
            called = min(most, rules.settlers, rules.iron * dates[0])
            parts.append(search.tried(dates, [(rules.iron, 0)] * dates[0], called))
        else:
            parts.append(search.tried(dates, spears_first(rules, most, dates[-1])))
    return summed(parts)


def spears_first(rules, most, turns):
    spears = [min(rules.iron, max(0, most - rules.iron * turn)) for turn in range(turns)]
    return [(rules.iron - each, each) for each in spears]


@every_case
def test_which_plans_are_beaten_and_from_what_price(seed):
    _, verdict, search, said = case(seed)
    spears, ploughs, safest = armed_to(search, 99), armed_to(search, 0), summed(search.best(DEAR))

    def is_best(plan, life):
        return plan.value(life) == search.value(life)

    answer, evidence = said["spears"]
    assert comes_to(spears) in evidence
    assert ("is beaten" in answer) == (safest.harvest > spears.harvest)
    assert ("never beaten" in answer) == all(is_best(spears, life) for life in PRICES)
    assert ("no trap" in headline(verdict)) <= ("is beaten" in answer)
    if "once a life" in answer:
        assert is_best(spears, verdict.safest.above)
        assert not is_best(spears, verdict.safest.above - SLIGHTLY)

    answer, evidence = said["ploughs"]
    assert comes_to(ploughs) in evidence
    assert ("whatever a life is worth" in answer) == (not is_best(ploughs, 0))
    assert ("never beaten" in answer) == all(is_best(ploughs, life) for life in PRICES)
    if "once a life" in answer:
        assert is_best(ploughs, verdict.boldest.up_to)
        assert not is_best(ploughs, verdict.boldest.up_to + SLIGHTLY)


@every_case
def test_what_safety_costs_and_which_spears_are_useless(seed):
    rules, _, search, said = case(seed)
    safest, (answer, evidence) = summed(search.best(DEAR)), said["safety"]
    assert ("cannot be bought" in answer) == (safest.holds < 1)
    assert figure(safest.harvest) + " Harvest" in answer + evidence
    answer, least = said["useless"][0], safest.lost
    assert ("ever saves anyone" in answer) == (armed_to(search, 0).lost == least)
    if found := re.match(r"(?:Spear|Defender)s? (\d+)", answer):
        first = int(found[1])
        assert armed_to(search, first - 2).lost > armed_to(search, first - 1).lost == least
    if answer.startswith("Every"):
        assert armed_to(search, rules.settlers - 1).lost > least


@every_case
def test_the_order_of_forging(seed):
    rules, verdict, search, said = case(seed)
    (answer, evidence), plan = said["order"], forgings(verdict)
    assert verdict.marks.order_matters == answer.startswith("The order matters")
    if "no order" in answer:
        assert rules.payment == "horn" or armed_to(search, 0).value(verdict.life) == search.value(
            verdict.life
        )
        return
    best = played(search, plan)
    assert best.value(verdict.life) == search.value(verdict.life)
    assert comes_to(best) in evidence
    first = played(search, [spears_first(rules, spears_in(each), len(each)) for each in plan])
    late = played(search, [[(rules.iron, 0), *each[:-1]] for each in plan])
    if "does not matter" in answer:
        for dates, options, own in zip(search.windows, search.options, plan, strict=True):
            ready = [
                each
                for each in options
                if spears_in(each.forged) == spears_in(each.forged[: dates[0]]) == spears_in(own)
                and all(sum(turn) == rules.iron for turn in each.forged)
            ]
            assert {each[:3] for each in ready} == {search.tried(dates, own)[:3]}
            # The condition must leave an order to choose.
            assert len(ready) > 1 or not spears_in(own)
    elif answer.endswith(": spears first."):
        assert first == best
        assert late.lost > best.lost
    else:
        assert first != best
        assert f"first averages {comes_to(first)}" in evidence
    assert ("Put off" in evidence) <= (comes_to(late) in evidence)


@every_case
def test_how_late_the_cost_can_be_put_off(seed):
    rules, verdict, search, said = case(seed)
    (answer, evidence), life = said["delay"], verdict.life
    if rules.payment == "horn" or "no cost" in answer:
        assert not verdict.marks.paid_ahead
        return
    free = rules.carry_over and rules.plough_scoring == "at_end"

    def paying(tried):
        turns = enumerate(tried.forged, 1)
        return [n for n, (made, spears) in turns if spears or (made < rules.iron and not free)]

    def costs_nothing_to_wait(until):
        def waits(tried, dates):
            return all(turn >= until(dates) for turn in paying(tried))

        return search.value(life, waits) == search.value(life)

    def banks(tried, dates):
        return not any(map(sum, tried.forged[: dates[0] - 1]))

    if "at no loss" in answer or "nothing need be forged" in evidence:
        assert all(search.value(price, banks) == search.value(price) for price in PRICES)
    if found := re.search(r"costs the best plan (\S+) Harvest", evidence):
        banked = []
        for dates, own in zip(search.windows, forgings(verdict), strict=True):
            *_, all_at_once = accumulate(own[: dates[0]], lambda a, b: (a[0] + b[0], a[1] + b[1]))
            banked.append([(0, 0)] * (dates[0] - 1) + [all_at_once, *own[dates[0] :]])
        loss = played(search, forgings(verdict)).harvest - played(search, banked).harvest
        assert found[1] == figure(loss)
    if found := re.search(r"paid from turn (\d+)", answer):
        first = int(found[1])
        assert costs_nothing_to_wait(lambda dates: first)
        assert not costs_nothing_to_wait(lambda dates: first + 1)
        lead = sum(chance * max(0, date - first) for date, chance in search.dates.items())
        assert f" {figure(lead)} turn" in evidence
    elif found := re.search(r"has to start (?:up to )?(\d+) turn", answer):
        ahead = int(found[1])
        assert costs_nothing_to_wait(lambda dates: dates[0] - ahead)
        assert not costs_nothing_to_wait(lambda dates: dates[0] - ahead + 1)
    else:
        assert costs_nothing_to_wait(lambda dates: dates[0])
        assert search.value(life, lambda tried, _: len(paying(tried)) < 2) == search.value(life)
    assert verdict.marks.paid_ahead == ("has to" in answer)
    assert ("starts paying" in headline(verdict)) <= verdict.marks.paid_ahead
    assert ("nothing need be paid" in headline(verdict)) <= (not verdict.marks.paid_ahead)


@every_case
def test_what_the_date_is_worth(seed):
    rules, verdict, search, said = case(seed)
    if rules.raid_turn_known:
        return
    told, worth, (answer, evidence) = Search(rules, told=True), verdict.date_worth, said["date"]
    gain = {
        life: told.value(life) - search.value(life)
        for life in (*PRICES, verdict.life, worth.most_at)
    }
    assert max(gain.values()) == gain[worth.most_at] == worth.most
    assert bool(re.search("worth nothing|no secret", answer)) == (not worth.most)
    assert bool(worth.most) <= (f"knowing it is worth {figure(gain[verdict.life])}." in evidence)


@every_case
def test_the_look_back_at_a_season_played_at_random(seed):
    rules, _, search, _ = case(seed)
    chance = random.Random(seed)

    def choose(season):
        if season.stage != "forge":
            return CallDefenders() if season.stage == "horn" else FaceRaid()
        spears = chance.randint(0, season.iron) * (rules.payment == "forge" and not season.raid)
        return Allocate(season.iron - spears, spears)

    date = chance.choice(list(search.dates))
    past = look_back(
        rules, *play_out(rules, choose, date, chance.choice(throws(rules.raid_strength)))
    )
    window = next(i for i, dates in enumerate(search.windows) if date in dates)
    share = sum(search.dates[each] for each in search.windows[window])
    rivals = [(each.harvest / share, each.lost / share) for each in search.options[window]]
    own, (answer, _) = past.judgement.prospect, hindsight.judgement(past)
    assert (own.harvest, own.lost) in rivals
    no_worse = {(h, lost) for h, lost in rivals if h >= own.harvest and lost <= own.lost}
    assert ("on the frontier" in answer) <= (len(no_worse) == 1)
    if "on the frontier" in answer:
        price = past.judgement.nearest.above
        assert own.value(price) == max(h - price * lost for h, lost in rivals)
    else:
        assert all(
            own.value(life) < max(h - life * lost for h, lost in rivals) for life in PRICES[1:]
        )

    most = {}
    for each in search.options[window]:
        armed = spears_in(each.forged[:date]) if each.called is None else each.called
        ending = search.season(each.forged[:date], each.called, past.raid.strength)
        most[armed] = max(ending, most.get(armed, ending))
    assert [(each.harvest, each.lost) for each in past.alternatives] == [
        most[armed] for armed in sorted(most) if armed <= rules.settlers
    ]
