"""What things are called, and what they do in a few words."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from ploughshare.colony.economy.needs import times
from ploughshare.colony.state.land import TOWN, Area
from ploughshare.colony.state.people import DepartureCause, Settler
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.buildings import Effects
from ploughshare.rules.keys import (
    Difficulty,
    Hindrance,
    Job,
    Partner,
    Policy,
    Stock,
)
from ploughshare.rules.values import Named, Noun
from ploughshare.story.text.departures import DEPARTURES
from ploughshare.story.text.grammar import (
    agree,
    article,
    capital,
    counted,
    listed,
    number,
    percent,
    plural,
    share,
    signed,
    small,
)

__all__ = [
    "HINDRANCES",
    "NEIGHBOURS",
    "a_building",
    "amount",
    "area_name",
    "area_words",
    "building_effect",
    "building_name",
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
    "listed",
    "partner_name",
    "percent",
    "policy_words",
    "skill_name",
    "stock_name",
    "workers",
]

NEIGHBOURS = "the Sevari"

HINDRANCES: Mapping[Hindrance, str] = {
    "rocky": "rocky outcrops",
    "river": "a river",
    "steep": "steep hills",
    "impassable": "impassable hills",
}


def singular(name: Named) -> str:
    return name if isinstance(name, str) else name.one


def several(name: Named) -> str:
    return plural(name) if isinstance(name, str) else name.many


_TERMS: Mapping[str, Named] = {
    "charter": "Charter",
    "navy": "Navy",
    "hardship": "Hardship",
    "defence": "Defence",
    "proficient": "Proficient",
    "army": "army",
    "pirates": Noun("pirate", "pirates"),
    "raiders": Noun("raider", "raiders"),
}


def noun(rules: ColonyRules, key: str, count: int = 1) -> str:
    """Any of `rules.nouns`, as it stands in mid-sentence: "Charter", "Governor", "the Sevari"."""
    if key in rules.stocks:
        return stock_name(rules, key, count)
    records = rules.jobs if key in rules.jobs else rules.partners
    usual = records[key].name if key in records else _TERMS.get(key, capital(key))
    return (singular if abs(count) == 1 else several)(rules.words.get(key, usual))


def record_name(rules: ColonyRules, table: str, key: str) -> str:
    """Of one of the rules' events, statuses, traits, tables or goals. Failing a name, its key."""
    record = getattr(rules, table).get(key)
    own = table == "goals" and key in rules.words
    name = noun(rules, key, 2 if key in rules.stocks else 1) if own else record and record.name
    return capital(singular(name or key.replace("_", " ")))


def cause_name(rules: ColonyRules, cause: str) -> str:
    """Of the event, status or table that an event's `cause` or `source` names."""
    key = cause.removeprefix("events.")
    table = next((t for t in ("events", "statuses") if key in getattr(rules, t)), "tables")
    return record_name(rules, table, key)


def _job(rules: ColonyRules, job: Job) -> Named:
    return rules.words.get(job, rules.jobs[job].name)


def job_name(rules: ColonyRules, job: Job) -> str:
    """The whole crew: "Field hands"."""
    return capital((singular if job == "governor" else several)(_job(rules, job)))


def job_title(rules: ColonyRules, job: Job) -> str:
    """One settler: "Field hand"."""
    return capital(singular(_job(rules, job)))


def worker(rules: ColonyRules, job: Job, count: int = 1) -> str:
    """As it follows a number: "field hand", "militia members"."""
    name = _job(rules, job)
    one, many = singular(name), several(name)
    if job == "governor":
        return agree(count, one, many)
    if one == many == "Idle":
        one, many = "idle settler", "idle settlers"
    # These name a whole crew, and no number goes with them.
    elif many in ("Militia", "Field watch", "Sortie"):
        many = plural(one)
    return small(agree(count, one, many))


def workers(rules: ColonyRules, job: Job, count: int) -> str:
    """As in "4 field hands"."""
    return f"{count} {worker(rules, job, count)}"


