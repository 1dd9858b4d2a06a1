"""Reading a whole, stacked file as the rules of whichever game it is for."""

from collections.abc import Mapping
from typing import Any

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault
from ploughshare.rules.files.layers import Keys
from ploughshare.rules.files.reading import read
from ploughshare.rules.files.shorthand import with_sentences_as_events
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.prototypes import UNADDED, PrototypeRules, narrowed


def read_game(
    whole: Keys, ready: Mapping[str, object] = {}
) -> tuple[ColonyRules | MusterRules, list[Fault]]:
    if "muster" in whole:
        return _read_muster(whole)
    return read(with_sentences_as_events(whole), ColonyRules, ready=ready)


def _read_muster(whole: Keys) -> tuple[MusterRules, list[Fault]]:
    season, name = whole.pop("muster"), whole.pop("name")
    rules, faults = _read_season(season | {"name": name} if isinstance(season, dict) else season)
    problem = "The Muster's keys all go under [muster]; move or remove this"
    # The name stands at the top of the file, though it is read with the season.
    faults = [Fault("name", f.problem) if f.key == "muster.name" else f for f in faults]
    if rules.extends:
        faults.append(Fault("muster.extends", "goes at the top of the file, above [muster]"))
    return rules, [Fault(key, problem) for key in whole] + faults


def _read_season(keys: Any) -> tuple[MusterRules, list[Fault]]:
    if not isinstance(keys, dict):
        return read(keys, MusterRules, "muster")
    by_dice = isinstance(keys.get("iron"), str) and "d" in keys["iron"].lower()
    # A key that is not known may be one of the additions, misspelt.
    if not by_dice and keys.keys() <= set(MusterRules.__struct_fields__):
        return read(keys, MusterRules, "muster")
    keys = {key: each for key, each in keys.items() if each is not False or key not in UNADDED}
    if keys.get("chain") is True:
        keys["chain"] = {}
    rules, faults = read(keys, PrototypeRules, "muster")
    if keys.get("raids") == []:
        faults.append(Fault("muster.raids", "is empty; list a raid, or remove it"))
    return narrowed(rules), faults
