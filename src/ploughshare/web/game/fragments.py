"""Small pieces that a page repeats by the hundred, where a template's macro would be too slow."""

import html
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from markupsafe import Markup, escape

from ploughshare.colony.state.colony import Stores
from ploughshare.colony.state.people import Settler
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Stock
from ploughshare.rules.values import Goods
from ploughshare.story.news.ledger import Line
from ploughshare.story.text import words
from ploughshare.story.text.grammar import percent
from ploughshare.web.art.faces import face
from ploughshare.web.art.leaves import digest_of
from ploughshare.web.art.pictures import picture_of, repeated_of
from ploughshare.web.game.panels.header import Account

_MOST_FIGURES = 60
_ONE_RANK = 14
_MOST_FACES = 4
"""A face is twenty shapes of its own, where a figure is stamped."""
_GOOD, _BAD = 0.75, 0.5


class _Odds(Protocol):
    @property
    def chance(self) -> Fraction: ...


def figures(
    rules: ColonyRules, job: Job, settlers: Sequence[Settler], address: str, held: Collection[str]
) -> Markup:
    """A figure for each. The Settlers page has the same links for keyboards and screen readers.

    Like a leaf of the town, it is left empty if the page has it already.
    """
    ranks, digest, drawn = _figures(rules, job, tuple(settlers[:_MOST_FIGURES]), address)
    return Markup(
        f'<span id="figures-{job}" class="{ranks}" data-digest="{digest}" aria-hidden="true">'
        f"{'' if digest in held else drawn}</span>"
    )


@cached
def _figures(
    rules: ColonyRules, job: Job, settlers: tuple[Settler, ...], address: str
) -> tuple[str, str, str]:
    link, (once, figure) = escape(address), repeated_of(rules, "jobs", job)
    few = rules.population.lives and len(settlers) <= _MOST_FACES
    drawn = [
        f'<a href="{link}/{each.id}" tabindex="-1" class="{each.condition}'
        f'{" skilled" * bool(each.skills)}" title="{html.escape(_caption(rules, each))}">'
        f"{face(rules, each) if few else figure}</a>"
        for each in settlers
    ]
    ranks = "figures few" if few else "figures many" if len(drawn) > _ONE_RANK else "figures"
    markup = f"{'' if few else once}{''.join(drawn)}"
    # Like games have like pages, whatever their ids.
    return ranks, digest_of(f"figures-{job}", markup.replace(address, "")), markup


def chance(odds: _Odds, *, brief: bool = False) -> Markup:
    said, value = percent(odds.chance), float(odds.chance)
    if brief:
        said = said.replace("under ", "&lt;").replace("over ", "&gt;")
    tone = "good" if value >= _GOOD else "bad" if value < _BAD else ""
    return Markup(f'<b class="chance {tone}">{said}</b>')


def ledger(account: Account) -> Markup:
    """A table for each run of a stock's changes."""
    runs = {
        "Expected in the coming moon": account.expected,
        "So far this moon": account.this_moon,
        "Last moon": account.last_moon,
    }
    tables = [
        f'<table class="ledger" data-whole><caption>{title}</caption>'
        f"{''.join(map(_line, lines))}</table>"
        for title, lines in runs.items()
        if lines
    ]
    return Markup("\n".join(tables) or '<p class="quiet">Nothing has come in or gone out.</p>')


@lru_cache(maxsize=1024)
def _line(line: Line) -> str:
    amount = f"{line.amount:+}".replace("-", "−")
    return f'\n<tr><th scope="row">{escape(line.source)}</th><td>{amount}</td></tr>'


def goods(rules: ColonyRules, cost: Goods, stores: Stores | None = None) -> Markup:
    """With the stores, whatever they fall short of is marked."""
    each = [
        _good(rules, stock, count, stores is not None and stores[stock] < count)
        for stock, count in cost.items()
        if count
    ]
    return Markup(f'<span class="goods">{" ".join(each)}</span>')


def _caption(rules: ColonyRules, settler: Settler) -> str:
    traits = [words.record_name(rules, "traits", key) for key in settler.traits]
    name = ", ".join([words.full_name(settler), *traits])
    return name if settler.condition == "fit" else f"{name}, {settler.condition}"


@cached
def _good(rules: ColonyRules, stock: Stock, count: int, short: bool) -> str:
    shown = picture_of(rules, "stocks", stock) + words.amount(rules, stock, count)
    return f'<span class="short">{shown}</span>' if short else f"<span>{shown}</span>"
