"""What can be done with house rules, from the page of values and from the editor alike."""

from typing import Any

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from ploughshare.rules import ColonyRules, PrototypeRules, Rules, shipped_names
from ploughshare.rules.files.writing import as_toml, changed
from ploughshare.rules.loading import is_shipped
from ploughshare.rules.settings import settings
from ploughshare.web.lab import drafts
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.serving.downloads import download

_PAGES = {"values": "house_rules.show", "text": "house_rules.editor.show"}
_COLONY_PAGES = {"study": "balance_lab.front", "table": "table.founding.show"}


def named(rules: Rules, name: str) -> Rules:
    """Changed rules never pass under a shipped set's name."""
    name = name.strip()
    renamed = changed(rules, {"name": name or "house rules"})
    return named(rules, "") if name in shipped_names() and not is_shipped(renamed) else renamed


def put_to(rules: Rules, use: str) -> ResponseReturnValue | None:
    """None if there is no such use."""
    colony = isinstance(rules, ColonyRules)
    if use == "download":
        return as_file(as_toml(rules, whole=False), rules.name)
    if use == "play":
        game = (saves().found_colony if colony else saves().start_muster)(rules=rules)
        return to_game(game.id)
    if page := (_PAGES | _COLONY_PAGES if colony else _PAGES).get(use):
        return redirect(url_for(page, **drafts.address_of(rules)), 303)
    if use == "study" and isinstance(rules, PrototypeRules):
        return redirect(url_for("prototypes.verdict", **drafts.address_of(rules)), 303)
    if use == "study":
        values: dict[str, Any] = {
            k.removeprefix("muster."): v.text for k, v in settings(rules).items()
        }
        return redirect(url_for("muster_lab.verdict", **values), 303)
    return None


def as_file(text: str, name: str) -> ResponseReturnValue:
    return download(text.encode(), name, ".toml", "application/toml")
