"""The rules that a colony at the table is founded with: shipped sets, or house rules."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from flask import request
from werkzeug.datastructures import FileStorage

from ploughshare.play.saves import for_colony
from ploughshare.rules import (
    ColonyRules,
    Fault,
    Rules,
    RulesError,
    load_rules,
    parse_rules,
    shipped,
    shipped_colony,
    shipped_for,
)
from ploughshare.rules.files.text import MOST_BYTES
from ploughshare.rules.loading import MOST_LAYERS
from ploughshare.rules.overlay import overlaid
from ploughshare.web.lab import drafts
from ploughshare.web.table.fields import Form

_USUAL = "tabletop"
_HOUSE = "house rules"


def usual() -> ColonyRules:
    return shipped_colony(_USUAL)


def chosen(form: Form) -> ColonyRules:
    """Files and added sets make house rules, which from then on travel in the page's address."""
    if files := list(filter(None, request.files.getlist("rules-file"))):
        rules = for_colony(_from_files(files))
    else:
        name = form.get("rules") or (_HOUSE if request.args else _USUAL)
        rules = for_colony(drafts.from_address() if name == _HOUSE else shipped(name))
    if sets := form.getlist("add-on"):
        rules = overlaid(rules, sets=sets).rules
        form.poplist("add-on")
    return rules


def _from_files(files: list[FileStorage]) -> Rules:
    """Several are put in a folder of their own, where each can extend the others and no more."""
    if len(files) == 1:
        return parse_rules(files[0].read(MOST_BYTES + 1))
    names = [Path(file.filename or "").name for file in files]
    if len(files) > MOST_LAYERS or len(set(names)) < len(names):
        raise RulesError([Fault("", f"bring at most {MOST_LAYERS} files, each with its own name")])
    stack = {"name": "+".join(Path(name).stem for name in names)[:60], "extends": names}
    with TemporaryDirectory() as folder:
        for name, file in zip(names, files, strict=True):
            try:
                Path(folder, name).write_bytes(file.read(MOST_BYTES + 1))
            except (OSError, ValueError):
                raise RulesError(
                    [Fault("", f"give the file `{name[:60]}` a plainer name")]
                ) from None
        # The folder's own name is one that no upload can have guessed.
        top = Path(folder, Path(folder).name)
        top.write_text(tomli_w.dumps(stack), encoding="utf-8")
        return load_rules(top)


def choices(rules: ColonyRules) -> tuple[dict[str, str], str, dict[str, str]]:
    """The sets on offer, the one to mark, and the query that carries these rules on."""
    sets = {name: name for name in shipped_for(ColonyRules)}
    address = drafts.address_of(rules)
    if "draft" not in address:
        return sets, rules.name, {}
    return sets | {_HOUSE: f"{rules.name} ({_HOUSE})"}, _HOUSE, address
