"""Where a stock came from and where it went."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ploughshare.colony.events import Cause, Changed, Event
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.text.words import building_name, cause_name, job_name, partner_name


class Line(Struct, frozen=True):
    source: str
    amount: int


_SOURCES: Mapping[Cause, str] = {
    "founding": "Brought from the homeland",
    "ploughs": "Ploughs in the fields",
    "harvest_home": "Harvest home",
    "gift": "New year's supplies",
    "mercenaries": "Mercenaries",
    "feast": "Feast",
    "forge": "The forge",
    "camp": "Paying off the camp",
    "sortie": "Sortie",
    "navy": "Calling the Navy",
    "horn": "Lost at the horn",
    "owed": "Owed for a spoilt crop",
    "meal": "Meals",
    "firewood": "Firewood",
    "referee": "The referee",
}
_TAXES = {"policy": "Tax policy", "governance": "Good Governance", "clerk": "Clerks"}


def ledger(rules: ColonyRules, events: Iterable[Event], stock: Stock) -> list[Line]:
    """A line for each source, in the order in which they first appear. They sum to the change."""
    sums: dict[str, int] = {}
    for event in events:
        if isinstance(event, Changed) and event.stock == stock:
            source = _source(rules, event)
            sums[source] = sums.get(source, 0) + event.amount
    return [Line(source, amount) for source, amount in sums.items() if amount]


def _source(rules: ColonyRules, change: Changed) -> str:
    subject = change.subject
    match change.cause:
        case "work":
            return job_name(rules, subject)
        case "building":
            return building_name(rules, subject)
        case "tax":
            return _TAXES.get(subject) or f"Tax: {building_name(rules, subject)}"
        case "site":
            return f"Site: {building_name(rules, subject)}"
        case "cancelled":
            return f"Site cancelled: {building_name(rules, subject)}"
        case "trade":
            partner = partner_name(rules, rules.trade.deals[subject].partner)
            return f"Trade with {partner[:1].lower()}{partner[1:]}"
    return _SOURCES.get(change.cause) or cause_name(rules, change.cause)
