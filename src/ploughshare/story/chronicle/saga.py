"""The chronicle of settlers who have lives: what they did, and what came of it.

An event and its sequels make one thread, and so do a year's rumours and its horn. Work, weather
and amounts are left to the ledger.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event
from ploughshare.story.chronicle import drama, routine, tales
from ploughshare.story.chronicle.voice import Voice, familiar
from ploughshare.story.news.episodes import Episode
from ploughshare.story.news.history import by_turn, each_of, wares
from ploughshare.story.news.leads import led_by
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, listed, spelt
from ploughshare.story.text.persons import near_kin
from ploughshare.story.text.war import band_name, bands_listed

_ROUTINE = (
    *(happened.Changed, happened.HardshipChanged, happened.Feasted, happened.NavyAwaited),
    *(happened.CampSet, happened.CampTurnedAway, happened.CampGone, happened.CampaignAnswered),
    *(happened.StatusBegan, happened.StatusEnded, happened.NameStruck, happened.Explored),
    *(happened.NamesSpoken, happened.Quarrelled, happened.PeaceSought, happened.NeighboursWarned),
)
_LASTING = (happened.Parted, happened.TraitChanged, happened.Arrived, happened.Elected)
_NAMED = 2


class Thread(Struct):
    title: str
    first_turn: int
    last_turn: int
    sentences: list[str]


class Saga:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._threads: list[Thread] = []
        self._of_event: dict[str, Thread] = {}
        self._horn: Thread | None = None
        self._since_horn: list[Event] = []

    def threads(self, events: Sequence[Event]) -> list[Thread]:
        calendar = self._voice.rules.calendar
        for turn, moon in by_turn(events).items():
            self._voice.turn = turn
            if calendar.moon(turn) == 1:
                self._horn = None
            self._read(moon)
        return self._threads

    def _read(self, moon: Sequence[Event]) -> None:
        voice = self._voice
        episodes = tales.of_moon(moon, voice)
        openings = {id(each.events[0]): each for each in episodes}
        within = {id(event) for each in episodes for event in each.events}
        for event in moon:
            voice.attend(event)
            self._since_horn.append(event)
            if id(event) in openings:
                self._tale(openings[id(event)], moon)
            elif id(event) not in within and not isinstance(event, _ROUTINE):
                self._deed(event, moon)

    def _begin(self, title: str) -> Thread:
        self._threads.append(Thread(title, self._voice.turn, self._voice.turn, []))
        return self._threads[-1]

    def _add(self, thread: Thread, sentences: Sequence[str]) -> None:
        voice = self._voice
        if gap := voice.turn - thread.last_turn:
            thread.sentences.append(voice.say("time_passed", moons=spelt(gap, "moon")))
        thread.sentences += sentences
        thread.last_turn = voice.turn

    def _tale(self, episode: Episode, moon: Sequence[Event]) -> None:
        voice = self._voice
        opened = next(iter(each_of(happened.Happened, episode.events)), None)
        thread = self._of_event.get(led_by(opened)[0]) if opened else None
        if not (thread or _is_tale(episode, voice)) or not (said := _told(episode, moon, voice)):
            return
        if not thread:
            thread = self._begin(words.record_name(voice.rules, episode.table, episode.key))
        self._add(thread, said)
        for each in each_of(happened.Happened, episode.events):
            roles = [role for role in each.slots.values() if isinstance(role, tuple)]
            for settler in [voice.cast.settlers[one] for role in roles for one in role]:
                thread.sentences = familiar(thread.sentences, settler)
        self._of_event[episode.key] = thread

    def _deed(self, event: Event, moon: Sequence[Event]) -> None:
        voice = self._voice
        if isinstance(event, happened.HornSounded | happened.HornPassed) and not self._horn:
            self._horn = self._begin(
                capital(band_name(voice.rules, event.band)) if event.band else ""
            )
            self._horn.sentences += _before_the_horn(self._since_horn, voice)
            self._since_horn = []
        if not (said := list(_of_deed(event, moon, voice))):
            return
        if self._horn and _is_of_the_horn(event):
            self._add(self._horn, said)
            return
        last = self._threads[-1] if self._threads else None
        runs_on = (
            last and last is not self._horn and not last.title and last.last_turn == voice.turn
        )
        self._add(last if last and runs_on else self._begin(""), said)


def landmarks(year: Sequence[Event], voice: Voice) -> Iterator[str]:
    """The year's buildings that were the first of their kind."""
    built = [each.kind for each in each_of(happened.SiteWorked, year) if each.finished]
    new = [kind for kind in built if voice.first(f"built {kind}") and voice.knows(f"new_{kind}")]
    if new:
        yield voice.say("year_built", what=listed([words.a_building(voice.rules, k) for k in new]))


