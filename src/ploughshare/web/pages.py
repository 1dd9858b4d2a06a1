"""Which page a game shows as it stands, and what goes on it."""

from typing import Any

from ploughshare.colony import needs
from ploughshare.colony.charter import score_by_source, terms
from ploughshare.colony.commands import PlayOn
from ploughshare.muster import engine as muster
from ploughshare.muster.season import Allocated
from ploughshare.play import ColonyGame, MusterGame
from ploughshare.story.news import difficulty_card, news
from ploughshare.web import art
from ploughshare.web.panels import area, battle, build, forge, govern, header, threats, trade, work
from ploughshare.web.screen import Screen
from ploughshare.web.sheet import Sheet

Page = tuple[str, dict[str, Any]]

_PANELS = {"build": build.build, "trade": trade.trade, "govern": govern.govern}


def colony_page(game: ColonyGame, screen: Screen) -> Page:
    sheet = Sheet(game, screen)
    rules, colony = sheet.rules, sheet.colony
    shared = {
        "sheet": sheet,
        "rules": rules,
        "colony": colony,
        "art": art,
        "terms": terms(rules, colony) if rules.charter.enabled else (),
    }
    if game.over:
        return "colony/ending.html", shared | {
            "score": score_by_source(rules, colony),
            "play_on": sheet.offer(PlayOn()),
            "battle": battle.horn_battle(sheet, sheet.this_moon),
        }
    deciding = colony.stage not in ("work", "investment")
    fresh = colony.stage == "work" and screen.seen != str(colony.turn)
    told = sheet.this_moon if deciding else sheet.last_moon
    panel = screen.panel if screen.panel in _PANELS else "build"
    return "colony/game.html", shared | {
        "header": header.header(sheet),
        "homeless": needs.homeless(rules, colony),
        "work": work.work(sheet),
        "forge": forge.forge(sheet),
        "camp": threats.camp_panel(sheet),
        "navy": threats.navy(sheet),
        "choices": threats.choices(sheet),
        "panel_name": panel,
        "panel": _PANELS[panel](sheet),
        "place": area.selected(sheet) if screen.view == "map" else None,
        "card": difficulty_card(rules, colony, told),
        "card_shown": fresh or deciding,
        "battle": battle.horn_battle(sheet, told) if fresh else None,
        "news": news(rules, colony, sheet.last_moon if colony.stage == "work" else sheet.this_moon),
    }


def muster_page(game: MusterGame) -> Page:
    rules, season = game.rules, game.view
    allocations = [event for event in game.events() if isinstance(event, Allocated)]
    # The last split stands until it is changed, as far as the iron goes.
    last = allocations[-1] if allocations else Allocated(0, 0, 0)
    spears = min(last.spears, season.iron)
    spare = season.iron - spears
    return "muster/ending.html" if game.over else "muster/game.html", {
        "rules": rules,
        "season": season,
        "allocations": allocations,
        "ploughs": spare if muster.must_forge_all(rules) else min(last.ploughs, spare),
        "spears": spears,
        "most_defenders": muster.most_defenders(rules, season),
    }
