"""What the owner's and the testers' routes share: the store, and reading their forms."""

from collections.abc import Iterable, Mapping

import msgspec
from flask import current_app, request

from ploughshare.play import Refused, Stale
from ploughshare.playtest.questions import CHANGE, POINTS, Answer, Question
from ploughshare.playtest.store import Seat, Studies
from ploughshare.playtest.study import Id, prose
from ploughshare.web.serving.context import saves
from ploughshare.web.serving.forms import number_or_none


def studies() -> Studies:
    return Studies(saves().database)


def number(field: str, label: str) -> int:
    """A blank is not taken for 0: nothing here has a default."""
    if (given := number_or_none(request.form, field, label)) is None:
        raise Refused(f"{label} needs a number.", "unanswered")
    return given


def require_sure(done: str) -> None:
    if "sure" not in request.form:
        raise Refused(f"Nothing was {done}: tick the box to say that you mean it.", "unsure")


def answers(asked: Iterable[Question], required: bool = True) -> dict[str, Answer]:
    """Nobody has to answer in words."""
    given: dict[str, Answer] = {}
    for question in asked:
        typed = request.form.get(question.key, "")
        if question.kind == "text":
            given[question.key] = prose(typed, "answer") or None
        elif typed in map(str, POINTS[question.kind]):
            given[question.key] = int(typed)
        elif typed:
            wanted = "a whole number from 1 to 7" if question.kind == "scale" else "yes or no"
            raise Refused(f"An answer is {wanted}.", "malformed")
        elif required:
            raise Refused(f"Please answer: {question.text}", "unanswered")
    return given


def form_id() -> str:
    """The id that a form was given for what it makes, so that sent twice it makes one."""
    try:
        found: str = msgspec.convert(request.form.get("id"), Id)
    except msgspec.ValidationError:
        raise Refused("That form was incomplete. Please send it again.", "malformed") from None
    return found


def require_fresh(seat: Seat) -> None:
    if number("revision", "The form’s revision") != seat.revision:
        raise Stale


def for_tester(error: Exception) -> str:
    if isinstance(error, Refused | Stale):
        return str(error)
    # The cause names the owner's folders or rules, so it goes to the owner's terminal.
    current_app.logger.error("%s", error)
    return "The study’s records cannot be reached, so nothing was saved. Tell the facilitator."


def about(seat: Seat) -> dict[str, object]:
    """All that a tester's plain pages are told of their study."""
    return {
        "nickname": seat.tester.nickname,
        "unit": seat.study.unit,
        "of_colony": seat.study.of_colony,
        "number": len(seat.played) + 1,
        "seasons": seat.study.seasons,
        "revision": seat.revision,
        "own_briefing": seat.study.briefing,
        "change": CHANGE,
        "typed": typed(seat),
    }


def typed(seat: Seat) -> Mapping[str, str]:
    """What a refused form held, to be shown again. A stale one must not fill in a later turn."""
    return request.form if request.form.get("revision") == str(seat.revision) else {}
