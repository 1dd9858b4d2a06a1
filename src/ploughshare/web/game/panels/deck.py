"""The cards of this moon and the last, and how far the player has read them."""

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.story.news.moon import Card, cards
from ploughshare.web.game.sheet import Sheet


class Deck(Struct, frozen=True):
    """Each place in it is a value for `Screen.seen`."""

    shown: list[Card]
    put_away: list[Card]
    aside: str
    """The place after all that can be put away now."""
    onward: str
    """The place after all that has been read, once the player goes on."""


def deck(sheet: Sheet) -> Deck:
    dealt = _dealt(sheet)
    busy = {c.turn for c in dealt.shown + dealt.put_away if c.key not in ("quiet", "rumours")}
    shown, put_away = (_eventful(pile, busy) for pile in (dealt.shown, dealt.put_away))
    return replace(dealt, shown=shown, put_away=put_away)


def _eventful(pile: list[Card], busy: set[int]) -> list[Card]:
    """A moon that brought more than the spring's rumours, read or not, was not quiet."""
    return [c for c in pile if c.key != "quiet" or len(c.lines) > 1 or c.turn not in busy]


def _dealt(sheet: Sheet) -> Deck:
    rules, colony, seen = sheet.rules, sheet.colony, sheet.screen.seen
    moons = {colony.turn: cards(rules, colony, sheet.this_moon)}
    if colony.stage == "work":
        moons = {colony.turn - 1: cards(rules, sheet.last_named, sheet.last_moon)} | moons
    dealt = [card for moon in moons.values() for card in moon]
    places = [_place(turn, read) for turn, moon in moons.items() for read in range(len(moon))]
    now = len(moons[colony.turn])
    end = _place(colony.turn, now)
    read = len(dealt) if seen == end else places.index(seen) if seen in places else 0
    if colony.open_stage == colony.stage:
        return Deck(dealt[read:], dealt[:read], end, end if now else "")
    if colony.stage == "horn":
        return Deck(dealt[read:], [], seen, end if now else "")
    # The card that waits for an answer will have more to tell.
    waiting = max(0, now - 1)
    return Deck(dealt[min(read, waiting) :], [], seen, _place(colony.turn, waiting))


def _place(turn: int, read: int) -> str:
    return f"{turn}.{read}" if read else str(turn)
