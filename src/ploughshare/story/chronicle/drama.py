"""The events that stop the chronicler's pen, and are told one by one.

A teller is given the event and the rest of its moon, and yields sentences without capitals. Any
event for which it yields something has a passage made for it; the rest are left to `routine`.
"""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event, Fought
from ploughshare.colony.fights.warbands import is_last_year
from ploughshare.colony.forecast import past_the_end
from ploughshare.story.chronicle.voice import Voice
from ploughshare.story.news.history import changes, each_of, losses
from ploughshare.story.text import war
from ploughshare.story.text.cast import former_name
from ploughshare.story.text.departures import departure_words
from ploughshare.story.text.grammar import agree, article, listed, number, ordinal, spelt
from ploughshare.story.text.names import (
    a_building,
    amount,
    goods_listed,
    record_name,
    worded,
    worker,
)

_ROUT = 6
"""A margin at the horn that leaves no doubt, unless the enemy is very strong."""
_MOURNED = 8
"""The most who are named in one sentence."""
_WOES = {
    "hunger": "hunger",
    "cold": "the cold",
    "homelessness": "the want of beds",
    "feud": "the feud",
}


@singledispatch
def tell(event: object, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    yield from ()


@tell.register
def _founded(event: happened.Founded, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    families = list(voice.cast.families(event.settlers))
    named = families if len(families) <= _MOURNED else [*families[:_MOURNED], "other"]
    yield voice.say("founded", count=spelt(len(event.settlers), "settler"))
    yield voice.say(
        "founders", families=f"the {listed(named)} {agree(len(named), 'family', 'families')}"
    )
    yield voice.say("cargo", goods=goods_listed(voice.rules, changes(moon, "founding")))


@tell.register
def _elected(event: happened.Elected, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    key = "elected" if voice.first("governor") else "elected_again"
    yield voice.say(key, who=voice.cast.name(event.settler))


@tell.register
def _lent(event: happened.CampaignAnswered, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    if event.lent:
        yield voice.say("lent", who=voice.cast.names(event.lent))


@tell.register
def _warned(event: happened.NeighboursWarned, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    rules, calendar, horn = voice.rules, voice.rules.calendar, event.horn_turn
    yield voice.say("warned")
    if horn and not past_the_end(rules, voice.turn, horn) and voice.first(f"horn told for {horn}"):
        year = "" if calendar.year(horn) == calendar.year(voice.turn) else " of the next year"
        yield voice.say("horn_told", moon=ordinal(calendar.moon(horn)), year=year)
    if past_the_end(rules, voice.turn, event.embargo_until):
        yield voice.say("embargo_to_the_end")
    elif rules.campaign.embargo_moons:
        yield voice.say("embargo", moons=spelt(rules.campaign.embargo_moons, "moon"))


@tell.register
def _camp(event: happened.CampSet, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    yield voice.say("camp_grew" if event.grew else "camp", where=voice.ground(event.area))


@tell.register
def _turned(event: happened.CampTurnedAway, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    yield voice.say("camp_turned" if event.by == "neighbours" else "camp_watched")


@tell.register
def _paid_off(event: happened.CampGone, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    if event.paid:
        rules = voice.rules
        yield voice.say("camp_paid", price=goods_listed(voice.rules, losses(moon, "camp")))
        next_horn = rules.calendar.turn(voice.horn_year + 1, 1)
        to_come = rules.horn.enabled and not past_the_end(rules, voice.turn, next_horn)
        if to_come and rules.camp.grudge and voice.first("grudge"):
            yield voice.say("camp_grudge")


@tell.register
def _navy(event: happened.NavyAwaited, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    """In its place, or it would seem to lift a blockade that began after it."""
    if event.came:
        yield voice.say("navy" if event.faces else "navy_called")


@tell.register
def _burnt(event: happened.BuildingBurnt, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    yield voice.say("burnt_down", what=a_building(voice.rules, event.kind))


@tell.register
def _given(event: happened.BuildingGiven, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    yield voice.say("gained", gain=a_building(voice.rules, event.kind))


@tell.register
def _trait(event: happened.TraitChanged, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    who, name = voice.cast.names(event.settlers), record_name(voice.rules, "traits", event.trait)
    yield voice.say("trait_gained" if event.borne else "trait_lost", who=who, name=name)


@tell.register
def _quarrel(event: happened.Quarrelled, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    if event.feud:
        key = "feud_again" if "feud" in voice.since else "feud"
        voice.since.setdefault("feud", voice.turn)
        yield voice.say(key, one=event.feud[0], other=event.feud[1])


@tell.register
def _peace(event: happened.PeaceSought, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    if event.ended:
        moons = spelt(voice.turn - voice.since.pop("feud", voice.turn - 1), "moon")
        one, other = event.families
        yield voice.say(
            "peace" if event.faces else "peace_feast", one=one, other=other, moons=moons
        )


@tell.register
def _hunger(event: happened.Ate, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    if not event.missing:
        voice.since.pop("hunger", None)
    elif voice.since.setdefault("hunger", voice.turn) == voice.turn:
        yield voice.say("hunger")


@tell.register
def _cold(event: happened.Wintered, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    if event.cold_houses and voice.first(f"cold in {voice.rules.calendar.year(voice.turn)}"):
        yield voice.say("cold", houses=spelt(event.cold_houses, "house"))


@tell.register
def _homeless(
    event: happened.HardshipChanged, moon: Sequence[Event], voice: Voice
) -> Iterator[str]:
    year = voice.rules.calendar.year(voice.turn)
    if "homelessness" in event.woes and voice.first(f"homeless in {year}"):
        yield voice.say("homeless")


@tell.register
def _feast(event: happened.Feasted, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    # A feast that ends a feud is told with the peace.
    if "feud" not in voice.since:
        yield voice.say("feast")


@tell.register
def _fought(event: Fought, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    force, lost = event.force, losses(moon, event.fight)
    if event.foe:
        lost = {}  # Told with its event's other losses.
        yield voice.say("foe_held" if event.won else "foe_won", foe=worded(voice.rules, event.foe))
    elif event.fight == "horn":
        yield from _muster(event, voice)
        yield voice.say(_outcome(event))
    elif event.fight == "pirates":
        yield voice.say("pirates_held" if event.won else "pirates_won")
    else:
        count = number(len(force.militia) + len(force.settlers) + force.mercenaries)
        yield voice.say("sortie_won" if event.won else "sortie_lost", count=count)
    if lost and force.band:
        yield voice.say("plundered", did=war.plunder_words(voice.rules, lost))
    elif lost:
        yield voice.say(f"{event.fight}_loss", loss=goods_listed(voice.rules, lost))
    if event.saved:
        who, gear = voice.cast.names(event.saved), war.saviours(voice.rules, event)
        yield voice.say("saved", who=who, gear=gear)
    elif event.wounded:
        yield voice.say("wounded", who=voice.cast.names(event.wounded))


@tell.register
def _horn(event: happened.HornSounded, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    rules, year = voice.rules, voice.rules.calendar.year(voice.turn)
    again, voice.horn_year = voice.horn_year == year, year
    if not event.band:
        yield voice.say("horn_after" if voice.last_drama == voice.turn else "horn")
        return
    if again:
        yield voice.say("horn_again", band=war.band_name(rules, event.band))
        return
    key = "horn_last" if is_last_year(rules, year) else "horn_of_band"
    yield voice.say(key, band=war.led(rules, event.band, event.chief))
    leader = rules.warbands[event.chief or event.band]
    if not voice.first(f"met {leader.chief}"):
        yield voice.say("chief_returns", chief=leader.chief)


@tell.register
def _names(event: happened.NamesSpoken, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    yield voice.say("names_spoken", bands=war.bands_listed(voice.rules, event.bands))


@tell.register
def _no_horn(event: happened.HornPassed, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    voice.horn_year = voice.rules.calendar.year(voice.turn)
    yield voice.say("horn_passed", band=war.band_name(voice.rules, event.band))


def _muster(horn: Fought, voice: Voice) -> Iterator[str]:
    force = horn.force
    standing = force.militia + force.settlers
    if len(standing) > 1:
        yield voice.say("horn_muster", count=spelt(len(standing), "settler"))
    else:
        yield voice.say(
            "horn_alone" if standing else "horn_unarmed", who=voice.cast.names(standing)
        )
    helps = (
        (force.mercenaries, spelt(force.mercenaries, "mercenary")),
        *[
            (count, amount(voice.rules, stock, count))
            for stock, count in force.gear.items()
            if stock in voice.rules.gear and voice.rules.gear[stock].borne != "weapon"
        ],
        (force.fences, "its fences"),
        (force.buildings, "its stout buildings"),
    )
    if aid := listed([words for has, words in helps if has]):
        yield voice.say("horn_helped" if standing else "horn_only_help", help=aid)
    if horn.faces and force.strength:
        yield voice.say("horn_odds", enemy=horn.enemy, defence=force.strength)


def _outcome(horn: Fought) -> str:
    if not horn.won:
        return "horn_broke" if horn.force.strength else "horn_overrun"
    margin = horn.force.strength - horn.enemy
    if horn.faces and margin >= max(_ROUT, horn.enemy // 3):
        return "horn_held_easily"
    return "horn_held_barely" if horn.faces and not margin else "horn_held"


@tell.register
def _parted(event: happened.Parted, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    settlers = [voice.cast.settlers[each] for each in event.settlers]
    woes = [_WOES[woe] for each in each_of(happened.HardshipChanged, moon) for woe in each.woes]
    who = voice.cast.names(event.settlers, _MOURNED)
    key = f"parted_{event.cause}"
    if voice.knows(key):
        yield voice.say(key, who=who, woes=listed(woes) or "hard times")
    else:
        yield f"{who} {departure_words(voice.rules, event.cause, left=event.left)}"
    if event.left:
        return
    if voice.first("grave"):
        yield voice.say(agree(len(settlers), "first_grave", "first_graves"))
    elif len(settlers) == 1 and settlers[0].job not in ("idle", "governor"):
        (dead,) = settlers
        key = "epitaph" if dead.arrived else "epitaph_founder"
        yield voice.say(
            key, name=dead.name, age=dead.age, job=article(worker(voice.rules, dead.job))
        )
    if any(each.job == "governor" for each in settlers):
        yield voice.say("no_governor")


@tell.register
def _renamed(event: happened.Renamed, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    """All of a moon's new names are told in one sentence, at the last of them."""
    renamings = each_of(happened.Renamed, moon)
    if event is not renamings[-1]:
        return
    # The earliest of a settler's former names is written last, and so kept.
    before = {each.settler: former_name(each) for each in reversed(renamings)}
    names = [(was, voice.cast.name(settler)) for settler, was in sorted(before.items())]
    if changed := [f"{was} as {now}" for was, now in names if was != now]:
        yield voice.say("renamed", names=listed(changed))


@tell.register
def _ended(event: happened.Ended, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    """A judgement that comes with the year's end is left to that year's reckoning."""
    early = not each_of(happened.YearEnded, moon)
    if event.ending.verdict in ("lost", "given_up") or (early and voice.first("judged")):
        yield voice.say(f"ended_{event.ending.verdict}")
