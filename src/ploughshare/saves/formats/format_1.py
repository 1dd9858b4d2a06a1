"""From format 1 to 2, in which stocks, jobs, goals and difficulties became records of the rules.

`format_1.json` holds those records as format 1's engine played them. It is never tuned.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec.json import decode

Json = dict[str, Any]

_LEAVINGS = ("hardship", "ruled_gone")
_AFTER_THE_HORN = ["population", "exploration", "close"]
_AGENDAS = {
    "campaign": ["fortunes", "horn", *_AFTER_THE_HORN],
    "navy": ["fortunes", "horn", *_AFTER_THE_HORN],
    "horn": _AFTER_THE_HORN,
}


@cache
def _records() -> Json:
    return decode((files("ploughshare.saves.formats") / "format_1.json").read_bytes(), type=Json)


def rules(stored: Json) -> None:
    if stored["game"] == "colony":
        stored.update(_records())


def state(stored: Json) -> None:
    if stored["game"] != "colony":
        return
    turn, stage, moon, threats = (stored[key] for key in ("turn", "stage", "moon", "threats"))
    last_turns = {"pests": threats.pop("pests_turn"), "storms": turn * moon.pop("storms")}
    stored["statuses"] = {key: last for key, last in last_turns.items() if last >= turn}
    for each in stored["departed"]:
        each["left"] = each["cause"] in _LEAVINGS
    if stage in _AGENDAS:
        stored["agenda"] = _AGENDAS[stage]
    # Format 1 did not take a drought off the moon's crop, which nothing read afterwards.
    if stage == "ended" or (stage == "horn" and threats["last_difficulty"] == "drought"):
        moon.update(crop=0, harvest=0)


def events(stored: list[Json], rules: Json) -> list[Json]:
    """As the records tell them."""
    return [new for old in stored for new in _retold(old, rules)]


def _retold(event: Json, rules: Json) -> Iterator[Json]:
    match event["type"]:
        case "DifficultyCame":
            yield from (event, {"type": "Happened", "event": event["difficulty"]})
            if event["difficulty"] == "drought":
                yield _spoilt("drought", "crop", rules["drought"]["lose_one_in"])
        case "PestsCame" | "PestsMet":
            yield from _pests(event, rules["pests"])
        case "FellSick":
            yield from (_dice("disease", event), event | {"moons": rules["disease"]["moons"]})
        case "Burnt":
            yield from _fire(event, rules["fire"])
        case "Quarrelled":
            yield _dice("strife", event)
            feud = {key: value for key, value in event.items() if key != "duel"}
            yield (
                {"type": "Happened", "event": "duel", "led_by": "strife"} if event["duel"] else feud
            )
        case "Parted":
            yield event | {"left": event["cause"] in _LEAVINGS}
        case _:
            yield event


def _pests(event: Json, numbers: Json) -> Iterator[Json]:
    coming, reaping = (_records()[table]["pests"]["do"][0] for table in ("events", "statuses"))
    if event.get("watch_needed"):
        slots = {f"rules.pests.{key}": numbers[key] for key in ("watch", "lose_one_in")}
        yield _said("pests", coming["else"][0], slots)
    elif event["type"] == "PestsCame":
        yield _said("pests", coming["then"][0])
    elif event["watched"]:
        yield _said("pests", reaping["then"][0])
    else:
        yield _said("pests", reaping["else"][0])
        yield _spoilt("pests", "crop", numbers["lose_one_in"])


def _fire(event: Json, numbers: Json) -> Iterator[Json]:
    _, opening, spreading = _records()["events"]["fire"]["do"]
    yield from (_dice("fire", event), _said("fire", opening, {"store": event["stock"]}))
    if event["brigade"]:
        yield _said("fire", spreading["then"][0])
    if event["building"]:
        yield {"type": "BuildingBurnt", "kind": event["building"]}
    share = "lose_one_in_with_brigade" if event["brigade"] else "lose_one_in"
    yield _spoilt("fire", event["stock"], numbers[share])


def _said(source: str, effect: Json, slots: Json | None = None) -> Json:
    line = {"line": effect["say"], "slots": slots or {}, "tone": effect["tone"]}
    return {"type": "Said", "source": source, **line}


def _dice(source: str, event: Json) -> Json:
    return {"type": "DiceRolled", "source": source, "faces": event["faces"]}


def _spoilt(cause: str, what: str, one_in: int) -> Json:
    return {"type": "Spoilt", "cause": cause, "what": what, "one_in": one_in}
