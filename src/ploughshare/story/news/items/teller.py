"""A line of news, and the function with which each kind of event registers its own."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import dropwhile
from typing import NamedTuple

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.effects import Tone
from ploughshare.story.news import rumours
from ploughshare.story.news.history import each_of
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import sentence
from ploughshare.story.text.names import area_name


class Item(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    faces: Faces = ()


class Scene(NamedTuple):
    rules: ColonyRules
    cast: Cast
    events: Sequence[Event]
    last: bool
    """The game ended in this moon, so nothing is said of the next."""

    def noun(self, key: str, count: int = 1) -> str:
        return words.noun(self.rules, key, count)

    def area(self, number: int) -> str:
        return area_name(number, self.cast.colony.land)

    def after(self, event: Event) -> list[Event]:
        return list(dropwhile(lambda each: each is not event, self.events))[1:]

    def turn(self, event: Event) -> int:
        """A card's events do not say which moon they are of, and are taken for the present one."""
        if later := each_of(happened.MoonOpened, self.after(event)):
            return later[0].turn - 1
        opened = each_of(happened.MoonOpened, self.events)
        return opened[-1].turn if opened else self.cast.colony.turn

    def second_visit(self, event: Event) -> int:
        """The turn on which the band of that event's year comes back, or else 0."""
        year = rumours.of_that_year(self.rules, self.cast.colony, self.turn(event))
        return year.again if year else 0


def item(text: str, tone: Tone = "plain", faces: Faces = ()) -> Item:
    return Item(sentence(text), tone, faces)


@singledispatch
def tell(event: object, scene: Scene) -> Iterator[Item]:
    """An event with no teller of its own is not news, as the player's own orders mostly are."""
    yield from ()
