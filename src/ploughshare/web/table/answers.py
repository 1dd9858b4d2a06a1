"""Reads the answer to an open question out of its form, and writes one back into it."""

import re
import unicodedata

from werkzeug.datastructures import MultiDict

from ploughshare.core.questions import BattleQuestion, Entered, LeftToFate, Picked, RollQuestion
from ploughshare.core.raid import BattleResult
from ploughshare.play import Refused
from ploughshare.play.asking import Asking
from ploughshare.play.table import TableGame
from ploughshare.rules import ColonyRules
from ploughshare.story.text import words
from ploughshare.web.serving.forms import number_or_none, whole_number
from ploughshare.web.table.fields import Form


def answer(game: TableGame, asking: Asking, form: Form) -> None:
    """A form with nothing entered leaves the question to the program."""
    question = asking.question
    if isinstance(question, RollQuestion):
        if text := form.get("face") or form.get("faces", "").strip():
            game.type_faces(_faces(text, question.dice.sides))
        elif "next" in form:
            game.answer(LeftToFate())
        else:
            raise Refused("Type the faces that you rolled.", "malformed")
    elif isinstance(question, BattleQuestion):
        game.answer(_result(game.rules, asking, question, form))
    else:
        ticked = filter(None, form.getlist("pick"))
        picked = [whole_number({"pick": each}, "pick", "A pick") for each in ticked]
        game.answer(Picked(tuple(picked)) if picked else LeftToFate())


def as_form(entered: Entered | None) -> Form:
    """The fields that would give this answer again."""
    fields: list[tuple[str, object]] = []
    match entered:
        case Picked(chosen):
            fields += [("pick", each) for each in chosen]
        case BattleResult(won, dead, wounded, taken):
            fields += [("outcome", "won" if won else "lost")]
            fields += [(f"dead-{each}", "on") for each in dead]
            fields += [(f"wound-{each}", moons) for each, moons in wounded.items()]
            fields += [(f"taken-{stock}", amount) for stock, amount in taken.items()]
    return MultiDict([(name, str(value)) for name, value in fields])


def _faces(text: str, sides: int) -> list[int]:
    """With dice of up to nine sides, "352" is three faces."""
    plain = unicodedata.normalize("NFKC", text)
    if not re.fullmatch(r"\d[\d\s,;+]*", plain):
        raise Refused(f"Faces are whole numbers, such as 3 5, and not “{text[:20]}”.", "malformed")
    return [int(face) for face in re.findall(r"\d" if sides <= 9 else r"\d{1,9}", plain)]


def _result(
    rules: ColonyRules, asking: Asking, question: BattleQuestion, form: Form
) -> BattleResult | LeftToFate:
    at_risk = [asking.colony.people.by_id[each] for each in question.battle.at_risk]
    dead = [each.id for each in at_risk if f"dead-{each.id}" in form]
    wounded = {
        each.id: moons
        for each in at_risk
        if (moons := number_or_none(form, f"wound-{each.id}", f"The wound of {each.name}"))
        and each.id not in dead
    }
    taken = {
        stock: amount
        for stock in rules.stocks
        if (
            amount := number_or_none(
                form, f"taken-{stock}", f"{words.stock_name(rules, stock)} taken"
            )
        )
    }
    if form.get("outcome") in ("won", "lost"):
        return BattleResult(form["outcome"] == "won", tuple(dead), wounded, dict(taken.items()))
    if dead or wounded or taken:
        raise Refused("Losses are entered, so say who won.", "malformed")
    return LeftToFate()
