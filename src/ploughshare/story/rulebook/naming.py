"""Naming things in the rulebook, since house rules may add to them or rename them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from ploughshare.rules import ColonyRules, shipped_colony
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_STOCKS, Job
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.rulebook.goods import obtainable
from ploughshare.story.text import grammar, words

_Result = TypeVar("_Result")


class Word:
    """One of `rules.nouns`, as a template writes it: `Lumber(3)`, `Governor.a`, `Militia.crew`."""

    def __init__(self, rules: ColonyRules, key: str) -> None:
        self._rules, self._key = rules, key
        name = words.worker if key in NATIVE_JOBS else words.noun
        self.one, self.many = name(rules, key, 1), name(rules, key, 2)
        self.a, self.the = grammar.article(self.one), grammar.the(self.one)
        self.bare = grammar.bare(self.one)
        self.crew = words.crew(rules, key) if key in NATIVE_JOBS else self.many
        self.renamed = self.one != name(usual(), key, 1)
        self.exists = key in obtainable(rules)

    def __str__(self) -> str:
        return self.many if self._key in (*NATIVE_STOCKS, "pirates", "raiders") else self.one

    def __call__(self, count: int) -> str:
        counted = words.workers if self._key in NATIVE_JOBS else words.amount
        return counted(self._rules, self._key, count)

    def does(self, one: str, many: str) -> str:
        """The verb for a stock, which is singular for such as Ore."""
        return one if self.one == self.many else many


def usual() -> ColonyRules:
    return shipped_colony("charter")


def added(rules: ColonyRules, table: str) -> list[str]:
    return [key for key in getattr(rules, table) if key not in getattr(usual(), table)]


def with_usual_names(rules: ColonyRules) -> ColonyRules:
    def named(records: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
        return {k: replace(v, name=known[k].name) if k in known else v for k, v in records.items()}

    terrains = named(rules.exploration.terrains, usual().exploration.terrains)
    tables = ("stocks", "jobs", "partners", "buildings", "events")
    return replace(
        rules,
        words={},
        exploration=replace(rules.exploration, terrains=terrains),
        **{table: named(getattr(rules, table), getattr(usual(), table)) for table in tables},
    )


def called(rules: ColonyRules, event: str) -> str:
    """In mid-sentence: "pests"."""
    return grammar.small(words.record_name(rules, "events", event))


def any_with(rules: ColonyRules, effect: str, otherwise: str = "a building for it") -> str:
    """As in "a Church or an Inn". Upgrades are left out where what they upgrade will do."""
    kinds = words.kinds_with(rules, effect)
    bases = [kind for kind in kinds if not set(rules.buildings[kind].upgrades) & set(kinds)]
    return grammar.listed([words.a_building(rules, kind) for kind in bases], "or") or otherwise


def room_for(rules: ColonyRules, job: Job) -> str:
    """As in "4 for a Vineyard and 4 for an Orchard"; empty if no building has places."""
    kinds = words.kinds_with(rules, "places")
    places = {kind: rules.buildings[kind].effects.places.get(job) for kind in kinds}
    return grammar.listed(
        [f"{how_many(n)} for {words.a_building(rules, kind)}" for kind, n in places.items() if n]
    )


def how_many(limit: int) -> str:
    return str(limit) if limit < UNLIMITED else "any number"


def enemy_dice(rules: ColonyRules) -> str:
    """The dice of F4, which are named for the horn only where one sounds."""
    return "horn dice" if rules.horn.enabled else "enemy dice"


def faces(table: Sequence[_Result], result: _Result) -> str:
    """Those that give this result, as in "5–6"."""
    giving = [face for face, each in enumerate(table, 1) if each == result]
    return grammar.spans(giving, "or") or "no face"


def by_face(table: Sequence[_Result], name: Callable[[_Result], str] = str) -> str:
    """As in "1–3 Lumber, 4–6 Food"."""
    return ", ".join([f"{faces(table, each)} {name(each)}" for each in dict.fromkeys(table)])
