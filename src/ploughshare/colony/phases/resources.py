"""Resources: what the labour and the buildings bring in (W1 to W6, F2, G2)."""

from msgspec.structs import replace

from ploughshare.colony.content import scenes
from ploughshare.colony.content.modifiers import bonus, bonuses
from ploughshare.colony.economy import production, spoiling, wear
from ploughshare.colony.economy.places import FARM_JOBS, added_places, miners_places
from ploughshare.colony.economy.skills import SKILL_OF, by_skill, practise
from ploughshare.colony.events import Hunted, Ploughed
from ploughshare.colony.fights.gear import in_the_fields, ploughing
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler, ids
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Skill
from ploughshare.rules.sections.economy import Yield


def play(step: Step) -> None:
    rules = step.rules
    if not (winter := rules.calendar.is_winter(step.colony.turn)):
        _farm(step)
    if tended := step.collect("food", amenities(rules, step.colony.town).food, "building"):
        step.set_moon(crop=step.colony.moon.crop + tended)
    _hunt(step)
    if step.colony.threats.food_owed:
        spoiling.take_owed(step)
    _cut_wood(step)
    if step.colony.people.crews["miner"]:
        _mine(step)
    production.run_buildings(step)
    for job in production.added_jobs(rules):
        if crew := step.colony.people.crews[job]:
            # A building that has just fallen idle has no places for them.
            working = production.supplied(step, job, crew[: added_places(rules, step.colony, job)])
            production.give(step, job, working)
            if skill := rules.jobs[job].skill:
                practise(step, {skill: working})
    _collect_tax(step)
    at_work: tuple[Job, ...] = ("hunter", "lumberjack", "miner", "governor")
    if not winter:
        at_work += FARM_JOBS
    practise(step, by_skill(step.colony.people, at_work))


def _at_work(step: Step, job: Job, most: int | None = None) -> list[Settler]:
    """Those who work at one of the engine's own jobs, and take and give what is added to it."""
    crew = step.colony.people.crews[job]
    if most is not None and most < len(crew):
        crew = sorted(crew, key=lambda each: SKILL_OF[job] not in each.skills)[:most]
    if not crew or job not in production.altered_jobs(step.rules):
        return crew
    crew = production.supplied(step, job, crew)
    production.give(step, job, crew)
    return crew


def taxes(rules: ColonyRules, colony: Colony) -> dict[str, int]:
    """A turn's tax, by source (G1, G2)."""
    crews, size = colony.people.crews, colony.size
    if not crews["governor"]:
        return {}
    government = rules.government
    policy = government.policies[colony.policy]
    per_head = size // policy.per_settlers if policy.per_settlers else 0
    sources = {
        **amenities(rules, colony.town).tax,
        "policy": policy.tax + per_head,
        "governance": government.good_governance * colony.people.well_governed,
        "clerk": len(crews["clerk"]) * (size // government.clerk_per_settlers),
    }
    if more := bonus(rules, colony, "tax"):
        sources["modifiers"] = max(more, -sum(sources.values()))
    return sources


def _proficient(crew: list[Settler], skill: Skill) -> int:
    count = 0
    for each in crew:
        if skill in each.skills:
            count += 1
    return count


def _output(crew: list[Settler], skill: Skill, each: Yield) -> int:
    return len(crew) * each.plain + _proficient(crew, skill) * (each.proficient - each.plain)


def _hands_yield(rules: ColonyRules, hands: int, pairs: int) -> int:
    return pairs * rules.work.proficient_pair + (hands - 2 * pairs) * rules.work.hand


def _farm(step: Step) -> None:
    """Bring in the Food and the Harvest points, which are the moon's crop."""
    hands, pickers = _at_work(step, "field"), _at_work(step, "orchard")
    rules, colony = step.rules, step.colony
    pairs = _proficient(hands, "farming") // 2
    wheat = min(_hands_yield(rules, len(hands), pairs), amenities(rules, colony.town).field_cap)
    wheat = production.bent_yield(step, "field", hands, wheat)
    fruit = 0
    if pickers:
        fruit = _hands_yield(rules, len(pickers), _proficient(pickers, "farming") // 2)
        fruit = production.bent_yield(step, "orchard", pickers, fruit)
    ploughed = ploughing(rules, colony.stores, len(hands))
    skilled = pairs * rules.forge.harvest_per_pair
    step.collect("food", {"field": wheat, "orchard": fruit}, "work")
    if rules.gear or rules.warbands:
        step.tell(Ploughed(*in_the_fields(rules, colony.stores, len(hands))))
    step.change("harvest", ploughed, "ploughs")
    step.change("harvest", skilled, "work", "field")
    # The orchards join the crop only after this, and so are safe from what befalls the fields.
    reaped = replace(step.colony.moon, crop=wheat, harvest=ploughed + skilled)
    step.set(year_harvest=colony.year_harvest + ploughed + skilled, moon=reaped)
    if colony.statuses:
        scenes.statuses_act(step, "at_reaping")
    if pickers:
        per_point, moon = rules.forge.pickers_per_harvest, step.colony.moon
        points = len(pickers) // per_point if per_point else 0
        spoiling.gain(step, "harvest", points, "work", "orchard")
        step.set_moon(crop=moon.crop + fruit, harvest=moon.harvest + points)
    if wear.is_due(rules, colony.turn):
        step.pay(wear.worn(rules, step.colony, step.colony.stores), "wear")


def _hunt(step: Step) -> None:
    hunters = _at_work(step, "hunter")
    if not hunters:
        return
    hunting = step.rules.work.hunting
    out = ids(hunters)
    faces = step.fate.roll_each("hunt", step.colony.turn, out, len(hunting.plain))
    bags = []
    for hunter, face in zip(hunters, faces, strict=True):
        table = hunting.plain
        if "hunting" in hunter.skills:
            table = hunting.bold if hunter.hunting == "bold" else hunting.steady
        bags.append(table[face - 1])
    if "hunter" in production.altered_jobs(step.rules):
        bent = bonuses(step.rules, step.colony, "gives.hunter.food", hunters)
        bags = [max(0, bag + more) for bag, more in zip(bags, bent, strict=True)]
    step.tell(Hunted(out, faces, tuple(bags)))
    step.change("food", sum(bags), "work", "hunter")


def _cut_wood(step: Step) -> None:
    work = step.rules.work
    if jacks := _at_work(step, "lumberjack"):
        felled = _output(jacks, "lumberjacking", work.lumberjack)
        felled = production.bent_yield(step, "lumberjack", jacks, felled)
        step.change("lumber", felled, "work", "lumberjack")
    if gatherers := _at_work(step, "gatherer"):
        sticks = production.bent_yield(step, "gatherer", gatherers, len(gatherers) * work.gatherer)
        step.change("lumber", sticks, "work", "gatherer")


def _mine(step: Step) -> None:
    rules, colony = step.rules, step.colony
    # With a camp, the best miners take the guarded places; the other deposits yield nothing (D7).
    guarded = miners_places(rules, colony, guarded_only=True) if colony.threats.camp else None
    miners = _at_work(step, "miner", guarded)
    parts = _output(miners, "mining", rules.work.miner)
    ore, carried = divmod(colony.ore_parts + parts, rules.work.parts_per_ore)
    if carried != colony.ore_parts:
        step.set(ore_parts=carried)
    step.change("ore", production.bent_yield(step, "miner", miners, ore), "work", "miner")


def _collect_tax(step: Step) -> None:
    taxed = step.collect("thalers", taxes(step.rules, step.colony), "tax")
    step.set(taxed_moons=step.colony.taxed_moons + 1 if taxed else 0)
