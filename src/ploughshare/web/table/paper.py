"""Sheets to print, and files to take away."""

from flask import Blueprint, Response, abort, render_template

from ploughshare.colony.economy import needs
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.state.town import amenities
from ploughshare.core.questions import BattleQuestion
from ploughshare.reports.accounts import ledger_csv, roster_csv
from ploughshare.reports.campaign import campaign_page
from ploughshare.rules.files.writing import as_toml
from ploughshare.story.table.brief import brief
from ploughshare.story.table.reference import asides, every_table, records
from ploughshare.story.table.war import rumoured
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital
from ploughshare.story.text.war import gear_line
from ploughshare.web import art
from ploughshare.web.serving.downloads import download
from ploughshare.web.table.desk import table_game

blueprint = Blueprint("paper", __name__, url_prefix="/games/<game_id>/paper")


@blueprint.get("/colony")
def colony(game_id: str) -> str:
    game = table_game(game_id)
    rules, colony = game.rules, game.so_far
    figures = {
        "Settlers": colony.size,
        "Beds": amenities(rules, colony.town).beds,
        f"{capital(words.stock_name(rules, 'food'))} eaten": needs.meal(rules, colony),
        "Firewood": needs.firewood(rules, colony),
        capital(words.noun(rules, "defence")): defence(rules, colony).strength,
        capital(words.noun(rules, "hardship")): colony.hardship,
    }
    held = {stock: gear_line(rules, stock) for stock in rules.gear if colony.stores[stock]}
    shown = {"figures": figures, "bands": rumoured(rules, colony), "gear": held}
    return render_template(
        "table/print_colony.html", game=game, rules=rules, colony=colony, **shown
    )


@blueprint.get("/map")
def land(game_id: str) -> str:
    game = table_game(game_id)
    return render_template("table/print_map.html", game=game, rules=game.rules, colony=game.so_far)


@blueprint.get("/tables")
def tables(game_id: str) -> str:
    game = table_game(game_id)
    about = {"game": game, "rules": game.rules, "colony": game.view}
    reference = {"tables": every_table(game.rules), "asides": asides(game.rules)}
    return render_template(
        "table/print_tables.html", records=records(game.rules), **reference, **about
    )


@blueprint.get("/brief")
def battle(game_id: str) -> str:
    game = table_game(game_id)
    asking = game.asking
    if asking is None or not isinstance(asking.question, BattleQuestion):
        abort(404, "No battle is waiting to be fought.")
    written = brief(game.rules, asking.colony, asking.question.battle, asking.about)
    about = {"game": game, "rules": game.rules, "colony": asking.colony}
    return render_template("table/print_brief.html", brief=written, **about)


@blueprint.get("/chronicle.html")
def chronicle(game_id: str) -> Response:
    game = table_game(game_id)
    colony = game.so_far
    drawn = art.standalone(art.land(game.rules, colony, None, None))
    page = campaign_page(game.name, game.rules, colony, game.events_so_far(), drawn)
    return download(page.encode(), game.name, "-chronicle.html", "text/html")


@blueprint.get("/rules.toml")
def rules_file(game_id: str) -> Response:
    game = table_game(game_id)
    content = as_toml(game.rules, whole=False).encode()
    return download(content, game.name, "-rules.toml", "application/toml")


@blueprint.get("/roster.csv")
def roster(game_id: str) -> Response:
    game = table_game(game_id)
    return download(roster_csv(game.so_far), game.name, "-roster.csv", "text/csv")


@blueprint.get("/ledger.csv")
def ledger(game_id: str) -> Response:
    game = table_game(game_id)
    return download(
        ledger_csv(game.rules, game.events_so_far()), game.name, "-ledger.csv", "text/csv"
    )
