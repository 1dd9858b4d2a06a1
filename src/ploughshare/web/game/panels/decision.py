"""The answer that the turn waits for: to an event, to the army, or about the Navy."""

from msgspec import Struct

from ploughshare.colony.commands import AnswerCampaign, AwaitNavy, CallNavy, Choose, Command
from ploughshare.colony.content.acting import slots_of
from ploughshare.colony.content.scenes import scope_of
from ploughshare.colony.fights import army
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.records import Choice
from ploughshare.story.advice.offers import raiders_drawn, terms_of_warning
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.effects import choice_words
from ploughshare.story.text.grammar import bare, counted, sentence, small, the
from ploughshare.story.text.lines import filled
from ploughshare.story.text.options import labels
from ploughshare.web.game.sheet import Offer, Sheet

_Answer = tuple[Command, str, str]
"""With its title, and what it costs and does."""


class Advice(Struct, frozen=True):
    adviser: Settler
    line: str


class Option(Struct, frozen=True):
    title: str
    terms: str
    offer: Offer
    default: bool
    hint: str
    advice: list[Advice]
    family: tuple[Settler, ...]
    """Who would land."""


class Decision(Struct, frozen=True):
    key: str
    """It differs from one question to the next, even when the same event comes twice."""
    cast: list[Settler]
    options: list[Option]


def decision(sheet: Sheet) -> Decision | None:
    rules, colony = sheet.rules, sheet.colony
    answers = {"choice": _event, "campaign": _campaign, "navy": _navy}.get(colony.stage)
    if answers is None:
        return None
    default = sheet.game.way_on()
    families = colony.choice.families if colony.choice else {}
    options = [
        Option(
            title,
            terms,
            sheet.offer(command),
            command == default,
            *_counsel(rules, colony, command),
            families.get(command.option, ()) if isinstance(command, Choose) else (),
        )
        for command, title, terms in answers(rules, colony)
    ]
    roles = colony.choice.scene.cast.values() if colony.choice else ()
    speaking = {each.adviser.id for option in options for each in option.advice}
    here = colony.people.by_id
    cast = {
        each: here[each] for role in roles for each in role if each in here and each not in speaking
    }
    key = f"{colony.stage}-{colony.turn}-{len(colony.moon.happened)}"
    return Decision(key, list(cast.values()), options)


def _counsel(rules: ColonyRules, colony: Colony, command: Command) -> tuple[str, list[Advice]]:
    """An answer's hint, and what is said for it by those who are there."""
    if not (colony.choice and isinstance(command, Choose)):
        return "", []
    choice = next(c for c in rules.events[colony.choice.event].choices if c.key == command.option)
    scope, cast = scope_of(rules, colony, colony.choice.scene), Cast(colony)

    def said(line: str) -> str:
        return filled(rules, cast, line, slots_of(scope, line))

    return said(choice.hint), [
        Advice(adviser, said(line))
        for role, line in choice.advice.items()
        for adviser in scope.living(role)[:1]
    ]


def _event(rules: ColonyRules, colony: Colony) -> list[_Answer]:
    assert colony.choice
    scope, titles = scope_of(rules, colony, colony.choice.scene), labels(rules, colony)

    def terms(choice: Choice) -> str:
        said = [*choice_words(rules, choice, scope), raiders_drawn(rules, colony, choice)]
        return " ".join(map(sentence, filter(None, said)))

    return [
        (Choose(each.key), titles[each.key], terms(each))
        for each in rules.events[colony.choice.event].choices
        if each.key in colony.choice.offered or not colony.choice.offered
    ]


def _campaign(rules: ColonyRules, colony: Colony) -> list[_Answer]:
    asked = rules.campaign
    supplies = words.goods(rules, army.supplies(rules, colony))
    one, two = (words.amount(rules, "favours", asked.favours * n) for n in (1, 2))
    lend = asked.fewest_lent  # More would earn nothing more.
    militia = small(words.job_name(rules, "militia"))
    lent = f"{words.workers(rules, 'militia', lend)} for {counted(asked.lent_moons, 'moon')}"
    return [
        (AnswerCampaign(supply=True), "Give supplies", f"{supplies}. Earns {one}."),
        (AnswerCampaign(lend=lend), f"Lend {militia}", f"{lent}, with their arms. Earns {one}."),
        (AnswerCampaign(supply=True, lend=lend), "Do both", f"Earns {two}."),
        (AnswerCampaign(), "Warn the neighbours", terms_of_warning(rules, colony)),
    ]


def _navy(rules: ColonyRules, colony: Colony) -> list[_Answer]:
    price, comes = words.goods(rules, rules.pirates.navy_cost), rules.pirates.navy
    navy, homeland = the(words.noun(rules, "navy")), bare(words.noun(rules, "homeland"))
    meanwhile = f"No {homeland} trade or newcomers."
    chance = f"{sum(comes)} in {len(comes)}"
    return [
        (CallNavy(), f"Call {navy}", f"{price}. The sea opens at once."),
        (AwaitNavy(), "Wait for it", f"{meanwhile} It comes {chance} each moon."),
    ]
