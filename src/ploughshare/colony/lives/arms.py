"""Each piece of gear is somebody's, and those who stand at a horn are veterans."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ploughshare.colony.fights.gear import will_fight
from ploughshare.colony.lives.kin import relation
from ploughshare.colony.state.armoury import Armoury, Piece
from ploughshare.colony.state.colony import Colony, Stores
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


def note_forging(step: Step, before: Stores) -> None:
    """Of all that the stores have gained since then."""
    colony = step.colony
    year = max(step.rules.calendar.year(colony.turn), colony.threats.horn_year + 1)
    made = dict(colony.armoury.forged.get(year, {}))
    for stock, more in before.changes_to(colony.stores).items():
        if more > 0:
            made[stock] = made.get(stock, 0) + more
    if _counts(step.rules, colony) != colony.armoury.counts:
        hand_out(step, forged=True)
    step.set(armoury=step.colony.armoury.having_forged(year, made))


def may_change_hands(rules: ColonyRules, before: Colony, after: Colony) -> bool:
    """Most commands touch neither the gear nor those who could bear it."""
    if after.refereed or after.departed is not before.departed:
        return True
    now, then = after.people, before.people
    if now is not then and (after.size != before.size or now.bearers is not then.bearers):
        return True
    old, new = before.stores, after.stores
    if new.others is old.others:
        return new.spears != after.armoury.counts.get("spears", 0)
    return _counts(rules, after) != after.armoury.counts


def _counts(rules: ColonyRules, colony: Colony) -> dict[Stock, int]:
    stores, counts = colony.stores, {}
    held = {**stores.others, "spears": stores.spears}
    for stock in _owned(rules):
        if count := held.get(stock):
            counts[stock] = count if count < MOST_PIECES else MOST_PIECES
    return counts


def hand_out(step: Step, *, forged: bool = False) -> None:
    """Bring the armoury into line with the stores and with the living. The oldest is lost first."""
    colony = step.colony
    armoury, counts = colony.armoury, _counts(step.rules, colony)
    if counts == armoury.counts and armoury.bearers <= colony.people.by_id.keys():
        return
    pieces: list[Piece] = []
    held: dict[Borne, set[int]] = {"weapon": set(), "shield": set(), "armour": set()}
    for stock, count in counts.items():
        had = armoury.by_stock.get(stock, [])[-count:]
        pieces += had + [Piece(stock, colony.turn, forged)] * (count - len(had))
        held[_owned(step.rules)[stock]].update(armoury.owners.get(stock, ())[-count:])
    given = _given(step.rules, colony, pieces, held)
    if given != armoury.pieces:
        step.set(armoury=Armoury(given, armoury.forged))


def _given(
    rules: ColonyRules, colony: Colony, pieces: list[Piece], held: Mapping[Borne, set[int]]
) -> tuple[Piece, ...]:
    """What has no living owner goes to the last one's kin, or else to whoever stands first."""
    ways, here = _owned(rules), colony.people.by_id
    free: dict[Borne, list[Settler]] = {}
    for at in [at for at, piece in enumerate(pieces) if piece.owner not in here]:
        piece = pieces[at]
        way = ways[piece.stock]
        if way not in free:
            without = [each for each in colony.people.settlers if each.id not in held[way]]
            free[way] = _in_line(will_fight(rules, without), held)
        heirs = free[way]
        if piece.owner:
            gone = next(d.settler for d in reversed(colony.departed) if d.settler.id == piece.owner)
            kin = [each for each in heirs if each.life.household == gone.life.household]
            # A shield is of no use to kin who have no weapon.
            able = [s for s in kin if way == "weapon" or s.id in held["weapon"]]
            heirs = [each for each in able if relation(each, gone)] or heirs
            piece = replace(piece, owner=0, former=(*piece.former, piece.owner))
        if heirs:
            piece = replace(piece, owner=heirs[0].id)
            held[way].add(piece.owner)
            free[way].remove(heirs[0])
        pieces[at] = piece
    return tuple(pieces)


def _in_line(settlers: Sequence[Settler], held: Mapping[Borne, set[int]]) -> list[Settler]:
    """Gear is kept together, and the militia, veterans and the young have it first."""
    armed, equipped = held["weapon"], set[int]().union(*held.values())
    ranks = [
        (
            each.id not in armed,
            each.id not in equipped,
            each.job != "militia",
            -len(each.life.horns),
            each.age >= _PAST_THEIR_BEST or each.job == "governor",
            # One from each family in turn, so that no horn falls on a single house.
            abs(each.id - each.life.household),
        )
        for each in settlers
    ]
    return [settlers[at] for at in sorted(range(len(ranks)), key=ranks.__getitem__)]


def stand(step: Step, defenders: Iterable[int]) -> None:
    """They have stood at this moon's horn."""
    people, turn = step.colony.people, step.colony.turn
    stood = [people.by_id[each] for each in defenders]
    marked = [replace(s, life=replace(s.life, horns=(*s.life.horns, turn))) for s in stood]
    step.set(people=people.changed(marked))
