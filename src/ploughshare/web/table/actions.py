"""What table mode's forms ask for. The button that was pressed says which, as `do`."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from ploughshare.colony.commands import Command
from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.settlers import moons_to_miss
from ploughshare.play import Refused
from ploughshare.play.table import TableGame
from ploughshare.story.text import words
from ploughshare.web.serving.forms import number_or_none, whole_number
from ploughshare.web.table.answers import answer
from ploughshare.web.table.fields import Form, aids_of, built
from ploughshare.web.table.rolling import to_roll

_YES_NO = {"yes": True, "no": False}


def act(game: TableGame, form: Form) -> None:
    """A value such as "finish-site:3" carries what the button is about."""
    action, _, about = form.get("do", "answer").partition(":")
    if action in _COMMANDS:
        if not (commands := _COMMANDS[action](_Sent(game, form, about))):
            raise Refused("That is how it already stands.", "no_change")
        game.play(*commands)
    elif action in _MOVES:
        _MOVES[action](_Sent(game, form, about))
    elif action == "answer" and (asking := game.asking):
        answer(game, asking, form)
    else:
        raise Refused("The form asked for nothing that can be done now.", "malformed")


class _Sent:
    def __init__(self, game: TableGame, form: Form, about: str) -> None:
        self.game, self.colony, self.form, self.about = game, game.view, form, about
        self.rules = game.rules

    @property
    def number(self) -> int:
        return whole_number({"about": self.about}, "about", "The button’s number")

    def text(self, field: str) -> str:
        return self.form.get(field, "")

    def whole(self, field: str, label: str) -> int | None:
        return number_or_none(self.form, field, label)

    def ruling(self, kind: type[do.Ruling], /, **fields: Any) -> list[Command]:
        return [built(kind, **fields, reason=self.text("reason"))]


def _changed(**pairs: tuple[Any, Any]) -> dict[str, Any]:
    """Only what differs from how it stands goes on the record."""
    return {field: new for field, (new, old) in pairs.items() if new is not None and new != old}


def _stores(sent: _Sent) -> list[Command]:
    stores = sent.colony.stores
    amounts = _changed(
        **{
            s: (sent.whole(f"stock-{s}", words.stock_name(sent.rules, s)), stores[s])
            for s in sent.rules.stocks
        }
    )
    hardship = _changed(
        hardship=(sent.whole("hardship", words.noun(sent.rules, "hardship")), sent.colony.hardship)
    )
    return sent.ruling(do.SetStores, amounts=amounts, **hardship) if amounts or hardship else []


def _moon(sent: _Sent) -> list[Command]:
    moon, given = sent.colony.moon, []
    difficulty = sent.text("difficulty") or None
    prosperous = _YES_NO.get(sent.text("prosperous"))
    # Prosperity first, since choosing the difficulty can finish a moon that waits on its roll.
    if "prosperous" in sent.form and prosperous != moon.ruled_prosperous:
        given += sent.ruling(do.DeclareProsperity, prosperous=prosperous)
    if "difficulty" in sent.form and difficulty != moon.ruled_difficulty:
        given += sent.ruling(do.ChooseDifficulty, difficulty=difficulty)
    return given


def _add_settler(sent: _Sent) -> list[Command]:
    recruit = {field: sent.text(field) for field in ("name", "family", "figure")}
    more = {"age": sent.whole("age", "The age"), "skills": sent.form.getlist("skill")}
    return sent.ruling(do.AddSettler, recruit=recruit | more)


def _edit_settler(sent: _Sent) -> list[Command]:
    settler = sent.colony.people.by_id.get(sent.number)
    if settler is None:
        return sent.ruling(do.EditSettler, settler=sent.number)
    changes = _changed(
        age=(sent.whole("age", "The age"), settler.age),
        skills=(sorted(sent.form.getlist("skill")), sorted(settler.skills)),
        traits=(sorted(sent.form.getlist("trait")), sorted(settler.traits)),
        job=(sent.form.get("job"), settler.job),
        sick_moons=(sent.whole("sick", "Moons unfit"), moons_to_miss(sent.colony, settler)),
    )
    return sent.ruling(do.EditSettler, settler=settler.id, **changes) if changes else []


def _standing(sent: _Sent) -> dict[str, Any]:
    """The building that a value such as "0:log_house" names."""
    area, _, kind = (sent.about or sent.text("standing")).partition(":")
    return {"kind": kind, "area": whole_number({"area": area}, "area", "The area")}


def _edit_building(sent: _Sent) -> list[Command]:
    old, place = _standing(sent), sent.whole("place", "The area")
    new_kind, new_area = sent.text("kind") or old["kind"], old["area"] if place is None else place
    if (new_kind, new_area) == (old["kind"], old["area"]):
        return []
    return sent.ruling(do.EditBuilding, **old, new_kind=new_kind, new_area=new_area)


def _area(sent: _Sent) -> list[Command]:
    """A field that is left blank stays as it is."""
    number = sent.number if sent.about else sent.whole("which-area", "The area") or 0
    old = sent.colony.land.areas.get(number)
    if old and sent.text("terrain") == "unexplored":
        return sent.ruling(do.RemoveArea, area=number)
    was = asdict(old) if old else {"terrain": "unexplored", "hindrance": "none", "ore": False}
    was.pop("name", None)
    changes = _changed(
        terrain=(sent.text("terrain") or None, was["terrain"]),
        hindrance=(sent.text("hindrance") or None, was["hindrance"]),
        ore=(_YES_NO.get(sent.text("ore")), was["ore"]),
    )
    if changes and not old and "terrain" not in changes:
        raise Refused(f"Area {number} is unexplored, so choose its terrain too.", "malformed")
    return sent.ruling(do.SetArea, area=number, **was | changes) if changes else []


def _rumours(sent: _Sent) -> list[Command]:
    bands, rumours = sent.form.getlist("band"), sent.colony.rumours
    same = rumours is not None and set(bands) == set(rumours.left)
    return [] if same else sent.ruling(do.SetRumours, bands=bands)


def _horns(sent: _Sent) -> list[Command]:
    given = []
    for met in sent.colony.horns:
        changes = _changed(
            held=(_YES_NO.get(sent.text(f"held-{met.year}")), met.held),
            fallen=(sent.whole(f"fallen-{met.year}", "The fallen"), met.fallen),
        )
        if changes:
            was = {"year": met.year, "held": met.held, "fallen": met.fallen}
            given += sent.ruling(do.EditHorn, **was | changes)
    return given


def _shipments(sent: _Sent) -> list[Command]:
    given = []
    for number, each in enumerate(sent.colony.shipments):
        field = f"due-{number}"
        lost = sent.text(field) == "lost"
        turn = None if lost else sent.whole(field, "The moon")
        if lost or turn not in (None, each.turn):
            given += sent.ruling(do.MoveShipment, deal=each.deal, turn=each.turn, new_turn=turn)
    return given


_COMMANDS: dict[str, Callable[[_Sent], list[Command]]] = {
    "stores": _stores,
    "moon": _moon,
    "rumours": _rumours,
    "horns": _horns,
    "shipments": _shipments,
    "end-threat": lambda s: s.ruling(do.EndThreat, threat=s.about),
    "bring-on": lambda s: s.ruling(do.BringOn, what=s.about, key=s.text(s.about)),
    "roll": lambda s: [to_roll(s.game, s.about)],
    "add-settler": _add_settler,
    "edit-settler": _edit_settler,
    "dies": lambda s: s.ruling(do.RemoveSettler, settler=s.number, died=True),
    "leaves": lambda s: s.ruling(do.RemoveSettler, settler=s.number),
    "restore": lambda s: s.ruling(do.RestoreSettler, settler=s.number),
    "add-building": lambda s: s.ruling(
        do.AddBuilding,
        kind=s.text("kind"),
        area=s.whole("place", "The area"),
        count=s.whole("count", "How many") if s.text("count") else 1,
    ),
    "edit-building": _edit_building,
    "another": lambda s: s.ruling(do.AddBuilding, **_standing(s)),
    "remove-building": lambda s: s.ruling(do.RemoveBuilding, **_standing(s)),
    "finish-site": lambda s: s.ruling(do.FinishSite, site=s.number),
    "area": _area,
    "figure": lambda s: [do.SetFigure(s.number, s.text("figure"))],
    "note": lambda s: [do.WriteNote(s.text("note"), s.whole("turn", "The moon"))],
    "settler-note": lambda s: [do.WriteNote(s.text("note"), settler=s.number)],
    "area-note": lambda s: [do.WriteNote(s.text("note"), area=s.number)],
    "strike": lambda s: [do.StrikeNote(s.number)],
    "pin": lambda s: [
        do.PinReminder(
            s.text("reminder"), s.colony.turn + (s.whole("ahead", "Moons from now") or 0)
        )
    ],
    "dismiss": lambda s: [do.DismissReminder(s.number)],
}
_MOVES: dict[str, Callable[[_Sent], object]] = {
    "undo": lambda s: s.game.undo(),
    "redo": lambda s: s.game.redo(),
    "take-back": lambda s: s.game.take_back(),
    "go-to": lambda s: s.game.go_to(s.number),
    "aids": lambda s: s.game.switch(aids_of(s.form)),
}
