"""What the rulebook must know of events: what brings each on, and which words still hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.expressions import Path, compiled
from ploughshare.rules.content.facts import setting
from ploughshare.rules.content.passages import passages
from ploughshare.rules.content.records import TableRules
from ploughshare.rules.content.tables import row_totals
from ploughshare.story.rulebook.goods import obtainable
from ploughshare.story.rulebook.naming import usual
from ploughshare.story.rulebook.phrases import unfilled
from ploughshare.story.text.effects import describe
from ploughshare.story.text.expressions import Speaker
from ploughshare.story.text.grammar import sentence, spans

_SHIPPED = (
    "pests",
    "drought",
    "campaign",
    "storms",
    "camp",
    "disease",
    "pirates",
    "fire",
    "strife",
)
NUMBERS = {key: f"D{number}" for number, key in enumerate(_SHIPPED, 3)}

Record = tuple[str, str]
"""A table of the rules, and a key in it."""


def difficulties(rules: ColonyRules) -> list[str]:
    """Those with numbers of their own, and any others in the difficulty tables."""
    tables = rules.difficulty
    keys = dict.fromkeys([*NUMBERS, *tables.small, *tables.medium, *tables.large])
    return [key for key in keys if key in rules.events and key != "quiet"]


def other_events(rules: ColonyRules) -> list[str]:
    """Those that are left to tell. The shipped prose covers a quiet moon and a duel."""
    told = set(difficulties(rules))
    if _as_shipped(rules, ("events", "quiet")):
        told.add("quiet")
    if runs_as_shipped(rules, "strife") and written(rules, "strife"):
        told.add("duel")
    return [key for key in rules.events if key not in told]


def told_statuses(rules: ColonyRules) -> list[str]:
    return [key for key in rules.statuses if is_told(rules, key)]


def is_told(rules: ColonyRules, status: str) -> bool:
    """Unless it is only a shipped difficulty's workings."""
    own = rules.statuses[status].name or status in rules.first_statuses
    return bool(own) or not _as_shipped(rules, ("statuses", status))


def any_may_not_happen(rules: ColonyRules, keys: Iterable[str]) -> bool:
    return any(
        rules.events[key].when or rules.events[key].cast or rules.events[key].once for key in keys
    )


def sources(rules: ColonyRules, table: str, key: str) -> list[Record]:
    """All that can bring on an event, a status, a trait or a table."""
    return list(_sources(rules).get((table, key), ()))


@cached
def _sources(rules: ColonyRules) -> Mapping[Record, dict[Record, None]]:
    found: defaultdict[Record, dict[Record, None]] = defaultdict(dict)
    for size in dict.fromkeys(rules.difficulty.size):
        for event in getattr(rules.difficulty, size):
            found["events", event]["difficulty", size] = None
    for key, table in rules.tables.items():
        for result in table.results.values():
            found["events", result]["tables", key] = None
    for key, band in rules.warbands.items():
        found["events", band.then or ""]["warbands", key] = None
    for key, card in rules.events.items():
        if card.weight:
            found["events", key]["deck", ""] = None
        if card.instead and card.instead != "quiet":
            found["events", card.instead]["events", key] = None
    for find in rules.finds.values():
        found["events", find.event]["finds", ""] = None
    found["events", rules.arrivals.ship or ""]["ship", ""] = None
    found["events", rules.government.election or ""]["election", ""] = None
    for record in _acting(rules):
        for brought in _brings(rules, record):
            found[brought][record] = None
    return found


def _acting(rules: ColonyRules) -> list[Record]:
    events = dict.fromkeys([*difficulties(rules), *rules.events])
    return [*[("events", key) for key in events], *[("statuses", key) for key in rules.statuses]]


def _effects(rules: ColonyRules, record: Record) -> list[do.Effect]:
    table, key = record
    if table == "events":
        return [effect for _, effect in rules.events[key].effects()]
    return [effect for _, effect in do.every(rules.statuses[key].do)]


def _brings(rules: ColonyRules, record: Record) -> Iterator[Record]:
    for choice in rules.events[record[1]].choices if record[0] == "events" else ():
        if choice.family and choice.family.trait:
            yield "traits", choice.family.trait
    for effect in _effects(rules, record):
        match effect:
            case do.Next(key) | do.Later(key):
                yield "events", key
            case do.StartStatus(key):
                yield "statuses", key
            case do.UseTable(key):
                yield "tables", key
            case do.GiveTrait(key):
                yield "traits", key


