"""What table mode adds to the story: the player's notes, and the rulings worth telling."""

from collections.abc import Iterator, Sequence

from ploughshare.colony.events import Event
from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.events import Noted, Ruled
from ploughshare.story.chronicle.drama import tell
from ploughshare.story.chronicle.voice import Voice
from ploughshare.story.table.rulings import ruling_words


@tell.register
def _ruled(event: Ruled, moon: Sequence[Event], voice: Voice) -> Iterator[str]:
    """A correction that was given no reason is only bookkeeping."""
    ruling = event.ruling
    if isinstance(ruling, do.EndThreat) and ruling.threat == "feud":
        voice.since.pop("feud", None)
    if ruling.reason or isinstance(ruling, do.AddSettler | do.RestoreSettler | do.EndThreat):
        yield ruling_words(voice.rules, voice.cast.colony, event)


def joined(events: Sequence[Event]) -> int:
    """How many settlers the referee added or brought back."""
    rulings = [each.ruling for each in events if isinstance(each, Ruled)]
    return sum(isinstance(each, do.AddSettler | do.RestoreSettler) for each in rulings)


def note_heading(note: Noted, voice: Voice) -> str:
    about = [voice.casts.at(note).name(note.settler)] if note.settler is not None else []
    if note.area is not None:
        about.append(f"area {note.area}" if note.area else "the town")
    on = f" on {' in '.join(about)}" if about else ""
    return f"A note{on}, Moon {voice.rules.calendar.moon(note.turn)}"
