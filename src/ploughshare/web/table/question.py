"""The page of an open question, which stands in for the game's own."""

from typing import Any

from flask import request

from ploughshare.colony.events import Event, Happened
from ploughshare.core.questions import LotQuestion, RollQuestion
from ploughshare.play.asking import Asking
from ploughshare.play.table import TableGame
from ploughshare.story.news.moon import cards, news
from ploughshare.story.table import rolls
from ploughshare.story.table.brief import brief
from ploughshare.web.game.screen import Screen
from ploughshare.web.table.answers import as_form


def question_page(game: TableGame, asking: Asking, screen: Screen) -> tuple[str, dict[str, Any]]:
    rules, colony, question = game.rules, asking.colony, asking.question
    context: dict[str, Any] = {
        "rules": rules,
        "colony": colony,
        "screen": screen,
        "asking": asking,
        "question": question,
        "chain": rolls.settled(rules, colony, asking.answers),
        "spare": rolls.settled(rules, colony, asking.spare),
        "overruled": rolls.overruled(rules, colony, question, asking.entered),
        "sent": request.form if _still_asked(asking) else as_form(asking.entered),
        "cards": cards(rules, colony, _scene_so_far(game, asking)),
        "news": news(rules, colony, asking.events),
    }
    if isinstance(question, RollQuestion):
        roll = rolls.roll_card(rules, colony, question, asking.answers, asking.about)
        return "table/roll.html", context | {"roll": roll}
    if isinstance(question, LotQuestion):
        lot = {
            "title": rolls.lot_title(rules, question.purpose),
            "help": rolls.lot_help(rules, colony, question, asking.about),
            "choices": rolls.lot_choices(rules, colony, question),
        }
        return "table/lot.html", context | lot
    written = brief(rules, colony, question.battle, asking.about)
    return "table/battle.html", context | {"brief": written}


def _scene_so_far(game: TableGame, asking: Asking) -> list[Event]:
    """The waiting command's events, after the opening of any event whose choice it answers."""
    earlier = game.events(game.view.turn) if game.view.choice else []
    openings = [at for at, event in enumerate(earlier) if isinstance(event, Happened)]
    return [*earlier[max(openings, default=0) :], *asking.events]


def _still_asked(asking: Asking) -> bool:
    """Whether the request held an answer to this very question, which was then not taken."""
    form = request.form
    return form.get("question") == asking.question.key and not {"do", "undo"} & form.keys()
