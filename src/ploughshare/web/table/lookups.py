"""What templates may ask about a table game. They know this module as `tablemode`."""

from collections import Counter
from typing import get_args
from urllib.parse import urlsplit

from flask import request, url_for

from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.referee import memory
from ploughshare.colony.referee.events import Noted
from ploughshare.colony.referee.excesses import excesses
from ploughshare.colony.referee.settlers import moons_to_miss
from ploughshare.colony.state.colony import Colony, Reminder, Shipment
from ploughshare.core.questions import SetAside
from ploughshare.play.table import TableGame
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import SKILLS, Hindrance, Stock
from ploughshare.rules.overlay import add_ons
from ploughshare.story.table import rolls
from ploughshare.story.table.recap import Recap, recap
from ploughshare.story.table.rulings import excess_words
from ploughshare.story.table.tables import hindrance_name
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital
from ploughshare.story.text.war import patterns
from ploughshare.web.table.fields import AIDS

__all__ = ["AIDS", "SKILLS", "add_ons", "capital", "moons_to_miss"]

HINDRANCES = {each: hindrance_name(each) for each in get_args(Hindrance)}


def plays(game: object) -> bool:
    return isinstance(game, TableGame)


def warnings(game: TableGame) -> list[str]:
    rules, colony = game.rules, game.view
    # In the course of a moon the rules themselves can crowd a job, which is no cause for a warning.
    found = excesses(rules, colony) if colony.refereed or colony.stage == "work" else []
    return list(dict.fromkeys([excess_words(rules, colony, each) for each in found]))


def where(game: TableGame) -> Recap:
    asking = game.asking
    phase = (
        rolls.phase_of(game.view, game.way_on(), asking.question, asking.events) if asking else ""
    )
    return recap(game.rules, game.so_far, phase)


def not_used(game: TableGame) -> list[rolls.Settled]:
    """What was entered for the last command, and then not needed."""
    (last,) = game.journal(game.head)
    aside = {key: each for key, each in last.answers.items() if isinstance(each, SetAside)}
    return rolls.settled(game.rules, last.state, aside)


def notes(game: TableGame) -> list[Noted]:
    return memory.notes(game.events()) if game.view.last_note else []


def due(colony: Colony) -> list[Reminder]:
    return [each for each in colony.reminders if each.turn <= colony.turn]


def has_returned(game: TableGame) -> bool:
    """Whether the player comes from anywhere but this game's own pages."""
    came_from = urlsplit(request.referrer or "").path
    return game.revision > 0 and not came_from.startswith(url_for("games.show", game_id=game.id))


def stocks_in_play(rules: ColonyRules, colony: Colony) -> list[Stock]:
    """Without the horn, its three stocks show only if the colony has some."""
    of_horn = () if rules.horn.enabled else ("ploughs", "spears", "harvest")
    return [stock for stock in rules.stocks if stock not in of_horn or colony.stores[stock]]


def stocks_on_paper(rules: ColonyRules, colony: Colony) -> list[Stock]:
    """Not what the colony has none of, and could make only by a pattern that it has not learnt."""
    known = recipes(rules)
    locked = [ware for ware, status in patterns(rules).items() if status not in colony.statuses]
    unknown = {stock for ware in locked for stock in known[ware].gives}
    unknown -= {stock for ware in known.keys() - locked for stock in known[ware].gives}
    return [s for s in stocks_in_play(rules, colony) if s not in unknown or colony.stores[s]]


def landings(rules: ColonyRules, colony: Colony, shipment: Shipment) -> dict[object, str]:
    """What a referee can make of a shipment's date."""
    turns = range(colony.turn + 1, shipment.turn + rules.calendar.moons + 1)
    later: dict[object, str] = {turn: words.date(rules, turn) for turn in turns}
    return {colony.turn: "Now", **later, "lost": "Lost"}


def buildings(colony: Colony) -> list[tuple[int, str, int]]:
    """Each area and kind, with how many stand there."""
    counts = Counter([(each.area, each.kind) for each in colony.town.buildings])
    return sorted([(area, kind, count) for (area, kind), count in counts.items()])


def building_kinds(rules: ColonyRules) -> dict[str, str]:
    return dict(
        sorted([(k, words.building_name(rules, k)) for k in rules.buildings], key=lambda p: p[1])
    )


def terrains(rules: ColonyRules) -> dict[str, str]:
    return {each: capital(words.terrain_name(rules, each)) for each in rules.exploration.terrains}


def events(rules: ColonyRules) -> dict[str, str]:
    """All but the quiet moon, by name."""
    names = {key: words.record_name(rules, "events", key) for key in rules.events if key != "quiet"}
    return dict(sorted(names.items(), key=lambda pair: pair[1]))


def stock_label(rules: ColonyRules, stock: Stock) -> str:
    return capital(words.stock_name(rules, stock))


def known_places(rules: ColonyRules, colony: Colony) -> dict[int, str]:
    areas = sorted(colony.land.areas.items())
    return {0: "The town"} | {n: f"{n}: {words.area_words(rules, area)}" for n, area in areas}
