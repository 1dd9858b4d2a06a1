"""Which page a game shows as it stands, and what goes on it."""

from typing import Any

from flask import request

from ploughshare.bots.placement import placement
from ploughshare.colony.commands import GiveUp, PlayOn
from ploughshare.colony.economy import needs
from ploughshare.muster import engine as muster
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.season import Allocated
from ploughshare.play import ColonyGame, MusterGame
from ploughshare.play.sharing import Shared
from ploughshare.reports.fortunes import fortunes
from ploughshare.rules import PrototypeRules
from ploughshare.rules.loading import is_shipped
from ploughshare.story.advice.tasks import Task, first_tasks
from ploughshare.story.advice.war import all_clear
from ploughshare.story.advice.warnings import warnings
from ploughshare.story.chronicle import remembered, turning
from ploughshare.story.news.ending import cause_of_departure, verdict
from ploughshare.story.news.moon import news, reports
from ploughshare.web.founding import onward
from ploughshare.web.game.panels import (
    area,
    bargain,
    battle,
    build,
    charter,
    decision,
    deck,
    forge,
    govern,
    header,
    strip,
    threats,
    trade,
    work,
)
from ploughshare.web.game.prototype import prototype_page
from ploughshare.web.game.screen import Screen
from ploughshare.web.game.sheet import Sheet
from ploughshare.web.serving.context import saves

Page = tuple[str, dict[str, Any]]

_PANELS = {"build": build.build, "trade": trade.trade, "govern": govern.govern}
_TEACHING_YEARS = 2


def colony_page(game: ColonyGame, screen: Screen) -> Page:
    sheet = Sheet(game, battle.expecting(game.view, screen))
    rules, colony = sheet.rules, sheet.colony
    template, context = _ending(sheet) if game.over else _moon(sheet)
    goals = charter.goals(sheet)
    return template, context | {"sheet": sheet, "rules": rules, "colony": colony, "goals": goals}


def _moon(sheet: Sheet) -> Page:
    rules, colony, screen = sheet.rules, sheet.colony, sheet.screen
    working = colony.stage == "work"
    told, named = (sheet.last_moon, sheet.last_named) if working else (sheet.this_moon, colony)
    tabs = [name for name in _PANELS if name != "govern" or govern.is_useful(sheet)]
    navy = threats.navy(sheet)
    # Under the rumours there is no room for them above every panel.
    if rules.warbands and (colony.threats.camp or (navy and colony.stage != "navy")):
        tabs.append("threats")
    panel = screen.panel if screen.panel in tabs else "build"
    placing = placement(rules, colony) if working else None
    anvil: forge.ForgePanel | bargain.BargainPanel | None = None
    course = bargain.course(sheet) if rules.warbands else None
    if course:
        anvil = bargain.panel(sheet, course)
    elif forge.is_useful(sheet):
        anvil = forge.forge(sheet)
    return "colony/game.html", {
        "header": header.header(sheet),
        "homeless": needs.homeless(rules, colony),
        "work": work.work(sheet),
        "placing": sheet.offer(placing) if placing else None,
        "forge": anvil,
        "camp": threats.camp_panel(sheet) if panel == "threats" or not rules.warbands else None,
        "navy": navy,
        "decision": decision.decision(sheet),
        "statuses": strip.statuses(sheet),
        "tables": strip.tables(sheet),
        "tabs": tabs,
        "panel_name": panel,
        "panel": _PANELS[panel](sheet) if panel in _PANELS else None,
        "place": area.selected(sheet) if screen.view == "map" else None,
        "deck": deck.deck(sheet),
        "coming": battle.coming(sheet),
        "scenes": battle.scenes(sheet),
        "news": news(rules, named, told),
        "cautions": warnings(rules, colony, anvil.order if anvil else None, course),
        "all_clear": all_clear(rules, colony, course),
        "time_left": charter.time_left(sheet),
        "tasks": _tasks(sheet),
        "give_up": sheet.offer(GiveUp()),
    }


def _tasks(sheet: Sheet) -> list[Task]:
    """None once they are done, dismissed or outgrown."""
    outgrown = sheet.rules.calendar.year(sheet.colony.turn) > _TEACHING_YEARS
    if outgrown or request.cookies.get("tasks") == "hidden":
        return []
    tasks = first_tasks(sheet.rules, sheet.colony, sheet.history)
    return [] if all(task.done for task in tasks) else tasks


def _ending(sheet: Sheet) -> Page:
    rules, colony = sheet.rules, sheet.colony
    scenes = battle.scenes(sheet)
    if scenes and scenes.comes_first:
        return "colony/last_fight.html", {"scenes": scenes}
    return "colony/ending.html", {
        "verdict": verdict(rules, colony, sheet.history),
        "turning": turning(rules, colony, sheet.history),
        "lives": remembered(rules, colony, sheet.history),
        "score": charter.score(sheet),
        "figures": fortunes(rules, colony, sheet.history),
        "dead": [
            (gone, cause_of_departure(sheet.rules, gone.cause))
            for gone in colony.departed
            if gone.died
        ],
        "next_games": onward(sheet.game, saves().honours.attempts()) if rules.variants else [],
        "shared_line": Shared(rules, sheet.game.seed_once_over).line,
        "play_on": sheet.offer(PlayOn()),
        "scenes": scenes,
        "reports": reports(rules, colony, sheet.this_moon),
    }


def muster_page(game: MusterGame) -> Page:
    rules, season = game.rules, game.view
    if isinstance(rules, PrototypeRules) and isinstance(season, PrototypeSeason):
        return prototype_page(game, rules, season)
    allocations = [event for event in game.events() if isinstance(event, Allocated)]
    # The last split stands until it is changed, as far as the iron goes.
    last = allocations[-1] if allocations else Allocated(0, 0, 0)
    spears = min(last.spears, season.iron)
    spare = season.iron - spears
    return "muster/ending.html" if game.over else "muster/game.html", {
        "rules": rules,
        "season": season,
        "as_shipped": is_shipped(rules),
        "ploughs": spare if muster.must_forge_all(rules) else min(last.ploughs, spare),
        "spears": spears,
        "most_defenders": muster.most_defenders(rules, season),
    }
