"""The Charter's terms and the score, as a page words them."""

from msgspec import Struct

from ploughshare.colony.charter import Term, terms
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.score import score_by_source
from ploughshare.story.advice.bargain import judged
from ploughshare.story.advice.pace import Pace, paces
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, spans
from ploughshare.web.game.panels.bargain import course
from ploughshare.web.game.sheet import Sheet


class Goal(Struct, frozen=True):
    term: Term
    name: str
    answer: str
    """For one that is met or not, with nothing to count."""
    pace: Pace | None


def goals(sheet: Sheet) -> list[Goal]:
    rules = sheet.rules
    asked = terms(rules, sheet.colony) if rules.charter.enabled else ()
    paced = rules.warbands and not sheet.game.over
    pace = paces(rules, sheet.colony, course(sheet)) if paced else {}
    return [
        Goal(t, words.record_name(rules, "goals", t.what), _answer(sheet, t), pace.get(t.what))
        for t in asked
    ]


def time_left(sheet: Sheet) -> str:
    left = [turn - sheet.colony.turn + 1 for turn in judged(sheet.rules, sheet.colony)]
    return "the last moon" if left == [1] else f"{spans(left)} moons left"


def _answer(sheet: Sheet, term: Term) -> str:
    have = sheet.rules.goals[term.what].have
    if have == "governed":
        return "in office" if term.met else "none"
    if isinstance(Scope(sheet.rules, sheet.colony).value(have), bool):
        return "yes" if term.met else "no"
    return ""


def score(sheet: Sheet) -> list[tuple[str, int, int]]:
    """Each part's name, how many there are, and what each is worth."""
    rules = sheet.rules
    return [
        (capital(words.stock_name(rules, what) if what in ("harvest", "thalers") else what), *part)
        for what, part in score_by_source(rules, sheet.colony).items()
        if part[1]
    ]
