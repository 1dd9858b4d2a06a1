"""The forge under rules with warbands: each split with its Harvest and its chance at the horn."""

from collections import Counter

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import Forge, SetStandingOrders
from ploughshare.colony.economy import wear
from ploughshare.colony.economy.needs import times
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import drilled, militia_at_home
from ploughshare.colony.fights.gear import ploughing, will_fight
from ploughshare.colony.orders.forge import capacity, needs, ordered, recipes
from ploughshare.rules.keys import NATIVE_WARES, Stock, Ware
from ploughshare.rules.values import Goods
from ploughshare.story.advice import bargain, fields, pace, splits
from ploughshare.story.advice.bargain import Course, Stand
from ploughshare.story.advice.coming import added, second_visit
from ploughshare.story.advice.forging import Wares
from ploughshare.story.advice.last_horn import LastHorn, last_horn
from ploughshare.story.text import war, words
from ploughshare.story.text.grammar import listed, share
from ploughshare.web.game.forms import as_value
from ploughshare.web.game.panels.rumours import Rumour, rumours
from ploughshare.web.game.sheet import Offer, Sheet

_MOST = 9999
"""Of one ware in a split."""


class Split(Struct, frozen=True):
    key: str
    label: str
    wares: Wares
    made: Goods
    offer: Offer
    tills: bool
    """Whether any of it is for the fields."""
    harvest: int
    stand: Stand | None
    marked: bool
    """It will be forged as the moon ends: by the player's choice, or else by standing order."""


class WareRow(Struct, frozen=True):
    key: Ware
    takes: Goods
    gives: Goods
    does: str
    count: int
    fewer: str | None
    """The split with one fewer, as the address has it."""
    more: Offer


class Hours(Struct, frozen=True):
    """What is left of this moon's."""

    plain: int
    stoked: int
    used: int
    fuel: Goods
    """That the chosen split burns for its stoked hours."""
    needs: str
    """What stoking takes."""


class BargainPanel(Struct, frozen=True):
    rack: Goods
    rumours: list[Rumour]
    course: Course
    basis: str
    awaited: list[str]
    stand: Stand | None
    splits: list[Split]
    wares: list[WareRow]
    hours: Hours
    chosen: Split | None
    order: Forge | None
    """The chosen split, if it can be forged."""
    why_not: str
    stop: Offer | None
    """Ends the standing split, if there is one."""
    fields: str
    """What more gear for the fields waits for."""
    idle: bool
    """Whether some of it would wait to the end."""
    horn: str
    """What the next horn is called."""
    last_horn: LastHorn | None


def course(sheet: Sheet) -> Course:
    order = _picked(sheet)
    chosen = ordered(order) if order and sheet.offer(order).open else {}
    this_moon, last_moon = bargain.made_in(sheet.this_moon), bargain.made_in(sheet.last_moon)
    return bargain.course_of(sheet.rules, sheet.colony, chosen, this_moon, last_moon)


def panel(sheet: Sheet, going: Course) -> BargainPanel:
    rules, colony = sheet.rules, sheet.colony
    picked = _picked(sheet)
    stand = bargain.stand(rules, colony, going)
    wanted = ordered(picked) if picked else {}
    investing = colony.stage == "investment"
    offered = _splits(sheet, wanted) if investing else []
    waits_for, idle = _fields(sheet, offered)
    return BargainPanel(
        rack=_rack(sheet),
        rumours=rumours(sheet, stand),
        course=going,
        basis=_basis(sheet, going),
        awaited=_awaited(sheet),
        stand=stand,
        splits=offered,
        wares=[_row(sheet, wanted, w) for w in splits.known_wares(rules, colony) if investing],
        hours=_hours(sheet, going.about_to_make),
        chosen=next((each for each in offered if each.marked and picked), None),
        order=picked if going.basis == "chosen" else None,
        why_not=sheet.offer(Forge(ploughs=1)).why_not if investing and not offered else "",
        stop=_stop(sheet),
        fields=waits_for,
        idle=idle,
        horn=_next_horn(sheet),
        last_horn=last_horn(rules, colony),
    )


