"""Working out expressions on a colony. `rules/content/facts.py` says what each fact means."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any

from msgspec import Struct

from ploughshare.colony.economy import needs
from ploughshare.colony.fights.defence import defence, horn_dice
from ploughshare.colony.lives import kin
from ploughshare.colony.lives.facts import OF_A_LIFE, forged_then
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Cast, Colony, HornMet, Rolls
from ploughshare.colony.state.land import Area
from ploughshare.colony.state.people import Settler
from ploughshare.colony.state.town import amenities, standing
from ploughshare.core.dice import Faces
from ploughshare.core.memo import cached
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import LARGEST, Path, Value, compiled
from ploughshare.rules.content.facts import KINSHIPS, OF_A_SETTLER, setting
from ploughshare.rules.values import Amount

_NOBODY = Settler(0, "", "", 0, job="", condition="away")
_NOWHERE = Area("", "none", ore=False)
_setting = cached(setting)


class Scope(Struct, gc=False):
    """What an expression can see."""

    rules: ColonyRules
    colony: Colony
    cast: Cast = {}
    rolls: Rolls = {}
    area: int | None = None
    faces: Faces = ()
    settler: Settler = _NOBODY
    """The one who is being considered, where settlers are picked."""

    def value(self, expression: str) -> Value:
        return _compiled(expression, tuple(self.cast), tuple(self.rolls))(self)

    def number(self, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        number = int(self.value(amount))
        return number if -LARGEST < number < LARGEST else max(-LARGEST, min(LARGEST, number))

    def holds(self, condition: str) -> bool:
        return not condition or bool(self.value(condition))

    def read(self, path: Path) -> Value:
        value: Value = _reader(tuple(self.cast), tuple(self.rolls), path)(self)
        return value

    def of(self, settler: Settler) -> "Scope":
        return Scope(self.rules, self.colony, self.cast, self.rolls, self.area, self.faces, settler)

    def those_who(self, condition: str, among: Iterable[Settler]) -> Iterator[Settler]:
        fits, scope = _compiled(condition, tuple(self.cast), tuple(self.rolls)), self.of(_NOBODY)
        for scope.settler in among:
            if fits(scope):
                yield scope.settler

    def first(self, role: str) -> Settler:
        """A role is read by its first settler, living or not. An empty one gives 0, false or ''."""
        if not (settlers := self.cast.get(role)):
            return _NOBODY
        first = settlers[0]
        return self.colony.people.by_id.get(first) or self.colony.everyone().get(first, _NOBODY)

    def living(self, role: str) -> list[Settler]:
        here = self.colony.people.by_id
        return [here[each] for each in self.cast.get(role, ()) if each in here]


def holds(rules: ColonyRules, colony: Colony, condition: str) -> bool:
    return not condition or Scope(rules, colony).holds(condition)


def check_when(rules: ColonyRules, colony: Colony, key: str, when: str) -> ColonyRefusal | None:
    return None if not when or holds(rules, colony, when) else Refusal("not_now", key, when)


def _found(scope: Scope) -> Area:
    return _NOWHERE if scope.area is None else scope.colony.land.areas.get(scope.area, _NOWHERE)


def _rumoured(scope: Scope) -> list[str]:
    rumours = scope.colony.rumours
    return [] if rumours is None or rumours.came else rumours.left


def _fought(scope: Scope) -> list[str]:
    bands = scope.rules.warbands
    return [each.band for each in scope.colony.horns if each.fights and each.band in bands]


def _horns_past(scope: Scope) -> list[HornMet]:
    """Not that of a band that is still to come back."""
    return [each for each in scope.colony.horns if each.year <= scope.colony.threats.horn_year]


FACTS: Mapping[str, Callable[[Scope], Value]] = {
    "turn": lambda s: s.colony.turn,
    "moons_left": lambda s: last - s.colony.turn if (last := s.rules.last_turn) else 1000,
    "year": lambda s: s.rules.calendar.year(s.colony.turn),
    "moon": lambda s: s.rules.calendar.moon(s.colony.turn),
    "winter": lambda s: s.rules.calendar.is_winter(s.colony.turn),
    "winter_next": lambda s: s.rules.calendar.is_winter(s.colony.turn + 1),
    "mercy": lambda s: s.colony.turn <= s.rules.calendar.mercy_moons,
    "settlers": lambda s: s.colony.size,
    "homeless": lambda s: needs.homeless(s.rules, s.colony),
    "beds": lambda s: amenities(s.rules, s.colony.town).beds,
    "deaths": lambda s: s.colony.deaths,
    "hardship": lambda s: s.colony.hardship,
    "meal": lambda s: needs.meal(s.rules, s.colony),
    "crop": lambda s: s.colony.moon.crop,
    "defence": lambda s: defence(s.rules, s.colony).strength,
    "governed": lambda s: s.colony.governed,
    "policy": lambda s: s.colony.policy,
    "market": lambda s: amenities(s.rules, s.colony.town).market,
    "brigade": lambda s: amenities(s.rules, s.colony.town).brigade,
    "camp": lambda s: s.colony.threats.camp is not None,
    "blockade": lambda s: s.colony.threats.blockade,
    "feud": lambda s: s.colony.threats.feud is not None,
    "last_difficulty": lambda s: s.colony.threats.last_difficulty,
    "horn_dice": lambda s: horn_dice(s.rules, s.colony),
    "rumours": lambda s: len(_rumoured(s)),
    "horns_held": lambda s: sum([each.held for each in _horns_past(s)]),
    "held": lambda s: any(
        each.held and each.year == s.rules.calendar.year(s.colony.turn) for each in _horns_past(s)
    ),
    "fallen": lambda s: sum([each.fallen for each in s.colony.horns]),
    "last_chief": lambda s: s.rules.warbands[met[-1]].chief if (met := _fought(s)) else "",
    "explored": lambda s: len(s.colony.land.areas),
    "deposits": lambda s: len(s.colony.land.deposits),
    "terrain": lambda s: _found(s).terrain,
    "river": lambda s: _found(s).hindrance == "river",
    "deposit": lambda s: _found(s).ore,
    "double": lambda s: len(s.faces) > 1 and len(set(s.faces)) == 1,
}
FAMILIES: Mapping[str, Callable[[Scope, str], Value]] = {
    "stock": lambda s, key: s.colony.stores[key],
    "crew": lambda s, key: s.colony.people.counts[key],
    "built": lambda s, key: standing(s.rules, s.colony.town, key),
    "land": lambda s, key: [area.terrain for area in s.colony.land.areas.values()].count(key),
    "status": lambda s, key: key in s.colony.statuses,
    "standing": lambda s, key: s.colony.standing(s.rules, key),
    "chose": lambda s, key: answer.option if (answer := s.colony.answers.get(key)) else "",
    "rumoured": lambda s, key: key in _rumoured(s),
    "fought": lambda s, key: key in _fought(s),
    "bearers": lambda s, key: s.colony.people.bearers.get(key, 0),
    "proficient": lambda s, key: sum([key in each.skills for each in s.colony.people.settlers]),
}


_Reader = Callable[[Scope], Any]
_Names = tuple[str, ...]


def _field(path: Path) -> _Reader:
    """Of the scope's settler."""
    match path:
        case ("trait", trait):
            return lambda s: trait in s.settler.traits
        case ("skill", skill):
            return lambda s: skill in s.settler.skills
        case ("fit",):
            return lambda s: s.settler.condition == "fit" and s.settler.sick_until <= s.colony.turn
        case ("dead",):
            return lambda s: any(d.died and d.settler.id == s.settler.id for d in s.colony.departed)
        case ("moons_here",):
            return lambda s: s.colony.turn - s.settler.arrived if s.settler.id else 0
        case (fact,) if of_a_life := OF_A_LIFE.get(fact):
            return lambda s: of_a_life(s.colony, s.settler)
        case ("sex",):
            return lambda s: kin.sex_of(s.rules, s.settler.name)
        case ("bears", stock):
            return lambda s: (
                s.settler.id > 0 and s.settler.id in s.colony.armoury.owners.get(stock, ())
            )
        case ("forged_then", stock):
            return lambda s: forged_then(s.rules, s.colony, s.settler).get(stock, 0)
        case (kinship, role) if kinship in KINSHIPS:
            return partial(_is_kin, kinship, role)
    return attrgetter(f"settler.{path[0]}")


