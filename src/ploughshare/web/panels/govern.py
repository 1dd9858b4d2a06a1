"""The Governor, the feast, the newcomer's skill, and giving up."""

from msgspec import Struct

from ploughshare.colony.commands import Elect, Feast, GiveUp, WantSkill
from ploughshare.colony.people import Settler
from ploughshare.colony.phases.resources import taxes
from ploughshare.rules.words import SKILLS, Skill
from ploughshare.web.forms import as_value
from ploughshare.web.sheet import Offer, Sheet


class GovernPanel(Struct, frozen=True):
    tax: int
    candidates: list[tuple[Settler, str]]
    election: Offer
    feast: Offer
    skills: dict[Skill, str]
    """Empty unless a house has drawn a newcomer, or is about to."""
    give_up: Offer


def govern(sheet: Sheet) -> GovernPanel:
    rules, colony = sheet.rules, sheet.colony
    at_home = [each for each in colony.people.settlers if each.condition != "away"]
    # First those who govern well, then those whom the colony can best spare.
    at_home.sort(
        key=lambda s: ("governance" not in s.skills, s.job != "idle", len(s.skills), s.age)
    )
    vacant = sheet.town.seat and colony.people.governor is None
    inviting = any(rules.buildings[site.kind].effects.invitations for site in colony.sites)
    wanted = SKILLS if colony.invitations or inviting else ()
    return GovernPanel(
        tax=sum(taxes(rules, colony).values()),
        candidates=[(each, as_value(Elect(each.id))) for each in at_home] if vacant else [],
        election=sheet.offer(Elect(at_home[0].id if at_home else 0)),
        feast=sheet.offer(Feast()),
        skills={skill: as_value(WantSkill(skill)) for skill in wanted},
        give_up=sheet.offer(GiveUp()),
    )
