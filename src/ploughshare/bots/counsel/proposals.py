"""Alternatives that last for some moons. They are told apart with fewer playouts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from sys import maxsize

from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.bots.steward.outlook import Outlook
from ploughshare.bots.steward.plans import Plans, Wish
from ploughshare.bots.view import View
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules

FAVOURS = Alternative("campaign", "favours", count=2, until=maxsize)
"""Kept from the start: it pays at a blockade, which is mostly further off than playouts go."""
MOONS = 3
_PUSHED = 4
_MORE_DEFENCE = 6
_MORE_HARVEST = 60
_TAXED_LAST = 13
"""Moons. Before them, newcomers are worth more than any tax."""


def joined(kept: Sequence[Alternative], new: Alternative) -> list[Alternative]:
    """There is one tax and one forge, and a building cannot be both first and left out."""
    whole = new.kind in ("tax", "forge")
    rivals = [a for a in kept if a.kind == new.kind and (whole or a.subject == new.subject)]
    return [*[each for each in kept if each not in rivals], new]


def proposals(rules: ColonyRules, colony: Colony, kept: Sequence[Alternative]) -> list[Alternative]:
    """At the opening of a moon. One that is `kept` comes again only in its last moon."""
    now = Outlook(knowledge_of(rules, frozenset()), View(rules, colony))
    until = colony.turn + MOONS - 1
    found = [*_for_the_town(now, until), *_for_the_forge(now, until), *_buildings(now, until)]
    known = {(each.way, each.subject) for each in kept if each.until > colony.turn}
    return [each for each in found if (each.way, each.subject) not in known]


def _for_the_town(now: Outlook, until: int) -> Iterator[Alternative]:
    colony = now.view.colony
    if colony.people.counts["governor"] and now.left < _TAXED_LAST:
        for policy in now.rules.government.policies:
            yield Alternative("tax", "policy", policy, until=until)
    if colony.threats.camp:
        yield Alternative("camp", "pay", until=colony.turn)
        yield Alternative("camp", "fight", until=colony.turn)
    if colony.people.counts["miner"] and not now.stakes:
        yield Alternative("jobs", "without", "miner", until=until)


def _for_the_forge(now: Outlook, until: int) -> Iterator[Alternative]:
    if now.town.forges and now.horn_in is not None:
        yield Alternative("forge", "arms", until=until)
        yield Alternative("forge", "ploughs", until=until)
        yield Alternative("forge", "defence", count=_MORE_DEFENCE, until=until)
        if now.stakes:
            yield Alternative("forge", "harvest", count=_MORE_HARVEST, until=until)


def _buildings(now: Outlook, until: int) -> Iterator[Alternative]:
    knowledge, colony, plans = now.knowledge, now.view.colony, Plans(now)
    pressing = dict.fromkeys([design.kind for design, _, _ in plans.pressing])
    if colony.has_elected:
        yield from [Alternative("building", "without", kind, until=until) for kind in pressing]
    paying = [each.design for each in knowledge.improvements if each.payback <= now.left]
    usual = filter(None, (knowledge.house, knowledge.field, knowledge.mine))
    wishes: list[Wish] = [*plans.later]
    have = Counter(plans.have) - Counter([design.kind for design, _, _ in wishes])
    for design in (*usual, *paying):
        if design.kind not in pressing:
            plans.wish(wishes, design, "")
    kinds = list(dict.fromkeys([design.kind for design, _, _ in wishes]))
    # A few each moon, in rotation.
    first = colony.turn * _PUSHED % len(kinds) if kinds else 0
    for kind in (kinds[first:] + kinds[:first])[:_PUSHED]:
        yield Alternative("building", "first", kind, have[kind] + 1, until)
