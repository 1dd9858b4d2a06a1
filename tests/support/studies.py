"""Made-up testers, for testing the kit. None of this ships."""

from ploughshare.playtest.design import checked
from ploughshare.playtest.orders import orders
from ploughshare.playtest.playing.replay import replay
from ploughshare.playtest.playing.sitting import four_lines
from ploughshare.playtest.study import (
    Allocation,
    PlayedSeason,
    Ratings,
    Records,
    Study,
    new_id,
)
from ploughshare.playtest.study import Tester as Person
from ploughshare.rules import shipped


def a_study(seasons=2, variants=("muster", "pay-at-horn"), odds_told=False, **more):
    rules = tuple(shipped(each) if isinstance(each, str) else each for each in variants)
    return checked(
        Study(new_id(), "A free muster feels weighty.", rules, seasons, odds_told, **more)
    )


def a_season(rules, tester, before, weighty=4, defenders=9, comment=""):
    """A legal season: spears first, a raid of 2 or 3 on turn 8, and nobody lost."""
    wanted = defenders if rules.payment == "forge" else 0
    spears = [min(3, max(0, wanted - 3 * turn)) for turn in range(rules.turns)]
    made = tuple(Allocation(3 - each, each, 2.5) for each in spears)
    strength = rules.raid_strength.lowest
    record = four_lines(rules, replay(rules, made, 8, defenders, strength))
    ratings = Ratings(5, 3, 2, weighty)
    return PlayedSeason(
        tester,
        before,
        rules.name,
        "browser",
        made,
        8,
        defenders,
        1.5,
        strength,
        record,
        ratings,
        comment,
    )


def made_up(study, people, weighty=lambda person, before, variant: 4):
    """Testers dealt to the orders in turn, who play every season."""
    rows = orders(study)
    testers = [Person(new_id(), f"Tester {n}", n % len(rows)) for n in range(people)]
    seasons = [
        a_season(study.rules(name), tester.id, before, weighty(person, before, name))
        for person, tester in enumerate(testers)
        for before, name in enumerate(rows[tester.order])
    ]
    return Records(study, tuple(testers), tuple(seasons))
