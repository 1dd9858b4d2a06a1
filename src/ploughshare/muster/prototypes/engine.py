"""A prototype, one command at a time. `muster.engine` hands its rules over to this."""

from msgspec.structs import replace

from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.core.raid import shortfall
from ploughshare.core.refusal import Refusal
from ploughshare.muster.prototypes import sums
from ploughshare.muster.prototypes.season import Fought, Mined, PrototypeSeason, Work, Worked
from ploughshare.muster.prototypes.sums import CHARCOAL, IRON, SPEARS, WOOD, Crews, Stock
from ploughshare.muster.season import (
    Allocate,
    Event,
    HornSounded,
    MusterRefusal,
    SeasonEnded,
)
from ploughshare.rules.prototypes import PrototypeRules, parse_chance

Played = Done[PrototypeSeason, Event]


def start(rules: PrototypeRules, fate: Fate) -> Played:
    iron, wood, charcoal, ploughs, spears, *gear = sums.first_stock(rules)
    season = PrototypeSeason(
        turn=0,
        stage="forge",
        settlers=rules.settlers,
        iron=iron,
        ploughs=(1,) * ploughs,
        spears=spears,
        gear=dict(zip(rules.gear, gear, strict=True)),
        wood=wood,
        charcoal=charcoal,
        score=ploughs * sums.plough_score(rules, 1),
        roll=tuple(range(rules.settlers)) if rules.names else (),
    )
    return _next_turn(rules, season, fate)


def as_work(order: Allocate) -> Work:
    return order if isinstance(order, Work) else Work(order.ploughs, order.spears)


def counts(rules: PrototypeRules, order: Work) -> tuple[int, ...]:
    """How many of each of `sums.wares`."""
    return (order.ploughs, order.spears, *(order.gear.get(key, 0) for key in rules.gear))


def order_for(rules: PrototypeRules, made: tuple[int, ...], crews: Crews) -> Work:
    gear = {key: count for key, count in zip(rules.gear, made[2:], strict=True) if count}
    return Work(made[0], made[1], gear, crews)


def after_work(rules: PrototypeRules, stock: Stock, order: Work) -> Stock:
    """Whatever the order lacks is below 0."""
    if rules.chain:
        stock = sums.laboured(rules.chain, stock, order.crews)
    for ware, count in zip(sums.wares(rules), counts(rules, order), strict=True):
        stock = sums.forged(stock, ware, count)
    return stock


def check_work(rules: PrototypeRules, season: PrototypeSeason, order: Work) -> MusterRefusal | None:
    crews, stock = order.crews, season.stock(rules)
    if unknown := [key for key in order.gear if key not in rules.gear]:
        return Refusal("no_such_gear", unknown[0][:60])
    if min(*counts(rules, order), crews.wood, crews.charcoal) < 0:
        return Refusal("negative")
    if order.spears and rules.payment == "horn":
        return Refusal("no_spears_to_forge")
    if crews != Crews() and not rules.chain:
        return Refusal("no_chain")
    if (hands := crews.wood + crews.charcoal) > season.settlers:
        return Refusal("too_few_hands", need=hands, have=season.settlers)
    ready = after_work(rules, stock, Work(crews=crews))
    if ready[WOOD] < 0:
        return Refusal("nothing_to_burn", need=crews.charcoal, have=crews.charcoal + ready[WOOD])
    left = after_work(rules, stock, order)
    for place in (IRON, WOOD, CHARCOAL):
        if left[place] < 0:
            need = ready[place] - left[place]
            return Refusal("short_of", rules.goods[place], need=need, have=ready[place])
    worked = stock[IRON] - left[IRON]
    if rules.forge_limit and worked > rules.forge_limit:
        return Refusal("past_forge_limit", need=worked, have=rules.forge_limit)
    # Under any other addition, some iron may be impossible to forge.
    if left[IRON] and not sums.keeps_iron(rules) and rules.as_printed():
        return Refusal("iron_must_be_forged", need=season.iron, have=worked)
    return None


def work(rules: PrototypeRules, season: PrototypeSeason, order: Work, fate: Fate) -> Played:
    left = after_work(rules, season.stock(rules), order)
    kept = left[IRON] if sums.keeps_iron(rules) else 0
    gained = order.ploughs * sums.plough_score(rules, season.turn)
    unfed = sums.unfed(rules.chain, season.settlers, order.crews) if rules.chain else 0
    season = replace(
        season,
        iron=kept,
        iron_lost=season.iron_lost + left[IRON] - kept,
        wood=left[WOOD],
        charcoal=left[CHARCOAL],
        ploughs=season.ploughs + (season.turn,) * order.ploughs,
        spears=left[SPEARS],
        gear=dict(zip(rules.gear, left[SPEARS + 1 :], strict=True)),
        score=season.score + gained - sums.hunger_score(rules, season.settlers, order.crews),
    )
    worked = Worked(season.turn, order.ploughs, order.spears, order.gear, order.crews, unfed)
    return _next_raid(rules, season, 0, fate, worked)


