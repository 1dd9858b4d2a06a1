"""Faults in content: every name that an expression, a slot, a modifier or a table uses."""

import re
from collections.abc import Collection
from contextlib import suppress

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content import modifiers
from ploughshare.rules.content.amounts import as_dice, constant
from ploughshare.rules.content.chains import endless
from ploughshare.rules.content.checker import Checker, Enough
from ploughshare.rules.content.expressions import kind_of, names_in
from ploughshare.rules.content.records import JobRules
from ploughshare.rules.content.scene_checking import SceneChecker
from ploughshare.rules.content.war_checking import WarChecker
from ploughshare.rules.faults import Fault, nearest, remedy
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_YIELDS
from ploughshare.rules.values import Amount


def content_faults(rules: ColonyRules) -> list[Fault]:
    faults: list[Fault] = []
    records, scenes = _RecordChecker(rules, faults), SceneChecker(rules, faults)
    with suppress(Enough):
        records.economy()
        WarChecker(rules, faults).war()
        records.words()
        records.modifiers()
        records.standings()
        records.condition("deck.when", rules.deck.when, records.names)
        scenes.scenes()
        scenes.finds()
        for key, table in rules.tables.items():
            scenes.table(f"tables.{key}", table)
    return faults or list(endless(rules))


class _RecordChecker(Checker):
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
                self.condition(f"{table}.{key}.when", record.when, names)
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

    def standings(self) -> None:
        for key, standing in self.rules.standings.items():
            self.plain_line(f"standings.{key}.text", standing.text)
            if standing.start > (top := len(standing.levels) - 1):
                self.fault(f"standings.{key}.start", f"is no level; give 0 to {top}")

    def words(self) -> None:
        rules = self.rules
        for table in ("stocks", "jobs", "partners", "buildings", "traits"):
            for key, record in getattr(rules, table).items():
                self.plain_line(f"{table}.{key}.text", record.text)
        named = {name: getattr(rules, name) for name in ("buildings", "events", "statuses")}
        named["exploration.terrains"] = rules.exploration.terrains
        for key in rules.words:
            if key not in rules.nouns:
                homes = (table for table, records in named.items() if key in records)
                advice = next((f'give `{each}.{key}.name = "…"`' for each in homes), "")
                self.fault(f"words.{key}", f"no such word; {advice or remedy(key, rules.nouns)}")

    def _job(self, key: str, job: JobRules) -> None:
        for stock, amount in job.gives.items():
            if NATIVE_YIELDS.get(key) == stock:
                self.fault(f"jobs.{key}.gives.{stock}", "is set under [work]; change it there")
            elif not isinstance(amount, tuple):
                picking = self.names._replace(picking=True)
                self.number(f"jobs.{key}.gives.{stock}", amount, picking, dice=True, least=0)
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
                        raise ValueError(f"cannot be modified; {_modifiable(number, numbers)}")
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


def _modifiable(number: str, numbers: Collection[str]) -> str:
    if re.fullmatch(r"(gives|takes)\.[^.]+", number):
        return f"say which stock, as in `{number[:70]}.food`"
    if near := nearest(number, numbers):
        return f"did you mean `{near}`?"
    return remedy("", modifiers.NUMBERS)
