"""Cutting the moons into passages, and binding those into years."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, Event
from ploughshare.colony.referee.memory import notes
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.chronicle import drama, table, tales
from ploughshare.story.chronicle.routine import summary
from ploughshare.story.chronicle.saga import Saga, landmarks
from ploughshare.story.chronicle.voice import Voice, is_whole, prose
from ploughshare.story.news.history import by_turn, each_of, horns
from ploughshare.story.text.departures import telling
from ploughshare.story.text.grammar import number, ordinal, spelt
from ploughshare.story.text.markup import escaped
from ploughshare.story.text.names import noun

_LULL = 2
"""So many moons without drama make a passage's opening, and so end the one before."""
_FULL = 5
"""Sentences of drama that fill a passage."""


class Passage(Struct, frozen=True):
    when: str
    """As in "Moons 3–5"."""
    text: str
    first_turn: int
    last_turn: int
    by_player: bool = False
    """It is a note, in the player's own words."""
    title: str = ""


class Year(Struct, frozen=True):
    title: str
    passages: tuple[Passage, ...]


class Chronicle(Struct, frozen=True):
    title: str
    years: tuple[Year, ...]


class _Moon(NamedTuple):
    turn: int
    events: list[Event]
    drama: list[str]
    before: list[Event]
    after: list[Event]
    """With `before`, the routine on either side of the drama."""

    @property
    def stands_alone(self) -> bool:
        return self.turn == 0 or bool(each_of(happened.HornSounded, self.events))

    @property
    def is_over(self) -> bool:
        return bool(each_of(happened.Ate, self.events))

    @property
    def is_last(self) -> bool:
        endings = each_of(happened.Ended, self.events)
        return any(each.ending.verdict in ("lost", "given_up") for each in endings)


def chronicle(rules: ColonyRules, colony: Colony, events: Sequence[Event], title: str) -> Chronicle:
    """From all the game's events. The same events always give the same words."""
    voice, calendar = Voice(rules, colony, events), rules.calendar
    years, noted = [], notes(events)
    saga = rules.population.lives
    threads = _threads(events, voice) if saga else {}
    for year, turns in groupby(by_turn(events).items(), lambda turn: calendar.year(turn[0] or 1)):
        moons = dict(turns)
        passages = threads[year] if saga else _annals(moons, voice)
        of_year = [event for moon in moons.values() for event in moon]
        if closing := list(_reckoning(of_year, voice)):
            closing[:0] = landmarks(of_year, voice) if saga else ()
            passages.append(Passage("The year's end", prose(closing), max(moons), max(moons)))
        passages += [
            Passage(table.note_heading(note, voice), note.text, note.turn, note.turn, True)
            for note in noted
            if calendar.year(note.turn) == year
        ]
        passages.sort(key=lambda passage: passage.first_turn)
        if passages:
            years.append(Year(_year_title(year, of_year, voice), tuple(passages)))
    return Chronicle(title, tuple(years))


def markdown(chronicle: Chronicle) -> str:
    blocks = [f"# {escaped(chronicle.title)}"]
    for year in chronicle.years:
        blocks.append(f"## {escaped(year.title)}")
        for each in year.passages:
            heading = f"{each.when}: {each.title}" if each.title else each.when
            blocks.append(f"**{escaped(heading)}.** {escaped(each.text)}")
    return "\n\n".join(blocks) + "\n"


def _threads(events: Sequence[Event], voice: Voice) -> dict[int, list[Passage]]:
    """By the year in which each begins."""
    rules, passages = voice.rules, defaultdict[int, list[Passage]](list)
    for thread in Saga(voice).threads(events):
        first, last = thread.first_turn, thread.last_turn
        year, when = rules.calendar.year(first or 1), _when(rules, first, last)
        if rules.calendar.year(last or 1) != year:
            when = f"From moon {rules.calendar.moon(first)}"
        passages[year].append(
            Passage(when, prose(thread.sentences), first, last, title=thread.title)
        )
    return passages


def _annals(moons: dict[int, list[Event]], voice: Voice) -> list[Passage]:
    read = [_read(turn, events, voice) for turn, events in moons.items()]
    # A moon that is still being played waits until there is something to say of it.
    return list(_passages([moon for moon in read if moon.drama or moon.is_over], voice))


def _read(turn: int, events: list[Event], voice: Voice) -> _Moon:
    voice.turn = turn
    moon = _Moon(turn, events, [], [], [])
    openings = {id(each.events[0]): each for each in tales.of_moon(events, voice)}
    retold: set[int] = set()
    for event in events:
        voice.attend(event)
        episode, told = openings.get(id(event)), []
        if episode and tales.is_drama(episode, voice):
            told = tales.told(episode, events, voice)
            retold.update(map(id, episode.events))
        elif episode:
            voice.routine[id(event)] = episode
        elif id(event) not in retold:
            told = list(drama.tell(event, events, voice))
        if told:
            moon.drama.extend(told)
            voice.last_drama = turn
        elif isinstance(event, happened.NameStruck) and moon.stands_alone:
            continue  # The horn has said it.
        elif id(event) not in retold or not isinstance(event, happened.Arrived):
            (moon.after if moon.drama else moon.before).append(event)
    return moon


def _stretches(rules: ColonyRules, moons: list[_Moon]) -> Iterator[list[_Moon]]:
    """Each is a lull and then a run of drama. None runs across the horn or into winter."""
    stretch: list[_Moon] = []
    for at, moon in enumerate(moons):
        told = sum([len(each.drama) for each in stretch])
        ahead = moons[at : at + _LULL]
        lull = len(ahead) == _LULL and not any(each.drama for each in ahead)
        first_snow = rules.calendar.moon(moon.turn) == rules.calendar.open_moons + 1
        apart = moon.stands_alone or (at and moons[at - 1].stands_alone)
        if stretch and (apart or first_snow or told >= _FULL or (told and lull)):
            yield stretch
            stretch = []
        stretch.append(moon)
    if stretch:
        yield stretch