def mechanics_of(rules: ColonyRules, table: str, key: str) -> list[str]:
    """The engine's own that are told with this record."""
    return [mechanic for mechanic, home in _homes(rules).items() if home == (table, key)]


@cached
def _homes(rules: ColonyRules) -> Mapping[str, Record]:
    """Each mechanic's shipped event if that still starts it, or else the first record that does."""
    homes: dict[str, Record] = {}
    for record in _acting(rules):
        for effect in _effects(rules, record):
            if isinstance(effect, do.Native):
                home = {"feud": "strife"}.get(effect.native, effect.native)
                if effect.native not in homes or record == ("events", home):
                    homes[effect.native] = record
    return homes


def sign_sources(rules: ColonyRules) -> list[Record]:
    return [each for each in _acting(rules) if do.Native("sign") in _effects(rules, each)]


def pattern_sources(rules: ColonyRules, learnt: Mapping[str, str]) -> list[Record]:
    found = [each for status in learnt.values() for each in sources(rules, "statuses", status)]
    return list(dict.fromkeys(found))


def effect_clauses(rules: ColonyRules, key: str) -> list[str]:
    """Without a mechanic that is told in full below them."""
    told, effects = mechanics_of(rules, "events", key), rules.events[key].do
    rest = [e for e in effects if not (isinstance(e, do.Native) and e.native in told)]
    return describe(rules, tuple(rest))


def written(rules: ColonyRules, key: str) -> list[list[tuple[str, str]]]:
    """The event's own paragraphs, as marks and text; none if they tell of other effects."""
    event, first = rules.events[key], usual().events.get(key)
    if first and event.rule == first.rule and not runs_as_shipped(rules, key):
        return []
    return [
        [
            (each.mark, sentence(unfilled(rules, each.text, event)))
            for each in passages(paragraph)
            if _holds(rules, each.condition)
        ]
        for paragraph in event.rule
    ]


def burnt(rules: ColonyRules, key: str) -> list[str]:
    """The kinds of building that the event sets alight, whose fate is the engine's to tell."""
    given = [e.burn for _, e in do.every(rules.events[key].do) if isinstance(e, do.Burn)]
    kinds = [
        each if each in ("", *rules.buildings) else Speaker(rules).value(each) for each in given
    ]
    return [kind for kind in dict.fromkeys(kinds) if isinstance(kind, str)]


def _holds(rules: ColonyRules, condition: str) -> bool:
    def reader(path: Path) -> Callable[[ColonyRules], object]:
        if path[0] == "stock":
            return lambda given: path[1] in obtainable(given)
        return lambda given: setting(given, path[1:])

    return not condition or bool(compiled(condition, reader)(rules))


def runs_as_shipped(rules: ColonyRules, key: str) -> bool:
    """Whether a shipped event has its effects still, and so has all that it brings on."""
    event, first = rules.events.get(key), usual().events[key]
    brought = _brings(usual(), ("events", key))
    same = event is not None and _workings(event.do) == _workings(first.do)
    return same and all(_as_shipped(rules, each) for each in brought)


def _as_shipped(rules: ColonyRules, record: Record) -> bool:
    """But for its name, picture and story."""
    table, key = record
    ours, first = getattr(rules, table).get(key), getattr(usual(), table).get(key)
    if ours is None or first is None:
        return False
    story = ("name", "text", "tone", "picture", "death", "chronicle", "rule", "do")
    fields = [field for field in first.__struct_fields__ if field not in story]
    alike = all(getattr(ours, field) == getattr(first, field) for field in fields)
    return alike and _workings(ours.do) == _workings(first.do)


def _workings(effects: do.Effects) -> do.Effects:
    """Without their lines, which a setting may reword without changing the rule."""
    return tuple(
        [
            replace(each, then=_workings(each.then), otherwise=_workings(each.otherwise))
            if isinstance(each, do.If)
            else each
            for each in effects
            if not isinstance(each, do.Say)
        ]
    )


def rows_of(table: TableRules) -> list[tuple[str, str]]:
    """In the order of the dice, as in ("2–4", "wolves")."""
    rows = sorted(table.results, key=lambda row: row_totals(row)[0])
    return [(spans(row_totals(row)), table.results[row]) for row in rows]