def face_raid(rules: PrototypeRules, season: PrototypeSeason, fate: Fate) -> Played:
    place = season.at_gate
    assert place is not None
    raid, about = rules.all_raids[place], raid_number(rules, season.turn, place)
    faces = fate.roll("raid_strength", about, raid.strength)
    strength = raid.strength.total(faces)
    defence = sums.defence(rules, raid, season.defenders, season.stock(rules))
    short = shortfall(defence, strength)
    lost = min(season.settlers, short) if raid.takes == "settlers" else 0
    taken = min(len(season.ploughs), short) if raid.takes == "ploughs" else 0
    dice = rules.breakage
    broken = min(season.defenders, dice.total(fate.roll("breakage", about, dice))) if dice else 0
    # Those who stood fall first.
    fallen = fate.lot("fallen", about, season.roll[: season.defenders], lost)
    fallen += fate.lot("fallen", about, season.roll[season.defenders :], lost - len(fallen))
    fought = Fought(
        season.turn, season.defenders, faces, strength, lost, place, defence, taken, broken, fallen
    )
    season = replace(
        season,
        settlers=season.settlers - lost,
        roll=tuple(each for each in season.roll if each not in fallen),
        ploughs=season.ploughs[: len(season.ploughs) - taken],
        score=season.score - taken * sums.plough_score(rules, season.turn),
        spears=season.spears - broken,
        raid=fought,
        fought=(*season.fought, fought),
        at_gate=None,
    )
    return _next_raid(rules, season, place + 1, fate, fought)


def raid_number(rules: PrototypeRules, turn: int, place: int) -> int:
    """What a raid's dice are keyed by. The first is the printed game's, with the same luck."""
    return (sums.season_and_turn(rules, turn)[0] - 1) * len(rules.all_raids) + place


def secret_turn(rules: PrototypeRules, turn: int, place: int, fate: Fate) -> int:
    """A raid's turn within this turn's season, or 0 if it will not come."""
    raid, about = rules.all_raids[place], raid_number(rules, turn, place)
    chance = parse_chance(raid.chance)
    if (
        chance < 1
        and fate.secret("raid_comes", about, Dice(1, chance.denominator)) > chance.numerator
    ):
        return 0
    return fate.secret("raid_turn", about, raid.turn)


def may_come(rules: PrototypeRules, season: PrototypeSeason) -> list[int]:
    """The raids that, for all the player knows, may still come this season."""
    within = sums.season_and_turn(rules, season.turn)[1]
    met = {each.raid for each in season.fought if each.turn > season.turn - within}
    last = season.told or [each.turn.highest * (each.chance != "0") for each in rules.all_raids]
    return [place for place, turn in enumerate(last) if turn >= within and place not in met]


def _next_raid(
    rules: PrototypeRules, season: PrototypeSeason, first: int, fate: Fate, *events: Event
) -> Played:
    turn = sums.season_and_turn(rules, season.turn)[1]
    for place, raid in list(enumerate(rules.all_raids))[first:]:
        # Fate is asked only when the raid could come, so that other turns can still be undone.
        if raid.turn.lowest <= turn <= raid.turn.highest and turn == (
            season.told[place] if season.told else secret_turn(rules, season.turn, place, fate)
        ):
            sounded = replace(season, stage="horn", at_gate=place)
            return Done(sounded, (*events, HornSounded(season.turn)))
    return _next_turn(rules, season, fate, *events)


def _next_turn(
    rules: PrototypeRules, season: PrototypeSeason, fate: Fate, *events: Event
) -> Played:
    if season.turn == rules.all_turns:
        return Done(replace(season, stage="ended"), (*events, SeasonEnded()))
    turn, dice, told = season.turn + 1, rules.iron_dice, season.told
    if rules.raid_turn_known and season.turn % rules.turns == 0:
        told = tuple(secret_turn(rules, turn, at, fate) for at in range(len(rules.all_raids)))
    faces = fate.roll("iron", turn, dice) if dice.varies else ()
    rolled = dice.total(faces) if faces else dice.lowest
    iron, shares = sums.income(rules, season.settlers, season.iron_shares, rolled)
    season = replace(
        season,
        turn=turn,
        stage="forge",
        iron=season.iron + iron,
        iron_shares=shares,
        iron_faces=faces,
        told=told,
    )
    return Done(season, (*events, Mined(turn, iron, faces, shares)))
