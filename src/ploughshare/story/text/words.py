"""What things do, in a few words; and, so that a page needs one import, what they are called."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from ploughshare.colony.economy.needs import times
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import Area, Land
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.keys import Hindrance, Job, Policy, Stock
from ploughshare.rules.sections.buildings import BuildingRules, Effects
from ploughshare.rules.values import UNLIMITED, Amount
from ploughshare.story.text.departures import departure_words
from ploughshare.story.text.expressions import Speaker, condition_words, only_when
from ploughshare.story.text.grammar import (
    agree,
    article,
    bare,
    capital,
    counted,
    listed,
    percent,
    share,
    signed,
    small,
)
from ploughshare.story.text.modifiers import modifier_words
from ploughshare.story.text.names import (
    a_building,
    amount,
    area_name,
    building_name,
    cause_name,
    crew,
    difficulty_name,
    full_name,
    goods,
    goods_listed,
    job_name,
    job_title,
    kinds_with,
    level_name,
    noun,
    partner_name,
    record_name,
    several,
    singular,
    skill_name,
    stock_name,
    terrain_name,
    unit,
    ware_name,
    word_name,
    worded,
    worker,
    workers,
)

__all__ = [
    "HINDRANCES",
    "a_building",
    "amount",
    "area_name",
    "area_words",
    "building_effect",
    "building_name",
    "cause_name",
    "crew",
    "date",
    "deal_words",
    "departure_words",
    "difficulty_name",
    "full_name",
    "goods",
    "goods_listed",
    "job_help",
    "job_name",
    "job_title",
    "kinds_with",
    "land_words",
    "level_name",
    "listed",
    "needed_for",
    "noun",
    "partner_name",
    "percent",
    "policy_words",
    "record_name",
    "several",
    "singular",
    "skill_name",
    "stock_name",
    "terrain_name",
    "unit",
    "ware_name",
    "word_name",
    "worded",
    "worker",
    "workers",
]


HINDRANCES: Mapping[Hindrance, str] = {
    "rocky": "rocky outcrops",
    "river": "a river",
    "steep": "steep hills",
    "impassable": "impassable hills",
}


@cached
def job_help(rules: ColonyRules, job: Job) -> str:
    """Its numbers, which an author's text could get wrong, and then that text."""
    record = rules.jobs[job]
    made = listed([_made(rules, stock, gives) for stock, gives in record.gives.items()])
    when = condition_words(rules, record.when)
    parts = [
        _native_help(rules).get(job),
        made and f"{made} each",
        any(record.takes.values()) and f"each uses {goods_listed(rules, record.takes)}",
        when and f"only while {when}",
        record.skill and f"teaches {skill_name(rules, record.skill)}",
    ]
    return _with_text(rules, [each for each in parts if each], record.text) or "Make nothing"


def _with_text(rules: ColonyRules, parts: list[str], text: str) -> str:
    return ". ".join(filter(None, [capital("; ".join(parts)), capital(worded(rules, text))]))


def _made(rules: ColonyRules, stock: Stock, gives: Amount | tuple[int, ...]) -> str:
    if isinstance(gives, tuple):
        return _between(rules, stock, min(gives), max(gives))
    if dice := as_dice(gives):
        return _between(rules, stock, max(0, dice.lowest), max(0, dice.highest))
    speaker = Speaker(rules)
    if (count := speaker.number(gives)) is None:
        return f"{unit(rules, stock, 2)} ({speaker.phrase(gives)})"
    return amount(rules, stock, max(0, count))


def _between(rules: ColonyRules, stock: Stock, least: int, most: int) -> str:
    return f"{least} to " * (least < most) + amount(rules, stock, most)


