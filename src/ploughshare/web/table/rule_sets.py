"""The rules that a colony at the table is founded with: a shipped set, or house rules."""

from flask import request

from ploughshare.play.saves import for_colony
from ploughshare.rules import ColonyRules, parse_rules, shipped, shipped_for
from ploughshare.rules.loading import MOST_BYTES
from ploughshare.web.lab import drafts
from ploughshare.web.table.fields import Form

_USUAL = "tabletop"
_HOUSE = "house rules"


def usual() -> ColonyRules:
    return for_colony(shipped(_USUAL))


def chosen(form: Form) -> ColonyRules:
    """House rules come as a file, and from then on travel in the page's address."""
    if file := request.files.get("rules-file"):
        return for_colony(parse_rules(file.read(MOST_BYTES + 1)))
    name = form.get("rules") or (_HOUSE if request.args else _USUAL)
    return for_colony(drafts.from_address() if name == _HOUSE else shipped(name))


def choices(rules: ColonyRules) -> tuple[dict[str, str], str, dict[str, str]]:
    """The sets on offer, the one to mark, and the query that carries these rules on."""
    sets = {name: name for name in shipped_for(ColonyRules)}
    address = drafts.address_of(rules)
    if "draft" not in address:
        return sets, rules.name, {}
    return sets | {_HOUSE: f"{rules.name} ({_HOUSE})"}, _HOUSE, address