def _next_horn(sheet: Sheet) -> str:
    rules, colony = sheet.rules, sheet.colony
    if rules.charter.ends_at_horn and warbands.is_last_year(rules, colony.threats.horn_year + 1):
        return "The last horn"
    if not (left := warbands.prospects(rules, colony)):
        return "Next year’s horn"
    twice = all(second_visit(rules, colony, each.band, min(each.turns)) for each in left)
    return "Both visits" if twice else "The horn"


def _stop(sheet: Sheet) -> Offer | None:
    if not ((orders := sheet.colony.standing_orders) and any(orders.forge.values())):
        return None
    return sheet.offer(SetStandingOrders(replace(orders, forge={})))


def _fields(sheet: Sheet, offered: list[Split]) -> tuple[str, bool]:
    """What the chosen split's gear for the fields waits for, or else the first's."""
    rules, colony = sheet.rules, sheet.colony
    sown = [each for each in offered if each.tills and each.offer.open]
    if not sown:
        return "", False
    split = next((each for each in sown if each.marked), sown[0])
    wares, which = split.wares, "Some" if split.harvest else "More"
    ploughs, kind = words.noun(rules, "ploughs", 2), fields.field_kind(rules)
    match fields.idle_for(rules, colony, wares):
        case "crops":
            return f"No crop is left for {ploughs} to earn.", True
        case "ground":
            cure = ": explore for plots" if colony.land.frontier and kind else ""
            return f"{which} {ploughs} lie idle for want of fields{cure}.", True
        case "settlers":
            return f"{which} {ploughs} lie idle until more settlers come.", True
    harvest = words.noun(rules, "harvest", 2)
    if wanted := fields.fields_wanted(rules, colony, wares):
        return f"For that {harvest}, lay out {words.a_building(rules, kind, wanted)}.", False
    hands, more = pace.field_hands(rules, colony), added(colony.stores, {"ploughs": 1})
    if ploughing(rules, more, hands) > ploughing(rules, colony.stores, hands):
        return "", False
    return f"For that {harvest}, set more {words.crew(rules, 'field')}.", False


def _picked(sheet: Sheet) -> Forge | None:
    """Without whatever an address holds that is no count of a ware."""
    try:
        wares = ordered(msgspec.json.decode(sheet.screen.forge, type=Forge))
    except (msgspec.DecodeError, UnicodeError):
        return None
    wares = {w: n for w, n in wares.items() if w in recipes(sheet.rules) and 0 < n <= _MOST}
    return _order(wares) if wares and sheet.colony.stage == "investment" else None


def _order(wares: Wares) -> Forge:
    ploughs, spears, tools, firearms = [wares.get(ware, 0) for ware in NATIVE_WARES]
    others = {ware: wares[ware] for ware in sorted(wares) if ware not in NATIVE_WARES}
    return Forge(ploughs, spears, tools, firearms, others)


def _splits(sheet: Sheet, wanted: Wares) -> list[Split]:
    rules, colony = sheet.rules, sheet.colony
    found = {str(n): each for n, each in enumerate(splits.good_splits(rules, colony), 1)}
    last, done = dict(bargain.made_in(sheet.last_moon)), bargain.made_in(sheet.this_moon)
    kept = bargain.by_standing_order(rules, colony)
    usual = kept or (last if not done and last and sheet.offer(_order(last)).open else {})
    # There is room for one more: the player's own, or else the standing order's or last moon's.
    if own := next((w for w in (wanted, usual) if w and w not in found.values()), None):
        found["own"] = own
    offered = []
    for key, wares in found.items():
        offer, chosen = sheet.offer(_order(wares)), wares == wanted
        onward = bargain.course_of(rules, colony, wares, done, {})
        if standing := wares == kept and not chosen:
            # The order may first buy what it forges, so the split cannot always be chosen.
            offer, onward = Offer("", True, ""), Course("standing", kept)
        odds = bargain.stand(rules, colony, onward) if offer.open else None
        label = "Standing" if standing else "Again" if wares == usual else "Yours" * (key == "own")
        harvest = fields.harvest_added(rules, colony, wares) if offer.open else 0
        made, marked = _made(sheet, wares), chosen or (standing and not wanted)
        tills = any(splits.tills(rules, stock) for stock in made)
        offered.append(Split(key, label, wares, made, offer, tills, harvest, odds, marked))
    return offered


