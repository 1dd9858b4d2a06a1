"""House rules in the browser: load or edit them, see what differs, and put them to use."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.rules import (
    ColonyRules,
    Fault,
    MusterRules,
    Rules,
    RulesError,
    parse_rules,
    shipped_for,
    shipped_names,
)
from ploughshare.rules.cautions import warnings_of
from ploughshare.rules.loading import MOST_BYTES, base_of, is_shipped
from ploughshare.rules.settings import differences, nested, settings, with_typed
from ploughshare.rules.text import decoded
from ploughshare.rules.writing import as_toml, changed
from ploughshare.web.lab import drafts, rules_form
from ploughshare.web.serving.context import saves
from ploughshare.web.serving.downloads import download

blueprint = Blueprint("house_rules", __name__, url_prefix="/lab/rules")

_GAMES: dict[str, type[Rules]] = {"The colony": ColonyRules, "The Muster": MusterRules}


@blueprint.get("")
def show() -> str:
    return _page(drafts.from_address())


@blueprint.post("")
def edit() -> ResponseReturnValue:
    """Every button of the form takes in what was typed before it does its own work."""
    shown, form = drafts.from_address(), request.form
    typed = rules_form.edits(shown, form)
    part, table = form.get("part", _part(shown)), rules_form.list_of(_part(shown))
    try:
        rules = with_typed(shown, typed)
        if table and "remove" in form:
            rules = changed(rules, nested(_part(shown), False))
        elif table and ("add" in form or form.get("entry")):
            rules, part = rules_form.with_entry(rules, table, form.get("entry", ""))
        rules = _named(rules, form.get("name", shown.name))
        return _use(rules, form.get("use", "")) or _go_to(rules, part=part, _anchor="values")
    except RulesError as error:
        return _page(shown, error.faults, typed), 422


@blueprint.post("/load")
def load() -> ResponseReturnValue:
    file = request.files.get("file")
    content = file.read(MOST_BYTES + 1) if file else request.form.get("text", "")
    name = ((file and file.filename) or "").rpartition(".")[0] or "house rules"
    try:
        if not file and "text" not in request.form:
            raise RulesError([Fault("", "choose a rules file to load")])
        rules = parse_rules(content, name)
        return _go_to(_named(rules, rules.name))
    except RulesError as error:
        return _page(drafts.from_address(), error.faults, text=_readable(content)), 422


def _page(
    rules: Rules,
    faults: tuple[Fault, ...] = (),
    typed: Mapping[str, str] | None = None,
    text: str | None = None,
) -> str:
    colony = isinstance(rules, ColonyRules)
    default, part = base_of(rules), _part(rules)
    return render_template(
        "house_rules.html",
        rules=rules,
        default=default,
        colony=colony,
        address=drafts.address_of(rules),
        sets={title: shipped_for(kind) for title, kind in _GAMES.items()},
        form=rules_form,
        all_parts=rules_form.parts(rules),
        part=part,
        groups=rules_form.groups(rules, part, typed or {}, faults),
        faults=faults,
        differences=differences(default, rules),
        warnings=warnings_of(rules),
        text=text or as_toml(rules, whole=False),
        mending=bool(text),
    )


def _part(rules: Rules) -> str:
    """The part that is asked for, or failing that the first of its list, or the first of all."""
    asked, parts = request.args.get("part", ""), rules_form.parts(rules)
    alike = (each for each in parts if rules_form.list_of(each) == rules_form.list_of(asked))
    return asked if asked in parts else next(alike, parts[0])


def _named(rules: Rules, name: str) -> Rules:
    """Changed rules never pass under a shipped set's name."""
    name = name.strip()
    named = changed(rules, {"name": name or "house rules"})
    return _named(rules, "") if name in shipped_names() and not is_shipped(named) else named


def _go_to(
    rules: Rules, part: str | None = None, _anchor: str | None = None
) -> ResponseReturnValue:
    return redirect(url_for(".show", **drafts.address_of(rules), part=part, _anchor=_anchor), 303)


def _use(rules: Rules, use: str) -> ResponseReturnValue | None:
    colony = isinstance(rules, ColonyRules)
    if use == "download":
        return download(
            as_toml(rules, whole=False).encode(), rules.name, ".toml", "application/toml"
        )
    if use == "play":
        game = (saves().found_colony if colony else saves().start_muster)(rules=rules)
        return redirect(url_for("games.show", game_id=game.id), 303)
    if use == "study" and colony:
        return redirect(url_for("balance_lab.front", **drafts.address_of(rules)), 303)
    if use == "study":
        values: dict[str, Any] = {
            k.removeprefix("muster."): v.text for k, v in settings(rules).items()
        }
        return redirect(url_for("muster_lab.verdict", **values), 303)
    return None


def _readable(content: bytes | str) -> str | None:
    """A faulty file's text, to be mended on the page."""
    try:
        text = content if isinstance(content, str) else decoded(content)
    except ValueError:
        return None
    return text if len(content) <= MOST_BYTES and "\0" not in text else None
