"""Resources: what the labour and the buildings bring in (W1 to W6, F2, G2)."""

from ploughshare.colony.difficulties import drought, pests
from ploughshare.colony.events import Hunted
from ploughshare.colony.people import Settler
from ploughshare.colony.places import FARM_JOBS, miners_places
from ploughshare.colony.skills import by_skill, practise
from ploughshare.colony.state import Colony
from ploughshare.colony.step import Step
from ploughshare.colony.town import amenities
from ploughshare.rules import ColonyRules
from ploughshare.rules.colony import Yield
from ploughshare.rules.words import Job, Skill


def play(step: Step) -> None:
    winter = step.rules.calendar.is_winter(step.colony.turn)
    crop = 0 if winter else _farm(step)
    crop += step.collect("food", amenities(step.rules, step.colony.town).food, "building")
    step.set_moon(crop=crop)
    _hunt(step)
    drought.take_owed(step)
    _cut_wood(step)
    _mine(step)
    _collect_tax(step)
    at_work: tuple[Job, ...] = ("hunter", "lumberjack", "miner", "governor")
    practise(step, by_skill(step.colony.people, at_work if winter else (*at_work, *FARM_JOBS)))


def taxes(rules: ColonyRules, colony: Colony) -> dict[str, int]:
    """A turn's tax, by source (G1, G2)."""
    if colony.people.governor is None:
        return {}
    government = rules.government
    policy = government.policies[colony.policy]
    per_head = colony.size // policy.per_settlers if policy.per_settlers else 0
    return {
        **amenities(rules, colony.town).tax,
        "policy": policy.tax + per_head,
        "governance": government.good_governance * colony.people.well_governed,
        "clerk": colony.people.counts["clerk"] * (colony.size // government.clerk_per_settlers),
    }


def _proficient(crew: list[Settler], skill: Skill) -> int:
    return len([each for each in crew if skill in each.skills])


def _output(workers: int, proficient: int, each: Yield) -> int:
    return proficient * each.proficient + (workers - proficient) * each.plain


def _hands_yield(rules: ColonyRules, hands: int, pairs: int) -> int:
    return pairs * rules.work.proficient_pair + (hands - 2 * pairs) * rules.work.hand


def _farm(step: Step) -> int:
    """Bring in the Food and the Harvest points, and say how much Food was kept."""
    rules, colony = step.rules, step.colony
    hands, pickers = colony.people.crews["field"], colony.people.crews["orchard"]
    pairs = _proficient(hands, "farming") // 2
    wheat = min(_hands_yield(rules, len(hands), pairs), amenities(rules, colony.town).field_cap)
    fruit = _hands_yield(rules, len(pickers), _proficient(pickers, "farming") // 2)
    ploughed = min(len(hands), colony.stores.ploughs) * rules.forge.harvest_per_plough
    skilled = pairs * rules.forge.harvest_per_pair
    step.collect("food", {"field": wheat, "orchard": fruit}, "work")
    step.change("harvest", ploughed, "ploughs")
    step.change("harvest", skilled, "work", "field")
    points = ploughed + skilled
    if colony.threats.pests_turn == colony.turn:
        wheat, points = pests.raid_fields(step, wheat, points)
    if pickers and (per_point := rules.forge.pickers_per_harvest):
        points += step.collect("harvest", {"orchard": len(pickers) // per_point}, "work")
    step.set_moon(harvest=points)
    step.set(year_harvest=colony.year_harvest + points)
    return wheat + fruit


def _hunt(step: Step) -> None:
    hunters = step.colony.people.crews["hunter"]
    if not hunters:
        return
    hunting = step.rules.work.hunting
    ids = tuple([each.id for each in hunters])
    faces = step.fate.roll_each("hunt", step.colony.turn, ids, len(hunting.plain))
    bags = []
    for hunter, face in zip(hunters, faces, strict=True):
        table = hunting.plain
        if "hunting" in hunter.skills:
            table = hunting.bold if hunter.hunting == "bold" else hunting.steady
        bags.append(table[face - 1])
    step.tell(Hunted(ids, faces, tuple(bags)))
    step.change("food", sum(bags), "work", "hunter")


def _cut_wood(step: Step) -> None:
    work, crews = step.rules.work, step.colony.people.crews
    jacks = crews["lumberjack"]
    felled = _output(len(jacks), _proficient(jacks, "lumberjacking"), work.lumberjack)
    step.change("lumber", felled, "work", "lumberjack")
    step.change("lumber", len(crews["gatherer"]) * work.gatherer, "work", "gatherer")


def _mine(step: Step) -> None:
    rules, colony = step.rules, step.colony
    miners = colony.people.crews["miner"]
    if not miners:
        return
    working = len(miners)
    if colony.threats.camp:
        # The best miners take the guarded places; the other deposits yield nothing (D7).
        working = min(working, miners_places(rules, colony, guarded_only=True))
    parts = _output(working, min(working, _proficient(miners, "mining")), rules.work.miner)
    ore, carried = divmod(colony.ore_parts + parts, rules.work.parts_per_ore)
    step.set(ore_parts=carried)
    step.change("ore", ore, "work", "miner")


def _collect_tax(step: Step) -> None:
    taxed = step.collect("thalers", taxes(step.rules, step.colony), "tax")
    step.set(taxed_moons=step.colony.taxed_moons + 1 if taxed else 0)
