"""Working out expressions on a colony. `rules/content/facts.py` says what each fact means."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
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
        return _compiled(expression)(self)

    def number(self, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        number = int(_compiled(amount)(self))
        return number if -LARGEST < number < LARGEST else max(-LARGEST, min(LARGEST, number))

    def holds(self, condition: str) -> bool:
        return not condition or bool(_compiled(condition)(self))

    def read(self, path: Path) -> Value:
        return _reader(path)(self)

    def of(self, settler: Settler) -> "Scope":
        return Scope(self.rules, self.colony, self.cast, self.rolls, self.area, self.faces, settler)

    def those_who(self, condition: str, among: Iterable[Settler]) -> Iterator[Settler]:
        fits, scope = _compiled(condition), self.of(_NOBODY)
        for scope.settler in among:
            if fits(scope):
                yield scope.settler

    def first(self, role: str) -> Settler:
        """A role is read by its first settler, living or not. An empty one gives 0, false or ''."""
        first = next(iter(self.cast.get(role, ())), 0)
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


_Field = Callable[[Scope, Settler], Value]


@lru_cache(maxsize=4096)
def _field(path: Path) -> _Field:
    match path:
        case ("trait", trait):
            return lambda _, settler: trait in settler.traits
        case ("skill", skill):
            return lambda _, settler: skill in settler.skills
        case ("fit",):
            return lambda s, each: each.condition == "fit" and each.sick_until <= s.colony.turn
        case ("dead",):
            return lambda s, each: any(
                d.died and d.settler.id == each.id for d in s.colony.departed
            )
        case ("moons_here",):
            return lambda s, settler: s.colony.turn - settler.arrived if settler.id else 0
        case (fact,) if fact in OF_A_LIFE:
            return lambda s, settler: OF_A_LIFE[fact](s.colony, settler)
        case ("sex",):
            return lambda s, settler: kin.sex_of(s.rules, settler.name)
        case ("bears", stock):
            return lambda s, each: each.id > 0 and each.id in s.colony.armoury.owners.get(stock, ())
        case ("forged_then", stock):
            return lambda s, settler: forged_then(s.rules, s.colony, settler).get(stock, 0)
        case (kinship, role) if kinship in KINSHIPS:
            return partial(_is_kin, kinship, role)
    return lambda _, settler: getattr(settler, path[0])


def _is_kin(kinship: str, role: str, scope: Scope, settler: Settler) -> bool:
    relation = kin.relation(settler, scope.first(role))
    return bool(relation) and kinship in ("kin_of", f"{relation}_of")


def _of_role(scope: Scope, role: str, path: Path) -> Value:
    return _field(path)(scope, scope.first(role)) if path else len(scope.living(role))


def _fact(path: Path) -> Callable[[Scope], Any]:
    head = path[0]
    if head == "rules":
        return lambda scope: _setting(scope.rules, path[1:])
    if head in FAMILIES and len(path) == 2:
        family, key = FAMILIES[head], path[1]
        return lambda scope: family(scope, key)
    if head in OF_A_SETTLER:
        field = _field(path)
        return lambda scope: field(scope, scope.settler)
    # A name that is no fact is a role or a roll, which a change of rules may have left unset.
    return FACTS.get(head, lambda _: 0)


@lru_cache(maxsize=4096)
def _reader(path: Path) -> Callable[[Scope], Value]:
    head, fact = path[0], _fact(path)

    def read(scope: Scope) -> Value:
        if head in scope.cast:
            return _of_role(scope, head, path[1:])
        return scope.rolls[head] if head in scope.rolls else fact(scope)

    return read


@lru_cache(maxsize=8192)
def _compiled(expression: str) -> Callable[[Scope], Value]:
    return compiled(expression, _reader)
