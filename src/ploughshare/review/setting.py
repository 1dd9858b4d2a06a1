"""What the page showed as a decision was made, so that a finding can be learnt from."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ploughshare.bots.counsel.alternatives import Alternative, instead
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.content.scenes import scope_of
from ploughshare.colony.orders.forge import ordered
from ploughshare.colony.state.colony import Colony
from ploughshare.review.course import Course, Decision
from ploughshare.review.deeds import as_ordered
from ploughshare.review.habits import Case
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Ware
from ploughshare.story.advice import bargain
from ploughshare.story.advice.pace import harvest_at_pace
from ploughshare.story.text import words
from ploughshare.story.text.effects import choice_words
from ploughshare.story.text.grammar import percent, sentence
from ploughshare.story.text.options import labels


def setting(course: Course, case: Case) -> tuple[str, ...]:
    """A habit is told by its last moon."""
    rules, other = course.rules, case.others[-1]
    decision, alternative = course.decisions[other.decision], other.option.alternative
    assert alternative
    colony, orders, said = decision.colony, decision.orders, list[str]()
    if colony.stage == "choice":
        said += _answers(rules, colony, [*orders, *instead(rules, colony, orders, alternative)])
    elif alternative.kind == "forge" and rules.warbands:
        said += _at_the_forge(rules, decision)
    if case.sign > 0 and _is_as_the_steward(rules, decision, alternative):
        said.append("The steward would have done the same, so it is not counted in your judgement.")
    return tuple(said)


def _answers(rules: ColonyRules, colony: Colony, orders: Sequence[Command]) -> Iterator[str]:
    assert colony.choice
    scope, titles = scope_of(rules, colony, colony.choice.scene), labels(rules, colony)
    choices = {each.key: each for each in rules.events[colony.choice.event].choices}
    for choice in [choices[each.option] for each in orders if isinstance(each, do.Choose)]:
        said = [*map(sentence, choice_words(rules, choice, scope))]
        yield f"“{titles[choice.key].rstrip('.')}”: {' '.join(said) or 'Nothing happens at once.'}"


def _at_the_forge(rules: ColonyRules, decision: Decision) -> Iterator[str]:
    colony = as_ordered(rules, decision.colony, decision.orders)
    forged = Counter[Ware]()
    for order in [each for each in decision.orders if isinstance(each, do.Forge)]:
        forged.update(ordered(order))
    going, said = bargain.course_of(rules, colony, {}, forged, {}), []
    if odds := bargain.stand(rules, colony, going):
        said.append(f"your chance to hold the next horn was {percent(odds.chance)}")
    have, need = colony.stores.harvest, rules.charter.harvest
    if have < need and bargain.judged(rules, colony):
        reached, harvest = (
            have + harvest_at_pace(rules, colony, going),
            words.noun(rules, "harvest", 2),
        )
        said.append(f"{harvest} was heading for {reached} of {need}")
    if said:
        yield sentence(f"in {words.date(rules, colony.turn)}, at that rate, {', and '.join(said)}")


def _is_as_the_steward(rules: ColonyRules, decision: Decision, other: Alternative) -> bool:
    colony, orders = decision.colony, decision.orders
    if colony.stage not in ("work", "investment"):
        return instead(rules, colony, None) == orders[-1:]
    stewards = instead(rules, colony, orders, Alternative(other.kind, "steward"))
    return sorted(map(repr, stewards)) == sorted(map(repr, instead(rules, colony, orders)))
