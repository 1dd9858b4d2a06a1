"""Finds: laid on the map at the founding, and met when their area becomes known."""

from ploughshare.colony.state.colony import Scene
from ploughshare.colony.state.land import coordinates
from ploughshare.colony.step import Step
from ploughshare.rules.content.records import FINDER


def lay_out(step: Step) -> None:
    """Never in land that is known already, where nothing would bring them on."""
    rules, land = step.rules, step.colony.land

    def straw(name: object) -> int:
        return step.fate.draw(f"finds.{name}", 0)

    near = range(1, len(coordinates(min(land.rings, rules.exploration.find_rings))))
    areas = sorted([area for area in near if area not in land.areas], key=straw)
    count = step.fate.secret("finds", 0, rules.exploration.finds)
    drawn = sorted(rules.finds, key=straw)[: max(0, count)]
    step.set(finds=dict(sorted(zip(areas, drawn, strict=False))))


def reach(step: Step, area: int, party: tuple[int, ...]) -> None:
    finds = dict(step.colony.finds)
    event = step.rules.finds[finds.pop(area)].event
    step.set(finds=finds)
    step.due.append(Scene(event, {FINDER: party[:1]} if party else {}, area=area))
