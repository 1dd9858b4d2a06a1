"""The page on which the referee changes the rules: first a preview, and then the ruling."""

from hashlib import blake2s

from flask import request
from msgspec import Struct
from msgspec.json import encode

from ploughshare.colony.referee.commands import ChangeRules
from ploughshare.play.table import TableGame
from ploughshare.rules import ColonyRules, RulesError
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.files.text import MOST_BYTES, text_of
from ploughshare.rules.loading import MOST_LAYERS
from ploughshare.rules.overlay import overlaid
from ploughshare.rules.settings import Difference, differences


class Proposal(Struct, frozen=True):
    texts: list[str]
    """Laid on in order. A file that is brought becomes one more, so it is never lost."""
    faults: list[str] = []
    remarks: list[str] = []
    differences: list[Difference] = []
    rules: ColonyRules | None = None
    """None unless they can be ruled."""

    @property
    def digest(self) -> str:
        return blake2s(encode(self.rules)).hexdigest()


def proposed(game: TableGame) -> Proposal:
    """What the submitted form would do to the rules."""
    texts = [text for text in request.form.getlist("text") if text.strip()]
    try:
        if file := request.files.get("file"):
            texts.append(text_of(file.read(MOST_BYTES + 1)))
        if not texts:
            return Proposal([], ["Type some keys, or bring a rules file."])
        if len(texts) > MOST_LAYERS:
            return Proposal(texts, [f"Lay on at most {MOST_LAYERS} files at once."])
        new, remarks = overlaid(game.rules, texts)
    except RulesError as error:
        return Proposal(texts, str(error).splitlines())
    if obstacle := game.why_not(ChangeRules(new)):
        return Proposal(texts, [obstacle])
    known = set(warnings_of(game.rules))
    remarks += [str(each) for each in warnings_of(new) if each not in known]
    named = [Difference("name", game.rules.name, new.name)] * (new.name != game.rules.name)
    return Proposal(texts, [], remarks, named + differences(game.rules, new), new)
