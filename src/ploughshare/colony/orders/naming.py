"""Giving a settler another name."""

from msgspec.structs import replace

from ploughshare.colony.commands import Rename
from ploughshare.colony.events import Renamed
from ploughshare.colony.lives.kin import renamed
from ploughshare.colony.orders.typed_text import check_text, line
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def check_rename(rules: ColonyRules, colony: Colony, order: Rename) -> ColonyRefusal | None:
    if order.settler not in colony.everyone():
        return Refusal("unknown", str(order.settler), "settler")
    if refusal := check_text(order.name, "name") or check_text(order.family, "family name"):
        return refusal
    # A feud takes two families (D11), and a name should not buy lasting peace.
    settlers = colony.people.settlers
    after = {line(order.family) if s.id == order.settler else s.family for s in settlers}
    return Refusal("one_family") if len(after) == 1 < len({s.family for s in settlers}) else None


def rename(step: Step, order: Rename) -> None:
    colony = step.colony
    old = colony.everyone()[order.settler]
    new = renamed(old, line(order.name), line(order.family))
    departed = [replace(d, settler=new) if d.settler is old else d for d in colony.departed]
    step.set(people=colony.people.changed([new]), departed=tuple(departed))
    follow_family(step, old.family, new.family)
    step.tell(Renamed(old.id, old.name, old.family))


def follow_family(step: Step, old: str, new: str) -> None:
    """A feud goes with the last of a family who takes another name."""
    feud = step.colony.threats.feud or ()
    if (
        old in feud
        and new not in feud
        and all(s.family != old for s in step.colony.people.settlers)
    ):
        step.set_threats(feud=tuple([new if family == old else family for family in feud]))
