"""Random play under a wilful referee."""

import random
from typing import get_args

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.referee import commands as ref
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_STOCKS, SKILLS, Hindrance
from tests.support.random_play import begin, candidates
from tests.support.rules import DIFFICULTIES

_THREATS = (
    "camp",
    "blockade",
    "feud",
    "pests",
    "embargo",
    "campaign",
    "choice",
    "horn",
    "cooldown",
)


def rulings(rules, colony, rng):
    """One of every table command, some of them out of all range."""

    def few():
        return rng.choice([-1, 0, 0, 1, 2, 3, 40, 10**7])

    def settler():
        return rng.randint(0, colony.last_settler + 1)

    def area():
        return rng.choice([*colony.land.areas, 0, 0, rng.randint(-1, 37)])

    def kind():
        return rng.choice([*rules.buildings, "castle"])

    def skills():
        return tuple(rng.sample(SKILLS, rng.randint(0, 4)))

    def text():
        return rng.choice(["", "Jörg", "<b>{x}</b>", " O'Neill  the Elder ", "=1+1", "\x00"])

    built = [(each.kind, each.area) for each in colony.town.buildings] or [("inn", 0)]
    ground = (
        rng.choice(list(rules.exploration.terrains)),
        rng.choice(get_args(Hindrance)),
        rng.random() < 0.5,
    )
    return [
        ref.SetStores({stock: few() for stock in rng.sample(NATIVE_STOCKS, 2)}, reason=text()),
        ref.SetStores({"food": 60, "lumber": 60}, hardship=few()),
        ref.AddSettler(ref.Recruit(text(), text(), rng.choice([None, few()]), skills(), text())),
        *(ref.EditSettler(settler(), job=rng.choice(NATIVE_JOBS)) for _ in range(4)),
        ref.EditSettler(settler(), text(), text(), few(), skills()),
        ref.EditSettler(settler(), sick_moons=few()),
        ref.RemoveSettler(settler(), rng.random() < 0.5),
        ref.RestoreSettler(settler()),
        ref.AddBuilding(kind(), area(), rng.choice([1, 1, few()])),
        ref.EditBuilding(*rng.choice(built), kind(), area()),
        ref.RemoveBuilding(*rng.choice(built)),
        ref.FinishSite(rng.choice([0, *(site.id for site in colony.sites)])),
        ref.SetArea(area(), *ground),
        ref.RemoveArea(area()),
        ref.ChooseDifficulty(rng.choice([None, *DIFFICULTIES])),
        ref.EndThreat(rng.choice(_THREATS)),
        ref.DeclareProsperity(rng.choice([None, True, False])),
        ref.WriteNote(text(), *rng.choice([(), (few(),), (None, settler()), (None, None, area())])),
        ref.StrikeNote(few()),
        ref.PinReminder(text(), colony.turn + few()),
        ref.DismissReminder(few()),
        ref.SetFigure(settler(), text()),
        do.Rename(settler(), text(), text()),
    ]


def refereed_play(rules, seed, turns=16):
    """Each command tried, as (the state before, the command, what came of it)."""
    rng = random.Random(seed)
    colony = begin(rules, seed).state
    while colony.turn <= turns:
        tries = rulings(rules, colony, rng) + candidates(rules, colony, rng)
        for tried in [*rng.sample(tries, len(tries) // 2), None]:
            command = tried or engine.way_on(rules, colony)
            if command is None:
                return
            outcome = engine.step(rules, colony, command, Fate(seed))
            yield colony, command, outcome
            if isinstance(outcome, Done):
                colony = outcome.state
