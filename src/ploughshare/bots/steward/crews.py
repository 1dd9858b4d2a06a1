"""Who works at what: the most pressing jobs are filled first."""

from collections.abc import Mapping
from math import ceil

from ploughshare.bots.steward import arms, forge, habits, market, readiness, threats
from ploughshare.bots.steward.hands import Hands
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.plans import Plans
from ploughshare.colony.commands import SetJobs
from ploughshare.colony.economy.places import miners_places
from ploughshare.colony.state.colony import Camp
from ploughshare.rules.keys import Job

_MORE: Mapping[Job, str] = {
    "watch": "The {words.watch.many} keeps pests from the crop.",
    "sortie": "A {words.sortie.many} can drive the camp out.",
    "smith": "The forge needs its {words.smith}.",
    "clerk": "A {words.clerk} finds more tax.",
    "militia": "{words.militia.many} stand in a fight, and can be lent to a campaign.",
    "field": "{words.field.many} feed us, and earn {words.harvest} with {words.ploughs.many}.",
    "orchard": "{words.orchard.many} feed us, and need no {words.ploughs}.",
    "hunter": "We eat {meal} {words.food} a moon.",
    "miner": "The forge needs {words.ore}.",
    "builder": "{words.builder.many} will raise this moon's sites, and any that wait.",
    "expedition": "{words.expedition.many} find plots, woods and {words.ore}.",
    "lumberjack": "{words.lumber} builds, warms and sells.",
    "gatherer": "{words.lumber} builds, warms and sells.",
}


def why(now: Outlook, order: SetJobs) -> str:
    """The reason for each crew that grows."""
    counts = now.view.colony.people.counts
    grown = [why for job, why in _MORE.items() if order.crews.get(job, 0) > counts[job]]
    grown += [
        f"{{words.{job}.many}} make more than they use."
        for job in now.knowledge.added_jobs
        if order.crews.get(job, 0) > counts[job]
    ]
    if armoury := now.knowledge.armoury:
        for jobs, reason in ((armoury.colliers, "feed the forge"), (armoury.scouts, "bring signs")):
            more = [job for job in jobs if order.crews.get(job, 0) > counts[job]]
            grown += [f"{{words.{job}.many}} {reason}." for job in more]
    return " ".join(dict.fromkeys(grown)) or "These crews are larger than their work."


