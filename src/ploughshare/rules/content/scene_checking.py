"""Faults in events, statuses and tables."""

import re
from collections.abc import Collection

from ploughshare.core.dice import Dice
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.amounts import thrown
from ploughshare.rules.content.checker import Checker
from ploughshare.rules.content.expressions import LARGEST, NUMBER, Kind, kind_of, names_in
from ploughshare.rules.content.facts import ROLE, Names, setting
from ploughshare.rules.content.passages import Marked, passages
from ploughshare.rules.content.records import FINDER, Choice, EventRules, TableRules
from ploughshare.rules.content.slots import slots_in
from ploughshare.rules.content.tables import is_event, row_totals, table_dice
from ploughshare.rules.faults import remedy

MOST_EFFECTS = 100
"""In one event, with all its choices, or in one status."""

_RESERVED = ("rules", "words", "true", "false")
_LEAST = {
    **dict.fromkeys(("hardship", "against", "plus"), -LARGEST),
    **dict.fromkeys(("count", "moons", "arrive", "reveal"), 0),
    "one_in": 1,
}
"""The keys of effects that hold an amount."""


class SceneChecker(Checker):
    _roles: dict[str, bool]
    """Whether each name that this record has given so far is a role, or else a roll."""

    def scenes(self) -> None:
        for key, event in self.rules.events.items():
            self._roles = {}
            if self._fits(f"events.{key}", len(list(event.effects()))):
                self._event(f"events.{key}", event)
        for key, status in self.rules.statuses.items():
            self.line(f"statuses.{key}.text", status.text, self.names)
            self._roles = {}
            if self._fits(f"statuses.{key}", len(list(do.every(status.do)))):
                self.effects(f"statuses.{key}.do", status.do, self.names)

    def _fits(self, key: str, effects: int) -> bool:
        if effects > MOST_EFFECTS:
            self.fault(key, f"has {effects} effects; give at most {MOST_EFFECTS}")
        return effects <= MOST_EFFECTS

    def _event(self, key: str, event: EventRules) -> None:
        names = self.names
        self.condition(f"{key}.when", event.when, names)
        self._sequel(key, event)
        for role in event.remembers:
            names = self._bound(f"{key}.remembers", names, role, ROLE)
        for role, condition in event.cast.items():
            self.condition(f"{key}.cast.{role}", condition, names._replace(picking=True))
            names = self._bound(f"{key}.cast.{role}", names, role, ROLE)
        for role, condition in event.advisers.items():
            self.condition(f"{key}.advisers.{role}", condition, names._replace(picking=True))
            self._bound(f"{key}.advisers.{role}", names, role, ROLE)
        self.plain_line(f"{key}.death", event.death)
        self.line(f"{key}.text", event.text, names)
        for number, line in enumerate(event.chronicle, 1):
            self.line(f"{key}.chronicle[{number}]", line, names)
        names = self.effects(f"{key}.do", event.do, names)
        for number, paragraph in enumerate(event.rule, 1):
            for passage in passages(paragraph):
                with self.at(f"{key}.rule[{number}]"):
                    self._passage(passage, names)
        self._choices(key, event, names)

    def _choices(self, key: str, event: EventRules, names: Names) -> None:
        keys = [choice.key for choice in event.choices]
        for number, choice in enumerate(event.choices, 1):
            here = f"{key}.choices[{number}]"
            if choice.key in keys[: number - 1]:
                self.fault(f"{here}.key", f"two choices are `{choice.key}`; give each its own key")
            if choice.key == event.default and (choice.when or any(choice.cost.values())):
                self.fault(f"{key}.default", "must always be open; take off its `when` and `cost`")
            if not choice.label:
                self.fault(f"{here}.label", "is empty; give it a value")
            asked, taken = self._people(here, choice, names)
            for field, known in (("label", asked), ("hint", asked), ("chronicle", taken)):
                self.line(f"{here}.{field}", getattr(choice, field), known)
            self._advice(f"{here}.advice", event, choice, asked)
            self.condition(f"{here}.when", choice.when, names)
            self.effects(f"{here}.do", choice.do, taken)
        if event.default and event.default not in keys:
            problem = f"there is no choice `{event.default[:60]}`; {remedy(event.default, keys)}"
            self.fault(f"{key}.default", problem)
        elif event.offers and event.default:
            self.fault(f"{key}.default", "may not be among the `offers`; leave it out")
        elif keys and not event.way_on and not event.offers:
            self.fault(f"{key}.choices", "could all be shut; add one with no `when` or `cost`")

    def _people(self, key: str, choice: Choice, names: Names) -> tuple[Names, Names]:
        """The names that are known while it is offered, and once it is taken."""
        if not (choice.candidate or choice.family):
            return names, names
        if choice.candidate and choice.family:
            self.fault(key, "has both a `candidate` and a `family`; keep one")
        if choice.key in self._roles:
            self.fault(f"{key}.key", f"`{choice.key}` is a role already; call one something else")
        self.condition(f"{key}.candidate", choice.candidate, names._replace(picking=True))
        taken = self._bound(f"{key}.key", names, choice.key, ROLE)
        return taken if choice.candidate else names, taken

    def _sequel(self, key: str, event: EventRules) -> None:
        roles = [*event.cast, *event.advisers, *event.remembers]
        for role in dict.fromkeys([role for role in roles if roles.count(role) > 1]):
            self.fault(key, f"gives the role `{role}` twice; keep it in one place")
        if event.weight and event.remembers:
            problem = "the deck hands on nobody; take off `weight`, or move the roles to `cast`"
            self.fault(f"{key}.remembers", problem)
        if (other := self.rules.events.get(event.instead or "")) and other.instead:
            problem = f"`{event.instead}` has an `instead` of its own; name one that has none"
            self.fault(f"{key}.instead", problem)

    def _advice(self, key: str, event: EventRules, choice: Choice, names: Names) -> None:
        """A line cannot name another adviser, who may be missing."""
        speakers = [*event.cast, *event.advisers, *[choice.key] * bool(choice.candidate)]
        for role, line in choice.advice.items():
            if role not in speakers:
                advice = f"add `advisers.{role} = true`"
                self.fault(f"{key}.{role}", f"`{role}` is not among those present; {advice}")
            self.line(f"{key}.{role}", line, names.binding(role, ROLE))

    def _hands_on(self, key: str, following: str, roles: Collection[str]) -> None:
        """Whatever follows must be given all whom it remembers."""
        events = self.rules.events
        other = events[following].instead if following in events else None
        for name in (following, other or ""):
            for role in events[name].remembers if name in events else ():
                if role not in roles:
                    problem = f"`{name}` remembers `{role}`, a role that nothing here fills"
                    self.fault(key, f"{problem}; add it to the `cast`, or take it off there")

    def finds(self) -> None:
        land = self.rules.exploration
        for key, find in self.rules.finds.items():
            here, ground = f"finds.{key}", land.terrains.get(find.terrain or "")
            self.plain_line(f"{here}.hint", find.hint)
            self._hands_on(f"{here}.event", find.event, [FINDER])
            if find.terrain and find.terrain not in land.terrain:
                problem = "is never found; give it a row in `exploration.terrain`"
                self.fault(f"{here}.terrain", problem)
            if find.hindrance and not ground:
                self.fault(f"{here}.hindrance", "depends on the terrain; give `terrain` too")
            elif find.hindrance and ground and find.hindrance not in ground.hindrance:
                advice = remedy("", dict.fromkeys(ground.hindrance))
                self.fault(f"{here}.hindrance", f"`{find.terrain}` never has it; {advice}")

    def _passage(self, passage: Marked, names: Names) -> None:
        """Its slots may also show dice, or a die's table."""
        if condition := passage.condition:
            kind_of(condition, self.names.kind)
            if any(path[0] not in ("rules", "stock") for path in names_in(condition)):
                raise ValueError("a rulebook does not vary; read only `rules.` and `stock.` keys")
        for slot in slots_in(passage.text):
            value = setting(self.rules, slot.path[1:]) if slot.path[0] == "rules" else None
            if not isinstance(value, Dice | tuple):
                self.slot(slot, names)
            elif slot.form not in ("", "faces"):
                raise ValueError(f"`{{{slot.name}}}` is rolled; leave off `:{slot.form}`")
            else:
                thrown(self.rules, slot.name)

    def effects(self, key: str, effects: do.Effects, names: Names) -> Names:
        """Gives the names that whatever follows these effects can use."""
        for number, effect in enumerate(effects, 1):
            here = f"{key}[{number}]"
            names = self._binds(here, effect, self._reads(here, effect, names))
            if isinstance(effect, do.Next | do.Later):
                following = effect.event if isinstance(effect, do.Next) else effect.later
                self._hands_on(here, following, [n for n, k in names.bound.items() if k is ROLE])
            if ways := do.branches(effect):
                one, other = (self.effects(f"{here}.{k}", v, names).bound for k, v in ways.items())
                # Only what both ways name can be relied on.
                both = {name: kind for name, kind in one.items() if other.get(name) == kind}
                names = names._replace(bound=both)
        return names

    def _reads(self, key: str, effect: do.Effect, names: Names) -> Names:
        for field, least in _LEAST.items():
            if hasattr(effect, field):
                self.number(f"{key}.{field}", getattr(effect, field), names, dice=True, least=least)
        for field in ("wound", "sicken", "away", "kill", "leave", "elect", "to", "of", "among"):
            if role := getattr(effect, field, ""):
                self.role(f"{key}.{field}", role, names)
        match effect:
            case do.Say(line):
                self.line(f"{key}.say", line, names)
            case do.Gain(amounts) | do.Lose(amounts) | do.Shift(amounts):
                verb = effect.__struct_fields__[0]
                least = -LARGEST if verb == "shift" else 0
                for what, amount in amounts.items():
                    self.number(f"{key}.{verb}.{what}", amount, names, dice=True, least=least)
            case do.Spoil(stock):
                self.number(f"{key}.spent", effect.spent, names)
                self.word(f"{key}.spoil", stock, names, [*self.rules.stocks, "crop"])
            case do.Burn(kind):
                self.word(f"{key}.burn", kind, names, [*self.rules.buildings, ""])
            case do.If(condition):
                self.number(f"{key}.if", condition, names)
            case do.End(ended, role):
                among = self.rules.traits if role else self.rules.statuses
                self.word(f"{key}.end", ended, self.names, among)
        return names

    def _binds(self, key: str, effect: do.Effect, names: Names) -> Names:
        match effect:
            case do.Throw(roll, name):
                return self._bound(
                    f"{key}.as", names, name, self._roll(f"{key}.roll", roll, table=True)
                )
            case do.Test(roll):
                self._roll(f"{key}.test", roll)
            case do.Fight(roll):
                self._roll(f"{key}.fight", roll)
                self.plain_line(f"{key}.foe", effect.foe)
                names = self._bound(f"{key}.fight", names, "short", NUMBER)
                self.number(f"{key}.deaths", effect.deaths, names)
            case do.Pick(role):
                self.condition(f"{key}.where", effect.where, names._replace(picking=True))
                self.condition(f"{key}.most", effect.most, names._replace(picking=True))
                return self._bound(f"{key}.pick", names, role, ROLE)
            case do.Arrive(name=role) if role:
                return self._bound(f"{key}.as", names, role, ROLE)
        return names

    def _bound(self, key: str, names: Names, name: str, kind: Kind) -> Names:
        if name in _RESERVED:
            self.fault(key, f"`{name}` has a meaning of its own; call it something else")
            return names
        if (self._roles.setdefault(name, kind is ROLE)) != (kind is ROLE):
            self.fault(key, f"`{name}` is both a role and a roll; call one something else")
        return names.binding(name, kind)

    def _roll(self, key: str, roll: str, *, table: bool = False) -> Kind:
        with self.at(key):
            if re.fullmatch(r"(?i)1?d666?", roll):
                raise ValueError(f"{roll} is read by its digits only on a table; use a `table`")
            if re.search(r"(?i)d\d+\s*[-+]\s*[a-z]", roll) and not roll.startswith("rules."):
                raise ValueError("holds more than dice; put what is added in `plus`")
            found = thrown(self.rules, roll)
            if not isinstance(found, Dice) and not table:
                raise ValueError("is a die's table; give dice")
            if not isinstance(found, Dice) and isinstance(found[0], str):
                return Kind("word", frozenset(map(str, found)), closed=False)
        return NUMBER

    def table(self, key: str, table: TableRules) -> None:
        self.condition(f"{key}.when", table.when, self.names)
        for row, result in table.results.items():
            if not is_event(result):
                self.line(f"{key}.results.{row}", result, self.names)
            elif result not in self.rules.events:
                advice = f"{remedy(result, self.rules.events)} (text alone ends in a full stop)"
                self.fault(f"{key}.results.{row}", f"there is no event `{result}`; {advice}")
        totals = []
        with self.at(f"{key}.dice"):
            totals = table_dice(table.dice).totals()
        if totals:
            with self.at(f"{key}.results"):
                _check_rows(table, totals)


def _check_rows(table: TableRules, totals: list[int]) -> None:
    left = dict.fromkeys(totals)
    possible = frozenset(totals)
    for row in table.results:
        span = row_totals(row)
        if beyond := {span[0], span[-1]} - possible:
            raise ValueError(f"{table.dice} never gives {min(beyond)}; change the row `{row}`")
        for total in possible.intersection(span):
            if total not in left:
                raise ValueError(f"{total} has two results; give each total one")
            del left[total]
    if left:
        gaps = ", ".join(map(str, list(left)[:20]))
        raise ValueError(f"the table has a gap; give a result for {gaps}")
