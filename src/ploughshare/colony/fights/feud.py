"""D11. Two families fall out, until they make peace."""

from ploughshare.colony.events import PeaceSought, Quarrelled
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules


def begin(step: Step, faces: Faces, one_side: list[Settler]) -> None:
    """A feud that still burns flares up again; there is never more than one."""
    feud = step.colony.threats.feud or _two_families(step, [each.family for each in one_side[:1]])
    step.set_threats(feud=feud)
    step.tell(Quarrelled(faces, feud))


def _two_families(step: Step, known: list[str]) -> tuple[str, str] | None:
    people = step.colony.people
    heads = {each.family: each.id for each in reversed(people.settlers) if each.family not in known}
    drawn = step.fate.lot("feud", step.colony.turn, sorted(heads.values()), 2 - len(known))
    families = known + [people.by_id[each].family for each in drawn]
    return (families[0], families[1]) if len(families) == 2 else None


def peace_bonus(rules: ColonyRules, colony: Colony) -> int:
    governance = rules.strife.good_governance * colony.people.well_governed
    return amenities(rules, colony.town).peace + governance


def seek_peace(step: Step, feud: tuple[str, str]) -> None:
    rules = step.rules.strife
    faces = step.roll("peace", rules.peace_dice)
    bonus = peace_bonus(step.rules, step.colony)
    ended = rules.peace_dice.total(faces) + bonus >= rules.peace_on
    step.set_threats(feud=None if ended else feud)
    step.tell(PeaceSought(feud, faces, bonus, ended))
