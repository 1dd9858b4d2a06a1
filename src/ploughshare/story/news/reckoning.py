"""The reckoning of a horn, under rules with warbands or gear: what the iron did, and its cost."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec import Struct

from ploughshare.colony.events import Event, Fought, HornPassed, MoonOpened, Reckoned, Rescue
from ploughshare.colony.fights.gear import is_arms
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.news.history import dated, each_of, losses
from ploughshare.story.news.iron import BROUGHT, OLDER, Batch, Iron, Pieces
from ploughshare.story.text import war
from ploughshare.story.text.cast import Cast, Casts
from ploughshare.story.text.grammar import agree, listed, number, sentence, times
from ploughshare.story.text.names import amount, noun, stock_name, unit, worker
from ploughshare.story.text.words import date


class Forging(Struct, frozen=True):
    """One moon's iron."""

    turn: int
    when: str
    batch: Batch
    story: str


class Reckoning(Struct, frozen=True):
    lines: list[str]
    """The most telling first."""
    forgings: list[Forging] = []
    reckoned: Reckoned = Reckoned({})

    @property
    def forgone(self) -> int:
        return sum([each.batch.forgone for each in self.forgings])


def horns_met(rules: ColonyRules, events: Sequence[Event]) -> dict[int, int]:
    """The place among the events of each horn that was fought or passed, with its year."""
    return {
        at: rules.calendar.year(turn)
        for at, (turn, event) in enumerate(dated(events))
        if type(event) is HornPassed or (type(event) is Fought and event.fight == "horn")
    }


def reckoning(
    rules: ColonyRules, colony: Colony, events: Sequence[Event], at: int | None = None
) -> Reckoning | None:
    """For the horn at this place among all the game's events, or else for the latest."""
    met = horns_met(rules, events)
    if not met:
        return None
    at = max(met) if at is None else at
    horn = events[at]
    after = list(takewhile(lambda e: type(e) not in (Fought, MoonOpened), events[at + 1 :]))
    reckoned = next(iter(each_of(Reckoned, after)), None)
    if not (reckoned or type(horn) is HornPassed):
        return None
    casts = Casts(colony, events[at:])
    rules, cast = casts.rules_at(horn, rules), casts.first
    last = max([place for place, year in met.items() if year < met[at]], default=None)
    start = 0 if last is None else _next_moon(events, last)
    since = None if last is None else met[last]
    iron = Iron(rules, events[:start], events[start:at])
    if type(horn) is Fought and reckoned:
        iron.meet(horn, reckoned, losses(after, "breakage"))
        lines = [
            *_hindsight(rules, cast, horn, reckoned),
            *_telling(rules, cast, horn, reckoned),
            *_bargain(rules, iron, since),
            *_toll(rules, after),
        ]
        saved = horn.saved
    else:
        lines, saved = (
            [*_wasted(rules, iron.batches), *_bargain(rules, iron, since)],
            (),
        )
    forgings = [
        Forging(turn, _when(rules, turn, met[at]), batch, _story(rules, cast, batch, saved))
        for turn, batch in iron.batches.items()
        if batch.pieces
    ]
    return Reckoning(list(map(sentence, lines)), forgings, reckoned or Reckoned({}))


def _next_moon(events: Sequence[Event], after: int) -> int:
    return next(at for at in range(after, len(events)) if type(events[at]) is MoonOpened)


def _when(rules: ColonyRules, turn: int, year: int) -> str:
    if turn in (OLDER, BROUGHT):
        return "Older" if turn == OLDER else "Brought"
    calendar = rules.calendar
    return f"Moon {calendar.moon(turn)}" if calendar.year(turn) == year else date(rules, turn)


def _so_many(rules: ColonyRules, stock: Stock, count: int, more: str = "") -> str:
    return " ".join(filter(None, [number(count), more, unit(rules, stock, count)]))


def _all_of(rules: ColonyRules, goods: Mapping[Stock, int]) -> str:
    return listed([_so_many(rules, stock, count) for stock, count in goods.items()])


def _hindsight(rules: ColonyRules, cast: Cast, horn: Fought, reckoned: Reckoned) -> Iterator[str]:
    if not horn.faces:
        yield f"the fight was {'won' if horn.won else 'lost'} on the table"
    elif reckoned.rescues:
        yield from _regrets(rules, cast, reckoned.rescues)
    elif spare := [stock for stock, count in reckoned.to_spare.items() if count]:
        most = sorted(spare, key=lambda stock: -reckoned.to_spare[stock])[:2]
        fewer = [_so_many(rules, stock, reckoned.to_spare[stock], "fewer") for stock in most]
        yield f"the town would have held with {listed(fewer, 'or')}"
    elif not reckoned.complete:
        return
    elif not horn.won:
        yield "no one thing from the forge would have held the line, however many had been made"
    elif reckoned.to_spare:
        one = _so_many(rules, next(iter(reckoned.to_spare)), 1, "fewer")
        yield f"nothing was to spare: with {one}, the line would have broken"
    else:
        yield "the town held with nothing from the forge"


