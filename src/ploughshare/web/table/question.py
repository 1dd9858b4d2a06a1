"""The page of an open question, which stands in for the game's own."""

from typing import Any

from flask import request

from ploughshare.core.questions import LotQuestion, RollQuestion
from ploughshare.play.asking import Asking
from ploughshare.play.table import TableGame
from ploughshare.story.news.moon import difficulty_card, news
from ploughshare.story.table import rolls
from ploughshare.story.table.brief import brief
from ploughshare.web.game.screen import Screen
from ploughshare.web.table.answers import as_form


def question_page(game: TableGame, asking: Asking, screen: Screen) -> tuple[str, dict[str, Any]]:
    rules, colony, question = game.rules, asking.colony, asking.question
    card = difficulty_card(rules, colony, asking.events)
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
        "card": card,
        "news": news(rules, colony, asking.events),
    }
    if isinstance(question, RollQuestion):
        roll = rolls.roll_card(rules, colony, question, asking.answers)
        return "table/roll.html", context | {"roll": roll}
    if isinstance(question, LotQuestion):
        lot = {
            "title": rolls.lot_title(question),
            "choices": rolls.lot_choices(rules, colony, question),
        }
        return "table/lot.html", context | lot
    return "table/battle.html", context | {"brief": brief(rules, colony, question.battle)}


def _still_asked(asking: Asking) -> bool:
    """Whether the request held an answer to this very question, which was then not taken."""
    form = request.form
    return form.get("question") == asking.question.key and not {"do", "undo"} & form.keys()
