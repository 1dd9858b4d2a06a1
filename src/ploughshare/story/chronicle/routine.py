"""Work, weather and arrivals: what is summed up over several moons, and not told as it fell."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ploughshare.colony import events as happened
from ploughshare.colony.economy.needs import times as multiplied
from ploughshare.colony.events import Event
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Difficulty, Stock
from ploughshare.story.chronicle.voice import Voice
from ploughshare.story.news.history import changes, each_of, losses, wares
from ploughshare.story.text.grammar import listed, number, spelt, times
from ploughshare.story.text.words import a_building, amount, goods_listed, skill_name

_COUNTRY = {"plains": "open plains", "woods": "woodland", "mountains": "mountains"}
_MOST_FAMILIES = 3
_ROOM = 4
"""Sentences that a summary may run to before its small change is left out."""


def summary(events: Sequence[Event], voice: Voice) -> list[str]:
    """Sentences without capitals. The events are those that `drama` had nothing to say of."""
    work = [*_building(events, voice), *_trade(events, voice), *_forge(events, voice)]
    work += _ore(events, voice)
    arrivals = list(_arrivals(events, voice))
    # What was passed over last time has first claim on the room that is left.
    small_change = sorted(_SMALL_CHANGE, key=lambda teller: voice.had[teller.__name__])
    asides: list[str] = []
    for teller in small_change:
        if len(asides) < max(1, _ROOM - len(work) - len(arrivals)) and (
            told := teller(events, voice)
        ):
            voice.had[teller.__name__] += 1
            asides.append(told)
    return [*_paired(work), *_paired(asides), *arrivals]


def _paired(clauses: list[str]) -> list[str]:
    """Two plain clauses make one sentence, so that the prose does not tick like a list."""
    sentences: list[str] = []
    for clause in clauses:
        if sentences and _is_plain(sentences[-1]) and _is_plain(clause):
            sentences[-1] += f", and {clause}"
        else:
            sentences.append(clause)
    return sentences


def _is_plain(clause: str) -> bool:
    return not any(mark in clause for mark in ",;:")


def _building(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    built = Counter([each.kind for each in each_of(happened.SiteWorked, events) if each.finished])
    new = [kind for kind in built if voice.first(f"built {kind}") and voice.knows(f"new_{kind}")]
    landmarks = new[-2:]
    built -= Counter(landmarks)
    if built:
        what = listed([a_building(voice.rules, kind, count) for kind, count in built.items()])
        yield voice.say("built", what=what)
    for kind in landmarks:
        yield voice.say(f"new_{kind}", what=a_building(voice.rules, kind))


def _trade(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    for traded in each_of(happened.Traded, events):
        deal = voice.casts.rules_at(traded, voice.rules).trade.deals[traded.deal]
        if voice.first(deal.partner):
            give, get = (
                goods_listed(voice.rules, multiplied(x, traded.lots)) for x in (deal.give, deal.get)
            )
            yield voice.say(f"first_{deal.partner}", give=give, get=get)


def _spelt_out(rules: ColonyRules, stock: Stock, count: int) -> str:
    return amount(rules, stock, count).replace(str(count), "a" if count == 1 else number(count), 1)


def _forge(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    made = wares(events)
    what = listed([_spelt_out(voice.rules, ware, count) for ware, count in made.items() if count])
    if not what:
        return
    if voice.first("forging"):
        yield voice.say("first_forged", what=what)
    elif bool(made["ploughs"]) == bool(made["spears"]):
        yield voice.say("forged_both" if made["ploughs"] else "forged", what=what)
    else:
        yield voice.say("forged_ploughs" if made["ploughs"] else "forged_spears", what=what)


def _ore(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    found = each_of(happened.Explored, events)
    lodes = [each for each in found if each.party and each.area.ore and each.area.passable]
    if lodes and voice.first("ore"):
        who = voice.casts.at(lodes[0]).names(voice.still_here(lodes[0].party)) or "the explorers"
        yield voice.say("first_ore", who=who, where=voice.ground(lodes[0].number))


def _arrivals(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    ships = each_of(happened.Arrived, events)
    come = [settler for each in ships for settler in each.settlers]
    if not come:
        return
    cast = voice.casts.at(ships[0])
    families = list(cast.families(come))
    if len(come) <= 2:
        who = cast.names(come)
    elif len(families) == 1:
        who = f"the {families[0]} family"
    elif len(families) <= _MOST_FAMILIES:
        who = f"{number(len(come))} settlers of the {listed(families)} families"
    else:
        who = f"{number(len(come))} newcomers"
    yield voice.say("first_arrivals" if voice.first("arrivals") else "arrived", who=who)


def _how_often(count: int) -> str:
    return f" {times(count)}" if count > 1 else ""


def _came(events: Sequence[Event], difficulty: Difficulty) -> int:
    return [each.difficulty for each in each_of(happened.DifficultyCame, events)].count(difficulty)


def _drought(events: Sequence[Event], voice: Voice) -> str:
    lost, often = losses(events, "drought"), _how_often(_came(events, "drought"))
    return voice.say("drought", times=often, loss=goods_listed(voice.rules, lost)) if lost else ""


def _storms(events: Sequence[Event], voice: Voice) -> str:
    count = _came(events, "storms")
    return voice.say("storms", times=_how_often(count)) if count else ""


def _pests(events: Sequence[Event], voice: Voice) -> str:
    watched = Counter(
        [e.tone == "good" for e in each_of(happened.Said, events) if e.source == "pests"]
    )
    if lost := losses(events, "pests"):
        return voice.say(
            "pests", times=_how_often(watched[False]), loss=goods_listed(voice.rules, lost)
        )
    return voice.say("pests_watched", times=_how_often(watched[True])) if watched[True] else ""


def _fever(events: Sequence[Event], voice: Voice) -> str:
    sick = {settler for each in each_of(happened.FellSick, events) for settler in each.settlers}
    return voice.say("fever", count=spelt(len(sick), "settler")) if sick else ""


def _army(events: Sequence[Event], voice: Voice) -> str:
    calls = len([each for each in each_of(happened.CampaignAnswered, events) if each.supplied])
    lost = losses(events, "campaign")
    return (
        voice.say("supplied", times=_how_often(calls), loss=goods_listed(voice.rules, lost))
        if lost
        else ""
    )


def _harvest_home(events: Sequence[Event], voice: Voice) -> str:
    food = changes(events, "harvest_home").get("food")
    return voice.say("harvest_home", food=food) if food else ""


def _land(events: Sequence[Event], voice: Voice) -> str:
    found = [each.area for each in each_of(happened.Explored, events) if each.party]
    if not found:
        return ""
    country = [_COUNTRY[area.terrain] for area in found]
    country += ["running water" for area in found if area.hindrance == "river"]
    return voice.say("explored", what=listed(dict.fromkeys(country)))


def _skills(events: Sequence[Event], voice: Voice) -> str:
    learnt = [each for each in each_of(happened.Learnt, events) if voice.still_here([each.settler])]
    if not learnt:
        return ""
    learners = [each.settler for each in learnt if each.skill == learnt[0].skill]
    who = voice.casts.at(learnt[0]).names(learners, 3)
    return voice.say("learnt", who=who, skill=skill_name(voice.rules, learnt[0].skill))


_SMALL_CHANGE = (_harvest_home, _drought, _fever, _army, _skills, _pests, _storms, _land)
