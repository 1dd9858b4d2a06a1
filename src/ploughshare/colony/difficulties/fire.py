"""D10. Fire takes part of one store, and a shed or a house with it."""

from ploughshare.colony.events import Burnt
from ploughshare.colony.refunds import spoil_sites
from ploughshare.colony.step import Step
from ploughshare.colony.town import Building, amenities


def strike(step: Step) -> None:
    rules, colony = step.rules.fire, step.colony
    face = step.die("fire", len(rules.burns))
    stock = rules.burns[face - 1]
    brigade = amenities(step.rules, colony.town).brigade
    lost = _building_lost(step, brigade=brigade)
    step.tell(Burnt((face,), stock, lost.kind if lost else "", brigade))
    share = rules.lose_one_in_with_brigade if brigade else rules.lose_one_in
    step.take(stock, colony.stores[stock] // share, "fire")
    if rules.reaches_sites:
        spoil_sites(step, stock, colony.stores[stock], lambda held: held // share)
    if lost:
        step.set(town=colony.town.without(lost))


def _building_lost(step: Step, *, brigade: bool) -> Building | None:
    standing = step.colony.town.buildings
    sheds = [each for each in standing if step.rules.buildings[each.kind].effects.burns_first]
    if sheds:
        return sheds[-1]
    houses = [each for each in standing if each.kind == step.rules.fire.house]
    return houses[-1] if len(houses) > 1 and not brigade else None
