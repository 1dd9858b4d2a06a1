"""House rules in the browser: load or edit them, see what differs, and put them to use."""

from collections.abc import Mapping
from contextlib import suppress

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
)
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.files.text import MOST_BYTES
from ploughshare.rules.files.writing import changed
from ploughshare.rules.loading import base_of
from ploughshare.rules.settings import differences, nested, with_typed
from ploughshare.web.lab import drafts, editor, rules_form, uses

blueprint = Blueprint("house_rules", __name__, url_prefix="/lab/rules")
blueprint.register_blueprint(editor.blueprint)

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
        rules = uses.named(rules, form.get("name", shown.name))
        return uses.put_to(rules, form.get("use", "")) or _go_to(rules, part=part, _anchor="values")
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
        return _go_to(uses.named(rules, rules.name))
    except RulesError as error:
        with suppress(ValueError):
            if text := editor.as_text(content) if isinstance(content, bytes) else content:
                return editor.page(text), 422
        return _page(drafts.from_address(), error.faults), 422


def _page(
    rules: Rules,
    faults: tuple[Fault, ...] = (),
    typed: Mapping[str, str] | None = None,
) -> str:
    colony = isinstance(rules, ColonyRules)
    default, part = base_of(rules), _part(rules)
    return render_template(
        "lab/house_rules.html",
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
    )


def _part(rules: Rules) -> str:
    """The part that is asked for, or failing that the first of its list, or the first of all."""
    asked, parts = request.args.get("part", ""), rules_form.parts(rules)
    alike = (each for each in parts if rules_form.list_of(each) == rules_form.list_of(asked))
    return asked if asked in parts else next(alike, parts[0])


def _go_to(
    rules: Rules, part: str | None = None, _anchor: str | None = None
) -> ResponseReturnValue:
    return redirect(url_for(".show", **drafts.address_of(rules), part=part, _anchor=_anchor), 303)
