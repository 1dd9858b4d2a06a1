"""How the forge is taken to go on, and the chance at the horn if it does."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ploughshare.colony.commands import Forge
from ploughshare.colony.events import Event, Forged
from ploughshare.colony.fights import horn, warbands
from ploughshare.colony.fights.defence import Force, defence
from ploughshare.colony.forecast import forecast
from ploughshare.colony.orders.forge import check_forge, ordered
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Dice
from ploughshare.core.memo import remembered
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock, Ware
from ploughshare.story.advice.coming import added, foes, moons_ahead, second_visit
from ploughshare.story.advice.forging import Wares, Worked, worked
from ploughshare.story.news.history import each_of

Basis = Literal["chosen", "forged", "standing", "last_moon", "nothing"]
_HOPELESS = Fraction(1, 100)


class Course(NamedTuple):
    """How the forge is taken to go on."""

    basis: Basis = "nothing"
    now: Wares = {}
    later: Wares = {}
    """In each moon after this one, as far as the hours and the stores go."""
    fills: bool = False
    """Whether `later` is of shares, which fill the forge however it grows."""

    @property
    def key(self) -> Hashable:
        """The same for two that come to the same."""
        wares = [frozenset(each.items()) for each in (self.now, self.later, self.about_to_make)]
        return self.basis == "standing", self.fills, *wares

    @property
    def about_to_make(self) -> Wares:
        return self.now if self.basis in ("chosen", "standing") else {}


class Meeting(NamedTuple):
    """With one band, if it is the one. The figures after `chance` are for its first moon."""

    chance: Fraction
    turn: int
    defence: int
    dice: Dice


class Stand(NamedTuple):
    chance: Fraction
    against: Mapping[str, Meeting]

    @property
    def short(self) -> int:
        """Of a middling throw by the weakest band, where there is next to no chance against any."""
        if self.chance >= _HOPELESS:
            return 0
        return max(0, min([round(m.dice.mean) - m.defence for m in self.against.values()]))


def made_in(events: Sequence[Event]) -> Counter[Ware]:
    made: Counter[Ware] = Counter()
    for each in each_of(Forged, events):
        made.update(
            ordered(Forge(each.ploughs, each.spears, each.tools, each.firearms, each.wares))
        )
    return made


def by_standing_order(rules: ColonyRules, colony: Colony) -> Wares:
    """What will be forged as this Investment ends, with whatever is bought for it."""
    investing = colony.stage == "investment"
    return dict(made_in(forecast(rules, colony)[0].events)) if investing else {}


def course_of(
    rules: ColonyRules, colony: Colony, chosen: Wares, this_moon: Wares, last_moon: Wares
) -> Course:
    if chosen:
        later = Counter(chosen) + Counter(this_moon)
        return Course("chosen", chosen, later, _is_full(rules, colony, chosen, later))
    if colony.standing_orders and any(colony.standing_orders.forge.values()):
        return Course("standing", by_standing_order(rules, colony))
    if this_moon:
        return Course("forged", {}, this_moon, _is_full(rules, colony, {}, this_moon))
    return Course("last_moon", last_moon, last_moon) if last_moon else Course()


def _is_full(rules: ColonyRules, colony: Colony, wares: Wares, kinds: Wares) -> bool:
    """Whether these leave no room, or no goods, for one more of any of those kinds."""
    more = [Forge(wares={**wares, ware: wares.get(ware, 0) + 1}) for ware in kinds]
    return all(check_forge(rules, colony, order) for order in more)


def stand(rules: ColonyRules, colony: Colony, course: Course) -> Stand | None:
    """The chance to hold the next horn, over every band and moon that is still possible."""
    if not foes(rules, colony):
        return None
    known, key = _stands(rules, colony), course.key
    if key not in known:
        known[key] = _stand(rules, colony, course)
    return known[key]


@remembered
def _stands(rules: ColonyRules, colony: Colony) -> dict[Hashable, Stand]:
    """Every look at another panel asks for the same ones again."""
    return {}


def _stand(rules: ColonyRules, colony: Colony, course: Course) -> Stand:
    eves = _Eves(rules, colony, course)
    against, whole = {}, Fraction(0)
    for foe in foes(rules, colony):
        met = {turn: eves.meet(foe.band, turn) for turn in foe.turns}
        held = sum([share * met[turn].chance for turn, share in foe.turns.items()], Fraction(0))
        against[foe.band] = met[min(met)]._replace(chance=held / foe.chance)
        whole += held
    return Stand(whole, against)


def promise(rules: ColonyRules, colony: Colony, wares: Wares) -> tuple[float, float]:
    """A quick measure to rank splits by: the chance in each band's first moon, then the margin."""
    eves, chance, margin = _Eves(rules, colony, Course("chosen", wares, wares)), 0.0, 0.0
    for foe in foes(rules, colony):
        if rules.warbands[foe.band].comes != "never":
            met, share = eves.meet(foe.band, min(foe.turns)), float(foe.chance)
            chance += share * float(met.chance)
            margin += share * (met.defence - met.dice.mean)
    return round(chance, 2), margin


