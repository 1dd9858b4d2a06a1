"""The Governor, the feast, the newcomer's skill, and prosperity."""

from msgspec import Struct

from ploughshare.colony.commands import Elect, Feast, WantSkill
from ploughshare.colony.phases.population import moons_to_ship
from ploughshare.colony.phases.resources import taxes
from ploughshare.colony.state.people import Settler
from ploughshare.rules.keys import SKILLS, Skill
from ploughshare.story.advice.prosperity import Check, prosperity_checklist
from ploughshare.web.game.forms import as_value
from ploughshare.web.game.sheet import Offer, Sheet

_SETTLING_MOONS = 2
_NEEDED = ("smith", "militia", "sortie", "expedition", "builder")
"""Jobs that still have work to do in the moon of an election."""


class GovernPanel(Struct, frozen=True):
    tax: int
    candidates: list[tuple[Settler, str]]
    election: Offer
    feast: Offer
    skills: dict[Skill, str]
    """Empty unless a house has drawn a newcomer, or is about to."""
    prosperity: list[Check]
    moons_to_ship: int | None


def is_useful(sheet: Sheet) -> bool:
    """Once there is something to do here, or the colony has found its feet."""
    colony = sheet.colony
    calls = sheet.town.seat or colony.hardship or colony.threats.feud or _inviting(sheet)
    return bool(calls) or colony.turn > _SETTLING_MOONS


def _inviting(sheet: Sheet) -> bool:
    planned = (sheet.rules.buildings[site.kind] for site in sheet.colony.sites)
    return bool(sheet.colony.invitations) or any(each.effects.invitations for each in planned)


def govern(sheet: Sheet) -> GovernPanel:
    rules, colony = sheet.rules, sheet.colony
    at_home = [each for each in colony.people.settlers if each.condition != "away"]
    # First those who govern well, then those whom the colony can best spare.
    at_home.sort(
        key=lambda s: (
            "governance" not in s.skills,
            s.job != "idle",
            s.job in _NEEDED,
            len(s.skills),
            s.age,
        )
    )
    vacant = sheet.town.seat and colony.people.governor is None
    # Where an event holds the election, this one is left for a seat that falls empty after it.
    vacant = vacant and (not rules.government.election or colony.stage == "investment")
    wanted = SKILLS if _inviting(sheet) else ()
    return GovernPanel(
        tax=sum(taxes(rules, colony).values()),
        candidates=[(each, as_value(Elect(each.id))) for each in at_home] if vacant else [],
        election=sheet.offer(Elect(at_home[0].id if at_home else 0)),
        feast=sheet.offer(Feast()),
        skills={skill: as_value(WantSkill(skill)) for skill in wanted},
        prosperity=prosperity_checklist(rules, colony),
        moons_to_ship=moons_to_ship(rules, colony),
    )
