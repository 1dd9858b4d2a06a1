"""One way that the game might go on, on dice that are invented from a seed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.bots.counsel.amending import amended
from ploughshare.bots.counsel.judging import judged
from ploughshare.bots.counsel.leaning import Leaning
from ploughshare.bots.invented import Invented
from ploughshare.bots.playing import YEARS_WITHOUT_CHARTER
from ploughshare.bots.view import View
from ploughshare.colony import engine
from ploughshare.colony.commands import Choose, Command
from ploughshare.colony.score import score
from ploughshare.colony.state.colony import Colony
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules import ColonyRules


class Value(Protocol):
    def chance(self, colony: Colony) -> float: ...

    def score(self, colony: Colony) -> float: ...


class Playout(NamedTuple):
    chance: float
    """To win."""
    score: float
    moons: int
    """That were played, which is what it cost."""
    colony: Colony
    """Where it stopped."""
    promise: float = 0
    """The chance, were a term that is nearly met to count in part. It varies less."""


def play(
    rules: ColonyRules,
    colony: Colony,
    orders: Sequence[Command] | None,
    alternative: Alternative | None = None,
    *,
    seed: str | int,
    value: Value | None = None,
    moons: int | None = None,
    kept: Iterable[Alternative] = (),
) -> Playout:
    """These orders or their alternative, passing over what is illegal, and then the steward.

    With a `value`, it stops once so many `moons` have closed, this one included. None for
    `orders` stands for the steward's, and `kept` are alternatives that it is held to already.
    """
    fate, start = Invented(rules, colony, seed), colony.turn
    view = View(rules, with_finds_invented(rules, colony, fate))
    bot = Leaning([*kept, alternative] if alternative else kept)
    last = max(start, rules.last_turn or YEARS_WITHOUT_CHARTER * rules.calendar.moons)
    if value and moons is not None:
        last = min(last, start + max(1, moons) - 1)
    at_horn = colony if colony.stage == "horn" else None
    if colony.stage != "ended":
        _play_stage(view, amended(view, bot, orders, alternative), fate)
    while view.colony.stage != "ended" and view.colony.turn <= last:
        if view.colony.stage == "horn":
            at_horn = view.colony
        _play_stage(view, bot.orders(view), fate)
    end = view.colony
    if end.ending:
        chance, promise = judged(rules, end, at_horn, seed)
        return Playout(chance, end.ending.score or 0, end.turn - start + 1, end, promise)
    if value:
        chance = value.chance(end)
        return Playout(chance, value.score(end), end.turn - start, end, chance)
    return Playout(0.0, score(rules, end) or 0, end.turn - start, end, 0.0)


def moons_awaited(rules: ColonyRules, colony: Colony) -> int:
    """Until all has come that an answer here might leave for later. A value cannot see that."""
    if colony.stage != "choice" or not colony.choice:
        return 0
    view, event = View(rules, colony), colony.choice.event
    left = [view.after(Choose(option), "").colony.later for option in colony.choice.options]
    due = [e.turn for each in left for e in each if e.scene.led_by.split(".")[0] == event]
    return max([turn - colony.turn + 1 for turn in due], default=0)


def with_finds_invented(rules: ColonyRules, colony: Colony, fate: Fate) -> Colony:
    """A player is told only the hint, so any find with that hint may lie there."""
    if not colony.finds:
        return colony
    laid: dict[int, str] = {}
    for area, real in sorted(colony.finds.items()):
        hint = rules.finds[real].hint
        alike = [k for k, each in rules.finds.items() if each.hint == hint]
        unmet = [k for k in alike if k not in laid.values()]
        unmet = [k for k in unmet if rules.finds[k].event not in colony.answers] or unmet
        laid[area] = unmet[fate.draw("finds", area) % len(unmet)]
    return replace(colony, finds=laid)


def _play_stage(view: View, orders: Iterable[Command], fate: Fate) -> None:
    rules, opening = view.rules, view.colony
    for command in orders:
        if view.has_passed(view.colony, command) or view.check(command) is None:
            _carry_out(view, command, fate)
            if engine.ends_stage(command, opening, view.colony):
                return
    onward = engine.way_on(rules, view.colony)
    assert onward
    _carry_out(view, onward, fate)


def _carry_out(view: View, command: Command, fate: Fate) -> None:
    done = engine.carry_out(view.rules, view.colony, command, fate)
    assert isinstance(done, Done)
    view.colony = done.state
