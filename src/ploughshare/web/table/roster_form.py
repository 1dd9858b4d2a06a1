"""The founding page's roster: where it comes from, and the corrections made to its preview.

The server keeps nothing between previews, so a file travels in the form.
"""

import csv
from base64 import b64decode, b64encode
from hashlib import blake2s
from io import StringIO

from werkzeug.datastructures import FileStorage

from ploughshare.roster import FIELDS, MOST_BYTES, Choices, Roster, RosterError, preview
from ploughshare.web.table.fields import Form


def previewed_roster(form: Form, file: FileStorage | None) -> Roster:
    """Also writes into the form what the next preview needs."""
    source = _source(form, file)
    if not source and not file:
        return Roster()
    digest = _digest(source)
    same = not file and form.get("roster-source") == digest
    roster = preview(source, _choices(form) if same else Choices())
    if not same:
        form["roster-encoding"] = ""
    form["roster-source"] = digest
    form["roster-sheet-shown"] = roster.sheet or ""
    if isinstance(source, bytes):
        if roster.recruits:
            form["roster"] = _as_text(roster)
        form["roster-text-shown"] = _digest(form.get("roster", ""))
    return roster


def _source(form: Form, file: FileStorage | None) -> bytes | str:
    """A file's settlers are shown in the text box. Once that is changed, it is read instead."""
    kept, text = form.pop("roster-kept", ""), form.get("roster", "")
    if file:
        content: bytes = file.read(MOST_BYTES + 1)
        form["roster-file-name"] = (file.filename or "")[:80]
    elif not kept or form.get("roster-text-shown") != _digest(text):
        return text if text.strip() else ""
    elif "roster-remove" in form:
        form["roster"] = ""
        return ""
    else:
        try:
            content = b64decode(kept, validate=True)
        except ValueError:
            raise RosterError("The file did not come back whole. Bring it again.") from None
    if len(content) <= MOST_BYTES:
        form["roster-kept"] = b64encode(content).decode()
    return content


def _choices(form: Form) -> Choices:
    sheet, encoding = form.get("roster-sheet") or None, form.get("roster-encoding") or None
    if sheet and sheet != form.get("roster-sheet-shown"):
        return Choices(sheet)
    columns = {
        key.removeprefix("roster-column-"): field
        for key, chosen in form.items()
        for field in FIELDS
        if key.startswith("roster-column-") and chosen == field
    }
    rows = dict.fromkeys(form.getlist("roster-skip", int), False)
    return Choices(
        sheet, encoding, columns, rows | dict.fromkeys(form.getlist("roster-keep", int), True)
    )


def _digest(source: bytes | str) -> str:
    # A browser changes a text box's line endings.
    content = "\n".join(source.strip().splitlines()).encode() if isinstance(source, str) else source
    return blake2s(content).hexdigest()


def _as_text(roster: Roster) -> str:
    text = StringIO()
    rows = [(r.name, r.family, r.age, " ".join(r.skills), r.figure) for r in roster.recruits]
    csv.writer(text).writerows([("name", "family", "age", "skills", "figure"), *rows])
    return text.getvalue()