@cached
def job_help(rules: ColonyRules, job: Job) -> str:
    work, hunt = rules.work, rules.work.hunting.plain
    tools, bare = ("; need tools", ", without tools") if work.needs_tools else ("", "")
    armed = rules.defence.needs_weapon
    ploughs = any("ploughs" in each.effects.wares for each in rules.buildings.values())
    reaps = f", {rules.forge.harvest_per_plough} Harvest with a plough" if ploughs else ""
    if pair := rules.forge.harvest_per_pair:
        reaps += f"; +{pair} Harvest for each Proficient pair"
    ore = Fraction(work.miner.plain, work.parts_per_ore)
    pace = "" if ore.denominator == 1 else f" every {ore.denominator} moons"
    helps: Mapping[Job, str] = {
        "idle": "Eat, and make nothing",
        "field": f"{work.hand} Food each{reaps}",
        "orchard": f"{_fruit(rules)}; safe from pests",
        "hunter": f"{min(hunt)} to {max(hunt)} Food each, in winter too",
        "lumberjack": f"{work.lumberjack.plain} Lumber each{tools}",
        "gatherer": f"{work.gatherer} Lumber each{bare}",
        "miner": f"{ore.numerator} Ore each{pace}{tools}",
        "builder": f"{work.builder.plain} work each on the sites",
        "smith": "Work Ore at the forge",
        "militia": "1 Defence each" + ("; need weapons" if armed else ""),
        "expedition": f"Explore in parties of {rules.exploration.party}",
        "watch": f"It takes {rules.pests.watch} to save {share(rules.pests.lose_one_in)} the crop",
        "sortie": "March on the camp" + ("; need spears" if armed else ""),
        "clerk": f"1 Thaler for every {counted(rules.government.clerk_per_settlers, 'settler')}",
        "governor": "Collects the tax",
    }
    return rules.jobs[job].text or helps.get(job, "")


def skill_name(rules: ColonyRules, skill: str) -> str:
    return capital(singular(rules.words.get(skill, usual_skill_name(skill))))


def usual_skill_name(skill: str) -> str:
    return "Good Governance" if skill == "governance" else capital(skill)


def stock_name(rules: ColonyRules, stock: Stock, count: int = 2) -> str:
    """One that has a single name, as Food has, keeps it in any number."""
    name = rules.words.get(stock, rules.stocks[stock].name)
    return name if isinstance(name, str) else agree(count, name.one, name.many)


def unit(rules: ColonyRules, stock: Stock, count: int) -> str:
    """As it follows a number. Tools are "tools" in a heading, but come in "sets of tools"."""
    name = stock_name(rules, stock, count)
    measure, of, stuff = stock_name(rules, stock, 1).partition(" of ")
    return f"{plural(measure)} of {name}" if of and stuff == name else name


def amount(rules: ColonyRules, stock: Stock, n: int) -> str:
    """As in "3 Lumber", "1 Thaler" and "2 sets of tools"."""
    return f"{n} {unit(rules, stock, n)}"


def goods(rules: ColonyRules, mapping: Mapping[Stock, int]) -> str:
    """As on a price tag: "3 Lumber, 1 Ore"."""
    return ", ".join([amount(rules, stock, n) for stock, n in mapping.items() if n]) or "nothing"


def goods_listed(rules: ColonyRules, mapping: Mapping[Stock, int]) -> str:
    """As in a sentence: "3 Lumber and 1 Ore"."""
    return listed([amount(rules, stock, n) for stock, n in mapping.items() if n]) or "nothing"


def building_name(rules: ColonyRules, kind: str) -> str:
    return singular(rules.buildings[kind].name)


def a_building(rules: ColonyRules, kind: str, count: int = 1) -> str:
    """As in "an Inn" and "two Roads"."""
    name = rules.buildings[kind].name
    return article(singular(name)) if count == 1 else f"{number(count)} {several(name)}"


def kinds_with(rules: ColonyRules, effect: str) -> list[str]:
    """The buildings that may be built and have this effect; those that are no upgrade first."""
    kinds = [
        k for k, each in rules.buildings.items() if each.limit and getattr(each.effects, effect)
    ]
    return sorted(kinds, key=lambda kind: bool(rules.buildings[kind].upgrades))


@cached
def building_effect(rules: ColonyRules, kind: str) -> str:
    effects = rules.buildings[kind].effects
    parts = [
        *_living(rules, effects),
        *_working(rules, effects),
        *_guarding(rules, effects),
        *_civic(rules, effects),
    ]
    return capital("; ".join(parts) or needed_for(rules, kind) or "no effect")


def needed_for(rules: ColonyRules, kind: str) -> str:
    """As in "needed for an Inn"; empty if nothing needs it."""
    others = [a_building(rules, k) for k, each in rules.buildings.items() if kind in each.needs]
    return f"needed for {listed(others, 'or')}" if others else ""


