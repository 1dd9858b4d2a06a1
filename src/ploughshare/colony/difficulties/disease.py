"""D8. Disease keeps settlers from next turn's work, and on a double it kills."""

from msgspec.structs import replace

from ploughshare.colony.events import FellSick
from ploughshare.colony.step import Step


def strike(step: Step) -> None:
    rules, colony = step.rules.disease, step.colony
    dice = rules.sick_again if colony.threats.last_difficulty == "disease" else rules.sick
    faces = step.roll("disease", dice)
    stricken = step.lot("sick", dice.total(faces))
    until = colony.turn + rules.moons
    sick = [colony.people.by_id[each] for each in stricken]
    abed = [replace(each, sick_until=max(each.sick_until, until)) for each in sick]
    step.set(people=colony.people.changed(abed))
    step.tell(FellSick(faces, stricken))
    if len(faces) > 1 and min(faces) == max(faces) and not step.merciful:
        eldest = sorted(sick, key=lambda each: (-each.age, each.id))[: rules.deaths_on_double]
        step.part_with(tuple([each.id for each in eldest]), "disease")
