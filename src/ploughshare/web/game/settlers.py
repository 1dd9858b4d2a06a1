"""The colony's books: its settlers, one by one."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ploughshare.colony.commands import MoveSettler, SetHunting
from ploughshare.rules import ColonyRules
from ploughshare.story.chronicle import life
from ploughshare.story.text import words
from ploughshare.story.text.effects import modifier_words
from ploughshare.story.text.grammar import sentence
from ploughshare.web.game.routes import attempt
from ploughshare.web.game.screen import Screen
from ploughshare.web.game.sheet import Sheet
from ploughshare.web.serving.context import colony_game

blueprint = Blueprint("books", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/settlers")
def settlers(game_id: str) -> str:
    game = colony_game(game_id)
    return render_template("colony/settlers.html", game=game, rules=game.rules, colony=game.view)


@blueprint.get("/settlers/<int:number>")
def settler(game_id: str, number: int, notice: str = "") -> str:
    game = colony_game(game_id)
    sheet = Sheet(game, Screen())
    found = game.view.everyone().get(number)
    if found is None:
        abort(404, f"Nobody with the number {number} has lived in {game.name}.")
    return render_template(
        "colony/settler.html",
        game=game,
        sheet=sheet,
        rules=game.rules,
        colony=game.view,
        settler=found,
        gone=next((each for each in game.view.departed if each.settler.id == number), None),
        jobs={
            job: sheet.offer(MoveSettler(number, job))
            for job in sheet.rules.jobs
            if job != "governor"
        },
        steady=sheet.offer(SetHunting(number, "steady")),
        bold=sheet.offer(SetHunting(number, "bold")),
        traits=[_trait(game.rules, key) for key in found.traits],
        life=life(game.rules, game.view, sheet.history, number),
        notice=notice,
    )


def _trait(rules: ColonyRules, key: str) -> tuple[str, str]:
    """Its name, and its text with what it does."""
    trait = rules.traits[key]
    does = modifier_words(rules, trait.modifies, trait.shuts, own=True)
    about = [sentence(each) for each in (words.worded(rules, trait.text), *does) if each]
    return words.record_name(rules, "traits", key), " ".join(about)


@blueprint.post("/settlers/<int:number>")
def order_settler(game_id: str, number: int) -> ResponseReturnValue:
    if failure := attempt(colony_game(game_id)):
        return settler(game_id, number, failure[0]), failure[1]
    return redirect(request.path, 303)
