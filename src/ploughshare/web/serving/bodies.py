"""How much a request may hold: little, unless its route takes a file."""

from flask import abort, request

from ploughshare.playtest.files import exchange
from ploughshare.saves.limits import MB, MOST_BYTES

LARGEST = 2 * MOST_BYTES
"""What the server takes in at all. It is well above any route's, so that ours is the refusal."""

TESTERS = 64 * 1024
"""What anyone but the owner may send."""

_FORM = MB
# By endpoint, or else by blueprint. Each route then holds its file to a limit of its own.
_UPLOADS = {
    "lobby.import_game": MOST_BYTES,
    "studies.owner": exchange.MOST_BYTES,
    "house_rules": 8 * MB,
    "table": 8 * MB,
}


def hold_to_size() -> None:
    names = [request.endpoint or "", *request.blueprints]
    takes_file = request.mimetype == "multipart/form-data"
    file = next((_UPLOADS[name] for name in names if takes_file and name in _UPLOADS), 0)
    request.max_content_length = file + _FORM
    if (request.content_length or 0) > file + _FORM:
        most = (file or _FORM) // MB
        abort(413, f"That is too much to send here: at most {most} MB. Nothing was done.")
