"""Carrying out effects. `rules/content/effects.py` says what each is."""

from collections.abc import Callable
from functools import partial, singledispatch

from msgspec.structs import replace

from ploughshare.colony.commands import Build, Elect
from ploughshare.colony.content import statuses
from ploughshare.colony.content.acting import Acting, Awaited
from ploughshare.colony.economy import ground, spoiling
from ploughshare.colony.events import (
    Arrived,
    BuildingBurnt,
    BuildingGiven,
    CutShort,
    DiceRolled,
    FellSick,
    Said,
    Shifted,
    Tested,
    WentAway,
)
from ploughshare.colony.fights import camp, feud, pirates, warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.fights.fight import fight
from ploughshare.colony.orders.building import check_room, site_for
from ploughshare.colony.orders.government import elect
from ploughshare.colony.phases.exploration import destinations
from ploughshare.colony.phases.newcomers import welcome_by_families
from ploughshare.colony.phases.population import shift_hardship
from ploughshare.colony.phases.survey import survey
from ploughshare.colony.referee.bounds import MOST_BUILDINGS, MOST_MOONS, MOST_SETTLERS
from ploughshare.colony.state.colony import Postponed, TableDue
from ploughshare.colony.state.people import ids
from ploughshare.colony.state.town import amenities
from ploughshare.core.dice import Dice
from ploughshare.rules.checks.clashes import MOST_ARRIVALS
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.amounts import thrown

MOST_POSTPONED = 200


def carry_out(acting: Acting, effects: do.Effects, place: str) -> None:
    for number, effect in enumerate(effects, 1):
        _do.registry[type(effect)](effect, acting, f"{place}[{number}]")


@singledispatch
def _do(effect: object, acting: Acting, place: str) -> None:
    raise TypeError(f"{effect!r} is not an effect")


def _count(acting: Acting, place: str, amount: int | str, most: int | None = None) -> int:
    count = acting.amount(place, amount)
    return max(0, count if most is None else min(count, most))


def _dice(acting: Acting, roll: str) -> Dice:
    found = thrown(acting.step.rules, roll)
    return found if isinstance(found, Dice) else Dice(1, len(found))


@_do.register
def _say(effect: do.Say, acting: Acting, place: str) -> None:
    acting.step.tell(Said(acting.source, effect.say, acting.slots(effect.say), effect.tone))


@_do.register
def _gain(effect: do.Gain, acting: Acting, place: str) -> None:
    for stock, amount in effect.gain.items():
        spoiling.gain(acting.step, stock, _count(acting, f"{place}.{stock}", amount), acting.cause)


@_do.register
def _lose(effect: do.Lose, acting: Acting, place: str) -> None:
    for stock, amount in effect.lose.items():
        acting.step.take(stock, _count(acting, f"{place}.{stock}", amount), acting.cause)


@_do.register
def _spoil(effect: do.Spoil, acting: Acting, place: str) -> None:
    what = acting.word(effect.spoil, [*acting.step.rules.stocks, "crop"])
    if one_in := _count(acting, f"{place}.one_in", effect.one_in):
        spent = acting.scope.holds(effect.spent)
        spoiling.spoil(acting.step, what, one_in, acting.cause, spent=spent)


@_do.register
def _hardship(effect: do.Hardship, acting: Acting, place: str) -> None:
    shift_hardship(acting.step, acting.amount(place, effect.hardship))


@_do.register
def _shift(effect: do.Shift, acting: Acting, place: str) -> None:
    step = acting.step
    for key, amount in effect.shift.items():
        was, top = step.colony.standing(step.rules, key), len(step.rules.standings[key].levels) - 1
        level = max(0, min(top, was + acting.amount(f"{place}.{key}", amount)))
        if level != was:
            step.set(standings={**step.colony.standings, key: level})
            step.tell(Shifted(key, level - was, level))


@_do.register
def _throw(effect: do.Throw, acting: Acting, place: str) -> None:
    found, dice = thrown(acting.step.rules, effect.roll), _dice(acting, effect.roll)
    faces = acting.roll(place, dice, Awaited(acting.source, place, effect=effect), effect.name)
    acting.step.tell(DiceRolled(acting.source, faces))
    acting.name(effect.name, dice.total(faces) if isinstance(found, Dice) else found[faces[0] - 1])