def _passages(moons: list[_Moon], voice: Voice) -> Iterator[Passage]:
    routine: list[Event] = []
    for stretch in _stretches(voice.rules, moons):
        first, last = stretch[0].turn, stretch[-1].turn
        calm = next((at for at, moon in enumerate(stretch) if moon.drama), len(stretch))
        told = [_calm(first, calm, voice)] if calm >= _LULL else []
        carried = bool(routine)
        for at, moon in enumerate(stretch):
            routine += moon.before
            # Otherwise routine waits for the passage's end; but an election needs its house.
            overdue = at == calm and (calm >= _LULL or carried)
            elects = bool(each_of(happened.Elected, moon.events)) and not moon.stands_alone
            if moon.drama and (overdue or elects or moon.is_last):
                voice.turn = moon.turn - 1
                told += summary(routine, voice)
                routine = []
            if moon.drama:
                told += [_dated(stretch, at, voice), *moon.drama[1:]]
            routine += moon.after
        # The horn has the last word in its passage; that moon's work goes into the next.
        waits = last and stretch[-1].stands_alone and last != moons[-1].turn
        if not waits and not stretch[-1].is_last:
            voice.turn = last
            rest = summary(routine, voice)
            routine = []
            if rest and calm < len(stretch) and last and not is_whole(rest[0]):
                rest[0] = voice.say("meanwhile", what=rest[0])
            told += rest
        text = prose(told or [voice.say("nothing")])
        yield Passage(_when(voice.rules, first, last), text, first, last)


def _calm(turn: int, moons: int, voice: Voice) -> str:
    calendar = voice.rules.calendar
    moon = calendar.moon(turn)
    if calendar.is_winter(turn):
        return voice.say("calm_winter" if moon == calendar.open_moons + 1 else "calm_late_winter")
    if moon == 1 and turn > 1 and calendar.winter_moons:
        return voice.say("calm_spring")
    return voice.say("calm", moons=spelt(moons, "moon"))


def _dated(stretch: list[_Moon], at: int, voice: Voice) -> str:
    """A moon's first sentence, with its place in the year."""
    moon = stretch[at]
    if not moon.turn or is_whole(moon.drama[0]):
        return moon.drama[0]
    calendar = voice.rules.calendar
    count = calendar.moon(moon.turn)
    if at and stretch[at - 1].drama:
        key = "at_next"
    elif count == calendar.open_moons + 1:
        key = "at_first_snow"
    elif count > calendar.open_moons:
        key = "at_year_end" if count == calendar.moons else "at_midwinter"
    elif count == 1:
        key = "at_new_year" if moon.turn > 1 else "at_first"
    else:
        key = "then" if at >= _LULL and not any(each.drama for each in stretch[:at]) else "at"
    return f"{voice.say(key, moon=ordinal(count))} {moon.drama[0]}"


def _when(rules: ColonyRules, first: int, last: int) -> str:
    if not first:
        return "The landing"
    start, end = rules.calendar.moon(first), rules.calendar.moon(last)
    return f"Moon {start}" if start == end else f"Moons {start}–{end}"


def _reckoning(year: Sequence[Event], voice: Voice) -> Iterator[str]:
    had = voice.had
    had["settlers"] += sum([len(each.settlers) for each in each_of(happened.Founded, year)])
    before = had["settlers"]
    had["settlers"] += sum([len(each.settlers) for each in each_of(happened.Arrived, year)])
    had["settlers"] += table.joined(year)
    had["settlers"] -= sum([len(each.settlers) for each in each_of(happened.Parted, year)])
    had["harvest"] += sum(
        [each.amount for each in each_of(Changed, year) if each.stock == "harvest"]
    )
    verdicts = [each.ending.verdict for each in each_of(happened.Ended, year)]
    if not each_of(happened.YearEnded, year) or "lost" in verdicts:
        return
    now = had["settlers"]
    trend = "year_grew" if now > before else "year_shrank" if now < before else "year_level"
    yield voice.say(trend, before=number(before), now=number(now))
    if had["harvest"]:
        yield voice.say("year_harvest", harvest=had["harvest"])
    if not voice.had["judged"]:
        yield from [voice.say(f"ended_{each}") for each in verdicts if each in ("won", "missed")]


_REMEMBERED = 3
"""So many lost to one cause give the year its name."""


def _year_title(year: int, events: Sequence[Event], voice: Voice) -> str:
    tolls = Counter(
        [(e.cause, e.left) for e in each_of(happened.Parted, events) for _ in e.settlers]
    )
    come = sum([len(each.settlers) for each in each_of(happened.Arrived, events)])
    worst = [cause for cause, toll in tolls.most_common(1) if toll >= max(_REMEMBERED, come / 3)]
    verdicts = [each.ending.verdict for each in each_of(happened.Ended, events)]
    built = len([each for each in each_of(happened.SiteWorked, events) if each.finished])
    names = (
        ("won" in verdicts, f"The year of the {noun(voice.rules, 'charter')}"),
        (year == 1, "The year of the landing"),
        ("lost" in verdicts or "given_up" in verdicts, "The last year"),
        ("missed" in verdicts, "The year of reckoning"),
        (worst, telling(voice.rules, *worst[0]).year if worst else ""),
        (come >= _REMEMBERED, "The year of the ships"),
        (any(each.won for each in horns(events)), "The year the line held"),
        (built >= _REMEMBERED, "The year of the builders"),
    )
    unused = (name for fits, name in names if fits and voice.first(name))
    return f"Year {year}" + next((f": {name}" for name in unused), "")
