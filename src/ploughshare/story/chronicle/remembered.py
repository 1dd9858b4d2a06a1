"""The few lives that an ending remembers."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Departed, Settler
from ploughshare.rules import ColonyRules
from ploughshare.story.chronicle.mentions import mention
from ploughshare.story.chronicle.voice import prose
from ploughshare.story.news.history import dated
from ploughshare.story.text import war, words
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.grammar import article, listed, spelt
from ploughshare.story.text.persons import near_kin

_DEEDS_TOLD = 2
_CROWD = 3
_FAME = {"mention": 3, "office": 4, "saved": 5, "horn": 1, "fell": 3, "founder": 1}


class Remembrance(Struct, frozen=True):
    settler: Settler
    text: str
    dead: bool


class _Record(Struct):
    fame: int = 0
    deeds: list[str] = []
    honours: list[str] = []
    last_named: int = 0


def remembered(
    rules: ColonyRules, colony: Colony, events: Sequence[Event], most: int = 3
) -> list[Remembrance]:
    """Those of whom there is most to tell: of different families, and one of the dead if any is."""
    if not rules.population.lives:
        return []
    records, everyone = _records(rules, colony, events), colony.everyone()
    gone = {each.settler.id: each for each in colony.departed}
    for settler in everyone.values():
        fell = settler.id in gone and gone[settler.id].cause == "horn"
        records[settler.id].fame += (
            _FAME["horn"] * len(settler.life.horns)
            + _FAME["fell"] * fell
            + _FAME["founder"] * (not settler.arrived)
        )
    ranked = sorted(everyone.values(), key=lambda each: (-records[each.id].fame, each.id))
    dead = [each for each in ranked if each.id in gone and gone[each.id].died]
    chosen: dict[str, Settler] = {}
    for settler in [*dead[:1], *ranked]:
        if len(chosen) < most:
            chosen.setdefault(settler.family, settler)
    return [
        Remembrance(
            each, _told(rules, colony, each, records[each.id], gone.get(each.id)), each in dead
        )
        for each in sorted(chosen.values(), key=ranked.index)
    ]


def _records(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> dict[int, _Record]:
    records: dict[int, _Record] = defaultdict(_Record)
    casts = Casts(colony, events)
    for turn, event in dated(events):
        said = mention(casts.rules_at(event, rules), casts.last, event)
        if said and len(said.settlers) < _CROWD:
            for settler in said.settlers:
                records[settler].fame += _FAME["mention"]
                records[settler].deeds.append(said.line)
                records[settler].last_named = turn
        elif isinstance(event, happened.Elected):
            records[event.settler].fame += _FAME["office"]
            office = f"was made {words.noun(rules, 'governor')} in year {rules.calendar.year(turn)}"
            if records[event.settler].last_named != turn:
                records[event.settler].honours.append(office)
        elif isinstance(event, happened.Fought):
            for settler in event.saved:
                records[settler].fame += _FAME["saved"]
                records[settler].honours.append(
                    f"was saved by {war.saviours(rules, event, settler)}"
                )
    return records


def _told(
    rules: ColonyRules, colony: Colony, settler: Settler, record: _Record, gone: Departed | None
) -> str:
    came = f"came in year {rules.calendar.year(settler.arrived)}"
    doings = [came if settler.arrived else "came with the first ship"]
    if settler.life.horns:
        doings.append(f"stood at {spelt(len(settler.life.horns), 'horn')}")
    doings += dict.fromkeys(record.honours)
    name = words.full_name(settler)
    deeds = [each.replace(name, settler.name) for each in record.deeds[-_DEEDS_TOLD:]]
    return prose([listed(doings), *deeds, _end(rules, colony, settler, gone)])


def _end(rules: ColonyRules, colony: Colony, settler: Settler, gone: Departed | None) -> str:
    if not gone:
        job = words.worker(rules, settler.job)
        trade = {"idle": "", "governor": f" {job},"}.get(settler.job, f" {article(job)},")
        return f"at the last {settler.name} was{trade} {'aged ' * bool(trade)}{settler.age}"
    fate = words.departure_words(rules, gone.cause, left=gone.left)
    said = f"{settler.name} {fate} in year {rules.calendar.year(gone.turn)}, aged {settler.age}"
    kin = near_kin(rules, settler, colony.people.settlers) if gone.died else ""
    return f"{said}, and is remembered by {kin}" if kin else said
