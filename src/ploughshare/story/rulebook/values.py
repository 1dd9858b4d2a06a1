"""All that the chapters' templates can name."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

from jinja2.runtime import LoopContext
from msgspec.structs import asdict

from ploughshare.colony.content.scenes import MOST_IN_A_MOON
from ploughshare.colony.economy.places import own_places
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.orders.trade import endless_circles
from ploughshare.colony.state.land import coordinates
from ploughshare.rules import ColonyRules, MusterRules, Rules
from ploughshare.rules.content.tables import table_dice
from ploughshare.rules.keys import POLICIES, SKILLS, Partner, Stock
from ploughshare.rules.sections.economy import Deal
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.rulebook import events, goods, naming, phrases
from ploughshare.story.rulebook.trade import circle_words
from ploughshare.story.text import effects, grammar, war, words
from ploughshare.story.text.expressions import condition_words
from ploughshare.story.text.modifiers import modifier_words


def comma(loop: LoopContext, last: str = "and") -> str:
    """What follows an item of a list that a loop is writing."""
    return {0: "", 1: f" {last}"}.get(loop.revindex0, ",")


def each_of(name: Callable[[str, int], str], counts: Mapping[str, int]) -> list[str]:
    return [name(key, count) for key, count in counts.items() if count]


def deals_with(rules: ColonyRules, partner: Partner) -> dict[str, Deal]:
    return {key: deal for key, deal in rules.trade.deals.items() if deal.partner == partner}


def deals_for(rules: ColonyRules, stocks: list[Stock]) -> list[str]:
    return [key for key, deal in rules.trade.deals.items() if deal.get.keys() & stocks]


def hiring(rules: ColonyRules) -> bool:
    """Whether mercenaries can ever be had."""
    return bool(rules.trade.bands or words.kinds_with(rules, "bands"))


def borne_gear(rules: ColonyRules, way: str = "") -> list[Stock]:
    return [key for key, gear in rules.gear.items() if gear.borne and way in ("", gear.borne)]


_CONSTANTS = {
    "HINDRANCES": words.HINDRANCES,
    "MOST_IN_A_MOON": MOST_IN_A_MOON,
    "NUMBERS": events.NUMBERS,
    "POLICIES": POLICIES,
    "SKILLS": SKILLS,
    "UNLIMITED": UNLIMITED,
}
_PLAIN: tuple[Callable[..., object], ...] = (
    *(map, zip, Fraction, comma, each_of, coordinates, table_dice, events.rows_of, words.singular),
    *(grammar.agree, grammar.article, grammar.capital, grammar.counted, grammar.listed),
    *(grammar.ordinal, grammar.sentence, grammar.share, grammar.signed, grammar.small),
    *(grammar.spans, naming.by_face, naming.faces, naming.how_many, war.moons_words),
)
_OF_THE_RULES: tuple[Callable[..., object], ...] = (
    *(circle_words, deals_with, endless_circles, own_places),
    *(effects.choice_words, condition_words, modifier_words, effects.status_words),
    effects.trait_words,
    *(events.any_may_not_happen, events.burnt, events.difficulties, events.effect_clauses),
    *(events.mechanics_of, events.other_events, events.sources, events.told_statuses),
    *(events.runs_as_shipped, events.written, goods.flows, goods.one_of, goods.wares_of),
    *(naming.added, naming.any_with, naming.called, naming.enemy_dice, naming.room_for),
    *(phrases.bending, phrases.goal_met, phrases.goals_asked, phrases.role_name),
    *(phrases.role_terms, phrases.so_much, phrases.unfilled),
    *(words.a_building, words.amount, words.building_name, words.deal_words, words.noun),
    *(words.difficulty_name, words.goods_listed, words.job_name, words.kinds_with),
    *(words.land_words, words.needed_for, words.policy_words, words.record_name, words.skill_name),
    *(words.stock_name, words.terrain_name, words.ware_name, words.worded, words.worker),
    *(words.workers, borne_gear, deals_for, hiring, phrases.amount_words),
    *(events.pattern_sources, events.sign_sources, goods.made_at, goods.patterns_of, goods.reworks),
    *(war.coming_words, war.counts_words, war.gear_line, war.habits_words),
)
"""A template calls these without their first argument."""


def values(rules: Rules) -> dict[str, object]:
    """The rules' own keys; their nouns, each with a capital; and the functions above."""
    given = {**asdict(rules), **_CONSTANTS, **{each.__name__: each for each in _PLAIN}}
    if isinstance(rules, MusterRules):
        return given
    nouns = {key.title(): naming.Word(rules, key) for key in naming.usual().nouns}
    market, sortie = nouns["Market"], nouns["Sortie"]
    return {
        **given,
        **nouns,
        **{each.__name__: partial(each, rules) for each in _OF_THE_RULES},
        "first_statuses": rules.first_statuses,
        "forge_recipes": recipes(rules),
        "at_market": f"at {market}" if market.renamed else "at market",
        "a_sortie": f"a party of {sortie.many}" if sortie.renamed else "a sortie",
    }
