"""Where a stock came from and where it went."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ploughshare.colony.events import Cause, Changed, Event
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.news.items import harvest_home
from ploughshare.story.text import words
from ploughshare.story.text.grammar import bare, capital
from ploughshare.story.text.names import building_name, cause_name, job_name


class Line(Struct, frozen=True):
    source: str
    amount: int


_SOURCES: Mapping[Cause, str] = {
    "founding": "Brought from {words.homeland}",
    "ploughs": "{words.ploughs.many} in the fields",
    "gift": "New year's supplies",
    "mercenaries": "Mercenaries",
    "feast": "Feast",
    "forge": "The forge",
    "camp": "Paying off the camp",
    "navy": "Calling the {words.navy}",
    "horn": "Lost at the horn",
    "breakage": "Broken in a fight",
    "wear": "Worn out by the year's work",
    "shipment": "Came as ordered",
    "owed": "Owed for a spoilt crop",
    "meal": "Meals",
    "firewood": "Firewood",
    "referee": "The referee",
}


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
            return _tax(rules, subject)
        case "harvest_home":
            return capital(bare(harvest_home(rules)))
        case "sortie":
            return job_name(rules, "sortie")
        case "site":
            return f"Site: {building_name(rules, subject)}"
        case "cancelled":
            return f"Site cancelled: {building_name(rules, subject)}"
        case "trade":
            return f"Trade with {words.noun(rules, rules.trade.deals[subject].partner)}"
    if change.cause in _SOURCES:
        return capital(words.worded(rules, _SOURCES[change.cause]))
    return cause_name(rules, change.cause)


def _tax(rules: ColonyRules, subject: str) -> str:
    own = {
        "policy": "Tax policy",
        "governance": words.skill_name(rules, "governance"),
        "clerk": job_name(rules, "clerk"),
        "modifiers": "Other effects on tax",
    }
    return own.get(subject) or f"Tax: {building_name(rules, subject)}"
