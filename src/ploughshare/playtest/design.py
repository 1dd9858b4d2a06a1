"""What makes a study one that can be run. All of it is fixed before the first tester."""

from collections.abc import Sequence

from msgspec.structs import replace

from ploughshare.colony.fights.warbands import moon_dice
from ploughshare.core.printable import printable
from ploughshare.play import Refused
from ploughshare.playtest.questions import Question, own_key
from ploughshare.playtest.results import measures
from ploughshare.playtest.study import (
    LONGEST_QUESTION,
    MOST_MOONS,
    MOST_QUESTIONS,
    MOST_SEASONS,
    MOST_VARIANTS,
    Study,
    prose,
)
from ploughshare.rules import ColonyRules, Rules
from ploughshare.saves.checks.soundness import check_rules

_LONGEST_END = 40


def checked(given: Study) -> Study:
    """With its text tidied. Raises Refused."""
    study = replace(
        given,
        hypothesis=prose(given.hypothesis, "hypothesis"),
        briefing=prose(given.briefing, "briefing"),
        questions=_questions(given.questions),
    )
    count = len(study.variants)
    if not study.hypothesis:
        raise _bad("Write down the hypothesis before anyone plays.")
    if not 2 <= count <= MOST_VARIANTS:
        raise _bad(
            f"Compare from 2 to {MOST_VARIANTS} variants, not {count}. The tested rules are one."
        )
    for variant in study.variants:
        _check_variant(study, variant)
    if study.seasons != 1 and not count <= study.seasons <= MOST_SEASONS:
        raise _bad(
            f"Give each tester 1 {study.unit}, or from {count} to {MOST_SEASONS} so that they "
            f"meet every variant; not {study.seasons}."
        )
    if not (study.rules_told or study.briefing):
        raise _bad("Write a briefing, or let testers be told the rules in the usual words.")
    if study.of_colony and not 1 <= study.moons <= MOST_MOONS:
        raise _bad(f"Give each game from 1 to {MOST_MOONS} moons, not {study.moons}.")
    _check_measure(study)
    return study


def _bad(problem: str) -> Refused:
    return Refused(printable(problem), "bad_study")


def _check_variant(study: Study, variant: Rules) -> None:
    """Rules that came inside an imported study have not been through the rules loader."""
    if study.names.count(variant.name) > 1:
        raise _bad(f"Two of the variants are called “{variant.name}”.")
    if isinstance(variant, ColonyRules) != study.of_colony:
        raise _bad("A study is of The Muster or of a colony, and these variants are of both.")
    try:
        check_rules(variant)
    except ValueError as error:
        raise _bad(f"“{variant.name}” cannot be played: {error}.") from None


def _questions(given: Sequence[Question]) -> tuple[Question, ...]:
    if len(given) > MOST_QUESTIONS:
        raise _bad(f"Add at most {MOST_QUESTIONS} questions, not {len(given)}.")
    return tuple(_question(place, each) for place, each in enumerate(given))


def _question(place: int, given: Question) -> Question:
    def line(text: str, what: str, longest: int) -> str:
        tidy = " ".join(prose(text, f"{what} of question {place + 1}", longest).split())
        if not tidy:
            raise _bad(f"Question {place + 1} has no {what}.")
        return tidy

    return replace(
        given,
        key=own_key(place),
        text=line(given.text, "wording", LONGEST_QUESTION),
        lowest=line(given.lowest, "word for 1", _LONGEST_END),
        highest=line(given.highest, "word for 7", _LONGEST_END),
    )


def _check_measure(study: Study) -> None:
    if study.measure not in [each.key for each in measures.of(study)]:
        if any(each.key == study.measure for each in study.questions):
            raise _bad("A question that is answered in words cannot be the main measure.")
        if (
            any(each.key == study.measure for each in measures.OF_PROTOTYPES)
            and not study.of_colony
        ):
            raise _bad("That main measure is taken only where a variant adds to the printed game.")
        raise _bad(f"The main measure, “{study.measure[:60]}”, is not one that this study takes.")
    for rules in study.variants:
        if isinstance(rules, ColonyRules) and measures.main(study).needs_horn:
            dates = [moon_dice(rules, band, 1) for band in rules.warbands] or [rules.horn.moon]
            if not rules.horn.enabled or min(each.lowest for each in dates) > study.moons:
                raise _bad(
                    f"Under “{rules.name}” no horn can sound by moon {study.moons}, and the main "
                    "measure needs one. Play more moons, or choose another measure."
                )
