"""Reading the fields that table mode's forms share."""

from typing import Any, TypeVar

import msgspec
from werkzeug.datastructures import MultiDict

from ploughshare.play import Refused
from ploughshare.saves.records import TableAids

Form = MultiDict[str, str]
_Built = TypeVar("_Built")

AIDS = {
    "own_dice": ("Own dice", "You roll, and type or tap the faces."),
    "own_battles": (
        "Battles on the table",
        "A fight pauses with a brief, and you enter the result.",
    ),
    "referee": ("The referee’s word", "Change anything, with or without a reason."),
    "own_lots": (
        "Pick who dies or leaves",
        "Also who falls ill, who feuds and where a band camps.",
    ),
    "memory": ("Memory", "Notes, reminders and “Where we were”."),
    "paper": ("Paper", "Sheets to print, and files to take away."),
}


def aids_of(form: Form) -> TableAids:
    return TableAids(**{aid: aid in form.getlist("aid") for aid in AIDS})


def built(kind: type[_Built], /, **fields: Any) -> _Built:
    """For fields that a form gives as text, and that must be one of a few words."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise Refused(f"The form cannot be read: {error}.", "malformed") from None