class _Eves:
    """The colony as a horn would find it in each moon, with the forge going on in this way."""

    def __init__(self, rules: ColonyRules, colony: Colony, course: Course) -> None:
        self._rules, self._colony = rules, colony
        standing = course.basis == "standing"
        self._moons = moons_ahead(rules, colony if standing else _by_hand(rules, colony))
        self._eves: dict[int, Colony] = {}
        # A standing order's work is in the moons already.
        self._later = {} if standing else course.later
        now = worked(rules, self._moons[colony.turn], {} if standing else course.now, Worked())
        self._worked = [Worked(now.change, () if course.fills else None)]

    def _eve(self, turn: int) -> Colony:
        if turn not in self._eves:
            first, done = self._colony.turn, self._worked
            for later in range(first + len(done), turn + 1):
                done.append(worked(self._rules, self._moons[later], self._later, done[-1]))
            eve = self._moons[turn].at_horn
            self._eves[turn] = replace(eve, stores=added(eve.stores, done[turn - first].change))
        return self._eves[turn]

    def meet(self, band: str, turn: int) -> Meeting:
        rules = self._rules
        force, dice = self._fight(band, turn, {})
        chance = chance_to_hold(force.strength, dice)
        if rules.warbands[band].comes == "never":
            chance = Fraction(1)
        elif chance and (again := second_visit(rules, self._colony, band, turn)):
            # A fight that is held costs only what breaks, and both must be held.
            breaks = {stock: gear.breaks for stock, gear in rules.gear.items() if gear.breaks}
            lost = {s: -(count // breaks[s]) for s, count in force.gear.items() if s in breaks}
            rest, second = self._fight(band, again, lost)
            chance *= chance_to_hold(rest.strength, second)
        return Meeting(chance, turn, force.strength, dice)

    def _fight(self, band: str, turn: int, lost: Mapping[Stock, int]) -> tuple[Force, Dice]:
        eve = self._eve(turn)
        if lost:
            eve = replace(eve, stores=added(eve.stores, lost))
        return defence(self._rules, eve, band), warbands.strength(self._rules, eve, band)


@remembered
def _by_hand(rules: ColonyRules, colony: Colony) -> Colony:
    """With no standing order for the forge."""
    if not (colony.standing_orders and colony.standing_orders.forge):
        return colony
    return replace(colony, standing_orders=replace(colony.standing_orders, forge={}))


@remembered
def judged(rules: ColonyRules, colony: Colony) -> range:
    """The turns on which the Charter may be judged: none, if there is none to be."""
    last = rules.last_turn
    if last is None or colony.charter or colony.turn > last:
        return range(0)
    if not (rules.charter.ends_at_horn and rules.horn.enabled):
        return range(last, last + 1)
    if horn.last_is_past(rules, colony):
        return range(colony.turn, colony.turn + 1)
    eve = replace(colony.threats, horn_year=rules.charter.years - 1, horn_told=None)
    if colony.threats.horn_year < eve.horn_year:
        colony = replace(colony, threats=eve, rumours=None)
    return horn.possible_turns(rules, colony) or range(last, last + 1)


def crops(rules: ColonyRules, first: int, last: int) -> int:
    """Open moons, from one turn to another and counting both."""
    return len([turn for turn in range(first, last + 1) if not rules.calendar.is_winter(turn)])