def jobs(now: Outlook, plans: Plans) -> Order | None:
    colony, hands = now.view.colony, Hands(now)
    _man_posts(now, hands)

    ventures, stakes, ploughs = now.ventures, now.stakes, now.ploughmen
    if ploughs:
        share = stakes.first_in_the_fields if stakes else habits.FIELD_SHARE
        hands.plough(min(ploughs, int(now.size * share)))
    hands.feed(now.food_needed + habits.SPARE_FOOD if colony.has_elected else 2 * now.meal)
    hands.fell(hands.keep_lumber)
    for site in colony.sites:
        hands.build(site.work - site.done)

    if stakes:
        hands.keep_pace()
    elif ventures and now.left < habits.SAVING_MOONS:
        hands.staff(habits.FIRST_CALL, ceil(now.size * habits.VENTURE_SHARE))
    miners, explorers = _miners(now, plans), _explorers(now, plans)
    hands.add_with_tools("miner", min(miners, hands.tools - habits.AXES_KEPT))
    if stakes:
        readiness.burn_fuel(now, stakes, hands, ahead=False)
        # The rest of the ploughs wait for the forge, as what it makes goes on earning.
        building = plans.pressing and now.left > habits.SAVING_MOONS
        spare = hands.free - (habits.BUILDING_FIRST if building else 0) - min(explorers, 2)
        hands.plough(min(ploughs, hands.crews["field"] + spare))
    if explorers and colony.turn >= habits.EXPLORE_FROM and hands.free > 1:
        hands.add("expedition", min(explorers, now.rules.exploration.party))
    hands.provide_for(plans.pressing)
    if ventures and not stakes:
        # No more than a few, as a colony that grows earns more than any job.
        few = max(1, now.size // habits.SETTLERS_A_VENTURER)
        hands.staff(ventures.wage * habits.WELL_PAID, few)

    if hands.free:
        _look_ahead(now, hands, plans, miners, explorers)
    if ventures:
        hands.staff(ventures.wage, ceil(now.size * habits.VENTURE_SHARE))
    if hands.free:
        _use_the_rest(now, hands)

    counts = colony.people.counts
    changed = {job: crew for job, crew in hands.crews.items() if crew != counts[job]}
    return (SetJobs(changed), "") if changed else None


def _look_ahead(now: Outlook, hands: Hands, plans: Plans, miners: int, explorers: int) -> None:
    """The work that could have waited a moon."""
    hands.add_with_tools("miner", miners - hands.crews["miner"])
    if explorers and (hands.free > 1 or now.view.colony.has_elected):
        hands.fill("expedition", explorers)
    hands.plough(now.ploughmen)
    hands.feed(now.food_wanted)
    hands.fell(now.lumber_wanted)
    if now.stakes:
        readiness.burn_fuel(now, now.stakes, hands, ahead=True)
    hands.provide_for(plans.later)


def _man_posts(now: Outlook, hands: Hands) -> None:
    rules, colony = now.rules, now.view.colony
    if watch := hands.vacant["watch"]:
        crop = min(hands.vacant["field"], now.size // 2) + 3 * colony.stores.ploughs
        if crop > watch * rules.pests.lose_one_in and hands.free >= watch:
            hands.add("watch", watch)
    if now.ventures and not now.left:
        _man_for_goals(now, hands)
    if now.forging or market.tools_short(now) > 0 or forge.paying_recipes(now):
        hands.add("smith", 1)
    if now.size >= rules.government.clerk_per_settlers:
        hands.add("clerk", now.size)
    if now.stakes:
        readiness.man_posts(now, now.stakes, hands)
    elif now.horn_now:
        hands.fill("militia", min(arms.militia_at_the_horn(now), _firearms(now)))
    if colony.threats.camp:
        _send_sortie(now, hands, colony.threats.camp)


def _man_for_goals(now: Outlook, hands: Hands) -> None:
    """A crew that a goal counts need stand only in the last moon."""
    assert now.ventures
    for goal, family, job in now.knowledge.goals:
        if family == "crew" and job in now.knowledge.added_jobs:
            hands.fill(job, now.ventures.needs.get(goal, 0))


def _firearms(now: Outlook) -> int:
    """How many militia can be armed without taking a spear."""
    return now.view.colony.stores.firearms if now.rules.defence.needs_weapon else now.size


def _send_sortie(now: Outlook, hands: Hands, camp: Camp) -> None:
    colony = now.view.colony
    armed = hands.free - now.meal // 2
    if now.rules.defence.needs_weapon:
        lent = len([each for each in colony.people.crews["militia"] if each.carries == "spears"])
        taken = max(lent, hands.crews["militia"] - colony.stores.firearms)
        armed = min(armed, colony.stores.spears - taken)
    hands.add("sortie", threats.marchers(now, camp, armed))


def _miners(now: Outlook, plans: Plans) -> int:
    colony, wanted = now.view.colony, plans.miners_wanted
    if not wanted:
        return 0
    if colony.threats.camp:
        return min(wanted, miners_places(now.rules, colony, guarded_only=True))
    if now.stakes:
        # Hands are too dear to dig what the forge will not reach for moons.
        over = colony.stores.ore - now.forge_size * min(habits.ORE_AHEAD, now.open_left + 1)
        return max(0, wanted - max(0, over))
    if colony.stores.ore > forge.ore_wanted(now):
        return wanted // 2 if now.open_left > habits.ORE_MOONS else 0
    return wanted


def _explorers(now: Outlook, plans: Plans) -> int:
    rules, colony = now.rules, now.view.colony
    enough_ore = len(colony.land.deposits) >= habits.DEPOSITS
    if now.open_left < habits.EXPLORE_MOONS or (
        enough_ore and plans.free_plots >= habits.SPARE_PLOTS
    ):
        return 0
    parties = min(habits.PARTIES, len(colony.land.frontier))
    hired = rules.trade.band_size if hires_explorers(now) else 0
    return max(parties, parties * rules.exploration.party - hired)


def hires_explorers(now: Outlook) -> bool:
    """While hands are few, and the moon's mercenaries are not wanted for a fight."""
    colony = now.view.colony
    fighting = now.horn_now or colony.threats.camp
    return colony.has_elected and now.size < habits.HIRING_SIZE and not fighting


def _use_the_rest(now: Outlook, hands: Hands) -> None:
    rules = now.rules
    if not rules.defence.settlers_muster:
        hands.fill("militia", min(arms.militia_against_pirates(now), _firearms(now)))
    if rules.forge.pickers_per_harvest:
        hands.add("orchard", hands.free)
    if now.ventures:
        hands.staff(now.ventures.wage, now.size)
    hands.add_with_tools("lumberjack", hands.free)
    hands.staff(habits.FOOD, now.size)
    job: Job
    for job in ("field", "orchard", "hunter"):
        if not hands.free:
            return
        hands.add(job, hands.free)
    # A campaign may come, and lending saves more than these hands would gather.
    if hands.free >= rules.campaign.fewest_lent and not hands.crews["sortie"]:
        hands.fill("militia", min(rules.campaign.fewest_lent, _firearms(now)))
    hands.add("gatherer", hands.free)
    if now.open_left >= habits.EXPLORE_MOONS and hands.free >= rules.exploration.party:
        parties = min(hands.free // rules.exploration.party, len(now.view.colony.land.frontier))
        hands.fill("expedition", parties * rules.exploration.party)
    hands.staff(0, now.size)
