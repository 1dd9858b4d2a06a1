"""The Governor and the tax."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.colony.commands import Elect, SetTax, WantSkill
from ploughshare.colony.content.modifiers import bonus
from ploughshare.colony.state.people import Settler

_NEEDED_THIS_MOON = ("smith", "clerk", "militia", "builder", "sortie")


def appoint(now: Outlook) -> Iterator[Order]:
    colony = now.view.colony
    if now.town.seat and not colony.people.counts["governor"]:
        yield from elect(now)
    if colony.invitations:
        yield from invite(now)


def elect(now: Outlook) -> Iterator[Order]:
    at_home = [each for each in now.view.colony.people.settlers if each.condition != "away"]
    if at_home and "governor" not in now.knowledge.barred_jobs:
        best = min(at_home, key=_loss_if_elected)
        yield (
            Elect(best.id),
            "There is no tax, and nobody comes to settle, without a {words.governor}.",
        )


def _loss_if_elected(settler: Settler) -> tuple[bool, bool, int, int]:
    """Somebody young, whose hands will be least missed."""
    skills = settler.skills
    return "governance" not in skills, settler.job in _NEEDED_THIS_MOON, len(skills), settler.age


def invite(now: Outlook) -> Iterator[Order]:
    if now.forging and now.view.colony.wanted_skill != "mining":
        yield (
            WantSkill("mining"),
            "A {words.proficient} {words.miner} digs more of what we lack most.",
        )


def tax(now: Outlook) -> Order | None:
    """Weigh each policy's Thalers against the newcomers that it draws or puts off."""
    newcomer, standing = _newcomer_worth(now), now.view.colony.policy
    best, most = standing, float("-inf")
    others = sum(now.town.tax.values()) + min(0, bonus(now.rules, now.view.colony, "tax"))
    for name, policy in now.knowledge.policies:
        thalers = policy.tax + (now.size // policy.per_settlers if policy.per_settlers else 0)
        # With no tax at all the colony is not prosperous, and nobody comes.
        if thalers + others > 0 and (gain := thalers + newcomer * policy.arrivals) > most:
            best, most = name, gain
    if best == standing:
        return None
    policies = now.rules.government.policies
    if policies[best].arrivals > policies[standing].arrivals:
        return SetTax(best), "Newcomers are worth more to us this moon than {words.thalers.many}."
    return SetTax(best), "{words.thalers.many} are worth more to us this moon than newcomers."


def _newcomer_worth(now: Outlook) -> float:
    """In Thalers, allowing for the chance that none come."""
    rules, colony = now.rules, now.view.colony
    if colony.taxed_moons + 1 < rules.arrivals.taxed_moons:
        return 0
    if now.stakes and now.stakes.is_large_enough:
        return -habits.SETTLER
    worth = habits.SETTLER if now.horn_in is not None else rules.charter.score.settler
    worth += habits.HAND * now.left
    if now.judged and now.left < habits.PACE_MOONS:
        worth *= _lean_to_settlers(now)
    if colony.threats.blockade and not colony.stores.favours:
        worth *= sum(rules.pirates.navy) / len(rules.pirates.navy)
    return worth * habits.PROSPEROUS


def _lean_to_settlers(now: Outlook) -> float:
    """Over 1 if the Charter's settlers are in most doubt, and under 1 if its Thalers are."""
    charter, moons = now.rules.charter, now.left + 1
    income = sum(now.town.tax.values()) + now.size * habits.PACE_INCOME
    thalers = (now.view.colony.stores.thalers - charter.thalers) / income + moons
    settlers = (now.size - charter.settlers) / max(1, now.growth) + moons * habits.PACE_GROWTH
    # Each is now the moons that would be left over once the term was met.
    if settlers < habits.PACE_SAFE * moons and settlers < thalers:
        return habits.PACE_LEAN
    return 1 / habits.PACE_LEAN if thalers < habits.PACE_SAFE * moons and thalers < settlers else 1
