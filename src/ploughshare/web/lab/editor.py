"""A rules file edited as text, with its faults beside it and any of its events on trial."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import blake2s
from importlib.resources import files
from typing import Any, NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.rules import (
    ColonyRules,
    Fault,
    MusterRules,
    Rules,
    RulesError,
    parse_rules,
    shipped,
    shipped_for,
    shipped_names,
)
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.content import pictures
from ploughshare.rules.faults import MOST_TOLD
from ploughshare.rules.files.catalogue import shipped_text
from ploughshare.rules.files.text import MOST_BYTES, parsed, text_of
from ploughshare.rules.loading import parse_layers
from ploughshare.story.text.grammar import sentence
from ploughshare.web.art.sprites import EDITION
from ploughshare.web.lab import drafts, trial, uses
from ploughshare.web.lab.locating import line_of, lines_of

blueprint = Blueprint("editor", __name__, url_prefix="/text")

EXAMPLE = files("ploughshare.web.lab") / "example.toml"
_LATEST_TURN = 999
_MOST_THROWS = 1_000_000


class Finding(NamedTuple):
    fault: Fault
    line: int | None


@blueprint.get("")
def show() -> ResponseReturnValue:
    # A browser keeps what was typed for its Back button only if it may store the page.
    return page(_text()), {"Cache-Control": "private, max-age=0"}


@blueprint.post("")
def send() -> ResponseReturnValue:
    """The text goes into the address before all else, so that a reload asks nothing."""
    request.max_form_memory_size = request.max_content_length
    form = request.form
    text, use = _with_plain_ends(form["text"]), form.get("use", "")
    if use == "save":
        return uses.as_file(text, _name_in(text))
    with suppress(RulesError):
        if use and (answer := uses.put_to(_rules(text), use)):
            return answer
    event, turn, throw = form.get("event"), form.get("turn"), form.get("again", form.get("throw"))
    address = drafts.address_of_text(text)
    return redirect(url_for(".show", event=event, turn=turn, throw=throw, **address), 303)


@blueprint.post("/open")
def open_file() -> ResponseReturnValue:
    file = request.files.get("file")
    try:
        if not file:
            raise ValueError("choose a rules file to open")
        text = as_text(file.read(MOST_BYTES + 1))
    except ValueError as problem:
        return page(_text(), notice=f"Nothing was opened: {problem}."), 422
    return redirect(url_for(".show", **drafts.address_of_text(text)), 303)


def as_text(content: bytes) -> str:
    """Raises ValueError."""
    if "\0" in (text := text_of(content)):
        raise ValueError("that is not a text file")
    return _with_plain_ends(text)


def page(text: str, notice: str = "") -> str:
    rules, found = _read(text)
    lines = lines_of(text) if all(fault.key for fault in found) else {}
    return render_template(
        "lab/editor/page.html",
        notice=notice,
        text=text,
        digest=blake2s(text.encode(), digest_size=6).hexdigest(),
        address=drafts.address_of_text(text),
        sets=[*shipped_for(ColonyRules), *shipped_for(MusterRules)],
        name=rules.name if rules else _name_in(text),
        rules=rules,
        findings=_in_order(found[:MOST_TOLD], lines),
        count=len(found),
        preview=_preview(rules, lines) if isinstance(rules, ColonyRules) else None,
        sentence=sentence,
        pictures=pictures,
        edition=EDITION,
        held=request.headers.get("Held", "").split(),
    )


def _text() -> str:
    """A draft, a shipped set or the example. Never a path."""
    if "draft" in request.args:
        return drafts.text_from_address()
    if "rules" in request.args:
        name = shipped(request.args["rules"]).name
        return shipped_text(name) if name in shipped_names() else f'extends = "{name}"\n'
    return EXAMPLE.read_text(encoding="utf-8")


def _with_plain_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _rules(text: str) -> Rules:
    rules = parse_rules(text)
    return uses.named(rules, rules.name)


def _read(text: str) -> tuple[Rules | None, Sequence[Fault]]:
    """The rules and their warnings, or else the faults."""
    try:
        loaded = parse_layers(text)
    except RulesError as error:
        return None, error.faults
    return loaded.rules, warnings_of(loaded.rules, loaded.layers)


def _name_in(text: str) -> str:
    """A text with faults can be saved too."""
    with suppress(ValueError):
        if isinstance(name := parsed(text[:MOST_BYTES]).get("name"), str):
            return name[:60]
    return "house rules"


def _in_order(faults: Sequence[Fault], lines: Mapping[str, int]) -> list[Finding]:
    findings = [Finding(fault, line_of(fault, lines)) for fault in faults]
    return sorted(findings, key=lambda each: each.line or 0)


def _preview(rules: ColonyRules, lines: Mapping[str, int]) -> dict[str, Any]:
    own = [key for key in rules.events if f"events.{key}" in lines]
    key = request.args.get("event", "")
    key = key if key in rules.events else (own or list(rules.events))[0]
    last = rules.last_turn or _LATEST_TURN
    turn = _number("turn", rules.calendar.mercy_moons + 1, last)
    throw = _number("throw", 1, _MOST_THROWS)
    colony = trial.sample(rules, turn)
    return {
        "events": {"In this file": own, "Inherited": [k for k in rules.events if k not in own]},
        "key": key,
        "last": last,
        "throw": throw,
        "colony": colony,
        "trial": trial.tried(rules, colony, key, throw),
    }


def _number(name: str, usual: int, most: int) -> int:
    return max(1, min(most, request.args.get(name, usual, int)))
