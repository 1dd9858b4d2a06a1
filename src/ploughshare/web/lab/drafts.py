"""House rules in the making live in the page's address, so Back undoes and a bookmark keeps."""

import base64
import zlib
from typing import Any

from flask import abort, request

from ploughshare.rules import Fault, Rules, RulesError, parse_rules, shipped, shipped_names
from ploughshare.rules.loading import MOST_BYTES
from ploughshare.rules.writing import as_toml

LONGEST = 30_000
"""Characters of an address. Servers and browsers allow only so many."""


def address_of(rules: Rules) -> dict[str, Any]:
    """The query that `from_address` reads. Raises RulesError."""
    if rules.name in shipped_names() and rules == shipped(rules.name):
        return {"rules": rules.name}
    packed = base64.urlsafe_b64encode(zlib.compress(as_toml(rules, whole=False).encode(), 9))
    if len(packed) > LONGEST:
        problem = "these changes are too many for the browser to hold; use the command line"
        raise RulesError([Fault("", problem)])
    return {"draft": packed.decode()}


def from_address() -> Rules:
    """A draft, or else a shipped set. Never a path: a page cannot name a file on the server."""
    if "draft" not in request.args:
        return shipped(request.args.get("rules", "charter"))
    try:
        packed = base64.urlsafe_b64decode(request.args["draft"])
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(packed, MOST_BYTES)
    except (ValueError, zlib.error):
        content = b""
    if not content or not unpacker.eof:
        abort(400, "The house rules in this address are cut short or damaged.")
    return parse_rules(content)
