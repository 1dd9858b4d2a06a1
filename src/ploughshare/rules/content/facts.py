"""All that content may read. `colony/content/facts.py` looks each one up in a colony."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from keyword import iskeyword
from typing import NamedTuple

from msgspec import Struct

from ploughshare.core.dice import Dice
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.expressions import NUMBER, TRUTH, Kind, Path, names_in
from ploughshare.rules.faults import nearest, remedy
from ploughshare.rules.keys import POLICIES, SKILLS

Keys = Callable[[ColonyRules], Iterable[str]]
WORD = Kind("word")


class Fact(NamedTuple):
    kind: Kind
    help: str
    keys: Keys | None = None
    """Where it is a family, such as `stock.KEY`: the keys that may follow the dot."""
    words: Keys | None = None
    """Where it gives a word: those that it can be."""


def _a_role(_: ColonyRules) -> Iterable[str]:
    """Any role may follow the dot. This one stands for them."""
    return ["who"]


FACTS: Mapping[str, Fact] = {
    "turn": Fact(NUMBER, "Moons since the founding, from 1"),
    "moons_left": Fact(NUMBER, "Moons until the Charter is judged, at the latest; 1000 with none"),
    "year": Fact(NUMBER, "The year, from 1"),
    "moon": Fact(NUMBER, "The moon of the year, from 1"),
    "winter": Fact(TRUTH, "This is a winter moon"),
    "winter_next": Fact(TRUTH, "The next is a winter moon"),
    "mercy": Fact(TRUTH, "It is too early for an event to kill"),
    "settlers": Fact(NUMBER, "The living settlers"),
    "homeless": Fact(NUMBER, "Settlers with no bed"),
    "beds": Fact(NUMBER, "Beds in all"),
    "deaths": Fact(NUMBER, "Settlers who have died so far"),
    "hardship": Fact(NUMBER, "What Hardship stands at"),
    "meal": Fact(NUMBER, "The Food that the colony eats in a moon"),
    "crop": Fact(NUMBER, "The Food that the land has given this moon"),
    "defence": Fact(NUMBER, "The town's Defence"),
    "governed": Fact(TRUTH, "A Governor is in office, or was when Investment ended"),
    "policy": Fact(WORD, "The tax policy", words=lambda _: POLICIES),
    "market": Fact(TRUTH, "The town has a market"),
    "brigade": Fact(TRUTH, "The town has a fire brigade"),
    "camp": Fact(TRUTH, "A hostile band is camped nearby"),
    "blockade": Fact(TRUTH, "Pirates have cut off the homeland"),
    "feud": Fact(TRUTH, "Two families are at feud"),
    "last_difficulty": Fact(WORD, "The difficulty before this one", words=lambda r: r.events),
    "horn_dice": Fact(NUMBER, "The horn's usual dice, for the colony's size and the year"),
    "rumours": Fact(NUMBER, "Warbands that may still come this year"),
    "horns_held": Fact(NUMBER, "Years whose horn was held, or never sounded"),
    "held": Fact(TRUTH, "This year's horn is past, and was held"),
    "fallen": Fact(NUMBER, "Settlers who have fallen at horns"),
    "last_chief": Fact(WORD, "Who led the last warband that was fought; empty if none has been"),
    "explored": Fact(NUMBER, "Areas that are known"),
    "deposits": Fact(NUMBER, "Known deposits of ore that can be reached"),
    "terrain": Fact(
        WORD,
        "Of the area just explored; empty otherwise",
        words=lambda r: r.exploration.terrains,
    ),
    "river": Fact(TRUTH, "The area just explored has a river"),
    "deposit": Fact(TRUTH, "The area just explored has ore"),
    "double": Fact(TRUTH, "This event's last roll was of two dice or more, all alike"),
    "stock": Fact(NUMBER, "What is in store", keys=lambda r: r.stocks),
    "crew": Fact(NUMBER, "Settlers at work in a job", keys=lambda r: r.jobs),
    "built": Fact(NUMBER, "Buildings of a kind, upgraded ones too", keys=lambda r: r.buildings),
    "land": Fact(NUMBER, "Known areas of a terrain", keys=lambda r: r.exploration.terrains),
    "status": Fact(TRUTH, "A status is in force", keys=lambda r: r.statuses),
    "standing": Fact(NUMBER, "A standing's level, from 0", keys=lambda r: r.standings),
    "chose": Fact(
        WORD,
        "The key of the last answer to an event; empty if there has been none",
        keys=lambda r: [key for key, event in r.events.items() if event.choices],
    ),
    "rumoured": Fact(TRUTH, "A warband may still come this year", keys=lambda r: r.warbands),
    "fought": Fact(TRUTH, "A warband has been fought at a horn", keys=lambda r: r.warbands),
    "bearers": Fact(NUMBER, "Living settlers with a trait", keys=lambda r: r.traits),
    "proficient": Fact(NUMBER, "Living settlers with a skill", keys=lambda _: SKILLS),
}
KINSHIPS: Mapping[str, Fact] = {
    "kin_of": Fact(TRUTH, "They are of one household with a role's settler", keys=_a_role),
    "spouse_of": Fact(TRUTH, "They are married to a role's settler", keys=_a_role),
    "parent_of": Fact(TRUTH, "They are a parent of a role's settler", keys=_a_role),
    "child_of": Fact(TRUTH, "They are a child of a role's settler", keys=_a_role),
    "sibling_of": Fact(TRUTH, "They are a sibling of a role's settler", keys=_a_role),
}
OF_A_LIFE: Mapping[str, Fact] = {
    "head_of_family": Fact(TRUTH, "They are the eldest of their household"),
    "relatives": Fact(NUMBER, "Their living kin"),
    "children": Fact(NUMBER, "Their living children, who are all grown"),
    "married": Fact(TRUTH, "They have a living spouse here"),
    "bereaved": Fact(TRUTH, "They have lost kin at a horn"),
    "widowed": Fact(TRUTH, "They have lost a spouse at a horn"),
    "veteran": Fact(TRUTH, "They have stood at a horn"),
    "horns_stood": Fact(NUMBER, "Times that they have stood at a horn"),
    "armed": Fact(TRUTH, "They have gear of their own"),
    "bears": Fact(TRUTH, "They have a piece of this gear", keys=lambda r: {"spears": 0, **r.gear}),
    "forged_then": Fact(
        NUMBER, "What was forged for the horn at which they lost kin", keys=lambda r: r.stocks
    ),
    **KINSHIPS,
}
"""Known only under `population.lives`."""
OF_A_SETTLER: Mapping[str, Fact] = {
    "name": Fact(WORD, "Their given name"),
    "family": Fact(WORD, "Their family name"),
    "age": Fact(NUMBER, "In years"),
    "job": Fact(WORD, "Their job", words=lambda r: r.jobs),
    "fit": Fact(TRUTH, "They are neither ill nor hurt"),
    "dead": Fact(TRUTH, "They have died, as one whom an event `remembers` may have"),
    "moons_here": Fact(NUMBER, "Moons since they came"),
    "trait": Fact(TRUTH, "They bear a trait", keys=lambda r: r.traits),
    "skill": Fact(TRUTH, "They are Proficient at a skill", keys=lambda _: SKILLS),
    "sex": Fact(WORD, "By their given name", words=lambda _: ("woman", "man", "unknown")),
    "founder": Fact(TRUTH, "They came with the first"),
    **OF_A_LIFE,
}
"""Read bare where settlers are being picked, and otherwise after a role: `who.age`."""

OF_AN_AREA = ("terrain", "river", "deposit")

ROLE = Kind("number", frozenset())
"""Alone, a role is the number of settlers in it."""


class Names(NamedTuple):
    """The names that an expression may use at one place in a file."""

    rules: ColonyRules
    bound: Mapping[str, Kind] = {}
    """Roles and rolls. They hide facts, so that a new fact breaks no file."""
    picking: bool = False

    def binding(self, name: str, kind: Kind) -> "Names":
        return self._replace(bound={**self.bound, name: kind})

    def kind(self, path: Path) -> Kind:
        """Raises ValueError."""
        head, rest = path[0], path[1:]
        if head in self.bound:
            if rest and self.bound[head] is not ROLE:
                raise ValueError(f"`{head}` is no role, and has no `{rest[0]}`")
            return self._fact(rest, OF_A_SETTLER) if rest else _plain(self.bound[head])
        if head == "rules":
            return _kind_of_setting(path, setting(self.rules, rest))
        if head in OF_A_SETTLER and not self.picking:
            raise ValueError(f"`{head}` is a settler's; say whose, as in `who.{'.'.join(path)}`")
        return self._fact(path, {**FACTS, **OF_A_SETTLER} if self.picking else FACTS)

    def _fact(self, path: Path, facts: Mapping[str, Fact]) -> Kind:
        head, rest = path[0], path[1:]
        if head not in facts:
            raise ValueError(f"there is no `{head[:60]}` here; {self._nearest(path, facts)}")
        fact = facts[head]
        if head in OF_A_LIFE and not self.rules.population.lives:
            raise ValueError(f"`{head}` is not kept; set `population.lives = true`")
        if head in KINSHIPS:
            roles = [name for name, kind in self.bound.items() if kind is ROLE]
            if len(rest) != 1 or rest[0] not in roles:
                advice = remedy(".".join(rest), roles) if roles else "cast that role first"
                raise ValueError(f"`{head}` takes a role, as in `{head}.who`; {advice}")
            return TRUTH
        if fact.keys is None and rest:
            raise ValueError(f"`{head}` has no `{rest[0][:60]}`; leave that off")
        if fact.keys and (len(rest) != 1 or rest[0] not in fact.keys(self.rules)):
            keys, key = list(fact.keys(self.rules)), ".".join(rest)
            near = nearest(key, keys) or next((k for k in keys if k.startswith(f"{key}-")), None)
            known = [_dotted(head, each) for each in ([near] if near else keys)]
            advice = f"did you mean `{known[0]}`?" if near else remedy("", known)
            raise ValueError(f"there is no `{'.'.join(path)[:80]}`; {advice}")
        if head == "chose":
            return Kind(
                "word", frozenset(["", *(c.key for c in self.rules.events[rest[0]].choices)])
            )
        return Kind("word", frozenset(fact.words(self.rules))) if fact.words else fact.kind

    def _nearest(self, path: Path, facts: Mapping[str, Fact]) -> str:
        name, key = path[0], path[-1]
        if "job" in facts and len(path) == 1 and name in self.rules.jobs:
            return f"did you mean `job == '{name}'`?"
        if "job" in facts and name in ("any", "anyone"):
            return "for anyone, give `true`"
        homes = [family for family, f in facts.items() if f.keys and key in f.keys(self.rules)]
        if homes:
            return f"did you mean `{_dotted(nearest(name, homes) or homes[0], key)}`?"
        return remedy(name, [*self.bound, *facts])


@lru_cache(maxsize=4096)
def roles_read(condition: str) -> frozenset[str]:
    """Every name in it that could be a role."""
    paths = list(names_in(condition or "true"))
    kin = [path[-1] for path in paths if len(path) > 1 and path[-2] in KINSHIPS]
    return frozenset([path[0] for path in paths] + kin)


def _dotted(family: str, key: str) -> str:
    """A key with a hyphen would be read as a subtraction."""
    return f"{family}.{key}" if key.isidentifier() and not iskeyword(key) else f"{family}['{key}']"


def _plain(kind: Kind) -> Kind:
    return NUMBER if kind is ROLE else kind


def setting(rules: ColonyRules, path: Path) -> object:
    """The value of one of the rules' own keys. Raises ValueError."""
    value: object = rules
    for at, part in enumerate(path):
        within: Mapping[str, object] = {}
        if isinstance(value, Mapping):
            within = value
        elif isinstance(value, Struct) and not isinstance(value, Dice):
            within = {name: getattr(value, name) for name in value.__struct_fields__}
        if part not in within:
            name = ".".join(("rules", *path[: at + 1]))[:80]
            raise ValueError(f"there is no `{name}`; {remedy(part, within)}")
        value = within[part]
    return value


def _kind_of_setting(path: Path, value: object) -> Kind:
    match value:
        case bool():
            return TRUTH
        case int():
            return NUMBER
        case str():
            return Kind("word", frozenset([value]), closed=False)
    raise ValueError(f"`{'.'.join(path)}` is not a number, a word, true or false")
