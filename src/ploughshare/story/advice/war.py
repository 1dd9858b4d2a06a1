"""Warnings under rules with warbands: the horn as the forge is going, and the Charter's pace."""

from collections.abc import Iterator

from ploughshare.colony.economy.places import places
from ploughshare.colony.fights.gear import ploughing
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.asked_for import to_market
from ploughshare.story.advice.bargain import Course, Stand, stand
from ploughshare.story.advice.coming import foes
from ploughshare.story.advice.outlook import FAIR_ODDS, NOTICE, Caution, Outlook, caution
from ploughshare.story.advice.pace import field_hands, paces
from ploughshare.story.text import war, words
from ploughshare.story.text.grammar import percent

_HOARD = 15
"""Thalers: more than the questions of a first year ask for."""


def horn(outlook: Outlook, course: Course) -> Iterator[Caution]:
    rules, colony, _ = outlook
    real = [each for each in foes(rules, colony) if rules.warbands[each.band].comes != "never"]
    turns = sorted({turn for each in real for turn in each.turns})
    if not turns or turns[0] > colony.turn + NOTICE:
        return
    odds = stand(rules, colony, course)
    if odds is None or odds.chance >= FAIR_ODDS:
        return
    when = f"from Moon {rules.calendar.moon(turns[0])}" if turns[0] > colony.turn else "from now"
    when = outlook.when(turns[0]) if len(turns) == 1 else when
    text = f"horn {when}: {_odds(odds, course)}"
    yield caution("horn", "F6", text, urgent=turns[0] <= colony.turn + 1)
    if len(real) == 1:
        band = real[0].band
        yield caution("horn_stake", f"warband-{band}", war.toll_words(rules, band).rstrip("."))


def all_clear(rules: ColonyRules, colony: Colony, course: Course | None) -> str:
    """In place of warnings, when there is none. A horn is not warned of until it is near."""
    if colony.stage not in ("work", "investment"):
        return "The moon waits for your word."
    odds = stand(rules, colony, course) if course else None
    if not (course and odds) or odds.chance >= FAIR_ODDS:
        return "Nothing is amiss."
    return f"Nothing presses, but the next horn needs arms: {_odds(odds, course)}."


def _odds(odds: Stand, course: Course) -> str:
    chance = f"{percent(odds.chance)} to hold" if odds.chance else "cannot hold"
    return f"{chance} {'with nothing more forged' if course.basis == 'nothing' else 'at this rate'}"


def charter(outlook: Outlook, course: Course) -> Iterator[Caution]:
    for goal, pace in paces(outlook.rules, outlook.colony, course).items():
        if pace.warning:
            yield caution(f"goal_{goal}", "T5", pace.warning, urgent=pace.going == "cannot")


def idle_ploughs(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    if colony.stage != "work" or rules.calendar.is_winter(colony.turn):
        return
    hands = field_hands(rules, colony)
    lost = ploughing(rules, colony.stores, colony.size) - ploughing(rules, colony.stores, hands)
    if lost > 0:
        full = hands >= places(rules, colony)["field"]
        want = "fields" if full else words.crew(rules, "field")
        ploughs, harvest = outlook.noun("ploughs", 2), words.amount(rules, "harvest", lost)
        text = f"{ploughs} lie idle for want of {want}: {harvest} a moon is lost"
        yield caution("idle_ploughs", "F2", text)


def idle_thalers(outlook: Outlook) -> Iterator[Caution]:
    rules, colony, _ = outlook
    if colony.stores.thalers < _HOARD or outlook.is_last_moon:
        return
    if kinds := to_market(rules, colony):
        hoard = words.amount(rules, "thalers", colony.stores.thalers)
        sites = ", then ".join([words.a_building(rules, kind) for kind in kinds])
        yield caution("no_market", f"building-{kinds[-1]}", f"to spend {hoard}, lay out {sites}")
