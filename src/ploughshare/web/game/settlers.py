"""The colony's books: its settlers, one by one."""

from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ploughshare.colony.commands import MoveSettler, SetHunting
from ploughshare.story.chronicle import life
from ploughshare.story.text import portraits
from ploughshare.web.game.routes import attempt
from ploughshare.web.game.screen import Screen
from ploughshare.web.game.sheet import Sheet
from ploughshare.web.serving.context import colony_game

blueprint = Blueprint("settlers", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/settlers")
def settlers(game_id: str) -> str:
    game = colony_game(game_id)
    rules, colony = game.rules, game.view
    roll = [(each, portraits.suits(rules, each)) for each in colony.people.settlers]
    talents = Counter([job for _, suits in roll for job, good in suits.items() if good])
    wanted = request.args.get("good_at", "")
    wanted = wanted if wanted in talents else ""
    return render_template(
        "colony/settlers.html",
        game=game,
        rules=rules,
        colony=colony,
        roll=[(each, suits) for each, suits in roll if not wanted or suits.get(wanted)],
        talents={job: talents[job] for job in rules.jobs if talents[job]},
        wanted=wanted,
        traits={key: portraits.trait(rules, key) for key in colony.people.bearers},
        gone=[(each.settler, portraits.fate(rules, each)) for each in colony.departed],
    )


@blueprint.get("/settlers/<int:number>")
def settler(game_id: str, number: int, notice: str = "") -> str:
    game = colony_game(game_id)
    sheet = Sheet(game, Screen())
    found = game.view.everyone().get(number)
    if found is None:
        abort(404, f"Nobody with the number {number} has lived in {game.name}.")
    rules, colony = game.rules, game.view
    gone = next((each for each in colony.departed if each.settler.id == number), None)
    gear = colony.armoury.by_owner.get(number, ())
    return render_template(
        "colony/settler.html",
        game=game,
        sheet=sheet,
        rules=rules,
        colony=colony,
        settler=found,
        gone=gone,
        fate=portraits.fate(rules, gone) if gone else "",
        jobs={
            job: sheet.offer(MoveSettler(number, job))
            for job in sheet.rules.jobs
            if job != "governor"
        },
        steady=sheet.offer(SetHunting(number, "steady")),
        bold=sheet.offer(SetHunting(number, "bold")),
        traits=[portraits.trait(rules, key) for key in found.traits],
        suits=portraits.suits(rules, found),
        relatives=portraits.relatives(rules, colony, found),
        losses=list(portraits.losses(rules, colony, found)),
        gear=[(each.stock, portraits.piece_words(rules, colony, each)) for each in gear],
        horns=portraits.horns_stood(rules, colony, found),
        life=life(rules, colony, sheet.history, number),
        notice=notice,
    )


@blueprint.post("/settlers/<int:number>")
def order_settler(game_id: str, number: int) -> ResponseReturnValue:
    if failure := attempt(colony_game(game_id)):
        return settler(game_id, number, failure[0]), failure[1]
    return redirect(request.script_root + request.path, 303)