def _is_kin(kinship: str, role: str, scope: Scope) -> bool:
    relation = kin.relation(scope.settler, scope.first(role))
    return bool(relation) and kinship in ("kin_of", f"{relation}_of")


def _of_role(role: str, path: Path) -> _Reader:
    if not path:
        return lambda scope: len(scope.living(role))
    field = _field(path)
    return lambda scope: field(scope.of(scope.first(role)))


@lru_cache(maxsize=4096)
def _reader(roles: _Names, rolls: _Names, path: Path) -> _Reader:
    """A role or a roll hides a fact of the same name."""
    head = path[0]
    if head in roles:
        return _of_role(head, path[1:])
    if head in rolls:
        return lambda scope: scope.rolls[head]
    if head == "rules":
        keys = path[1:]
        return lambda scope: _setting(scope.rules, keys)
    if head in FAMILIES and len(path) == 2:
        family, key = FAMILIES[head], path[1]
        return lambda scope: family(scope, key)
    if head in OF_A_SETTLER:
        return _field(path)
    # A name that is no fact is a role or a roll, which a change of rules may have left unset.
    return FACTS.get(head, lambda _: 0)


@lru_cache(maxsize=8192)
def _compiled(expression: str, roles: _Names, rolls: _Names) -> Callable[[Scope], Value]:
    return compiled(expression, partial(_reader, roles, rolls))
