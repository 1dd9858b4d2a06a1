"""What a game has to read: its rulebook and its chronicle."""

from flask import Blueprint, Response, render_template, request
from msgspec.structs import replace

from ploughshare.core.memo import cached
from ploughshare.play import ColonyGame
from ploughshare.rules import ColonyRules, Rules
from ploughshare.story.chronicle import Chronicle, chronicle, markdown
from ploughshare.story.rulebook import Entry, rulebook
from ploughshare.web.serving.context import colony_game, saves, testing
from ploughshare.web.serving.downloads import download

blueprint = Blueprint("reading", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/rulebook")
def rules(game_id: str) -> str:
    game = saves().open(game_id)
    sought = request.args.get("q", "")[:200]
    words = sought.casefold().split()
    chapters = [
        (chapter.title, [entry for entry in chapter.entries if _mentions(entry, words)])
        for chapter in rulebook(_unnamed(game.rules) if testing() else game.rules)
    ]
    about = {"rules": game.rules, "colony": game.view} if isinstance(game, ColonyGame) else {}
    found = [(title, entries) for title, entries in chapters if entries]
    return render_template("rulebook.html", game=game, chapters=found, sought=sought, **about)


@blueprint.get("/chronicle")
def story(game_id: str) -> str:
    game = colony_game(game_id)
    about = {"rules": game.rules, "colony": game.view}
    return render_template("colony/chronicle.html", game=game, book=_chronicle(game), **about)


@blueprint.get("/chronicle.md")
def story_as_markdown(game_id: str) -> Response:
    game = colony_game(game_id)
    return download(markdown(_chronicle(game)).encode(), game.name, ".md", "text/markdown")


def _unnamed(rules: Rules) -> Rules:
    """A tester is not told the name of a rank, in which the arms of a study may differ."""
    return _without_variants(rules) if isinstance(rules, ColonyRules) else rules


@cached
def _without_variants(rules: ColonyRules) -> ColonyRules:
    return replace(rules, variants={})


def _chronicle(game: ColonyGame) -> Chronicle:
    return chronicle(game.rules, game.view, game.events(), game.name)


def _mentions(entry: Entry, words: list[str]) -> bool:
    passages = [passage.text for paragraph in entry.paragraphs for passage in paragraph]
    text = " ".join([entry.id, entry.number, entry.title, *passages, str(entry.table or "")])
    return all(word in text.casefold() for word in words)
