"""Reading numbers out of a submitted form."""

from collections.abc import Mapping

from ploughshare.play import Refused


def whole_number(form: Mapping[str, str], field: str, label: str) -> int:
    """A blank is 0."""
    text = form.get(field, "").strip()
    try:
        return int(text or "0")
    except ValueError:
        raise Refused(f"{label} must be a whole number, not “{text[:20]}”.", "malformed") from None


def number_or_none(form: Mapping[str, str], field: str, label: str) -> int | None:
    return whole_number(form, field, label) if form.get(field, "").strip() else None
