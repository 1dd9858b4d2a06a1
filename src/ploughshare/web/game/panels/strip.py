"""The strip over the picture: the statuses in force, and the tables that are rolled on demand."""

from msgspec import Struct

from ploughshare.colony.commands import RollTable
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.text import war, words
from ploughshare.story.text.effects import status_words
from ploughshare.story.text.grammar import counted, sentence
from ploughshare.web.game.sheet import Offer, Sheet


class Status(Struct, frozen=True):
    key: str
    left: str
    text: str
    does: str


def statuses(sheet: Sheet) -> list[Status]:
    """One without a name comes unannounced, and stays so. A pattern's home is the forge."""
    rules, colony = sheet.rules, sheet.colony
    # This moon counts for as long as its orders are open.
    spent = colony.turn - bool(colony.open_stage)
    return [
        Status(key, _left(until, spent), *_told(rules, key))
        for key, until in colony.statuses.items()
        if rules.statuses[key].name and key not in war.patterns(rules).values()
    ]


def _left(until: int, spent: int) -> str:
    if until >= UNLIMITED:
        return "lasting"
    return f"{counted(until - spent, 'moon')} left" if until > spent else "ends with this moon"


@cached
def _told(rules: ColonyRules, key: str) -> tuple[str, str]:
    does = " ".join(map(sentence, status_words(rules, key)))
    return words.worded(rules, rules.statuses[key].text), does


def tables(sheet: Sheet) -> dict[str, Offer]:
    if sheet.colony.stage != sheet.colony.open_stage:
        return {}
    on_demand = [key for key, each in sheet.rules.tables.items() if each.rolled == "on_demand"]
    return {key: sheet.offer(RollTable(key)) for key in on_demand}
