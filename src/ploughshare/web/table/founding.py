"""Founding a colony in table mode, from the usual start or from what stands on the table."""

from hashlib import blake2s
from itertools import count, takewhile
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.json import encode

from ploughshare.colony.referee.bounds import MOST_BUILDINGS
from ploughshare.colony.referee.excesses import excesses
from ploughshare.colony.referee.setup import Setup
from ploughshare.colony.state.land import TOWN, Area, coordinates
from ploughshare.colony.state.town import Building
from ploughshare.play import Refused, RulesError, SaveError, names
from ploughshare.play.table import founding_entry
from ploughshare.roster import ENCODINGS, FIELDS, Roster, RosterError
from ploughshare.rules import ColonyRules
from ploughshare.saves.records import Table, TableAids
from ploughshare.story.table.rulings import excess_words
from ploughshare.story.text import words
from ploughshare.web.serving.attempts import status_of
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.serving.forms import number_or_none
from ploughshare.web.table import rule_sets
from ploughshare.web.table.fields import Form, aids_of, built
from ploughshare.web.table.roster_form import previewed_roster

blueprint = Blueprint("founding", __name__, url_prefix="/table")

_SPARE_ROWS = 3


@blueprint.get("")
def show() -> str:
    return _page(Form(), rule_sets.chosen(Form()), aids=TableAids())


@blueprint.post("")
def found() -> ResponseReturnValue:
    """A roster is taken only once it has been previewed as it stands."""
    request.max_form_memory_size = request.max_content_length  # One field holds the roster.
    form, rules, read = Form(request.form), rule_sets.usual(), Roster()
    aids = aids_of(form)
    try:
        read = previewed_roster(form, request.files.get("roster-file"))
        rules = rule_sets.chosen(form)
        if read.faults:
            raise RosterError(*read.faults)
        setup = _setup(rules, form, read)
        # The seed is fixed now, so that the names and ages in the preview are those that come.
        form["drawn-seed"] = names.seed_or_new(
            form.get("seed", "").strip() or form.get("drawn-seed") or None
        )
        colony = founding_entry(rules, form["drawn-seed"], setup).state
        digest = blake2s(encode(setup.settlers)).hexdigest()
        if "found" in form and (not setup.settlers or form.get("previewed") == digest):
            game = saves().found_at_table(
                Table(aids, None if setup == Setup() else setup),
                name=form.get("name", "").strip() or None,
                seed=form["drawn-seed"],
                rules=rules,
            )
            return to_game(game.id)
    except RosterError as error:
        return _page(form, rules, aids=aids, read=read, faults=str(error).splitlines()), 422
    except (Refused, RulesError, SaveError) as error:
        return _page(form, rules, aids=aids, read=read, notice=str(error)), status_of(error)
    form["previewed"] = digest
    warnings = [excess_words(rules, colony, each) for each in excesses(rules, colony)]
    return _page(form, rules, aids=aids, read=read, colony=colony, warnings=warnings)


def _page(form: Form, rules: ColonyRules, **more: object) -> str:
    used = [row for row in _rows(form) if form.get(f"out-kind-{row}")]
    sets, form["rules"], address = rule_sets.choices(rules)
    context = {
        "form": form,
        "rules": rules,
        "sets": sets,
        "action": url_for(".found") + (f"?{urlencode(address)}" if address else ""),
        "areas": range(1, len(coordinates(rules.exploration.rings))),
        "outposts": range(max(used, default=-1) + 1 + _SPARE_ROWS),
        "colony": None,
        "faults": [],
        "warnings": [],
        "read": Roster(),
        "encodings": ENCODINGS,
        "fields": FIELDS,
    }
    return render_template("table/founding.html", **context | more)


def _setup(rules: ColonyRules, form: Form, read: Roster) -> Setup:
    amounts = {
        s: number_or_none(form, f"stock-{s}", words.stock_name(rules, s)) for s in rules.stocks
    }
    areas = {
        n: built(
            Area,
            terrain=form[f"terrain-{n}"],
            hindrance=form.get(f"hindrance-{n}", "none"),
            ore=f"ore-{n}" in form,
        )
        for n in range(1, len(coordinates(rules.exploration.rings)))
        if _is_drawn(rules, form, n)
    }
    stores = {stock: amount for stock, amount in amounts.items() if amount is not None}
    return Setup(read.recruits, stores, _buildings(rules, form), areas)


def _is_drawn(rules: ColonyRules, form: Form, area: int) -> bool:
    has_more = form.get(f"hindrance-{area}", "none") != "none" or f"ore-{area}" in form
    if has_more and not form.get(f"terrain-{area}"):
        ore = words.stock_name(rules, "ore").lower()
        raise Refused(f"Area {area} has {ore} or a hindrance, so choose its terrain.", "malformed")
    return bool(form.get(f"terrain-{area}"))


def _rows(form: Form) -> list[int]:
    return list(takewhile(lambda row: f"out-kind-{row}" in form, count()))


def _buildings(rules: ColonyRules, form: Form) -> tuple[Building, ...] | None:
    """None if they are the usual ones."""
    usual = {Building(kind): n for kind, n in rules.start.buildings.items()}
    counts = dict(usual)
    for kind, building in rules.buildings.items():
        if (given := _count(form, f"town-{kind}", words.singular(building.name))) is not None:
            counts[Building(kind, TOWN)] = given
    for row in _rows(form):
        if kind := form[f"out-kind-{row}"]:
            place = Building(kind, number_or_none(form, f"out-area-{row}", "The area") or TOWN)
            given = _count(form, f"out-count-{row}", "How many")
            counts[place] = counts.get(place, 0) + (1 if given is None else given)
    if sum(counts.values()) > MOST_BUILDINGS:
        raise Refused(f"A colony starts with at most {MOST_BUILDINGS} buildings.", "out_of_range")
    return None if counts == usual else tuple(b for b, n in counts.items() for _ in range(n))


def _count(form: Form, field: str, label: str) -> int | None:
    given = number_or_none(form, field, label)
    if given is not None and given < 0:
        raise Refused(f"{label} cannot be less than 0.", "out_of_range")
    return given