def _is_tale(episode: Episode, voice: Voice) -> bool:
    """What a table brings comes again and again, and is a tale only if something came of it."""
    first = episode.events[0]
    if isinstance(first, happened.Happened) and (first.answered or not first.led_by):
        return True
    return tales.has_own_answer(episode, voice) or any(
        isinstance(e, _LASTING) for e in episode.events
    )


def _told(episode: Episode, moon: Sequence[Event], voice: Voice) -> list[str]:
    """A card's text speaks of the present, so a choice's own line stands in for it."""
    record = voice.rules.events.get(episode.key)
    needs_opening = (record and record.chronicle) or not tales.has_own_answer(episode, voice)
    opening = tales.opening(episode, voice) if needs_opening else []
    dropped = (*_ROUTINE, happened.Tested) if each_of(happened.Said, episode.events) else _ROUTINE
    kept = [each for each in episode.events if not isinstance(each, dropped)]
    if tales.has_own_answer(episode, voice):
        kept = [each for each in kept if not _goes_without_saying(each)]
    said = tales.recounted(replace(episode, events=kept), moon, voice, opening)
    return said + [line for each in each_of(happened.Parted, kept) for line in _bereft(each, voice)]


def _goes_without_saying(event: Event) -> bool:
    """Once the author's line has told the choice."""
    match event:
        case happened.Arrived(settlers=settlers) | happened.FellSick(settlers=settlers):
            return len(settlers) > _NAMED
        case happened.Parted(left=left):
            return left
    return isinstance(event, happened.Elected | happened.BuildingGiven | happened.TraitChanged)


def _is_of_the_horn(event: Event) -> bool:
    match event:
        case happened.Fought(fight=cause) | happened.Parted(cause=cause):
            return cause == "horn"
    return isinstance(event, happened.HornSounded | happened.HornPassed)


def _of_deed(event: Event, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    match event:
        case happened.Fought(fight=fight, won=True, fallen=()) if fight != "horn":
            return
        case happened.Founded(settlers):
            yield voice.say("founded", count=spelt(len(settlers), "settler"))
            yield from _characters(settlers, voice)
        case happened.Parted():
            yield from drama.tell(event, moon, voice)
            yield from _bereft(event, voice)
        case _:
            yield from drama.tell(event, moon, voice)


def _characters(founders: Sequence[int], voice: Voice) -> Iterator[str]:
    """The heads of the first families, by the traits that they were dealt."""
    rules, known = voice.rules, []
    for settler in [voice.cast.settlers[each] for each in founders]:
        dealt = [rules.traits[t] for t in settler.traits[:1] if t in rules.traits]
        if settler.life.household == settler.id:
            name = voice.cast.name(settler.id)
            known += [f"{name} (“{each.name}”)" for each in dealt if each.dealt] or [name]
    if known:
        yield voice.say("heads", who=listed(known))


def _before_the_horn(since: Sequence[Event], voice: Voice) -> Iterator[str]:
    for spoken in each_of(happened.NamesSpoken, since)[-1:]:
        yield voice.say("spring_talk", bands=bands_listed(voice.rules, spoken.bands))
    made = routine.wares_listed(voice.rules, wares(since))
    key = "forged_by_horn" if voice.first("forged by a horn") else "forged_since_horn"
    yield voice.say(key, what=made or "nothing")


def _bereft(parted: happened.Parted, voice: Voice) -> Iterator[str]:
    """The near kin of the first of the dead who leaves any."""
    settlers = voice.cast.settlers
    living = [settlers[each] for each in voice.still_here(settlers)]
    for dead in [settlers[each] for each in parted.settlers if not parted.left]:
        if kin := near_kin(voice.rules, dead, living):
            yield voice.say("left_kin", who=dead.name, kin=kin)
            return
