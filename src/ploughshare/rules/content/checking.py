"""Faults in content: every name that an expression, a slot, a modifier or a table uses."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from ploughshare.core.dice import Dice
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.content import modifiers
from ploughshare.rules.content.amounts import as_dice, constant, thrown
from ploughshare.rules.content.chains import endless
from ploughshare.rules.content.expressions import NUMBER, Kind, kind_of, names_in
from ploughshare.rules.content.facts import ROLE, Names, setting
from ploughshare.rules.content.passages import Marked, passages
from ploughshare.rules.content.records import EventRules, JobRules, TableRules
from ploughshare.rules.content.slots import FORMS, Slot, slots_in
from ploughshare.rules.content.tables import is_event, row_totals, table_dice
from ploughshare.rules.faults import MOST_TOLD, Fault, remedy
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_YIELDS
from ploughshare.rules.values import KEY, Amount

MOST_EFFECTS = 100
"""In one event, with all its choices, or in one status."""


def content_faults(rules: ColonyRules) -> list[Fault]:
    checker = _Checker(rules)
    with suppress(_Enough):
        checker.economy()
        checker.modifiers()
        checker.scenes()
        for key, table in rules.tables.items():
            checker.table(f"tables.{key}", table)
    return checker.faults or list(endless(rules))


class _Enough(Exception):
    """No more faults would be told, and each costs a search for the nearest name."""


class _Checker:
    def __init__(self, rules: ColonyRules) -> None:
        self.rules = rules
        self.names = Names(rules)
        self.faults: list[Fault] = []

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as problem:
            self.fault(key, str(problem))

    def fault(self, key: str, problem: str) -> None:
        self.faults.append(Fault(key, problem))
        if len(self.faults) > MOST_TOLD:
            raise _Enough

    def number(self, key: str, amount: Amount, names: Names, *, dice: bool = False) -> None:
        """An amount or a condition. One that is left out is sound."""
        if isinstance(amount, int) or not amount:
            return
        with self.at(key):
            if as_dice(amount):
                if not dice:
                    raise ValueError("cannot be rolled; give a number or an expression")
            elif kind_of(amount, names.kind).sort == "word":
                raise ValueError(f"`{amount[:60]}` gives a word; compare it with `==`")

    def word(self, key: str, text: str, names: Names, among: Collection[str]) -> None:
        """A key, or an expression that gives one."""
        if text in among and text not in names.bound:
            return
        with self.at(key):
            plain = KEY.fullmatch(text) and text not in names.bound
            words = frozenset([text]) if plain else kind_of(text, names.kind).words
            for word in sorted(words or [text]):
                if word not in among:
                    raise ValueError(f"there is no `{word[:60]}`; {remedy(word, among)}")

    def role(self, key: str, role: str, names: Names) -> None:
        roles = [name for name, kind in names.bound.items() if kind is ROLE]
        if role not in roles:
            advice = remedy(role, roles) if roles else f'add `cast = {{ {role[:60]} = "true" }}`'
            self.fault(key, f"`{role[:60]}` is not in the cast; {advice}")

    def line(self, key: str, text: str, names: Names) -> None:
        with self.at(key):
            for slot in slots_in(text):
                with self.at(key):
                    self._slot(slot, names)

    def _slot(self, slot: Slot, names: Names) -> None:
        rules, (head, *rest) = self.rules, slot.path
        if head == "words" and head not in names.bound:
            if not rest or rest[0] not in rules.nouns or rest[1:] not in ([], ["many"]):
                known = [f"words.{noun}" for noun in rules.nouns]
                raise ValueError(f"there is no `{{{slot.name}}}`; {remedy(slot.name, known)}")
            sort = "word"
        else:
            try:
                sort = names.kind(slot.path).sort
            except ValueError as problem:
                unknown = f"the slot `{{{slot.name}}}` has no cast, roll or fact"
                raise ValueError(f"{unknown}: {problem}") from None
        forms = [*FORMS, *rules.stocks, *rules.jobs]
        if slot.form and slot.form not in forms:
            raise ValueError(f"`{slot.form}` is no form of a number; {remedy(slot.form, forms)}")
        if sort == "truth" or (slot.form and sort != "number"):
            raise ValueError(f"`{{{slot.name}}}` cannot be shown so, as it is not a number")

    def economy(self) -> None:
        rules, names = self.rules, self.names
        for table, records in (
            ("buildings", rules.buildings),
            ("jobs", rules.jobs),
            ("recipes", rules.recipes),
            ("partners", rules.partners),
            ("trade.deals", rules.trade.deals),
        ):
            for key, record in records.items():
                self.number(f"{table}.{key}.when", record.when, names)
        for key, job in rules.jobs.items():
            self._job(key, job)
        for key, building in rules.buildings.items():
            if building.ground == "border" and (building.terrain or building.river):
                self.fault(f"buildings.{key}.ground", "a border has no terrain; give another")
        for key, recipe in rules.recipes.items():
            if key in rules.forge.ore:
                self.fault(f"recipes.{key}", f"the forge makes it already; set `forge.ore.{key}`")
            elif not recipe.gives and key not in rules.stocks:
                self.fault(f"recipes.{key}", f"makes nothing; add `[stocks.{key}]`, or `gives`")
        for key, goal in rules.goals.items():
            self.number(f"goals.{key}.have", goal.have, names)
            self.number(f"goals.{key}.need", goal.need, names)
        for key in rules.words:
            if key not in rules.nouns:
                self.fault(f"words.{key}", f"no such word; {remedy(key, rules.nouns)}")

    def _job(self, key: str, job: JobRules) -> None:
        for stock, amount in job.gives.items():
            if NATIVE_YIELDS.get(key) == stock:
                self.fault(f"jobs.{key}.gives.{stock}", "is set under [work]; change it there")
            elif not isinstance(amount, tuple):
                picking = self.names._replace(picking=True)
                self.number(f"jobs.{key}.gives.{stock}", amount, picking, dice=True)
        if not modifiers.makes_goods(key) and (job.takes or job.gives or job.when):
            self.fault(f"jobs.{key}", "has work of its own; leave out `takes`, `gives` and `when`")
        if key in NATIVE_JOBS and (job.places is not None or job.skill):
            self.fault(f"jobs.{key}", "the engine sets its `places` and `skill`; leave them out")

    def modifiers(self) -> None:
        rules = self.rules
        numbers = dict.fromkeys(modifiers.spelt_out(rules, modifiers.NUMBERS))
        actions = modifiers.spelt_out(rules, modifiers.ACTIONS)
        for bearer, key, record in modifiers.bearers(rules):
            for action in record.shuts:
                if action not in actions:
                    problem = f"`{action[:60]}` cannot be shut; {remedy(action, actions)}"
                    self.fault(f"{bearer}.{key}.shuts", problem)
            for number, amount in record.modifies.items():
                with self.at(f"{bearer}.{key}.modifies.{number}"):
                    if number not in numbers:
                        raise ValueError(f"cannot be modified; {remedy(number, numbers)}")
                    self._modifier(number, amount)

    def _modifier(self, number: str, amount: Amount) -> None:
        if isinstance(amount, str):
            wrong = as_dice(amount) or kind_of(amount, self.names.kind).sort == "word"
            if wrong or any(path[0] != "rules" for path in names_in(amount)):
                raise ValueError("a modifier does not vary; give a number, or read `rules.` keys")
        match number.split("."):
            case ["gives" | "takes" as way, job, stock] if constant(self.rules, amount) < 0:
                native = way == "gives" and NATIVE_YIELDS.get(job) == stock
                if not native and stock not in getattr(self.rules.jobs[job], way):
                    raise ValueError(f"changes nothing, since `{job}` {way} no `{stock}`")

    def scenes(self) -> None:
        for key, event in self.rules.events.items():
            if self._fits(f"events.{key}", len(list(event.effects()))):
                self._event(f"events.{key}", event)
        for key, status in self.rules.statuses.items():
            self.line(f"statuses.{key}.text", status.text, self.names)
            if self._fits(f"statuses.{key}", len(list(do.every(status.do)))):
                self.effects(f"statuses.{key}.do", status.do, self.names)

    def _fits(self, key: str, effects: int) -> bool:
        if effects > MOST_EFFECTS:
            self.fault(key, f"has {effects} effects; give at most {MOST_EFFECTS}")
        return effects <= MOST_EFFECTS

    def _event(self, key: str, event: EventRules) -> None:
        names = self.names
        self.number(f"{key}.when", event.when, names)
        for role, condition in event.cast.items():
            self.number(f"{key}.cast.{role}", condition, names._replace(picking=True))
            names = names.binding(role, ROLE)
        self.line(f"{key}.text", event.text, names)
        for number, line in enumerate(event.chronicle, 1):
            self.line(f"{key}.chronicle[{number}]", line, names)
        names = self.effects(f"{key}.do", event.do, names)
        for number, paragraph in enumerate(event.rule, 1):
            for passage in passages(paragraph):
                with self.at(f"{key}.rule[{number}]"):
                    self._passage(passage, names)
        keys = [choice.key for choice in event.choices]
        for number, choice in enumerate(event.choices, 1):
            here = f"{key}.choices[{number}]"
            if choice.key in keys[: number - 1]:
                self.fault(f"{here}.key", f"two choices are `{choice.key}`; give each its own key")
            if choice.key == event.default and (choice.when or any(choice.cost.values())):
                self.fault(f"{key}.default", "must always be open; take off its `when` and `cost`")
            self.line(f"{here}.label", choice.label, names)
            self.number(f"{here}.when", choice.when, names)
            self.effects(f"{here}.do", choice.do, names)
        if event.default and event.default not in keys:
            problem = f"there is no choice `{event.default[:60]}`; {remedy(event.default, keys)}"
            self.fault(f"{key}.default", problem)
        elif keys and not event.way_on:
            self.fault(f"{key}.choices", "could all be shut; add one with no `when` or `cost`")

    def _passage(self, passage: Marked, names: Names) -> None:
        """Its slots may also show dice, or a die's table."""
        if condition := passage.condition:
            kind_of(condition, self.names.kind)
            if any(path[0] not in ("rules", "stock") for path in names_in(condition)):
                raise ValueError("a rulebook does not vary; read only `rules.` and `stock.` keys")
        for slot in slots_in(passage.text):
            value = setting(self.rules, slot.path[1:]) if slot.path[0] == "rules" else None
            if not isinstance(value, Dice | tuple):
                self._slot(slot, names)
            elif slot.form not in ("", "faces"):
                raise ValueError(f"`{{{slot.name}}}` is rolled; leave off `:{slot.form}`")
            else:
                thrown(self.rules, slot.name)

    def effects(self, key: str, effects: do.Effects, names: Names) -> Names:
        """Gives the names that whatever follows these effects can use."""
        for number, effect in enumerate(effects, 1):
            here = f"{key}[{number}]"
            names = self._binds(here, effect, self._reads(here, effect, names))
            if ways := do.branches(effect):
                one, other = (self.effects(f"{here}.{k}", v, names).bound for k, v in ways.items())
                # Only what both ways name can be relied on.
                both = {name: kind for name, kind in one.items() if other.get(name) == kind}
                names = names._replace(bound=both)
        return names

    def _reads(self, key: str, effect: do.Effect, names: Names) -> Names:
        for field in (
            "hardship",
            "one_in",
            "against",
            "plus",
            "count",
            "moons",
            "arrive",
            "reveal",
        ):
            self.number(f"{key}.{field}", getattr(effect, field, 0), names, dice=True)
        for field in ("wound", "sicken", "kill", "leave", "to", "of", "among"):
            if role := getattr(effect, field, ""):
                self.role(f"{key}.{field}", role, names)
        match effect:
            case do.Say(line):
                self.line(f"{key}.say", line, names)
            case do.Gain(amounts) | do.Lose(amounts):
                verb = effect.__struct_fields__[0]
                for stock, amount in amounts.items():
                    self.number(f"{key}.{verb}.{stock}", amount, names, dice=True)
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
                return names.binding(name, self._roll(f"{key}.roll", roll, table=True))
            case do.Test(roll):
                self._roll(f"{key}.test", roll)
            case do.Fight(roll):
                self._roll(f"{key}.fight", roll)
                names = names.binding("short", NUMBER)
                self.number(f"{key}.deaths", effect.deaths, names)
            case do.Pick(role):
                self.number(f"{key}.where", effect.where, names._replace(picking=True))
                self.number(f"{key}.most", effect.most, names._replace(picking=True))
                return names.binding(role, ROLE)
            case do.Arrive(name=role) if role:
                return names.binding(role, ROLE)
        return names

    def _roll(self, key: str, roll: str, *, table: bool = False) -> Kind:
        with self.at(key):
            found = thrown(self.rules, roll)
            if not isinstance(found, Dice) and not table:
                raise ValueError("is a die's table; give dice")
            if not isinstance(found, Dice) and isinstance(found[0], str):
                return Kind("word", frozenset(map(str, found)), closed=False)
        return NUMBER

    def table(self, key: str, table: TableRules) -> None:
        self.number(f"{key}.when", table.when, self.names)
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
