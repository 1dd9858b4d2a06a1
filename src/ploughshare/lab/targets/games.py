"""One campaign, boiled down to what the targets are measured on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp

from msgspec import Struct

from ploughshare.bots import bot_named, play_out
from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.colony import events as saw
from ploughshare.colony.charter import terms
from ploughshare.colony.commands import Build, Choose, Command, Forge
from ploughshare.colony.fights import gear
from ploughshare.colony.fights.defence import Force
from ploughshare.colony.orders.forge import ordered, recipes
from ploughshare.colony.state.colony import Choice, Colony, HornMet
from ploughshare.lab.batch import Batch
from ploughshare.lab.game_record import game_seed
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import drawn
from ploughshare.rules.keys import Ware

OPENING = 5
_GAMES_A_TASK = 8
_FEW = 5
"""A term that asks for no more than this is met or missed, and never nearly met."""


class Game(Struct, frozen=True):
    won: bool
    nearness: float
    """1 if it was won, and towards 0 the further it fell short. A search climbs this."""
    unmet: tuple[str, ...]
    variants: tuple[str, ...]
    years: int
    horns: tuple[HornMet, ...]
    forged: Mapping[tuple[int, int], Mapping[Ware, int]]
    """The Ore that went into each ware, by year and moon."""
    arms_shares: tuple[float, ...]
    """Of the Ore that was forged, in each year that any was."""
    defence: tuple[int, int]
    """Over all its horns: from the forge, and in all."""
    opening: tuple[str, ...]
    """The first buildings laid out, in any order."""
    came: frozenset[str]
    answers: tuple[tuple[str, str, tuple[str, ...]], ...]
    """Each event that asked, the option taken, and those that were open."""
    signs: Mapping[str, int]
    """What a win might be foretold by."""


class Entry(Struct, frozen=True):
    bot: str
    numbers: range


def play_all(
    batch: Batch, stage: str, rules: ColonyRules, entries: Sequence[Entry]
) -> list[list[Game]]:
    """The games of each entry, as far as they were played before the batch was stopped."""
    tasks = [
        _Task(index, rules, each.bot, batch.seed, each.numbers[at : at + _GAMES_A_TASK])
        for index, each in enumerate(entries)
        for at in range(0, len(each.numbers), _GAMES_A_TASK)
    ]
    played: list[list[Game]] = [[] for _ in entries]
    done, total = 0, sum(len(each.numbers) for each in entries)
    batch.progress(stage, done, total)
    for index, games in batch.workers.results(tasks, batch.stop):
        played[index] += games
        batch.progress(stage, done := done + len(games), total)
    return played


class _Task(Struct, frozen=True):
    index: int
    rules: ColonyRules
    bot: str
    seed: str
    numbers: range

    def __call__(self) -> tuple[int, list[Game]]:
        seeds = [game_seed(self.seed, number) for number in self.numbers]
        return self.index, [play(self.rules, self.bot, seed) for seed in seeds]


def play(rules: ColonyRules, bot: str, seed: str) -> Game:
    log = _Log(drawn(rules, seed))
    for command, done in play_out(rules, bot_named(bot), seed):
        log.read(command, done.state, done.events)
    return log.game(done.state)


class _Log:
    def __init__(self, rules: ColonyRules) -> None:
        self.rules = rules
        self.forged: dict[tuple[int, int], Counter[Ware]] = {}
        self.built: list[str] = []
        self.came: set[str] = set()
        self.answers: list[tuple[str, str, tuple[str, ...]]] = []
        self.fights: list[saw.Fought] = []
        self.signs: Counter[str] = Counter(newcomers=0)
        self._asked: Choice | None = None

    def read(self, command: Command, colony: Colony, events: tuple[saw.Event, ...]) -> None:
        rules = self.rules
        year = rules.calendar.year(colony.turn)
        if type(command) is Forge:
            made = self.forged.setdefault((year, rules.calendar.moon(colony.turn)), Counter())
            for ware, count in ordered(command).items():
                made[ware] += count * recipes(rules)[ware].takes.get("ore", 0)
        elif type(command) is Build:
            self.built.append(command.kind)
        elif type(command) is Choose and self._asked:
            self.answers.append((self._asked.event, command.option, self._asked.options))
        self._asked = colony.choice
        for event in events:
            if type(event) is saw.Happened:
                self.came.add(event.event)
            elif type(event) is saw.Arrived:
                self.signs["newcomers"] += len(event.settlers)
            elif type(event) is saw.Fought and event.fight == "horn":
                self.fights.append(event)
            elif type(event) is saw.CampSet:
                self.signs["camps"] += 1
            elif type(event) is saw.MoonOpened and event.turn == 2 * rules.calendar.moons + 1:
                self.signs["Harvest after two years"] = colony.stores.harvest

    def game(self, colony: Colony) -> Game:
        rules = self.rules
        won = colony.ending is not None and colony.ending.verdict == "won"
        unmet = [each for each in terms(rules, colony) if not each.met]
        miss = sum([0.4 + 8 * (1 - t.have / t.need) * (t.need > _FEW) for t in unmet])
        miss += self.fights[-1].short / 8 if self.fights else 0
        arms = {each.ware: each for each in knowledge_of(rules, frozenset()).wares.pieces}
        years: dict[int, list[float]] = {}
        for (year, _), made in self.forged.items():
            ore = years.setdefault(year, [0, 0])
            for ware, amount in made.items():
                # What both tills and fights is half of each.
                if ware in arms and arms[ware].fights:
                    ore[0] += amount / (2 if arms[ware].harvest else 1)
                ore[1] += amount
        signs = {
            "Ore forged": sum([whole for _, whole in years.values()]),
            "arms forged": sum([part for part, _ in years.values()]),
            "dead before the last horn": sum(
                [h.died and h.turn < colony.turn for h in colony.departed]
            ),
            "early horns held": sum([h.held for h in colony.horns if h.year < rules.charter.years]),
        }
        return Game(
            won,
            nearness=1 if won else exp(-miss) * (colony.charter is not None),
            unmet=tuple([each.what for each in unmet]),
            variants=tuple(rules.variants),
            years=rules.charter.years,
            horns=colony.horns,
            forged=self.forged,
            arms_shares=tuple([part / whole for part, whole in years.values() if whole]),
            defence=(
                sum([_from_the_forge(rules, each.force) for each in self.fights]),
                sum([each.force.strength for each in self.fights]),
            ),
            opening=tuple(sorted(self.built[:OPENING])),
            came=frozenset(self.came),
            answers=tuple(self.answers),
            signs={**self.signs, **{name: int(count) for name, count in signs.items()}},
        )


def _from_the_forge(rules: ColonyRules, force: Force) -> int:
    """The Defence of the kinds of gear that are forged. A weapon's includes its bearer."""
    forged = {stock for each in recipes(rules).values() for stock in each.gives}
    borne = force.gear or {"spears": force.spears + len(force.settlers)}
    return sum([n * gear.worth(rules, force.band, s) for s, n in borne.items() if s in forged])