def _made(sheet: Sheet, wares: Wares) -> Goods:
    made: Counter[Stock] = Counter()
    for ware, count in wares.items():
        made.update({s: n * count for s, n in recipes(sheet.rules)[ware].gives.items()})
    return {stock: made[stock] for stock in sheet.rules.stocks if made[stock]}


def _row(sheet: Sheet, wanted: Wares, ware: Ware) -> WareRow:
    rules, recipe, count = sheet.rules, recipes(sheet.rules)[ware], wanted.get(ware, 0)
    rest = splits.changed(wanted, ware, -1)
    fewer = (as_value(_order(rest)) if rest else "") if count else None
    more = sheet.offer(_order(splits.one_more(rules, sheet.colony, wanted, ware)))
    does = " ".join([_does(sheet, stock) for stock in recipe.gives])
    return WareRow(ware, recipe.takes, recipe.gives, does, count, fewer, more)


def _does(sheet: Sheet, stock: Stock) -> str:
    rules = sheet.rules
    if stock == "ploughs":
        earned = words.amount(rules, "harvest", rules.forge.harvest_per_plough)
        worn = wear.one_in(rules, sheet.colony)
        wears = f" A year wears out {share(worn)}." if worn else ""
        return f"{earned} a moon with {words.workers(rules, 'field', 1)}.{wears}"
    if stock in rules.gear:
        return war.gear_line(rules, stock)
    return words.worded(rules, rules.stocks[stock].text)


def _hours(sheet: Sheet, wares: Wares) -> Hours:
    rules, colony = sheet.rules, sheet.colony
    unfuelled = added(colony.stores, {s: -colony.stores[s] for s in rules.forge.fuel})
    plain = capacity(rules, replace(colony, stores=unfuelled))
    used = needs(rules, colony, wares)[0]
    fuel = {stock: n * max(0, used - plain) for stock, n in rules.forge.fuel.items()}
    kilns = [kind for kind in splits.stoking(rules) if kind not in colony.town.counts]
    lacks = [words.a_building(rules, kind) for kind in kilns[:1]]
    lacks += [words.stock_name(rules, stock) for stock in rules.forge.fuel]
    return Hours(plain, capacity(rules, colony) - plain, used, fuel, listed(lacks))


def _rack(sheet: Sheet) -> Goods:
    """All gear and fuel that is held, which the header leaves to the forge."""
    rules, stores = sheet.rules, sheet.colony.stores
    held = [stock for stock in (*rules.gear, *rules.forge.fuel) if stores[stock]]
    return {stock: stores[stock] for stock in ("ploughs", "spears", *held)}


def _awaited(sheet: Sheet) -> list[str]:
    """Shipments and militia at drill, the soonest first."""
    rules, colony = sheet.rules, sheet.colony
    due: dict[int, Counter[Stock]] = {}
    for each in colony.shipments:
        due.setdefault(each.turn, Counter()).update(
            times(rules.trade.deals[each.deal].get, each.lots)
        )
    found = [(turn, f"{words.goods_listed(rules, goods)} in") for turn, goods in due.items()]
    ready = {each.id for each in drilled(rules, colony)}
    raw = [each for each in will_fight(rules, militia_at_home(colony)) if each.id not in ready]
    for turn, count in Counter([each.since + rules.defence.drill_moons for each in raw]).items():
        found.append((turn, f"{words.workers(rules, 'militia', count)} drilled by"))
    return [f"{what} Moon {rules.calendar.moon(turn)}" for turn, what in sorted(found)]


def _basis(sheet: Sheet, going: Course) -> str:
    rules, orders = sheet.rules, sheet.colony.standing_orders
    if going.basis == "nothing":
        return "if nothing more is forged"
    standing = orders.forge if orders and going.basis == "standing" else {}
    made = _made(sheet, standing or going.later)
    if not (standing or going.fills):
        return f"at {words.goods_listed(rules, made)} a moon"
    if len(made) == 1:
        return f"forging only {words.unit(rules, next(iter(made)), 2)}"
    if standing:
        return "by the standing split"
    return "keeping to this split" if going.basis == "chosen" else "forging as this moon"
