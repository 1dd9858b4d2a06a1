"""Random play: commands worth trying, legal or not, and whole games made of them."""

import random
from hashlib import sha256

import msgspec

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.founding import found
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.muster import engine as muster
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from ploughshare.rules import MusterRules, shipped
from ploughshare.rules.drawing import drawn
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_WARES, POLICIES, SKILLS
from tests.support.rules import VOCABULARY, WAR, pinned, pinned_muster, pinned_tabletop

# A start from which chance alone soon reaches markets, the forge, officials and the militia.
_RICH = """
charter.years = 1
[start]
settlers = 32
families = 8
stores = { food = 250, lumber = 250, ore = 40, thalers = 60, firearms = 5, tools = 10 }
[start.buildings]
log_house = 5
road = 1
smithy = 1
marketplace = 1
governors_house = 1
fancy_house = 1
"""
_ARMED = """
charter.years = 2
start.stores = { spears = 12, shields = 6, mail = 2, pikes = 3, hounds = 1, coal = 20 }
"""

RULE_SETS = {
    "charter": shipped("charter"),
    "tabletop": shipped("tabletop"),
    "rich charter": pinned(_RICH, "start.stores.spears = 24"),
    "rich tabletop": pinned_tabletop(_RICH),
    "rich in content": pinned(_RICH, VOCABULARY, "start.stores.spears = 6"),
    "frontier": drawn(shipped("frontier"), "1"),
    "rich in war": pinned(_RICH, WAR, _ARMED),
    "muster": shipped("muster"),
    "muster at the horn": pinned_muster(payment="horn", raid_turn_known=True),
}


def candidates(rules, state, rng):
    """Some commands of every kind that could matter now, a few of them out of all range."""
    if isinstance(rules, MusterRules):
        ploughs = rng.randint(-1, state.iron + 1)
        return [
            Allocate(ploughs, rng.choice([0, state.iron - ploughs, rng.randint(-1, 3)])),
            CallDefenders(rng.choice([None, rng.randint(-1, 16)])),
            FaceRaid(),
        ]

    def few():
        return rng.choice([-1, 0, 1, 1, 2, 2, 3, 4])

    def settler():
        return rng.randint(0, state.last_settler + 1)

    def area():
        return rng.choice([*state.land.areas, *state.land.deposits, 0, 0, -1, rng.randint(1, 37)])

    def site():
        return rng.choice([0, *(each.id for each in state.sites)])

    jobs = list(rules.jobs)
    return [
        *(do.SetJobs({job: few() for job in rng.sample(jobs, n)}) for n in (1, 1, 1, 2, 3)),
        do.SetJobs({rng.choice(["militia", "smith", "sortie", "watch", "builder"]): few()}),
        do.MoveSettler(settler(), rng.choice(jobs)),
        do.SetHunting(settler(), rng.choice(["steady", "bold"])),
        do.SetTax(rng.choice(POLICIES)),
        do.Build(rng.choice(list(rules.buildings))),
        do.Build(rng.choice([*rules.buildings, "fence", "fence", "castle"]), area()),
        do.CancelSite(site() if rng.random() < 0.3 else 0),
        do.MoveSite(site(), few()),
        do.MoveFence(area(), area()),
        do.Trade(rng.choice(list(rules.trade.deals)), rng.choice([1, 1, few()])),
        do.HireBand(rng.choice(["guard", "explore", "sortie"])),
        do.Forge(**{rng.choice(NATIVE_WARES): few()}),
        do.Elect(settler()),
        do.Feast(),
        do.WantSkill(rng.choice(SKILLS)),
        do.Explore((rng.randint(-1, 37),)),
        do.SendMilitia(few()),
        do.PayOffCamp() if rng.random() < 0.2 else do.SendMilitia(few()),
        do.AnswerCampaign(rng.random() < 0.5, rng.choice([0, 1, 2, 2, 3])),
        do.CallNavy(),
        do.AwaitNavy(),
        do.Muster(),
        do.PlayOn(),
        *_for_content(rules, state, rng),
    ]


def _for_content(rules, colony, rng):
    """None under rules that add nothing, whose random games so stay as they are."""
    if colony.choice:
        yield do.Choose(rng.choice(rules.events[colony.choice.event].choices).key)
    if rules.tables:
        yield do.RollTable(rng.choice(list(rules.tables)))
    if rules.recipes:
        yield do.Forge(wares={rng.choice(list(rules.recipes)): rng.randint(-1, 3)})
        yield from _for_the_clerk(rules, rng)
    if added := [job for job in rules.jobs if job not in NATIVE_JOBS]:
        yield do.SetJobs({rng.choice(added): rng.randint(0, 3)})


def _for_the_clerk(rules, rng):
    yield rng.choice([do.PlanBuilding(rng.choice(list(rules.buildings))), do.DropPlan(1)])
    if rng.random() < 0.2:
        orders = StandingOrders(
            sell={"lumber": rng.choice(["needed", 5])},
            buy={rng.choice(["food", "ore"]): rng.randint(0, 40)},
            builders=rng.randint(0, 2),
            newcomers=(rng.choice(["field", "hunter"]),),
            forge={rng.choice([*NATIVE_WARES, *rules.recipes]): 1},
        )
        yield do.SetStandingOrders(rng.choice([orders, StandingOrders()]))


def engine_of(rules):
    return muster if isinstance(rules, MusterRules) else engine


def begin(rules, seed):
    return (muster.start if isinstance(rules, MusterRules) else found)(rules, Fate(seed))


def random_play(rules, seed, turns=20):
    """Each command tried, as (the state before, the command, what came of it)."""
    rng, game = random.Random(seed), engine_of(rules)
    state = begin(rules, seed).state
    while state.turn <= turns:
        tries = candidates(rules, state, rng)
        rng.shuffle(tries)
        # None stands for the way on, which is known only once the others have been tried.
        for tried in [*tries, None]:
            command = tried or game.way_on(rules, state)
            if command is None:
                return
            outcome = game.step(rules, state, command, Fate(seed))
            yield state, command, outcome
            if isinstance(outcome, Done):
                state = outcome.state


def fingerprint(name, seed):
    """A digest of everything in one random game."""
    digest = sha256()
    for _, command, outcome in random_play(RULE_SETS[name], seed):
        digest.update(msgspec.json.encode((command, outcome)))
    return digest.hexdigest()
