"""The fight at the horn, once it has been fought."""

from msgspec import Struct

from ploughshare.colony.events import Event, Fought
from ploughshare.colony.state.people import Settler
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.story.news.account import forge_account
from ploughshare.web.game.sheet import Sheet


class Battle(Struct, frozen=True):
    fought: Fought
    militia: list[Settler]
    spears: list[Settler]
    fallen: list[Settler]
    account: list[str]
    bent: bool
    """More than a grudge can add to the raid's dice."""


def horn_battle(sheet: Sheet, moon: list[Event]) -> Battle | None:
    fought = next((e for e in moon if isinstance(e, Fought) and e.fight == "horn"), None)
    if fought is None:
        return None
    everyone = sheet.casts.at(fought).settlers
    militia, spears, fallen = (
        [everyone[each] for each in ids]
        for ids in (fought.force.militia, fought.force.settlers, fought.fallen)
    )
    account = forge_account(sheet.rules, sheet.colony, sheet.history)
    return Battle(fought, militia, spears, fallen, account, "horn" in modifiers(sheet.rules))
