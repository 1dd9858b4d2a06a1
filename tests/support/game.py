"""A colony set up for one test, and played through `engine.step`."""

from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.events import Changed, Fought
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.colony.state.land import Area, Land
from ploughshare.colony.state.people import Departed, People, Settler
from ploughshare.colony.state.town import Building, Town
from ploughshare.core.outcome import Done
from ploughshare.core.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.rules import CHARTER

PLAINS = Area("plains", "none", ore=False)
WOODS = Area("woods", "none", ore=False)
DEPOSIT = Area("plains", "none", ore=True)
MOUNTAIN_DEPOSIT = Area("mountains", "none", ore=True)
IMPASSABLE = Area("mountains", "impassable", ore=False)

# D1: the size die, the table that it leads to, and the second die.
_FACES = {
    "pests": (1, "small", 1),
    "drought": (1, "small", 3),
    "campaign": (1, "small", 5),
    "storms": (3, "medium", 1),
    "camp": (3, "medium", 3),
    "disease": (3, "medium", 5),
    "pirates": (5, "large", 1),
    "fire": (5, "large", 3),
    "strife": (5, "large", 5),
    "quiet": (5, "large", 1),
}


class Game:
    """Idle settlers of 30, numbered from 1 in families of four, with just enough log houses.

    Each of `built` is a kind, or a kind and its area. It is the third moon, the first without
    mercy, and the stores hold 50 Food, 50 Lumber and 20 tools unless the test says otherwise.
    """

    def __init__(self, *built, rules=CHARTER, settlers=16, houses=None, turn=3, land=(), **stores):
        houses = -(-settlers // 8) if houses is None else houses
        kinds = ["log_house"] * houses + list(built)
        people = [Settler(n + 1, f"S{n + 1}", f"F{n // 4}", 30) for n in range(settlers)]
        self.rules = rules
        self.events = []
        self.colony = Colony(
            turn=turn,
            stage="work",
            stores=Stores(**{"food": 50, "lumber": 50, "tools": 20, **stores}),
            people=People(tuple(people)),
            town=Town(tuple(Building(k) if isinstance(k, str) else Building(*k) for k in kinds)),
            land=Land(3, dict(land)),
            policy="fair",
            wanted_skill="farming",
            last_settler=settlers,
        )
        year, moon = rules.calendar.year(turn), rules.calendar.moon(turn)
        self.threaten(horn_year=year if moon > 10 else year - 1)

    def set(self, **changes):
        self.colony = replace(self.colony, **changes)
        return self

    def threaten(self, **changes):
        return self.set(threats=replace(self.colony.threats, **changes))

    def edit(self, *settlers, **changes):
        changed = [replace(self.settler(each), **changes) for each in settlers]
        return self.set(people=self.colony.people.changed(changed))

    def bury(self, number):
        dead = Departed(self.settler(number), self.colony.turn, "old_age")
        living = People(tuple(each for each in self.colony.people.settlers if each.id != number))
        return self.set(people=living, departed=(*self.colony.departed, dead))

    def governed(self):
        """Make the last settler Governor."""
        return self.edit(self.colony.size, job="governor").set(has_elected=True)

    def do(self, command, **dice):
        outcome = engine.step(self.rules, self.colony, command, Scripted(**dice))
        assert isinstance(outcome, Done), outcome
        self.colony = outcome.state
        self.events += outcome.events
        return self

    def refusal(self, command):
        """The reason for which a command is refused, or None if it may be given."""
        refusal = engine.check(self.rules, self.colony, command)
        if refusal is None:
            return None
        assert isinstance(refusal, Refusal)
        assert engine.step(self.rules, self.colony, command, Scripted()) == refusal
        return refusal.reason

    def jobs(self, **crews):
        return self.do(do.SetJobs(crews))

    def places(self, job):
        """The most that can be set to a job."""
        allowed = (n for n in range(self.colony.size + 1) if not self.refusal(do.SetJobs({job: n})))
        return max(allowed)

    def gather(self, **dice):
        """Begin a turn. `events` holds that turn's from here on."""
        self.events = []
        return self.do(do.Gather(), **dice)

    def end(self, difficulty="quiet", /, **dice):
        """End Investment, and meet this difficulty whatever D2 says."""
        turn = self.colony.turn
        self.threaten(barred_from=turn, barred_until=turn if difficulty == "quiet" else 0)
        first, size, second = _FACES[difficulty]
        faces = {"difficulty_size": first, f"difficulty_{size}": second}
        return self.do(do.EndInvestment(), **faces, **dice)

    def moon(self, difficulty="quiet", /, **dice):
        return self.gather(**dice).end(difficulty, **dice)

    def change(self, stock, cause=None):
        """How much a stock has changed this turn, in all or by one cause."""
        changes = [each for each in self.all(Changed) if each.stock == stock]
        return sum(each.amount for each in changes if cause in (None, each.cause))

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def settler(self, number):
        return self.colony.people.by_id[number]

    def crew(self, job):
        return [each.id for each in self.colony.people.settlers if each.job == job]

    def standing(self, kind):
        return sum(each.kind == kind for each in self.colony.town.buildings)

    def defence(self):
        """The Defence that pirates meet this turn. It plays the turn out."""
        if self.colony.stage == "work":
            self.gather()
        self.end("pirates", pirates=1)
        return self.all(Fought)[-1].force.strength
