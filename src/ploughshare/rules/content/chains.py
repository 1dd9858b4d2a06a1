"""How events lead to one another: chains that never end, and what nothing leads to."""

from collections.abc import Iterable, Iterator

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.tables import is_event
from ploughshare.rules.faults import Fault


def _leads_to(effect: do.Effect) -> str:
    """The dotted key of the record that it brings on, if any."""
    match effect:
        case do.Next(event) | do.Later(event):
            return f"events.{event}"
        case do.UseTable(table):
            return f"tables.{table}"
        case do.StartStatus(status):
            return f"statuses.{status}"
        case do.GiveTrait(trait):
            return f"traits.{trait}"
    return ""


def _results(results: Iterable[str]) -> list[str]:
    return [f"events.{each}" if is_event(each) else "" for each in results]


def _follow(rules: ColonyRules, dotted: str) -> list[str]:
    kind, _, key = dotted.partition(".")
    if kind == "events" and (event := rules.events.get(key)):
        families = [each.family for each in event.choices if each.family]
        found = [_leads_to(effect) for _, effect in event.effects()]
        found += _results([event.instead or ""])
        return found + [f"traits.{each.trait}" for each in families if each.trait]
    if kind == "statuses" and key in rules.statuses:
        return [_leads_to(effect) for _, effect in do.every(rules.statuses[key].do)]
    if kind == "tables" and key in rules.tables:
        return _results(rules.tables[key].results.values())
    return []


def _records(rules: ColonyRules) -> list[str]:
    kinds = ("events", "statuses", "tables", "traits")
    return [f"{kind}.{key}" for kind in kinds for key in getattr(rules, kind)]


def reached_from(rules: ColonyRules, starts: Iterable[str]) -> set[str]:
    """The dotted keys of these records, and of all that they can lead to."""
    waiting, reached = list(starts), set()
    while waiting:
        if (key := waiting.pop()) not in reached:
            reached.add(key)
            waiting += _follow(rules, key)
    return reached


def dealt_or_found(rules: ColonyRules) -> list[str]:
    """The dotted keys of the events of the deck and of the finds."""
    dealt = [key for key, event in rules.events.items() if event.weight]
    return _results([*dealt, *(find.event for find in rules.finds.values())])


def unreached(rules: ColonyRules) -> Iterator[Fault]:
    """Warnings, since a referee can still bring any of them on."""
    sizes = rules.difficulty
    starts = [f"tables.{key}" for key in rules.tables] + dealt_or_found(rules)
    starts += [f"events.{band.then}" for band in rules.warbands.values() if band.then]
    starts += [f"traits.{key}" for key, each in rules.traits.items() if each.one_in or each.dealt]
    starts += _results(filter(None, [rules.arrivals.ship, rules.government.election]))
    starts += [f"statuses.{key}" for key in rules.first_statuses]
    starts += _results(["quiet", *(e for size in sizes.size for e in getattr(sizes, size))])
    reached = reached_from(rules, starts)
    remedies = {
        "events": "nothing can bring it on; put it on a table, or in an `event` or `later`",
        "statuses": "nothing can start it; name it in a `status` effect",
        "traits": "nobody can come by it; give it `one_in`, or name it in a `trait` effect",
    }
    for key in _records(rules):
        if key not in reached:
            yield Fault(key, remedies[key.partition(".")[0]])


def endless(rules: ColonyRules) -> Iterator[Fault]:
    """Loops that no condition, roll or choice leads out of."""
    followers = {key: _follow(rules, key) for key in _records(rules)}
    stuck = {key for key in followers if key.startswith(("events.", "tables."))}
    while freed := {key for key in stuck if _can_end(rules, key, stuck)}:
        stuck -= freed
    told: set[str] = set()
    for key in filter(stuck.__contains__, followers):
        path = [key]
        while path[-1] not in path[:-1] and path[-1] not in told:
            path.append(next(each for each in followers[path[-1]] if each in stuck))
        if path[-1] not in told:
            loop = path[path.index(path[-1]) :]
            shown = " to ".join(f"`{each.partition('.')[2]}`" for each in loop[:12])
            advice = "give one of them a `when`, or a choice or roll that leads out"
            yield Fault(loop[0], f"starts a chain that never ends ({shown}); {advice}")
        told.update(path)


def _can_end(rules: ColonyRules, dotted: str, stuck: set[str]) -> bool:
    def ends(effects: do.Effects) -> bool:
        return all(
            any(map(ends, ways.values()))
            if (ways := do.branches(each))
            else _leads_to(each) not in stuck
            for each in effects
        )

    kind, _, key = dotted.partition(".")
    if kind == "tables":
        table = rules.tables[key]
        return bool(table.when) or not stuck.issuperset(_results(table.results.values()))
    event = rules.events[key]
    if event.when or event.comes_once or event.cast:
        return True
    return ends(event.do) and (not event.choices or any(ends(each.do) for each in event.choices))
