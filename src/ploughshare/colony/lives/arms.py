"""Each piece of gear is somebody's, and those who stand at a horn are veterans."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ploughshare.colony.fights.gear import will_fight
from ploughshare.colony.lives.kin import relation
from ploughshare.colony.state.armoury import Armoury, Piece
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.war import Borne
from ploughshare.rules.keys import Stock

MOST_PIECES = 500
"""Of one kind. Any more are in the stores, and nobody's."""
_PAST_THEIR_BEST = 50


@cached
def _owned(rules: ColonyRules) -> Mapping[Stock, Borne]:
    """The gear that a settler can have, weapons first."""
    ways: dict[Stock, Borne] = {"spears": "weapon"}
    for way in ("weapon", "shield", "armour"):
        ways |= {key: gear.borne for key, gear in rules.gear.items() if gear.borne == way}
    return ways


def note_forging(step: Step, before: Colony) -> None:
    """Of all that the stores have gained since then."""
    colony = step.colony
    year = max(step.rules.calendar.year(colony.turn), colony.threats.horn_year + 1)
    made = dict(colony.armoury.forged.get(year, {}))
    for stock in step.rules.stocks:
        if (more := colony.stores[stock] - before.stores[stock]) > 0:
            made[stock] = made.get(stock, 0) + more
    step.set(armoury=replace(colony.armoury, forged={**colony.armoury.forged, year: made}))
    hand_out(step, forged=True)


def may_change_hands(rules: ColonyRules, before: Colony, after: Colony) -> bool:
    """Most commands touch neither the gear nor those who could bear it."""
    if after.refereed or after.departed is not before.departed or after.size != before.size:
        return True
    if after.people.bearers is not before.people.bearers:
        return True
    old, new = before.stores, after.stores
    if new.others is old.others:
        return new.spears != old.spears
    return any(new[stock] != old[stock] for stock in _owned(rules))


def hand_out(step: Step, *, forged: bool = False) -> None:
    """Bring the armoury into line with the stores and with the living. The oldest is lost first."""
    colony, ways = step.colony, _owned(step.rules)
    armoury, here = colony.armoury, colony.people.by_id
    counts = {stock: min(MOST_PIECES, n) for stock in ways if (n := colony.stores[stock])}
    in_line = counts == {stock: len(owners) for stock, owners in armoury.owners.items()}
    if in_line and all(o in here for owners in armoury.owners.values() for o in owners):
        return
    pieces: list[Piece] = []
    for stock, count in counts.items():
        had = [each for each in armoury.pieces if each.stock == stock][-count:]
        pieces += had + [Piece(stock, colony.turn, forged)] * (count - len(had))
    given = _given(step.rules, colony, pieces)
    if given != armoury.pieces:
        step.set(armoury=Armoury(given, armoury.forged))


def _given(rules: ColonyRules, colony: Colony, pieces: list[Piece]) -> tuple[Piece, ...]:
    """What has no living owner goes to the last one's kin, or else to whoever stands first."""
    ways, here = _owned(rules), colony.people.by_id
    held = {(each.owner, ways[each.stock]) for each in pieces if each.owner in here}
    free: dict[Borne, list[Settler]] = {}
    for at, piece in enumerate(pieces):
        if piece.owner in here:
            continue
        way = ways[piece.stock]
        if way not in free:
            willing = will_fight(rules, colony.people.settlers)
            free[way] = _in_line([each for each in willing if (each.id, way) not in held], held)
        heirs = free[way]
        if piece.owner:
            gone = colony.everyone()[piece.owner]
            # A shield is of no use to kin who have no weapon.
            able = [s for s in heirs if way == "weapon" or (s.id, "weapon") in held]
            heirs = [each for each in able if relation(each, gone)] or heirs
            piece = replace(piece, owner=0, former=(*piece.former, piece.owner))
        if heirs:
            piece = replace(piece, owner=heirs[0].id)
            held.add((piece.owner, way))
            free[way].remove(heirs[0])
        pieces[at] = piece
    return tuple(pieces)


def _in_line(settlers: list[Settler], held: set[tuple[int, Borne]]) -> list[Settler]:
    """Gear is kept together, and the militia, veterans and the young have it first."""
    equipped = {owner for owner, _ in held}
    return sorted(
        settlers,
        key=lambda each: (
            (each.id, "weapon") not in held,
            each.id not in equipped,
            each.job != "militia",
            -len(each.life.horns),
            each.age >= _PAST_THEIR_BEST or each.job == "governor",
            # One from each family in turn, so that no horn falls on a single house.
            abs(each.id - each.life.household),
        ),
    )


def stand(step: Step, defenders: Iterable[int]) -> None:
    """They have stood at this moon's horn."""
    people, turn = step.colony.people, step.colony.turn
    stood = [people.by_id[each] for each in defenders]
    marked = [replace(s, life=replace(s.life, horns=(*s.life.horns, turn))) for s in stood]
    step.set(people=people.changed(marked))
