"""Forges that do not look: the same wares on the same dates, whoever is rumoured."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ploughshare.bots.steward.armoury import Armoury, Piece
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.smith import Anvil
from ploughshare.colony.orders.forge import check_ware
from ploughshare.rules.faults import remedy
from ploughshare.rules.keys import Ware

_PERIOD = re.compile(r"(?:(?:y(\d{1,4}))?(?:m(\d{1,4}))?@)?([^@]+)")
_PART = re.compile(r"([\w-]+)(?:=(\d{1,6}))?")


class Period(NamedTuple):
    """From this moon on, in this year and in every later one."""

    year: int
    moon: int
    parts: Mapping[Ware, int]
    """Of the forge's work."""


class Calendar(NamedTuple):
    """On any date, the last period that has begun. One period alone is a fixed split."""

    periods: tuple[Period, ...]

    @classmethod
    def read(cls, text: str) -> "Calendar":
        """Such as `ploughs/m5@spears=2,shields/y3@spears`. Raises ValueError."""
        periods = []
        for each in "".join(text.lower().split()).split("/"):
            found = _PERIOD.fullmatch(each)
            parts = [_PART.fullmatch(part) for part in found[3].split(",")] if found else []
            if not found or not all(parts):
                raise ValueError(
                    f"`{each[:60]}` is no period; write wares such as `ploughs=2,spears=1`, "
                    "and a date before them as `m5@`, `y2@` or `y2m5@`"
                )
            shares: Counter[Ware] = Counter()
            for part in filter(None, parts):
                shares[part[1]] += int(part[2] or 1)
            periods.append(Period(int(found[1] or 1), int(found[2] or 1), +shares))
        if max(periods[0].year, periods[0].moon) > 1:
            raise ValueError("the first period takes no date, as it starts with the game")
        return cls(tuple(periods))

    def __str__(self) -> str:
        def written(year: int, moon: int, parts: Mapping[Ware, int]) -> str:
            date = f"y{year}" * (year > 1) + f"m{moon}" * (moon > 1)
            wares = ",".join([ware if n == 1 else f"{ware}={n}" for ware, n in parts.items()])
            return f"{date}@{wares}" if date else wares

        return "/".join([written(*each) for each in self.periods])

    def on(self, year: int, moon: int) -> Period:
        return [each for each in self.periods if each.year <= year and each.moon <= moon][-1]


class BlindSmith:
    """Keeps to a calendar for one game. What a moon cannot divide evenly, the next makes up."""

    def __init__(self, calendar: Calendar, *, strict: bool = True) -> None:
        self._calendar, self._strict = calendar, strict
        self._period: Period | None = None
        self._worked: Counter[Ware] = Counter()

    def work(self, now: Outlook, anvil: Anvil) -> Iterator[Order]:
        armoury, colony = now.knowledge.wares, now.view.colony
        rules, worked = armoury.rules, self._worked
        calendar, turn = rules.calendar, colony.turn
        period = self._calendar.on(calendar.year(turn), calendar.moon(turn))
        if period is not self._period:
            self._check(armoury)
            self._period = period
            worked.clear()
        known = [each for each in armoury.pieces if not check_ware(rules, colony, each.ware)]
        ways = {ware: _ways_to_make(armoury, known, ware) for ware in period.parts}
        while fitting := {
            ware: piece
            for ware, pieces in ways.items()
            if (piece := next(filter(anvil.fits, pieces), None))
        }:
            ware = min(fitting, key=lambda w: (worked[w] + fitting[w].work / 2) / period.parts[w])
            anvil.add(fitting[ware])
            worked[ware] += fitting[ware].work
        if anvil.wares:
            yield anvil.order(), "The forge keeps to its calendar."

    def _check(self, armoury: Armoury) -> None:
        wares = [each.ware for each in armoury.pieces]
        for period in self._calendar.periods if self._strict else ():
            for ware in period.parts:
                if ware not in wares:
                    raise ValueError(f"`{ware}` is no plough or gear here; {remedy(ware, wares)}")


def _ways_to_make(armoury: Armoury, known: list[Piece], ware: Ware) -> list[Piece]:
    """The ware, after any pattern that has been learnt and does its job with no more work."""
    named = next((each for each in armoury.pieces if each.ware == ware), None)
    if named is None:
        return []
    use, plain = _use(armoury, named), _merit(armoury, named)
    alike = [each for each in known if _use(armoury, each) == use]
    better = [each for each in alike if _merit(armoury, each) > plain or each is named]
    return sorted(better, key=lambda each: _merit(armoury, each), reverse=True)


def _use(armoury: Armoury, piece: Piece) -> str | None:
    if min(piece.change.values()) < 0:
        return piece.ware
    record = armoury.rules.gear.get(next(iter(piece.change)))
    return "fields" if piece.harvest else record.borne if record else "weapon"


def _merit(armoury: Armoury, piece: Piece) -> tuple[float, float]:
    """What it gives for its work, and between equals how well it lasts."""
    arms = [(n, *armoury.lasting[s]) for s, n in piece.change.items() if s in armoury.lasting]
    gives = piece.harvest + sum([count * worth for count, worth, _ in arms])
    return gives / piece.work, sum([lasts for _, _, lasts in arms])