@cached
def _native_help(rules: ColonyRules) -> Mapping[Job, str]:
    work, hunt, forge = rules.work, rules.work.hunting.plain, rules.forge
    kit, armed = stock_name(rules, "tools"), rules.defence.needs_weapon
    tools, unaided = (f"; need {kit}", f", without {kit}") if work.needs_tools else ("", "")
    reaps = ""
    if any("ploughs" in each.effects.wares for each in rules.buildings.values()):
        plough = article(stock_name(rules, "ploughs", 1))
        reaps = f", {amount(rules, 'harvest', forge.harvest_per_plough)} with {plough}"
    if pair := forge.harvest_per_pair:
        reaps += f"; +{amount(rules, 'harvest', pair)} for each {noun(rules, 'proficient')} pair"
    ore = Fraction(work.miner.plain, work.parts_per_ore)
    pace = "" if ore.denominator == 1 else f" every {ore.denominator} moons"
    taxed = counted(rules.government.clerk_per_settlers, "settler")
    drill = rules.defence.drill_moons
    drilled = f" after {counted(drill, 'moon')} of drill" if drill else ""
    militia = f"1 {noun(rules, 'defence')} each{drilled}" + "; need weapons" * armed
    if drill and armed and rules.defence.settlers_muster:
        # Anyone can bear a spear at the horn, so this is all that drill is for.
        militia = f"Can bear {stock_name(rules, 'firearms')}{drilled}"
    return {
        "idle": "Eat, and make nothing",
        "field": f"{amount(rules, 'food', work.hand)} each{reaps}",
        "orchard": f"{_fruit(rules)}; safe from pests",
        "hunter": f"{_between(rules, 'food', min(hunt), max(hunt))} each, in winter too",
        "lumberjack": f"{amount(rules, 'lumber', work.lumberjack.plain)} each{tools}",
        "gatherer": f"{amount(rules, 'lumber', work.gatherer)} each{unaided}",
        "miner": f"{amount(rules, 'ore', ore.numerator)} each{pace}{tools}",
        "builder": f"{work.builder.plain} work each on the sites",
        "smith": f"Work {stock_name(rules, 'ore')} at the forge",
        "militia": militia,
        "expedition": f"Explore in parties of {rules.exploration.party}",
        "watch": f"It takes {rules.pests.watch} to save {share(rules.pests.lose_one_in)} the crop",
        "sortie": "March on the camp" + f"; need {stock_name(rules, 'spears')}" * armed,
        "clerk": f"{amount(rules, 'thalers', 1)} for every {taxed}",
        "governor": "Collects the tax",
    }


@cached
def building_effect(rules: ColonyRules, kind: str) -> str:
    """What it does and what it needs, and then the author's text."""
    building = rules.buildings[kind]
    effects = building.effects
    does = [
        *_living(rules, effects),
        *_working(rules, effects),
        *_guarding(rules, effects),
        *_civic(rules, effects),
        *[f"{goods_listed(rules, building.gives)} a moon"] * any(building.gives.values()),
        *modifier_words(rules, building.modifies, building.shuts),
    ]
    if not does and (purpose := needed_for(rules, kind) or "no effect" * (not building.text)):
        does = [purpose]
    return _with_text(rules, [*does, *_asking(rules, building)], building.text)


def needed_for(rules: ColonyRules, kind: str) -> str:
    """As in "needed for an Inn"; empty if nothing needs it."""
    others = [a_building(rules, k) for k, each in rules.buildings.items() if kind in each.needs]
    return f"needed for {listed(others, 'or')}" if others else ""


def land_words(rules: ColonyRules, building: BuildingRules) -> str:
    """As in "woods with a river"; empty if it asks for neither a terrain nor a river."""
    land = listed([terrain_name(rules, each) for each in building.terrain], "or")
    return f"{land or 'land'} with a river" if building.river else land


def _asking(rules: ColonyRules, building: BuildingRules) -> Iterator[str]:
    if building.upgrades:
        yield f"replaces {listed([a_building(rules, each) for each in building.upgrades], 'or')}"
    if any(building.takes.values()):
        yield f"uses {goods_listed(rules, building.takes)} a moon, or stands idle"
    if land := land_words(rules, building):
        yield f"needs {land}"
    if when := only_when(rules, building.when):
        yield f"can be laid out {when}"


