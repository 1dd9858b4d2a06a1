"""One campaign played by a bot, boiled down to what the lab counts."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.bots import Bot, Steward, bot_named, play_out
from ploughshare.bots.restrictions import forbidden_kinds
from ploughshare.colony import commands as do
from ploughshare.colony import events as saw
from ploughshare.colony.charter import terms
from ploughshare.colony.commands import Command
from ploughshare.colony.score import score_by_source
from ploughshare.colony.state.colony import Colony, Verdict
from ploughshare.colony.state.people import DepartureCause
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Difficulty, Stock


class Player(Struct, frozen=True):
    """A bot and the rules that it plays by, in a form that another process can be sent."""

    rules: ColonyRules
    bot: str = "steward"
    without: str = ""
    """What the steward is forbidden: one of `bots.restrictions`."""
    spear_share: float | None = None

    def new_bot(self) -> Bot:
        if self.without or self.spear_share is not None:
            return Steward([self.without] if self.without else [], self.spear_share)
        return bot_named(self.bot)


class Turn(Struct, frozen=True):
    """The colony as a turn ends. These are the CSV's columns."""

    turn: int
    settlers: int
    food: int
    lumber: int
    ore: int
    thalers: int
    ploughs: int
    spears: int
    harvest: int
    difficulty: Difficulty
    hands: int
    """Settlers fit to work as the turn began."""
    idle: int
    """Those of them with no job, and builders with nothing to build."""


class Campaign(Struct, frozen=True):
    verdict: Verdict | None
    """None if it was still going when its turns ran out."""
    score: int
    length: int
    unmet: tuple[str, ...]
    """The Charter's terms that it missed."""
    partings: Mapping[DepartureCause, int]
    luck: Mapping[Difficulty, int]
    took: frozenset[str]
    """The choices that it made, named as in `bots.restrictions`."""
    gained: Mapping[Stock, int]
    left: Mapping[Stock, int]
    turns: tuple[Turn, ...]

    @property
    def won(self) -> bool:
        """Where no Charter is judged, to be standing at the end is to win."""
        return self.verdict in ("won", None)

    def unjudged(self) -> "Campaign":
        return replace(self, verdict=None, unmet=()) if self.verdict in ("won", "missed") else self


def game_seed(seed: str, number: int) -> str:
    return f"{seed}-{number}"


def ruled_out(rules: ColonyRules, choice: str) -> list[str]:
    """What goes when this choice is forbidden: with a building, its twins."""
    return [f"building:{kind}" for kind in forbidden_kinds(rules, [choice])] or [choice]


def play(player: Player, seed: str, turns: int | None) -> Campaign:
    """Raises BotError."""
    rules, log = player.rules, _Log(player.rules)
    for command, done in play_out(rules, player.new_bot(), seed, turns):
        log.read(command, done.state, done.events)
    colony = done.state
    verdict = colony.ending.verdict if colony.ending else None
    gained = Counter(rules.start.stores) + Counter(log.gained)
    return Campaign(
        verdict,
        score=sum(count * worth for count, worth in score_by_source(rules, colony).values()),
        length=len(log.turns),
        unmet=tuple(t.what for t in terms(rules, colony) if verdict == "missed" and not t.met),
        partings=Counter(each.cause for each in colony.departed),
        luck=Counter(turn.difficulty for turn in log.turns),
        took=frozenset(log.took | {_JOB_KEYS.get(job, f"job:{job}") for job in log.jobs}),
        gained=gained,
        left={stock: colony.stores[stock] for stock in gained},
        turns=tuple(log.turns),
    )


_JOB_KEYS = {"watch": "threat:watch", "sortie": "threat:sortie"}


class _Log:
    _difficulty: Difficulty

    def __init__(self, rules: ColonyRules) -> None:
        self.turns: list[Turn] = []
        self.took: set[str] = set()
        self.jobs: set[str] = set()
        self.gained = dict.fromkeys(rules.stocks, 0)
        self._open_turn()

    def read(self, command: Command, colony: Colony, events: tuple[saw.Event, ...]) -> None:
        if type(command) is do.Gather:
            self._count_hands(colony)
        else:
            self.took.update(_choices(command))
        for at, event in enumerate(events):
            if type(event) is saw.Changed:
                if event.amount > 0:
                    self.gained[event.stock] += event.amount
            elif type(event) is saw.SiteWorked:
                self._idle_builders = 0
            elif type(event) is saw.DifficultyCame:
                self._difficulty = event.difficulty
            elif type(event) in (saw.MoonOpened, saw.Ended):
                self._close_turn(colony, events[at:])

    def _open_turn(self) -> None:
        self._difficulty = "quiet"
        self._hands = self._idle = self._idle_builders = 0

    def _count_hands(self, colony: Colony) -> None:
        jobs = Counter([each.job for each in colony.people.settlers if each.condition == "fit"])
        self._hands, self._idle, self._idle_builders = jobs.total(), jobs["idle"], jobs["builder"]
        self.jobs.update(jobs)
        if colony.people.governor is not None:
            self.took.add(f"tax:{colony.policy}")

    def _close_turn(self, colony: Colony, later: tuple[saw.Event, ...]) -> None:
        stores = colony.stores
        # The same command may have opened the next turn, and brought its gifts.
        for event in later:
            if type(event) is saw.Changed:
                stores = stores.plus(event.stock, -event.amount)
        self.turns.append(
            Turn(
                len(self.turns) + 1,
                colony.size,
                stores.food,
                stores.lumber,
                stores.ore,
                stores.thalers,
                stores.ploughs,
                stores.spears,
                stores.harvest,
                difficulty=self._difficulty,
                hands=self._hands,
                idle=self._idle + self._idle_builders,
            )
        )
        self._open_turn()


def _choices(command: Command) -> Iterable[str]:
    match command:
        case do.Build(kind):
            return [f"building:{kind}"]
        case do.Trade(deal):
            return [f"deal:{deal}"]
        case do.AnswerCampaign(supply, lend):
            return ["threat:supply"] * supply + ["threat:lend"] * bool(lend) or ["threat:warn"]
        case do.HireBand("guard"):
            return ["threat:guards"]
        case do.HireBand("sortie") | do.SendMilitia():
            return ["threat:sortie"]
    return _WAYS.get(type(command), ())


_WAYS: Mapping[type, list[str]] = {
    do.PayOffCamp: ["threat:pay_off"],
    do.CallNavy: ["threat:navy"],
    do.Feast: ["threat:feast"],
}