def _living(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    if effects.beds:
        yield counted(effects.beds, "bed")
    if effects.extra_beds and effects.beside in rules.buildings:
        yield f"+{counted(effects.extra_beds, 'bed')} in {a_building(rules, effects.beside)}"
    if effects.burns_first:
        yield "burns in place of a house" if rules.fire.house else "a fire burns it"
    if effects.invitations:
        yield f"draws {counted(effects.invitations, 'Proficient newcomer')}"
    if effects.lodges_clerks:
        yield f"lodges {workers(rules, 'clerk', effects.lodges_clerks)}"
    if effects.food:
        yield f"{effects.food} Food a moon, untended"


def _working(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    if effects.forge:
        wares = listed([stock_name(rules, ware) for ware in effects.wares], "or") or "nothing"
        yield f"forges {effects.forge} Ore a moon into {wares}"
    for job, places in effects.places.items():
        # That a forge has room for its smith goes without saying.
        if places and not (job == "smith" and effects.forge and places == 1):
            yield f"room for {workers(rules, job, places)}"
    if effects.places.get("orchard"):
        yield _fruit(rules)
    if effects.field_cap:
        yield f"up to {effects.field_cap} Food a moon"


def _fruit(rules: ColonyRules) -> str:
    pickers = rules.forge.pickers_per_harvest
    return f"{rules.work.hand} Food each" + (f", 1 Harvest for every {pickers}" if pickers else "")


def _guarding(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    if effects.fence:
        defence = rules.defence
        yield f"+1 Defence for every {defence.fences_per_defence} sections round the town"
        yield f"it takes {defence.fences_to_guard} to guard a deposit"
    if effects.defence:
        yield f"+{effects.defence} Defence in town"
    if effects.guards:
        yield "outside, guards the land about it"
    if effects.brigade:
        spared = ", and no house" if rules.fire.house else ""
        yield f"a fire takes only {share(rules.fire.lose_one_in_with_brigade)}{spared}"


def _civic(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    moons = counted(effects.schooling, "moon")
    deals = effects.deals * rules.trade.rations_market
    bands = effects.bands * rules.trade.rations_bands
    parts = (
        (effects.seat, "lets you elect a Governor and raise tax"),
        (effects.market, "trade at market and with the homeland"),
        (effects.market and rules.trade.barter_deals, f"ends barter with {NEIGHBOURS}"),
        (effects.tax, f"+{effects.tax} tax"),
        (deals, f"+{counted(deals, 'market deal')} a moon"),
        (bands, f"+{counted(bands, 'band')} for hire"),
        (effects.schooling, f"skills take {moons}, not {rules.skills.moons}"),
        (effects.solace, "Hardship fades faster"),
        (effects.peace, "feuds end sooner"),
    )
    return (words for has, words in parts if has)


def deal_words(rules: ColonyRules, deal_key: str, lots: int = 1) -> str:
    """What is given, for what is got: "2 Lumber for 1 Ore"."""
    deal = rules.trade.deals[deal_key]
    return " for ".join([goods_listed(rules, times(side, lots)) for side in (deal.give, deal.get)])


def partner_name(rules: ColonyRules, partner: Partner) -> str:
    return capital(singular(rules.words.get(partner, rules.partners[partner].name)))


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


def terrain_name(rules: ColonyRules, terrain: str) -> str:
    """In mid-sentence: "woods"."""
    return terrain.replace("_", " ")


def word_name(rules: ColonyRules, word: str) -> str:
    """A word that a die's table gave, which may be a key."""
    if word in rules.stocks:
        return stock_name(rules, word)
    if word in rules.jobs:
        return worker(rules, word)
    return building_name(rules, word) if word in rules.buildings else word.replace("_", " ")


def area_name(number: int) -> str:
    return "the town" if number == TOWN else f"area {number}"


def area_words(rules: ColonyRules, area: Area) -> str:
    """As in "Woods with a river and ore"."""
    features = listed(filter(None, [HINDRANCES.get(area.hindrance), "ore" * area.ore]))
    return capital(area.terrain) + (f" with {features}" if features else "")


def date(rules: ColonyRules, turn: int) -> str:
    if turn < 1:
        return "The founding"
    return f"Year {rules.calendar.year(turn)}, Moon {rules.calendar.moon(turn)}"


def full_name(settler: Settler) -> str:
    return f"{settler.name} {settler.family}".strip()


def difficulty_name(rules: ColonyRules, difficulty: Difficulty) -> str:
    return singular(rules.events[difficulty].name)


def departure_words(rules: ColonyRules, cause: DepartureCause) -> str:
    """What follows a name: "fell at the horn"."""
    return DEPARTURES[cause].of_one if cause in DEPARTURES else rules.events[cause].death