def _living(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    if effects.beds:
        yield counted(effects.beds, "bed")
    if effects.extra_beds and effects.beside in rules.buildings:
        yield f"+{counted(effects.extra_beds, 'bed')} in {a_building(rules, effects.beside)}"
    if effects.burns_first:
        yield "burns in place of a house" if rules.fire.house else "a fire burns it"
    if effects.invitations:
        yield f"draws {counted(effects.invitations, noun(rules, 'proficient') + ' newcomer')}"
    if effects.lodges_clerks:
        yield f"lodges {workers(rules, 'clerk', effects.lodges_clerks)}"
    if effects.food:
        yield f"{amount(rules, 'food', effects.food)} a moon, untended"


def _working(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    if effects.forge:
        wares = listed([ware_name(rules, ware) for ware in effects.wares], "or") or "nothing"
        yield f"forges {amount(rules, 'ore', effects.forge)} a moon into {wares}"
    for job, places in effects.places.items():
        if places >= UNLIMITED:
            yield f"room for any number of {worker(rules, job, 2)}"
        # That a forge has room for its smith goes without saying.
        elif places and not (job == "smith" and effects.forge and places == 1):
            yield f"room for {workers(rules, job, places)}"
    if effects.places.get("orchard"):
        yield _fruit(rules)
    if effects.field_cap:
        yield f"up to {amount(rules, 'food', effects.field_cap)} a moon"


def _fruit(rules: ColonyRules) -> str:
    pickers = rules.forge.pickers_per_harvest
    points = f", {amount(rules, 'harvest', 1)} for every {pickers}" if pickers else ""
    return f"{amount(rules, 'food', rules.work.hand)} each{points}"


def _guarding(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    defence, name = rules.defence, noun(rules, "defence")
    if effects.fence:
        yield f"+1 {name} for every {defence.fences_per_defence} sections round the town"
        yield f"it takes {defence.fences_to_guard} to guard a deposit"
    if effects.defence:
        yield f"+{effects.defence} {name} in town"
    if effects.guards:
        yield "outside, guards the land about it"
    if effects.brigade:
        spared = ", and no house" if rules.fire.house else ""
        yield f"a fire takes only {share(rules.fire.lose_one_in_with_brigade)}{spared}"


def _civic(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    moons, market = counted(effects.schooling, "moon"), bare(noun(rules, "market"))
    deals = effects.deals * rules.trade.rations_market
    bands = effects.bands * rules.trade.rations_bands
    barter = effects.market and rules.trade.barter_deals
    parts = (
        (effects.seat, f"lets you elect {article(noun(rules, 'governor'))} and raise tax"),
        (effects.market, f"trade at {market} and with {noun(rules, 'homeland')}"),
        (barter, f"ends barter with {noun(rules, 'neighbours')}"),
        (effects.tax, f"+{effects.tax} tax"),
        (deals, f"+{counted(deals, f'{market} deal')} a moon"),
        (bands, f"+{counted(bands, 'band')} for hire"),
        (effects.schooling, f"skills take {moons}, not {rules.skills.moons}"),
        (effects.solace, f"{noun(rules, 'hardship')} fades faster"),
        (effects.peace, "feuds end sooner"),
    )
    return (words for has, words in parts if has)


def deal_words(rules: ColonyRules, deal_key: str, lots: int = 1) -> str:
    """What is given, for what is got: "2 Lumber for 1 Ore"."""
    deal = rules.trade.deals[deal_key]
    return " for ".join([goods_listed(rules, times(side, lots)) for side in (deal.give, deal.get)])


def policy_words(rules: ColonyRules, policy: Policy) -> str:
    """What a tax policy adds to the buildings' tax, and what it does to arrivals."""
    terms = rules.government.policies[policy]
    taxes = [amount(rules, "thalers", terms.tax)] if terms.tax else []
    if terms.per_settlers:
        taxes.append(f"1 for every {counted(terms.per_settlers, 'settler')}")
    tax = f"The buildings' tax, plus {listed(taxes)}" if taxes else "Only the buildings' tax"
    if not terms.arrivals:
        return tax
    return f"{tax}; {signed(terms.arrivals)} {agree(terms.arrivals, 'arrival', 'arrivals')}"


def area_words(rules: ColonyRules, area: Area) -> str:
    """As in "Woods with a river and ore"."""
    ore = small(stock_name(rules, "ore")) * area.ore
    features = listed(filter(None, [HINDRANCES.get(area.hindrance), ore]))
    return capital(terrain_name(rules, area.terrain)) + (f" with {features}" if features else "")


def area_title(number: int, land: Land) -> str:
    """With its number too, which is how the map marks it."""
    name = area_name(number, land)
    return capital(name) if name == area_name(number) else f"{name} ({area_name(number)})"


def hint_words(rules: ColonyRules, colony: Colony, area: int) -> str:
    """Empty unless a find lies there."""
    return worded(rules, rules.finds[colony.finds[area]].hint) if area in colony.finds else ""


def date(rules: ColonyRules, turn: int) -> str:
    if turn < 1:
        return "The founding"
    return f"Year {rules.calendar.year(turn)}, Moon {rules.calendar.moon(turn)}"
