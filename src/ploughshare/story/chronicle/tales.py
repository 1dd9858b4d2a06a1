"""The rules' own events, statuses and tables: their author's words, and what came of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, Event, cause_of
from ploughshare.story.chronicle import drama
from ploughshare.story.chronicle.mentions import own_line
from ploughshare.story.chronicle.voice import Voice, is_plain, is_whole, paired
from ploughshare.story.news.episodes import Episode, episodes, mechanics, status_episodes
from ploughshare.story.news.history import each_of
from ploughshare.story.news.leads import choice_label, label
from ploughshare.story.text import words
from ploughshare.story.text.grammar import sentence, spelt, times
from ploughshare.story.text.lines import filled
from ploughshare.story.text.war import band_name, patterns_words

_GRAVE = (
    *(happened.Parted, happened.Fought, happened.Arrived, happened.TraitChanged),
    *(happened.BuildingBurnt, happened.BuildingGiven, happened.Quarrelled),
    *(
        happened.CampSet,
        happened.CampTurnedAway,
        happened.NeighboursWarned,
        happened.CampaignAnswered,
    ),
)
_TOLLS = (Changed, happened.FellSick, happened.HardshipChanged)
"""What is added up, and not told one by one."""
_OWN_DOING = (
    *(*_TOLLS, happened.Chose, happened.Tested, happened.Parted, happened.Fought),
    *(happened.Arrived, happened.StatusBegan, happened.TraitChanged, happened.Explored),
    *(happened.BuildingBurnt, happened.BuildingGiven),
)
"""An event with no words of its own is still named if it does any of these."""
_UNSEEN = (happened.DiceRolled, happened.Spoilt, happened.FoodOwed, happened.SitesSpoilt)


def of_moon(events: Sequence[Event], voice: Voice) -> list[Episode]:
    """But for a quiet moon, and any event that is named for a mechanic, which tells itself."""
    found = episodes(voice.rules, events)
    return [
        each
        for each in found + status_episodes(voice.rules, events, found)
        if each.table != "warbands"
        and each.key != "quiet"
        and each.key not in mechanics(voice.rules, each.key)
    ]


def is_drama(episode: Episode, voice: Voice) -> bool:
    """A choice that has been made before, and did no lasting good or harm, is routine."""
    for event in episode.events:
        match event:
            case happened.DifficultyCame(size="large") | happened.FellSick(wounded=True):
                return True
            case happened.Chose(key, option) if voice.first(f"chose {key}.{option}"):
                return True
            case happened.Happened(key, _, led) if led and voice.first(f"{led} led to {key}"):
                return True
    return any(isinstance(event, _GRAVE) for event in episode.events)


def told(episode: Episode, moon: Sequence[Event], voice: Voice) -> list[str]:
    """One episode, in full."""
    said = recounted(episode, moon, voice, opening(episode, voice))
    return [*_lead(episode, moon, voice), *said] if said else []


def recounted(episode: Episode, moon: Sequence[Event], voice: Voice, start: list[str]) -> list[str]:
    """Its opening, and then all that it did."""
    said = start.copy()
    leads_on = not any(isinstance(each, _OWN_DOING) for each in episode.events)
    if not said and not leads_on and not has_own_answer(episode, voice):
        said = [voice.say("event", name=_name(episode, voice))]
    record = voice.rules.events.get(episode.key) if episode.table == "events" else None
    # A record's `chronicle` stands for all that its card says before the outcome is in doubt.
    # What a sequel says is itself the outcome of the earlier choice.
    start = said.copy()
    sequel = any(each.answered for each in each_of(happened.Happened, episode.events))
    retold = bool(record and record.chronicle) and not sequel
    seen = [each for each in episode.events if not isinstance(each, _UNSEEN)]
    for adds_up, run in groupby(seen, lambda each: isinstance(each, _TOLLS)):
        events = list(run)
        if adds_up:
            tolls = _with_tolls(said if said == start else [], episode.key, events, voice)
            said = tolls if said == start else said + tolls
            continue
        for event in events:
            retold &= not isinstance(event, happened.Chose | happened.Tested | happened.Fought)
            if not (retold and isinstance(event, happened.Said)):
                said += _step(event, moon, voice)
    return said


def has_own_answer(episode: Episode, voice: Voice) -> bool:
    """The choice that was made in it has a line for the chronicle."""
    return any(own_line(voice.rules, each) for each in each_of(happened.Chose, episode.events))


def alike(routine: Sequence[Episode]) -> dict[str, list[Episode]]:
    """Those that can be summed up together. A status goes with the event of its name."""
    groups: dict[str, list[Episode]] = {}
    for each in routine:
        lines = [e.line for e in each_of(happened.Said, each.events) if each.table == "tables"]
        groups.setdefault(" ".join(["tale", each.key, *lines]), []).append(each)
    return groups


def summed_up(group: Sequence[Episode], voice: Voice) -> list[str]:
    """Routine episodes that are alike, in a sentence or two."""
    first, events = group[0], [event for each in group for event in each.events]
    if first.table == "tables" or (len(group) == 1 and first.table == "events"):
        return told(first, first.events, voice)
    come = [each for each in group if each.table == "events"]
    said = opening(come[0], voice) if come else []
    if come and not said:
        said = [voice.say("event", name=_name(come[0], voice))]
    if len(come) > 1 and is_plain(said[0]):
        said[0] += f" {times(len(come))}"
    elif len(come) > 1:
        said.append(voice.say("event_again", times=times(len(come))))
    tolls = [each for each in events if isinstance(each, _TOLLS)]
    lasting = [e for each in group if each.table == "statuses" for e in each.events]
    if not (said and tolls):
        for line in each_of(happened.Said, lasting)[-1:]:
            said += _step(line, events, voice)
    if tolls and not said:
        said = [voice.say("status", name=_name(first, voice))]
    return _with_tolls(said, first.key, tolls, voice)


def _name(episode: Episode, voice: Voice) -> str:
    return words.record_name(voice.rules, episode.table, episode.key)


def opening(episode: Episode, voice: Voice) -> list[str]:
    """One of its record's lines. Left without a capital or a full stop, it can run on."""
    record = voice.rules.events.get(episode.key)
    for event in each_of(happened.Happened, episode.events):
        if record and (lines := record.chronicle or (record.text,) * bool(record.text)):
            line = voice.next_of(f"events.{episode.key}", lines)
            said = filled(voice.rules, voice.casts.at(event), line, event.slots)
            runs_on = line[:1].islower() and not is_whole(said)
            return [line[0] + said[1:] if runs_on else _whole(said)]
    return []