@_do.register
def _test(effect: do.Test, acting: Acting, place: str) -> None:
    plus = acting.amount(f"{place}.plus", effect.plus)
    against = acting.amount(f"{place}.against", effect.against)
    dice, reckoned = _dice(acting, effect.test), replace(effect, plus=plus, against=against)
    faces = acting.roll(place, dice, Awaited(acting.source, place, effect=reckoned))
    tested = Tested(acting.source, faces, dice.total(faces) + plus, plus, against)
    acting.step.tell(tested)
    if tested.passed:
        carry_out(acting, effect.passed, f"{place}.passed")
    else:
        carry_out(acting, effect.failed, f"{place}.failed")


@_do.register
def _if(effect: do.If, acting: Acting, place: str) -> None:
    if acting.scope.holds(effect.condition):
        carry_out(acting, effect.then, f"{place}.then")
    else:
        carry_out(acting, effect.otherwise, f"{place}.else")


@_do.register
def _fight(effect: do.Fight, acting: Acting, place: str) -> None:
    step = acting.step

    def deaths(short: int) -> int:
        acting.name("short", short)
        return acting.scope.number(effect.deaths) if short else 0

    acting.name("short", 0)
    plus = acting.amount(f"{place}.plus", effect.plus)
    force = defence(step.rules, step.colony)
    battle = partial(
        fight,
        step,
        acting.cause,
        replace(force, modifiers=force.modifiers + plus),
        _dice(acting, effect.fight),
        deaths=deaths,
        loss_per_point={},
        purpose=acting.purpose(place),
        foe=effect.foe,
    )
    won = acting.asking(Awaited(acting.source, place, effect=replace(effect, plus=plus)), battle)
    if won:
        carry_out(acting, effect.won, f"{place}.won")
    else:
        carry_out(acting, effect.lost, f"{place}.lost")


@_do.register
def _pick(effect: do.Pick, acting: Acting, place: str) -> None:
    count, scope = _count(acting, f"{place}.count", effect.count), acting.scope
    people = scope.colony.people
    among = scope.living(effect.among) if effect.among else people.settlers
    eligible = acting.eligible(effect.where, among)
    if effect.most:
        eligible.sort(key=lambda each: (-scope.of(people.by_id[each]).number(effect.most), each))
        acting.fill(effect.pick, tuple(eligible[:count]))
    else:
        acting.fill(effect.pick, acting.lot(place, effect.pick, eligible, count))


@_do.register
def _lay_up(effect: do.Wound | do.Sicken, acting: Acting, place: str) -> None:
    step, wounded = acting.step, isinstance(effect, do.Wound)
    faces = acting.faces
    moons = _count(acting, f"{place}.moons", effect.moons, MOST_MOONS)
    settlers = acting.scope.living(effect.wound if isinstance(effect, do.Wound) else effect.sicken)
    until = step.colony.turn + moons
    abed = [replace(each, sick_until=max(each.sick_until, until)) for each in settlers]
    step.set(people=step.colony.people.changed(abed))
    step.tell(FellSick(faces, ids(settlers), moons, wounded))


@_do.register
def _send_away(effect: do.Away, acting: Acting, place: str) -> None:
    step, moons = acting.step, _count(acting, f"{place}.moons", effect.moons, MOST_MOONS)
    if moons and (settlers := acting.scope.living(effect.away)):
        until = step.colony.turn + moons
        gone = [replace(each, away_until=max(each.away_until, until)) for each in settlers]
        step.set(people=step.colony.people.changed(gone))
        step.tell(WentAway(_ids(acting, effect.away), moons))


def _ids(acting: Acting, role: str) -> tuple[int, ...]:
    return ids(acting.scope.living(role))


@_do.register
def _kill(effect: do.Kill, acting: Acting, place: str) -> None:
    if not acting.step.merciful:
        acting.step.part_with(_ids(acting, effect.kill), acting.cause)


@_do.register
def _leave(effect: do.Leave, acting: Acting, place: str) -> None:
    acting.step.part_with(_ids(acting, effect.leave), acting.cause, left=True)


