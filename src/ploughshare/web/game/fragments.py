"""Small pieces that a page repeats by the hundred, where a template's macro would be too slow."""

import html
from collections.abc import Sequence

from markupsafe import Markup, escape

from ploughshare.colony.state.colony import Stores
from ploughshare.colony.state.people import Settler
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Stock
from ploughshare.rules.values import Goods
from ploughshare.story.text import words
from ploughshare.web.art.faces import face
from ploughshare.web.art.pictures import picture_of, repeated_of

_MOST_FIGURES = 60
_ONE_RANK = 14
_MOST_FACES = 4
"""A face is twenty shapes of its own, where a figure is stamped."""


def figures(rules: ColonyRules, job: Job, settlers: Sequence[Settler], address: str) -> Markup:
    """A figure for each. The Settlers page has the same links for keyboards and screen readers."""
    link, (once, figure) = escape(address), repeated_of(rules, "jobs", job)
    few = rules.population.lives and len(settlers) <= _MOST_FACES
    drawn = [
        f'<a href="{link}/{each.id}" tabindex="-1" class="{each.condition}'
        f'{" skilled" * bool(each.skills)}" title="{html.escape(_caption(rules, each))}">'
        f"{face(rules, each) if few else figure}</a>"
        for each in settlers[:_MOST_FIGURES]
    ]
    ranks = "figures few" if few else "figures many" if len(drawn) > _ONE_RANK else "figures"
    stamps = "" if few else once
    return Markup(f'<span class="{ranks}" aria-hidden="true">{stamps}{"".join(drawn)}</span>')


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
