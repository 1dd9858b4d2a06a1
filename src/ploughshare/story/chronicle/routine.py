"""Work, weather and arrivals: what is summed up over several moons, and not told as it fell."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ploughshare.colony import events as happened
from ploughshare.colony.economy.needs import times as multiplied
from ploughshare.colony.events import Event
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.chronicle import tales
from ploughshare.story.chronicle.voice import Voice, paired
from ploughshare.story.news.history import changes, each_of, losses, wares
from ploughshare.story.news.items import harvest_home
from ploughshare.story.text.grammar import article, listed, number, times
from ploughshare.story.text.names import (
    a_building,
    amount,
    crew,
    goods_listed,
    noun,
    skill_name,
    terrain_name,
    unit,
)
from ploughshare.story.text.war import bands_listed

_COUNTRY = {"plains": "open plains", "woods": "woodland"}
_MOST_FAMILIES = 3
_ROOM = 4
"""Sentences that a summary may run to before its small change is left out."""


def summary(events: Sequence[Event], voice: Voice) -> list[str]:
    """Sentences without capitals. The events are those that `drama` had nothing to say of."""
    work = [*_building(events, voice), *_trade(events, voice), *_forge(events, voice)]
    work += [*_ore(events, voice), *_signs(events, voice)]
    arrivals = list(_arrivals(events, voice))
    room = max(1, _ROOM - len(work) - len(arrivals))
    return [*paired(work), *paired(_asides(events, voice, room)), *arrivals]


def _asides(events: Sequence[Event], voice: Voice, room: int) -> list[str]:
    """What was passed over last time has first claim on the room. A tale is told at least once."""
    groups = tales.alike([voice.routine[id(each)] for each in events if id(each) in voice.routine])
    tellers = {teller.__name__: teller for teller in _SMALL_CHANGE}
    asides: list[str] = []
    for name in sorted([*groups, *tellers], key=voice.had.__getitem__):
        if len(asides) >= room and (name in tellers or voice.had[name]):
            continue
        told = (
            tales.summed_up(groups[name], voice)
            if name in groups
            else [tellers[name](events, voice)]
        )
        if any(told):
            voice.had[name] += 1
            asides += told
    return asides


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
        if voice.first(f"trade with {deal.partner}"):
            give, get = (
                goods_listed(voice.rules, multiplied(x, traded.lots)) for x in (deal.give, deal.get)
            )
            own, partner = f"trade_{deal.partner}", noun(voice.rules, deal.partner)
            yield voice.say(
                own if voice.knows(own) else "trade", partner=partner, give=give, get=get
            )


def _spelt_out(rules: ColonyRules, stock: Stock, count: int) -> str:
    name = unit(rules, stock, count)
    return article(name) if count == 1 else f"{number(count)} {name}"


def wares_listed(rules: ColonyRules, made: Mapping[Stock, int]) -> str:
    return listed([_spelt_out(rules, ware, count) for ware, count in made.items() if count])


def _forge(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    made = wares(events)
    what = wares_listed(voice.rules, made)
    if not what:
        return
    if voice.first("forging"):
        yield voice.say("first_forged", what=what)
    elif any(made[ware] for ware in made if ware in voice.rules.gear and ware != "spears"):
        yield voice.say("forged", what=what)
    elif bool(made["ploughs"]) == bool(made["spears"]):
        yield voice.say("forged_both" if made["ploughs"] else "forged", what=what)
    else:
        yield voice.say("forged_ploughs" if made["ploughs"] else "forged_spears", what=what)


def _ore(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    found = each_of(happened.Explored, events)
    lodes = [each for each in found if each.party and each.area.ore and each.area.passable]
    if lodes and voice.first("ore"):
        who = voice.casts.at(lodes[0]).names(voice.still_here(lodes[0].party))
        who = who or f"the {crew(voice.rules, 'expedition')}"
        yield voice.say("first_ore", who=who, where=voice.ground(lodes[0].number))


def _signs(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    if struck := [each.band for each in each_of(happened.NameStruck, events)]:
        yield voice.say("sign", bands=bands_listed(voice.rules, struck, "or"))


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
    if not food:
        return ""
    gain = amount(voice.rules, "food", food)
    return voice.say("harvest_home", feast=harvest_home(voice.rules), gain=gain)


def _land(events: Sequence[Event], voice: Voice) -> str:
    found = [each.area for each in each_of(happened.Explored, events) if each.party]
    if not found:
        return ""
    terrains = [terrain_name(voice.rules, area.terrain) for area in found]
    country = [_COUNTRY.get(terrain, terrain) for terrain in terrains]
    country += ["running water" for area in found if area.hindrance == "river"]
    return voice.say(
        "explored", who=crew(voice.rules, "expedition"), what=listed(dict.fromkeys(country))
    )


def _skills(events: Sequence[Event], voice: Voice) -> str:
    learnt = [each for each in each_of(happened.Learnt, events) if voice.still_here([each.settler])]
    if not learnt:
        return ""
    learners = [each.settler for each in learnt if each.skill == learnt[0].skill]
    who = voice.casts.at(learnt[0]).names(learners, 3)
    return voice.say("learnt", who=who, skill=skill_name(voice.rules, learnt[0].skill))


_SMALL_CHANGE = (_harvest_home, _army, _skills, _land)
