"""Rolling a rules file's tables on demand."""

from typing import Any

from msgspec import Struct

from ploughshare.colony.commands import Command, RollTable
from ploughshare.colony.content.facts import Scope, holds
from ploughshare.colony.events import TableRolled
from ploughshare.colony.referee.commands import BringOn
from ploughshare.play.table import TableGame
from ploughshare.story.news.history import each_of
from ploughshare.story.news.moon import cards
from ploughshare.story.table import tables

_ROLLED = {
    "after_difficulty": "Rolled each moon, after the difficulty.",
    "after_horn": "Rolled once each year’s horn is over.",
    "on_exploring": "Rolled for each area that is explored.",
    "on_demand": "Rolled when you like.",
}


class Offered(Struct, frozen=True):
    key: str
    table: tables.DiceTable
    rolled: str
    ruled: bool
    """To roll it now is a ruling."""
    why_not: str | None


def to_roll(game: TableGame, key: str) -> Command:
    """It takes the referee's word only where the player's own would not do."""
    table = game.rules.tables.get(key)
    free = not table or (table.rolled == "on_demand" and holds(game.rules, game.view, table.when))
    barred = table and table.rolled == "on_demand" and not game.aids.referee
    return RollTable(key) if free or barred else BringOn("tables", key)


def tables_page(game: TableGame) -> dict[str, Any]:
    rules, colony = game.rules, game.view
    (last,) = game.journal(game.head)
    just_rolled = isinstance(last.command, RollTable | BringOn) and each_of(
        TableRolled, last.events
    )
    offered = []
    for key, table in rules.tables.items():
        command, shown = to_roll(game, key), tables.own(rules, key, Scope(rules, colony))
        ruled = isinstance(command, BringOn)
        offered.append(Offered(key, shown, _ROLLED[table.rolled], ruled, game.why_not(command)))
    return {
        "offered": offered,
        "cards": cards(rules, colony, last.events) if just_rolled else [],
    }
