"""The facts of a settler's life. `rules/content/facts.py` says what each means."""

from collections.abc import Callable, Mapping

from ploughshare.colony.lives import kin
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import Value
from ploughshare.rules.keys import Stock


def _related(colony: Colony, settler: Settler, relation: kin.Relation) -> int:
    count = 0
    for each in colony.people.households.get(settler.life.household, ()):
        count += kin.relation(each, settler) == relation
    return count


def _widowed(colony: Colony, settler: Settler) -> bool:
    loss = kin.lost(colony, settler)
    return loss is not None and kin.relation(loss.settler, settler) == "spouse"


def forged_then(rules: ColonyRules, colony: Colony, settler: Settler) -> Mapping[Stock, int]:
    loss = kin.lost(colony, settler)
    return colony.armoury.forged.get(rules.calendar.year(loss.turn), {}) if loss else {}


OF_A_LIFE: Mapping[str, Callable[[Colony, Settler], Value]] = {
    "founder": lambda _, s: bool(s.id) and not s.arrived,
    "head_of_family": kin.is_head,
    "relatives": lambda c, s: len(kin.relatives(c, s)),
    "children": lambda c, s: _related(c, s, "child"),
    "married": lambda c, s: bool(_related(c, s, "spouse")),
    "bereaved": lambda c, s: kin.lost(c, s) is not None,
    "widowed": _widowed,
    "veteran": lambda _, s: bool(s.life.horns),
    "horns_stood": lambda _, s: len(s.life.horns),
    "armed": lambda c, s: s.id in c.armoury.by_owner,
}
