"""One area of the map, and what can be done there."""

from collections import Counter

from msgspec import Struct

from ploughshare.colony.commands import Explore, MoveFence
from ploughshare.colony.economy import ground
from ploughshare.colony.orders import building
from ploughshare.colony.state.land import TOWN, Area, coordinates
from ploughshare.web.game.panels.build import Card, raising
from ploughshare.web.game.sheet import Offer, Sheet


class AreaPanel(Struct, frozen=True):
    number: int
    area: Area | None
    """None for the town, and for land that is unexplored."""
    buildings: dict[str, int]
    free_plots: int
    aimed: bool
    aim: Offer | None
    cards: list[Card]
    fences: dict[int, Offer]
    """A section could be brought here from each of these areas."""


def selected(sheet: Sheet) -> AreaPanel | None:
    numbers = {str(number): number for number in range(len(coordinates(sheet.colony.land.rings)))}
    number = numbers.get(sheet.screen.area)
    return None if number is None else _panel(sheet, number)


def _panel(sheet: Sheet, number: int) -> AreaPanel:
    rules, colony = sheet.rules, sheet.colony
    if number != TOWN and number not in colony.land.areas:
        aimed = number in colony.aims
        aims = [aim for aim in colony.aims if aim != number] if aimed else [*colony.aims, number]
        return AreaPanel(number, None, {}, 0, aimed, sheet.offer(Explore(tuple(aims))), [], {})
    passable = number in colony.land.open_ground
    suited = [
        kind for kind in rules.buildings if passable and ground.suits(rules, colony, kind, number)
    ]
    cards = [
        Card(kind, 0, building.work(rules, colony, kind, number), *raising(sheet, kind, number))
        for kind in suited
        if rules.buildings[kind].ground != "town" or number != TOWN
    ]
    fenced = any(rules.buildings[kind].ground == "border" for kind in suited)
    sources = [area for area in sheet.town.fences if fenced and area != number]
    return AreaPanel(
        number,
        colony.land.areas.get(number),
        Counter(ground.kinds_in(colony, number)),
        ground.free_plots(rules, colony, number) if passable else 0,
        aimed=False,
        aim=None,
        cards=cards,
        fences={source: sheet.offer(MoveFence(source, number)) for source in sources},
    )