@_do.register
def _arrive(effect: do.Arrive, acting: Acting, place: str) -> None:
    step = acting.step
    room = min(MOST_ARRIVALS, MOST_SETTLERS - step.colony.size)
    come = welcome_by_families(step, _count(acting, place, effect.arrive, room))
    if come:
        step.tell(Arrived((), 0, come))
    if effect.name:
        acting.fill(effect.name, come)


@_do.register
def _elect(effect: do.Elect, acting: Acting, place: str) -> None:
    step, standing = acting.step, _ids(acting, effect.elect)
    if standing and amenities(step.rules, step.colony.town).seat:
        elect(step, Elect(standing[0]))


@_do.register
def _burn(effect: do.Burn, acting: Acting, place: str) -> None:
    step = acting.step
    kinds, town = step.rules.buildings, step.colony.town
    kind = acting.word(effect.burn, [*kinds, ""])
    at_risk = [each for each in town.buildings if kinds[each.kind].effects.burns_first]
    if not at_risk and not amenities(step.rules, town).brigade:
        at_risk = [each for each in town.buildings if each.kind == kind]
        if len(at_risk) == 1 and (kinds[kind].effects.beds or kind == step.rules.fire.house):
            return
    if at_risk:
        step.set(town=town.without(at_risk[-1]))
        step.tell(BuildingBurnt(at_risk[-1].kind))


@_do.register
def _build(effect: do.Build, acting: Acting, place: str) -> None:
    step, order = acting.step, Build(effect.build)
    full = len(step.colony.town.buildings) >= MOST_BUILDINGS
    if not full and check_room(step.rules, step.colony, order) is None:
        site = site_for(step.rules, step.colony, order)
        step.tell(BuildingGiven(site.kind, site.area))
        ground.open_sites(step, [site])


@_do.register
def _reveal(effect: do.Reveal, acting: Acting, place: str) -> None:
    for _ in range(_count(acting, place, effect.reveal)):
        if not (ahead := destinations(acting.step.colony)):
            return
        survey(acting.step, ahead[0], party=())


@_do.register
def _give_trait(effect: do.GiveTrait, acting: Acting, place: str) -> None:
    statuses.mark(acting.step, acting.scope.living(effect.to), effect.trait, borne=True)


@_do.register
def _start_status(effect: do.StartStatus, acting: Acting, place: str) -> None:
    statuses.begin(acting.step, effect.status)


@_do.register
def _end(effect: do.End, acting: Acting, place: str) -> None:
    if effect.of:
        statuses.mark(acting.step, acting.scope.living(effect.of), effect.end, borne=False)
    else:
        statuses.end(acting.step, [effect.end])


@_do.register
def _next(effect: do.Next, acting: Acting, place: str) -> None:
    acting.step.due.append(acting.leading_to(effect.event))


@_do.register
def _later(effect: do.Later, acting: Acting, place: str) -> None:
    step = acting.step
    turn = step.colony.turn + max(1, _count(acting, f"{place}.moons", effect.moons, MOST_MOONS))
    if len(step.colony.later) < MOST_POSTPONED:
        step.set(later=(*step.colony.later, Postponed(turn, acting.leading_to(effect.later))))
    else:
        step.tell(CutShort(effect.later))


@_do.register
def _use_table(effect: do.UseTable, acting: Acting, place: str) -> None:
    acting.step.due.append(TableDue(acting.leading_to(effect.table)))


_MECHANICS: dict[do.Mechanic, Callable[[Acting, str], None]] = {
    "campaign": lambda acting, _: acting.step.due.append("campaign"),
    "camp": lambda acting, _: camp.strike(acting.step),
    "pirates": lambda acting, place: pirates.strike(acting.step, acting.purpose(place, "pirates")),
    "sign": lambda acting, _: warbands.give_sign(acting.step),
}


@_do.register
def _native(effect: do.Native, acting: Acting, place: str) -> None:
    if effect.native == "feud":
        feud.begin(acting.step, acting.faces, acting.scope.living(effect.of))
    else:
        _MECHANICS[effect.native](acting, place)
