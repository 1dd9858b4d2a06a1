"""House rules in the making live in the page's address, so Back undoes and a bookmark keeps.

A draft is a rules file's text, packed. One too long for an address waits in the server's memory.
"""

import base64
import zlib
from hashlib import blake2s
from threading import Lock
from typing import Any

from flask import abort, request

from ploughshare.rules import Rules, parse_rules, shipped
from ploughshare.rules.files.text import MOST_BYTES
from ploughshare.rules.files.writing import as_toml
from ploughshare.rules.loading import is_shipped

LONGEST = 30_000
"""Characters of an address. Servers and browsers allow only so many."""
MOST_KEPT = 100
_MOST_UNPACKED = 4 * MOST_BYTES
"""More than a rules file may hold, so that a text that has grown too long can still be cut."""
_KEPT = "kept."

_long_drafts: dict[str, str] = {}
_keeping = Lock()


def address_of(rules: Rules) -> dict[str, Any]:
    """The query that `from_address` reads."""
    if is_shipped(rules):
        return {"rules": rules.name}
    return address_of_text(as_toml(rules, whole=False))


def address_of_text(text: str) -> dict[str, Any]:
    """The query that `text_from_address` reads."""
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
    if len(packed) <= LONGEST:
        return {"draft": packed}
    name = _KEPT + blake2s(packed.encode(), digest_size=12).hexdigest()
    with _keeping:
        _long_drafts.pop(name, None)
        _long_drafts[name] = packed
        if len(_long_drafts) > MOST_KEPT:
            del _long_drafts[next(iter(_long_drafts))]
    return {"draft": name}


def is_kept(address: dict[str, Any]) -> bool:
    """Whether only this server can read it."""
    return str(address.get("draft", "")).startswith(_KEPT)


def from_address() -> Rules:
    """A draft, or else a shipped set. Never a path: a page cannot name a file on the server."""
    if "draft" not in request.args:
        return shipped(request.args.get("rules", "charter"))
    return parse_rules(text_from_address())


def text_from_address() -> str:
    packed = request.args["draft"]
    if packed.startswith(_KEPT):
        gone = "These rules were too long for an address, and the server no longer holds them."
        packed = _long_drafts.get(packed) or abort(410, f"{gone} Open their file again.")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed), _MOST_UNPACKED)
    except (ValueError, zlib.error):
        content = b""
    if not unpacker.eof:
        abort(400, "The house rules in this address are cut short or damaged.")
    return content.decode(errors="replace")
