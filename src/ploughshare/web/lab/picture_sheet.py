"""Every event of `frontier` and its variants on one sheet, to compare their pictures."""

from flask import Blueprint, render_template

from ploughshare.rules import ColonyRules, shipped_colony
from ploughshare.rules.files.catalogue import shipped_keys
from ploughshare.rules.variants import variants_of

blueprint = Blueprint("picture_sheet", __name__)

_SET = "frontier"


@blueprint.get("/lab/pictures")
def show() -> str:
    events: dict[str, ColonyRules] = {}
    adding = [key for key, part in variants_of(_SET).items() if "events" in shipped_keys(part)]
    for name in (_SET, *(f"{_SET}+{variant}" for variant in adding)):
        rules = shipped_colony(name)
        events |= {key: rules for key in rules.events if key not in events}
    return render_template("lab/picture_sheet.html", events=events)
