"""What the owner's and the testers' routes share: the store, and reading their forms."""

from collections.abc import Iterable, Mapping

import msgspec
from flask import request

from ploughshare.play import Refused, SaveError, Stale
from ploughshare.playtest.questions import Question
from ploughshare.playtest.store import Seat, Studies
from ploughshare.playtest.study import Id, Ratings
from ploughshare.web.game.forms import whole_number
from ploughshare.web.serving.context import saves


def studies() -> Studies:
    return Studies(saves().database)


def status_of(error: Exception) -> int:
    return 409 if isinstance(error, Stale) else 503 if isinstance(error, SaveError) else 422


def number(field: str, label: str) -> int:
    """A blank is not taken for 0: nothing here has a default."""
    if not request.form.get(field, "").strip():
        raise Refused(f"{label} needs a number.", "unanswered")
    return whole_number(request.form, field, label)


def ratings(asked: Iterable[Question]) -> Ratings:
    given = {question.key: request.form.get(question.key) or None for question in asked}
    try:
        return msgspec.convert(given, Ratings, strict=False)
    except msgspec.ValidationError:
        raise Refused("An answer is a whole number from 1 to 7.", "malformed") from None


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


def typed(seat: Seat) -> Mapping[str, str]:
    """What a refused form held, to be shown again. A stale one must not fill in a later turn."""
    return request.form if request.form.get("revision") == str(seat.revision) else {}