def _regrets(rules: ColonyRules, cast: Cast, rescues: Sequence[Rescue]) -> Iterator[str]:
    def either(some: Sequence[Rescue]) -> str:
        return listed([_so_many(rules, each.stock, each.more, "more") for each in some[:3]], "or")

    ranked = sorted(rescues, key=lambda each: (each.more, not each.held, -len(each.spared)))
    best = ranked[0]
    alike = [each for each in ranked if each.more == best.more and each.spared == best.spared]
    if best.held:
        lives = f", and saved {cast.names(best.spared)}" if best.spared else ""
        yield f"{either([each for each in alike if each.held])} would have held the town{lives}"
        return
    yield f"{either(alike)} would have saved {cast.names(best.spared)}"
    if holding := [each for each in ranked if each.held]:
        yield f"{either(holding[:2])} would have held the town"


def _telling(rules: ColonyRules, cast: Cast, horn: Fought, reckoned: Reckoned) -> Iterator[str]:
    """What the gear was worth against this band in particular."""
    if horn.saved:
        yield f"but for {war.saviours(rules, horn)}, {cast.names(horn.saved)} would have died"
    by_times: dict[int, list[str]] = {}
    for stock, worth in reckoned.worth.items():
        usual = rules.gear[stock].defence if stock in rules.gear else 1
        if worth != usual:
            by_times.setdefault(worth // usual, []).append(unit(rules, stock, 2))
    if said := [
        f"{listed(things)} counted {times(count) if count else 'for nothing'}"
        for count, things in sorted(by_times.items(), reverse=True)
    ]:
        yield f"against {war.band_name(rules, horn.force.band)}, {'; '.join(said)}"


def _wasted(rules: ColonyRules, batches: Mapping[int, Batch]) -> Iterator[str]:
    arms: dict[Stock, int] = {}
    for turn, batch in batches.items():
        for stock, pieces in batch.pieces.items():
            if turn >= 0 and batch.as_ploughs and is_arms(rules, stock):
                arms[stock] = arms.get(stock, 0) + pieces.made
    if not arms:
        yield "the forge wasted nothing on them"
        return
    ploughs = int(sum([batch.as_ploughs for batch in batches.values()]))
    instead = f", in place of {_so_many(rules, 'ploughs', ploughs)}" if ploughs else ""
    were = agree(sum(arms.values()), "was", "were")
    yield f"{_all_of(rules, arms)} {were} forged for nobody{instead}"


def _bargain(rules: ColonyRules, iron: Iron, last_year: int | None) -> Iterator[str]:
    batches = iron.batches.values()
    earned, forgone = sum([b.earned for b in batches]), sum([b.forgone for b in batches])
    said = [f"iron in the fields earned {amount(rules, 'harvest', earned)}"] if earned else []
    if forgone:
        more = f"{forgone} more" if earned else amount(rules, "harvest", forgone)
        said.append(f"as {noun(rules, 'ploughs', 2)}, the new arms would have earned {more}")
    elif any(batch.as_ploughs for batch in batches):
        cost = "none" if earned else f"no {noun(rules, 'harvest', 2)}"
        enough = iron.bare_hands and not any(iron.bare_hands)
        why = f", for the fields had {noun(rules, 'ploughs', 2)} enough" if enough else ""
        said.append(f"the new arms cost {cost}{why}")
    if said:
        yield f"since the horn of Year {last_year}, " * bool(last_year) + "; ".join(said)


def _toll(rules: ColonyRules, after: Sequence[Event]) -> Iterator[str]:
    broken, taken = losses(after, "breakage"), losses(after, "horn")
    said = [f"the fight {war.breakage_words(rules, broken)}"] if broken else []
    if taken:
        said.append(f"the {noun(rules, 'raiders', 2)} {war.plunder_words(rules, taken)}")
    if said:
        yield "; ".join(said)


def _story(rules: ColonyRules, cast: Cast, batch: Batch, saved: Sequence[int]) -> str:
    said = [_fate(rules, cast, stock, pieces, saved) for stock, pieces in batch.pieces.items()]
    gains = [f"earned {amount(rules, 'harvest', batch.earned)}"] if batch.earned else []
    if batch.forgone:
        gains.append(f"cost {amount(rules, 'harvest', batch.forgone)}")
    if gains:
        said.append(f"this iron {listed(gains)}")
    elif not any(is_arms(rules, stock) for stock in batch.pieces):
        said.append(f"no {worker(rules, 'field')} has earned anything by this iron yet")
    return " ".join(map(sentence, said))


def _fate(
    rules: ColonyRules, cast: Cast, stock: Stock, pieces: Pieces, saved: Sequence[int]
) -> str:
    said, gear = [], rules.gear.get(stock)
    if gone := pieces.made - pieces.kept:
        said.append(f"{_some(gone, pieces.made, 'gone')} before the horn")
    if pieces.borne:
        who = f"borne by {cast.names(pieces.bearers, 6)}" if pieces.bearers else "in the line"
        said.append(f"{who}, for {pieces.defence or 'no'} {noun(rules, 'defence')}")
    if gear and gear.saves and (lives := [each for each in pieces.bearers if each in saved]):
        said.append(f"the {stock_name(rules, stock, len(lives))} saved {cast.names(lives)}")
    if pieces.broke:
        said.append(_some(pieces.broke, pieces.made, "broke" if pieces.bearers else "used up"))
    if is_arms(rules, stock) and (unborne := pieces.kept - max(pieces.borne, pieces.broke)):
        said.append(_some(unborne, pieces.made, "not borne"))
    return ": ".join(filter(None, [_so_many(rules, stock, pieces.made), "; ".join(said)]))


def _some(count: int, of: int, what: str) -> str:
    if count < of:
        return f"{number(count)} {what}"
    return {1: "it broke" if what == "broke" else what, 2: f"both {what}"}.get(of, f"all {what}")
