"""What things are called, and what they do in a few words."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from ploughshare.colony.land import TOWN, Area
from ploughshare.colony.memo import cached
from ploughshare.colony.needs import times
from ploughshare.colony.people import Parting, Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.buildings import Effects
from ploughshare.rules.values import UNLIMITED
from ploughshare.rules.words import Difficulty, Hindrance, Job, Partner, Policy, Skill, Stock
from ploughshare.story.grammar import (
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
)
from ploughshare.story.partings import PARTINGS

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
    "difficulty_name",
    "full_name",
    "goods",
    "goods_listed",
    "job_help",
    "job_name",
    "job_title",
    "kinds_with",
    "listed",
    "parting_words",
    "partner_name",
    "percent",
    "policy_words",
    "skill_name",
    "stock_name",
    "workers",
]

NEIGHBOURS = "the Sevari"

_JOBS: Mapping[Job, tuple[str, str]] = {
    "idle": ("Idle", "Idle"),
    "field": ("Field hand", "Field hands"),
    "orchard": ("Orchard hand", "Orchard hands"),
    "hunter": ("Hunter", "Hunters"),
    "lumberjack": ("Lumberjack", "Lumberjacks"),
    "gatherer": ("Wood gatherer", "Wood gatherers"),
    "miner": ("Miner", "Miners"),
    "builder": ("Builder", "Builders"),
    "smith": ("Smith", "Smiths"),
    "militia": ("Militia member", "Militia"),
    "expedition": ("Explorer", "Explorers"),
    "watch": ("Field watcher", "Field watch"),
    "sortie": ("Sortie member", "Sortie"),
    "clerk": ("Clerk", "Clerks"),
    "governor": ("Governor", "Governor"),
}
_STOCKS: Mapping[Stock, tuple[str, str]] = {
    "food": ("Food", "Food"),
    "lumber": ("Lumber", "Lumber"),
    "ore": ("Ore", "Ore"),
    "thalers": ("Thaler", "Thalers"),
    "trinkets": ("trinket", "trinkets"),
    "firearms": ("firearm", "firearms"),
    "tools": ("set of tools", "tools"),
    "ploughs": ("plough", "ploughs"),
    "spears": ("spear", "spears"),
    "harvest": ("Harvest", "Harvest"),
    "favours": ("Favour", "Favours"),
    "upgrades": ("militia upgrade", "militia upgrades"),
}
_PARTNERS: Mapping[Partner, str] = {
    "neighbours": capital(NEIGHBOURS),
    "market": "The market",
    "homeland": "The homeland",
}
_DIFFICULTIES: Mapping[Difficulty, str] = {
    "campaign": "Military campaign",
    "camp": "Hostile camp",
    "quiet": "A quiet moon",
}
HINDRANCES: Mapping[Hindrance, str] = {
    "rocky": "rocky outcrops",
    "river": "a river",
    "steep": "steep hills",
    "impassable": "impassable hills",
}


def job_name(job: Job) -> str:
    """The whole crew: "Field hands"."""
    return _JOBS[job][1]


def job_title(job: Job) -> str:
    """One settler: "Field hand"."""
    return _JOBS[job][0]


def workers(job: Job, count: int) -> str:
    """As in "4 field hands"."""
    titles: Mapping[Job, str] = {"idle": "idle settler", "governor": "Governor"}
    title = titles.get(job, job_title(job).lower())
    return counted(count, title).replace(str(UNLIMITED), "any number of")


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
    return helps[job]


def skill_name(skill: Skill) -> str:
    return "Good Governance" if skill == "governance" else capital(skill)


def stock_name(stock: Stock, count: int = 2) -> str:
    return agree(count, *_STOCKS[stock])


def amount(stock: Stock, n: int) -> str:
    """As in "3 Lumber", "1 Thaler" and "2 sets of tools"."""
    if stock == "tools":
        return counted(n, "set of tools", "sets of tools")
    return f"{n} {stock_name(stock, n)}"


def goods(mapping: Mapping[Stock, int]) -> str:
    """As on a price tag: "3 Lumber, 1 Ore"."""
    return ", ".join([amount(stock, n) for stock, n in mapping.items() if n]) or "nothing"


def goods_listed(mapping: Mapping[Stock, int]) -> str:
    """As in a sentence: "3 Lumber and 1 Ore"."""
    return listed([amount(stock, n) for stock, n in mapping.items() if n]) or "nothing"


def building_name(rules: ColonyRules, kind: str) -> str:
    return rules.buildings[kind].name


def a_building(rules: ColonyRules, kind: str, count: int = 1) -> str:
    """As in "an Inn" and "two Roads"."""
    name = building_name(rules, kind)
    return article(name) if count == 1 else f"{number(count)} {plural(name)}"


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
        yield f"lodges {workers('clerk', effects.lodges_clerks)}"
    if effects.food:
        yield f"{effects.food} Food a moon, untended"


def _working(rules: ColonyRules, effects: Effects) -> Iterator[str]:
    if effects.forge:
        wares = listed([stock_name(ware) for ware in effects.wares], "or") or "nothing"
        yield f"forges {effects.forge} Ore a moon into {wares}"
    for job, places in effects.places.items():
        # That a forge has room for its smith goes without saying.
        if places and not (job == "smith" and effects.forge and places == 1):
            yield f"room for {workers(job, places)}"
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
    return f"{goods_listed(times(deal.give, lots))} for {goods_listed(times(deal.get, lots))}"


def partner_name(partner: Partner) -> str:
    return _PARTNERS[partner]


def policy_words(rules: ColonyRules, policy: Policy) -> str:
    """What a tax policy adds to the buildings' tax, and what it does to arrivals."""
    terms = rules.government.policies[policy]
    taxes = [amount("thalers", terms.tax)] if terms.tax else []
    if terms.per_settlers:
        taxes.append(f"1 for every {counted(terms.per_settlers, 'settler')}")
    tax = f"The buildings' tax, plus {listed(taxes)}" if taxes else "Only the buildings' tax"
    if not terms.arrivals:
        return tax
    return f"{tax}; {signed(terms.arrivals)} {agree(terms.arrivals, 'arrival', 'arrivals')}"


def area_name(number: int) -> str:
    return "the town" if number == TOWN else f"area {number}"


def area_words(area: Area) -> str:
    """As in "Woods with a river and ore"."""
    features = listed(filter(None, [HINDRANCES.get(area.hindrance), "ore" * area.ore]))
    return capital(area.terrain) + (f" with {features}" if features else "")


def date(rules: ColonyRules, turn: int) -> str:
    if turn < 1:
        return "The founding"
    return f"Year {rules.calendar.year(turn)}, Moon {rules.calendar.moon(turn)}"


def full_name(settler: Settler) -> str:
    return f"{settler.name} {settler.family}".strip()


def difficulty_name(difficulty: Difficulty) -> str:
    return _DIFFICULTIES.get(difficulty, capital(difficulty))


def parting_words(cause: Parting) -> str:
    """What follows a name: "fell at the horn"."""
    return PARTINGS[cause].of_one
