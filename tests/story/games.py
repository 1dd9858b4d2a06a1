"""Games for the story to tell: whole campaigns, and moons with the dice given."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.economy import needs
from ploughshare.colony.fights import defence, horn
from ploughshare.colony.founding import found
from ploughshare.colony.state.town import Building, Town, amenities, standing
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from tests.support.rules import pinned, pinned_tabletop

CHARTER = pinned()
TABLETOP = pinned_tabletop()
HOUSE = pinned(
    """
    [calendar]
    open_moons = 11
    winter_moons = 1
    [charter]
    years = 2
    settlers = 20
    harvest = 30
    thalers = 0
    [work]
    lumberjack = { plain = 3, proficient = 5 }
    [disease]
    sick = "3d4"
    [horn]
    deaths_per_point = 2
    [buildings.apiary]
    name = "Apiary"
    cost = { lumber = 2 }
    limit = 2
    effects = { food = 2, tax = 1 }
    [buildings.inn]
    cost = { lumber = 7 }
    [trade.deals]
    spear_for_food = { partner = "neighbours", give = { spears = 1 }, get = { food = 5 } }
    """
)
RULE_SETS = {"charter": CHARTER, "tabletop": TABLETOP, "house": HOUSE}

DIFFICULTY_DICE = {
    "pests": (1, 1),
    "drought": (1, 3),
    "campaign": (1, 5),
    "storms": (3, 1),
    "camp": (3, 3),
    "disease": (3, 5),
    "pirates": (5, 1),
    "fire": (5, 3),
    "strife": (5, 5),
}


class Loaded(Fate):
    """Rolls as it is told, and otherwise by the seed."""

    def __init__(self, seed):
        super().__init__(seed)
        self.rolls = {}

    def roll(self, purpose, about, dice):
        return self.rolls.get(purpose) or super().roll(purpose, about, dice)

    def secret(self, purpose, about, dice):
        return self.rolls.get(purpose) or super().secret(purpose, about, dice)


class Game:
    def __init__(self, rules=CHARTER, seed="story"):
        self.rules, self.fate = rules, Loaded(seed)
        founded = found(rules, self.fate)
        self.colony, self.events = founded.state, list(founded.events)

    @property
    def told(self):
        """The three things that the story is made from."""
        return self.rules, self.colony, self.events

    def attempt(self, command):
        outcome = engine.step(self.rules, self.colony, command, self.fate)
        if isinstance(outcome, Done):
            self.colony = outcome.state
            self.events += outcome.events
        return isinstance(outcome, Done)

    def give(self, *commands):
        for command in commands:
            assert self.attempt(command), engine.check(self.rules, self.colony, command)
        return self

    def set(self, **changes):
        self.colony = replace(self.colony, **changes)
        return self

    def stock(self, **stores):
        for stock, amount in stores.items():
            self.set(stores=self.colony.stores.plus(stock, amount - self.colony.stores[stock]))
        return self

    def threaten(self, **threats):
        return self.set(threats=replace(self.colony.threats, **threats))

    def erect(self, *kinds):
        return self.set(town=Town(self.colony.town.buildings + tuple(map(Building, kinds))))

    def moon(self, *investments, difficulty="storms", **rolls):
        """Play one moon with these dice, and give its events."""
        size, pick = DIFFICULTY_DICE[difficulty]
        picks = {f"difficulty_{each}": (pick,) for each in ("small", "medium", "large")}
        self.fate.rolls = {"difficulty_size": (size,), **picks, **rolls}
        first, turn = len(self.events), self.colony.turn
        if self.colony.stage == "work":
            self.give(do.Gather())
        self.give(*investments)
        while self.colony.turn == turn and self.colony.stage != "ended":
            self.give(engine.way_on(self.rules, self.colony))
        return self.events[first:]


class Played(NamedTuple):
    game: Game
    states: list


_PLAN = (
    *("smithy", "wheat_field", "governors_house", "road", "marketplace", "apiary", "ore_mine"),
    *("inn", "church", "shed", "orchard", "winery", "regular_market", "school", "fire_house"),
    *("fancy_house", "revenue_office", "weaponsmith", "barracks", "log_cabin"),
)


@cache
def played(rule_set, seed, style="careful"):
    return play(RULE_SETS[rule_set], seed, style)


def play(rules, seed, style="careful"):
    """Three years of a game. The `idle` style only ever goes on."""
    game = Game(rules, str(seed))
    states = []
    while game.colony.stage != "ended" and game.colony.turn <= 39:
        if style != "idle" and game.colony.stage == "work":
            _set_jobs(game)
        if style != "idle" and game.colony.stage == "investment":
            _invest(game, spears=style == "careful")
        states.append(game.colony)
        game.give(engine.way_on(game.rules, game.colony))
    return Played(game, states)


def _set_jobs(game):
    colony = game.colony
    game.attempt(do.SetJobs({j: 0 for j in colony.people.counts if j not in ("idle", "governor")}))
    fed = needs.meal(game.rules, colony)
    wanted = [("smith", 1), ("watch", 2), ("clerk", 1), ("field", fed + 3), ("hunter", 2)]
    wanted += [("lumberjack", 2), ("builder", 3), ("sortie", 6 if colony.stores.spears > 3 else 0)]
    wanted += [
        ("miner", 2),
        ("lumberjack", 2),
        ("expedition", 2),
        ("field", 40),
        ("builder", 3),
        ("hunter", 4),
    ]
    wanted += [("miner", 4), ("orchard", 4), ("gatherer", 4), ("militia", 2)]
    for job, more in wanted:
        for _ in range(more):
            if not game.attempt(do.SetJobs({job: game.colony.people.counts[job] + 1})):
                break


def _invest(game, *, spears):
    rules = game.rules
    game.attempt(do.Elect(game.colony.people.settlers[0].id))
    if game.colony.stores.food > 3 * needs.meal(rules, game.colony):
        game.attempt(do.PayOffCamp())
    if game.colony.threats.feud:
        game.attempt(do.Feast())
    _build(game)
    if spears and game.colony.turn in horn.possible_turns(rules, game.colony):
        game.attempt(do.HireBand("guard"))
    if game.colony.stores.food < needs.meal(rules, game.colony):
        game.attempt(do.Trade("trinket_for_food"))
    for deal in ("firearm_for_ore", "trinket_for_ore", "trinket_for_ore", "buy_ore"):
        if game.colony.stores.ore < 3:
            game.attempt(do.Trade(deal))
    if game.colony.stores.food < 3 * needs.meal(rules, game.colony):
        game.attempt(do.Trade("buy_food"))
    for _ in range(4):
        colony = game.colony
        weak = defence.defence(rules, colony).strength < defence.horn_strength(rules, colony).mean
        arm = spears and weak and rules.calendar.moon(colony.turn) > 2
        ware = "tools" if colony.turn > 10 and colony.stores.tools < 8 else "ploughs"
        game.attempt(do.Forge(**{"spears" if arm else ware: 1}))


def _build(game):
    rules, colony = game.rules, game.colony
    plan = [
        kind for kind in _PLAN if kind in rules.buildings and not standing(rules, colony.town, kind)
    ]
    if standing(rules, colony.town, "wheat_field") * 7 < colony.size - 2:
        plan.insert(1, "wheat_field")
    if amenities(rules, colony.town).beds < colony.size + 5 * colony.has_elected:
        plan.insert(0, "log_house")
    reserve = 3 * needs.firewood(rules, colony) * (rules.calendar.moon(colony.turn) > 7)
    for kind in plan[:3]:
        spare = game.colony.stores.lumber - reserve - rules.buildings[kind].cost.get("lumber", 0)
        queued = [site.kind for site in game.colony.sites]
        if spare >= 0 and len(queued) < 2 and kind not in queued:
            game.attempt(do.Build(kind))
