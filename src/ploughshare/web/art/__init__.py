"""The pictures."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from ploughshare.colony.events import Event
from ploughshare.colony.land import coordinates
from ploughshare.colony.state import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story import words


def picture(name: str) -> Markup:
    return Markup('<svg class="picture" data-picture="{}" aria-hidden="true"></svg>').format(name)


def town(rules: ColonyRules, colony: Colony, recent: Sequence[Event]) -> Markup:
    lines = [f"{words.building_name(rules, kind)} × {n}" for kind, n in colony.town.counts.items()]
    return Markup("<p>{}</p>").format(", ".join(lines))


def land(
    rules: ColonyRules, colony: Colony, link: Callable[[int], str] | None, selected: int | None
) -> Markup:
    hexagon = Markup(
        '<a id="area-{0}" href="{1}" data-here aria-label="{2}" transform="translate({3} {4})">'
        '<path d="M0-40 35-20V20L0 40-35 20V-20z" fill="{5}" stroke="gray"/>'
        '<text text-anchor="middle">{0}</text></a>'
    )
    areas = [
        hexagon.format(
            number,
            link(number) if link else "",
            words.area_name(colony, number),
            70 * q + 35 * r,
            60 * r,
            "wheat" if number in colony.land.areas else "silver",
        )
        for number, (q, r) in enumerate(coordinates(colony.land.rings))
    ]
    return Markup('<svg viewBox="-260 -230 520 460">{}</svg>').format(Markup().join(areas))