def _whole(line: str) -> str:
    return line if is_whole(line) else sentence(line)


def _lead(episode: Episode, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    """A choice of an earlier moon that brought it on."""
    for event in each_of(happened.Happened, episode.events):
        fresh = [f"{each.event}.{each.option}" for each in each_of(happened.Chose, moon)]
        choice = choice_label(voice.rules, voice.casts.at(event), event, voice.choices)
        if choice and event.led_by not in fresh:
            yield voice.say("led_by", choice=choice)


def _step(event: Event, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    rules, cast = voice.rules, voice.casts.at(event)
    match event:
        case happened.Said(_, line, slots):
            yield _whole(filled(rules, cast, line, slots))
        case happened.Chose() if line := own_line(rules, event):
            yield _whole(filled(rules, cast, line, event.slots))
        case happened.Chose():
            yield voice.say("chose", choice=label(rules, cast, event) or event.option)
        case happened.Tested():
            yield voice.say("test_passed" if event.passed else "test_failed")
        case happened.Arrived(settlers=come):
            yield voice.say("taken_in", who=cast.names(come))
        case happened.StatusBegan(status):
            key = "pattern_learnt" if any(patterns_words(rules, status)) else "status_began"
            yield voice.say(key, name=words.record_name(rules, "statuses", status))
        case happened.NameStruck(band):
            yield voice.say("sign", bands=band_name(rules, band))
        case happened.StatusEnded(status):
            yield voice.say("status_ended", name=words.record_name(rules, "statuses", status))
        case happened.Explored(number):
            yield voice.say("revealed", where=voice.ground(number))
        case _:
            yield from drama.tell(event, moon, voice)


def _with_tolls(start: list[str], key: str, events: Sequence[Event], voice: Voice) -> list[str]:
    rules = voice.rules
    lost: Counter[str] = Counter()
    gained: Counter[str] = Counter()
    for each in each_of(Changed, events):
        if each.cause == cause_of(key):
            (gained if each.amount > 0 else lost)[each.stock] += abs(each.amount)
    *before, last = start or [""]
    clauses = [last] * bool(last)
    if lost and last and is_plain(last):
        clauses = [voice.say("at_a_cost", what=last, loss=words.goods_listed(rules, lost))]
    elif lost:
        clauses.append(voice.say("cost", loss=words.goods_listed(rules, lost)))
    if gained:
        clauses.append(voice.say("gained", gain=words.goods_listed(rules, gained)))
    for wounded in (False, True):
        abed = [e for e in each_of(happened.FellSick, events) if e.wounded == wounded]
        if who := list(dict.fromkeys([settler for each in abed for settler in each.settlers])):
            few = wounded or len(who) <= 2
            names = voice.casts.at(abed[0]).names(who) if few else spelt(len(who), "settler")
            clauses.append(voice.say("wounded" if wounded else "ill", who=names))
    if change := sum([each.change for each in each_of(happened.HardshipChanged, events)]):
        clauses.append(voice.say("hardship_rose" if change > 0 else "hardship_eased"))
    return [*before, *paired(clauses)]
