"""One campaign played by a bot, boiled down to what the lab counts."""

import pickle
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import starmap
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from ploughshare.bots import Bot, Steward, View, bot_named, play_out
from ploughshare.bots.playing import Move
from ploughshare.bots.restrictions import forbidden_kinds, option_key
from ploughshare.colony import commands as do
from ploughshare.colony import events as saw
from ploughshare.colony.charter import terms
from ploughshare.colony.commands import Command
from ploughshare.colony.orders.forge import ordered
from ploughshare.colony.score import score_by_source
from ploughshare.colony.state.colony import Choice, Colony, HornMet, Verdict
from ploughshare.colony.state.people import POSTS, DepartureCause
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import drawn, widest
from ploughshare.rules.keys import NATIVE_STOCKS, Difficulty, Job, Stock, Ware


class Player(Struct, frozen=True):
    """A bot and the rules that it plays by, in a form that another process can be sent."""

    rules: ColonyRules
    bot: str = "steward"
    without: str = ""
    """What the steward is forbidden: one of `bots.restrictions`."""
    spear_share: float | None = None
    always: tuple[str, str] | None = None
    """An event, and the option that is taken for the bot whenever it is open."""

    def new_bot(self) -> Bot:
        if self.always:
            return _Overruled(replace(self, always=None).new_bot(), *self.always)
        if self.without or self.spear_share is not None:
            return Steward([self.without] if self.without else [], self.spear_share)
        return bot_named(self.bot)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker keeps one copy of the rules for all its tasks, and so all its readings too."""
        return _received, (_pickled(self.rules), *astuple(self)[1:])


@cached
def _pickled(rules: ColonyRules) -> bytes:
    return pickle.dumps(rules)


_unpickled = lru_cache(maxsize=64)(pickle.loads)


def _received(rules: bytes, *fields: Any) -> Player:
    return Player(_unpickled(rules), *fields)


class _Overruled:
    def __init__(self, bot: Bot, event: str, option: str) -> None:
        self._bot, self._event, self._option = bot, event, option

    def orders(self, view: View) -> Iterable[Command]:
        orders, choice = self._bot.orders(view), view.choice
        if choice and choice.event == self._event and self._option in choice.options:
            # It is asked all the same, so that a bot with a memory goes on as it would have.
            next(iter(orders or ()), None)
            return [do.Choose(self._option)]
        return orders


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
    events: tuple[str, ...] = ()
    """The keys of those that came, in order."""
    warband: str = ""
    """The one whose moon it was."""
    stocks: tuple[int, ...] = ()
    """One for each of `stock_columns`."""


def stock_columns(rules: ColonyRules) -> dict[str, Stock]:
    """The added stocks, each under its key unless another column has that name."""
    taken = ("game", *Turn.__struct_fields__)
    added = [stock for stock in widest(rules).stocks if stock not in NATIVE_STOCKS]
    return {f"stock.{stock}" if stock in taken else stock: stock for stock in added}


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
    events: Mapping[str, int] = {}
    answers: Mapping[tuple[str, str], int] = {}
    """How often each event was answered with each option."""
    offered: Mapping[str, tuple[str, ...]] = {}
    """The options that were open when each event first asked."""
    gains: Mapping[str, tuple[int, int]] = {}
    """The score and the wins that each option gained over its default, if any were weighed."""
    drawn: Mapping[tuple[str, str], int] = {}
    """How often each option was among those drawn, of events that offer only some."""
    horns: tuple[HornMet, ...] = ()
    forged: Mapping[Ware, int] = {}
    variants: tuple[str, ...] = ()
    """Those that it was played under, named or drawn."""
    years: int = 0
    """Of its Charter; 0 if it had none."""
    settlers: int = 0
    town: Mapping[str, int] = {}
    """The buildings that stood at its end."""

    @property
    def won(self) -> bool:
        """Where no Charter is judged, to be standing at the end is to win."""
        return self.verdict in ("won", None)

    def unjudged(self) -> "Campaign":
        return replace(self, verdict=None, unmet=()) if self.verdict in ("won", "missed") else self


def game_seed(seed: str, number: int) -> str:
    return f"{seed}-{number}"


def ruled_out(rules: ColonyRules, choice: str) -> frozenset[str]:
    """What goes when this choice is forbidden: with a building, its twins."""
    kinds = forbidden_kinds(rules, [choice])
    return frozenset([f"building:{kind}" for kind in kinds] or [choice])


def play(
    player: Player,
    seed: str,
    turns: int | None,
    trail: list[Move] | None = None,
    *,
    brief: bool = False,
) -> Campaign:
    """An empty `trail` is filled, for other games of these rules and this seed to follow.

    A `brief` record has only the outcome and the luck. Raises BotError.
    """
    rules = drawn(player.rules, seed)
    moves: Iterable[Move] = play_out(rules, player.new_bot(), seed, turns, beside=trail or ())
    if trail is not None and not trail:
        moves = list(moves)
        trail.extend(moves)
    return _outcome(rules, moves) if brief else _record(rules, _Log(widest(player.rules)), moves)


def _outcome(rules: ColonyRules, moves: Iterable[Move]) -> Campaign:
    luck: Counter[Difficulty] = Counter()
    for _, done in moves:
        for event in done.events:
            if type(event) is saw.DifficultyCame:
                luck[event.difficulty] += 1
    colony = done.state
    verdict = colony.ending.verdict if colony.ending else None
    length = colony.turn - (verdict is None)
    return Campaign(verdict, _score(rules, colony), length, (), {}, luck, frozenset(), {}, {}, ())


def _score(rules: ColonyRules, colony: Colony) -> int:
    return sum(count * worth for count, worth in score_by_source(rules, colony).values())


def _record(rules: ColonyRules, log: "_Log", moves: Iterable[Move]) -> Campaign:
    for command, done in moves:
        log.read(command, done.state, done.events)
    colony = done.state
    verdict = colony.ending.verdict if colony.ending else None
    gained = Counter(rules.start.stores) + Counter(log.gained)
    return Campaign(
        verdict,
        score=_score(rules, colony),
        length=len(log.turns),
        unmet=tuple(t.what for t in terms(rules, colony) if verdict == "missed" and not t.met),
        partings=Counter(each.cause for each in colony.departed),
        luck=Counter(turn.difficulty for turn in log.turns),
        took=log.choices(),
        gained=gained,
        left={stock: colony.stores[stock] for stock in gained},
        turns=tuple(log.turns),
        events=Counter([event for turn in log.turns for event in turn.events]),
        answers=log.answers,
        offered=log.offered,
        drawn=log.drawn,
        horns=colony.horns,
        forged=log.forged,
        variants=tuple(rules.variants),
        years=rules.charter.years * rules.charter.enabled,
        settlers=colony.size,
        town=colony.town.counts,
    )


def job_key(job: Job) -> str:
    return f"threat:{job}" if job in ("watch", "sortie") else f"job:{job}"


class _Log:
    _difficulty: Difficulty

    def __init__(self, rules: ColonyRules) -> None:
        self.turns: list[Turn] = []
        self.took: set[str] = set()
        self.jobs: set[str] = set()
        self.gained = dict.fromkeys(rules.stocks, 0)
        self.answers: Counter[tuple[str, str]] = Counter()
        self.offered: dict[str, tuple[str, ...]] = {}
        self.drawn: Counter[tuple[str, str]] = Counter()
        self._waiting: Choice | None = None
        self.forged: Counter[Ware] = Counter()
        self._added = list(stock_columns(rules).values())
        self._open_turn()

    def read(self, command: Command, colony: Colony, events: tuple[saw.Event, ...]) -> None:
        if (asked := self._waiting) and type(command) is do.Choose:
            self.drawn.update([(asked.event, option) for option in asked.offered])
        self._waiting = colony.choice
        if colony.choice:
            self.offered.setdefault(colony.choice.event, colony.choice.options)
        if type(command) is do.Gather:
            self._count_hands(colony)
        elif type(command) is do.Forge:
            self.forged.update(ordered(command))
        else:
            self.took.update(_choices(command))
        self._read_events(colony, events)

    def _read_events(self, colony: Colony, events: tuple[saw.Event, ...]) -> None:
        for at, event in enumerate(events):
            if type(event) is saw.Changed:
                if event.amount > 0:
                    self.gained[event.stock] += event.amount
            elif type(event) is saw.SiteWorked:
                self._idle_builders = 0
            elif type(event) is saw.DifficultyCame:
                self._difficulty = event.difficulty
            elif type(event) is saw.Happened and event.event != "quiet":
                self._events.append(event.event)
            elif type(event) is saw.Chose:
                self.answers[event.event, event.option] += 1
            elif type(event) is saw.TableRolled:
                self.took.add(f"table:{event.table}")
            elif type(event) in (saw.MoonOpened, saw.Ended):
                self._close_turn(colony, events[at:])
            elif type(event) is saw.HornSounded or type(event) is saw.HornPassed:
                self._warband = event.band

    def choices(self) -> frozenset[str]:
        wares = [f"ware:{ware}" for ware in self.forged]
        answers = starmap(option_key, self.answers)
        return frozenset([*self.took, *wares, *map(job_key, self.jobs), *answers])

    def _open_turn(self) -> None:
        self._difficulty = "quiet"
        self._events: list[str] = []
        self._warband = ""
        self._hands = self._idle = self._idle_builders = 0

    def _count_hands(self, colony: Colony) -> None:
        people = colony.people
        jobs = dict(people.counts)
        for job in POSTS:
            jobs[job] = [each.condition for each in people.crews[job]].count("fit")
        self._hands, self._idle = sum(jobs.values()), jobs["idle"]
        self._idle_builders = jobs["builder"]
        self.jobs.update(filter(jobs.get, jobs))
        if people.governor is not None:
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
                events=tuple(self._events),
                warband=self._warband,
                stocks=tuple([stores[stock] for stock in self._added]),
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
