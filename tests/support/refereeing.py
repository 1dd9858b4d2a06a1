"""Random play under a wilful referee."""

import random
from typing import get_args

from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.referee import commands as ref
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules.keys import SKILLS, Hindrance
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


COAST = """
[stocks.eels]
name = { one = "Eel", many = "Eels" }

[jobs.eeler]
name = "Eeler"
gives = { eels = { 1-3 = 0, 4-5 = 1, 6 = 3 } }

[jobs.diver]
name = "Diver"
gives = { trinkets = "2d4" }

[buildings.weir]
name = "Weir"
cost = { lumber = 1 }
gives = { eels = 1 }

[trade.deals]
sell_eels = { partner = "neighbours", give = { eels = 2 }, get = { food = 3 } }

[exploration.terrains.salt_marsh]
name = "Saltings"
hindrance = { 1-6 = "none" }
ore_on = 7
plots = { none = 1 }
needs_mine = false

[traits.web_footed]
name = "Web-footed"

[statuses.fog]
name = "Sea fog"
moons = 2
modifies = { "gives.eeler.eels" = -1 }

[tables.tide]
name = "The tide"
dice = "2d6"
results = { 2-4 = "wreck", 5-6 = "seals", 7-12 = "The tide leaves <nothing> but weed." }

[tables.omens]
dice = "d66"
rolled = "after_difficulty"
when = "status.fog"
results = { 11-36 = "quiet", 41-65 = "A heron stands on the weir.", 66 = "wreck" }

[events.wreck]
name = "A wreck"
cast = { finder = "age > 0" }
text = "{finder} finds a hull on the bar."
default = "leave"

[[events.wreck.choices]]
key = "board"
label = "Board her"

[[events.wreck.choices.do]]
test = "2d6"
plus = "stock.eels"
against = 8
passed = [{ gain = { lumber = "1d4" } }]
failed = [{ wound = "finder", moons = 2 }]

[[events.wreck.choices]]
key = "leave"
label = "Leave her be"
do = [{ status = "fog" }]

[events.seals]
name = "Seals"
text = "Seals come for the catch."

[[events.seals.do]]
fight = "2d6+20"
foe = "the bull seals"
plus = 1
deaths = "1"
won = [{ gain = { food = 2 } }]
lost = [{ lose = { food = 1 } }]
"""
"""House rules with one of everything that can be asked at the table."""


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
        ref.SetStores({stock: few() for stock in rng.sample(list(rules.stocks), 2)}, reason=text()),
        ref.SetStores({"food": 60, "lumber": 60}, hardship=few()),
        ref.AddSettler(ref.Recruit(text(), text(), rng.choice([None, few()]), skills(), text())),
        *(ref.EditSettler(settler(), job=rng.choice(list(rules.jobs))) for _ in range(4)),
        ref.EditSettler(settler(), text(), text(), few(), skills()),
        ref.EditSettler(settler(), sick_moons=few()),
        ref.EditSettler(settler(), traits=tuple(rng.sample([*rules.traits, "odd"], 1))),
        ref.RemoveSettler(settler(), rng.random() < 0.5),
        ref.RestoreSettler(settler()),
        ref.AddBuilding(kind(), area(), rng.choice([1, 1, few()])),
        ref.EditBuilding(*rng.choice(built), kind(), area()),
        ref.RemoveBuilding(*rng.choice(built)),
        ref.FinishSite(rng.choice([0, *(site.id for site in colony.sites)])),
        ref.SetArea(area(), *ground),
        ref.RemoveArea(area()),
        ref.ChooseDifficulty(rng.choice([None, *DIFFICULTIES])),
        ref.EndThreat(rng.choice([*_THREATS, *rules.statuses])),
        ref.BringOn("events", rng.choice([*rules.events, "comet"])),
        ref.BringOn("statuses", rng.choice([*rules.statuses, "comet"])),
        ref.BringOn("tables", rng.choice([*rules.tables, "comet"])),
        ref.ChangeRules(replace(rules, work=replace(rules.work, hand=rng.randint(1, 3)))),
        ref.SetRumours(tuple(rng.sample([*rules.warbands, "horde", "host"], rng.randint(0, 2)))),
        ref.EditHorn(few(), rng.random() < 0.5, few()),
        *(ref.MoveShipment(s.deal, s.turn, colony.turn + few()) for s in colony.shipments),
        do.Trade("buy_firearm"),
        ref.MoveShipment("buy_firearm", colony.turn + few(), None),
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
            outcome = engine.step(colony.rules_in_force(rules), colony, command, Fate(seed))
            yield colony, command, outcome
            if isinstance(outcome, Done):
                colony = outcome.state
