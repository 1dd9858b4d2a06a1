"""Which of a colony's events were the doing of one of the rules' events or tables.

Nothing marks where an event's effects end, so an episode lasts while what follows could be its own.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, Event, cause_of
from ploughshare.colony.referee.commands import BringOn
from ploughshare.colony.referee.events import Ruled
from ploughshare.core.dice import Faces
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.effects import Effect, Elect, End, Native
from ploughshare.rules.content.tables import table_dice


class Episode(Struct):
    table: str
    """The part of the rules that holds `key`: `events`, `statuses`, or `tables` for a result
    that is no event. The names spoken in spring are `warbands`, with the key `rumours`."""
    key: str
    faces: Faces
    """Of the roll that brought it."""
    events: list[Event]
    """With any choice that was made, and what came of that."""


def episodes(rules: ColonyRules, events: Iterable[Event]) -> list[Episode]:
    """In order. A table's quiet result is one only if somebody asked for the roll."""
    found: list[Episode] = []
    current: Episode | None = None
    before: Event | None = None
    for event in events:
        match event:
            case happened.TableRolled(table, faces, _, "quiet" | ""):
                current = None
                if not event.event or _asked_for(rules, table, before):
                    found.append(current := Episode("tables", table, faces, []))
            case happened.DifficultyCame(key, _, faces) | happened.TableRolled(_, faces, _, key):
                shown = () if needs_no_dice(rules, getattr(event, "table", "")) else faces
                found.append(current := Episode("events", key, shown, []))
            case happened.Happened(key):
                rolled = isinstance(before, happened.DifficultyCame | happened.TableRolled)
                if not (rolled and current and (current.table, current.key) == ("events", key)):
                    found.append(current := Episode("events", key, (), []))
            case happened.NamesSpoken():
                found.append(Episode("warbands", "rumours", (), [event]))
                current = None
            case happened.Chose(key):
                current = _resumed(found, key)
            case happened.CampaignAnswered() | happened.NeighboursWarned() if found:
                # A ruling or a note may have come between the question and its answer.
                current = found[-1]
            case _ if current and not _belongs(rules, current, event):
                current = None
        if current:
            current.events.append(event)
        before = event
    return found


def status_episodes(
    rules: ColonyRules, moon: Sequence[Event], others: Sequence[Episode]
) -> list[Episode]:
    """What each status said, gave and took in a moon, given the moon's other episodes."""
    taken = {id(event) for each in others for event in each.events}
    keys = {cause_of(key): key for key in rules.statuses}
    found: dict[str, Episode] = {}
    for event in moon:
        if isinstance(event, Changed | happened.Said) and id(event) not in taken:
            cause = event.cause if isinstance(event, Changed) else cause_of(event.source)
            if key := keys.get(cause):
                found.setdefault(key, Episode("statuses", key, (), [])).events.append(event)
    return list(found.values())


def needs_no_dice(rules: ColonyRules, table: str) -> bool:
    return table in rules.tables and not table_dice(rules.tables[table].dice).dice.varies


def _asked_for(rules: ColonyRules, table: str, before: Event | None) -> bool:
    ruled = isinstance(before, Ruled) and isinstance(before.ruling, BringOn)
    return ruled or (table in rules.tables and rules.tables[table].rolled == "on_demand")


def _resumed(found: list[Episode], key: str) -> Episode:
    if not found or found[-1].key != key:
        found.append(Episode("events", key, (), []))
    return found[-1]


@cached
def _effects(rules: ColonyRules, key: str) -> list[Effect]:
    return [effect for _, effect in rules.events[key].effects()] if key in rules.events else []


@cached
def mechanics(rules: ColonyRules, key: str) -> set[str]:
    """Those of the engine's own that an event can start."""
    return {each.native for each in _effects(rules, key) if isinstance(each, Native)}


_ONLY_BY_EFFECTS = frozenset(
    {
        *(happened.BuildingBurnt, happened.BuildingGiven, happened.FellSick, happened.FoodOwed),
        happened.WentAway,
        *(happened.StatusBegan, happened.TraitChanged, happened.SitesSpoilt, happened.Quarrelled),
        *(happened.CampSet, happened.CampTurnedAway, happened.Shifted),
    }
)


def _belongs(rules: ColonyRules, episode: Episode, event: Event) -> bool:
    key = episode.key
    if episode.table == "tables":
        return len(episode.events) == 1 and isinstance(event, happened.Said) and event.source == key
    match event:
        case Changed(cause="navy") | happened.NavyAwaited(faces=()):
            return "pirates" in mechanics(rules, key)
        case happened.NameStruck():
            return bool({"sign", "campaign"} & mechanics(rules, key))
        case (
            Changed(cause="breakage", subject=cause)
            | Changed(cause=cause)
            | happened.Spoilt(cause=cause)
            | happened.Parted(cause=cause)
            | happened.Fought(fight=cause)
        ):
            return cause == cause_of(key) or cause in mechanics(rules, key)
        case happened.Said(source) | happened.DiceRolled(source) | happened.Tested(source):
            return source == key
        case happened.StatusEnded(status):
            return End(status) in _effects(rules, key)
        case happened.HardshipChanged(woes=()) | happened.Arrived(faces=()):
            return True
        case happened.JobsChanged() | happened.Elected():
            return any(isinstance(each, Elect) for each in _effects(rules, key))
        case happened.Explored(party=()):
            return True
    return type(event) in _ONLY_BY_EFFECTS
