"""What is said of a settler on their own page: traits, kin, gear, and whom they lost at a horn."""

from collections.abc import Iterator

from msgspec import Struct

from ploughshare.colony.economy.skills import SKILL_OF
from ploughshare.colony.fights.gear import is_arms
from ploughshare.colony.lives import kin
from ploughshare.colony.lives.knacks import knack, knacks
from ploughshare.colony.state.armoury import Piece
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Departed, Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.story.text import war, words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.effects import trait_words
from ploughshare.story.text.grammar import article, capital, listed, sentence
from ploughshare.story.text.persons import kin_word, pronoun


class Trait(Struct, frozen=True):
    name: str
    text: str
    does: str


class Relative(Struct, frozen=True):
    settler: Settler
    relation: str
    """Empty where the rules keep no kin."""
    fate: str
    """Empty while they are here."""


def trait(rules: ColonyRules, key: str) -> Trait:
    text = words.worded(rules, rules.traits[key].text)
    does = " ".join(map(sentence, trait_words(rules, key)))
    return Trait(words.record_name(rules, "traits", key), text and sentence(text), does)


def fate(rules: ColonyRules, gone: Departed) -> str:
    how = words.departure_words(rules, gone.cause, left=gone.left)
    return f"{how} in {words.date(rules, gone.turn)}"


def relatives(rules: ColonyRules, colony: Colony, settler: Settler) -> list[Relative]:
    """The eldest first. Where no kin are kept, they are those of the same name."""
    fates = {each.settler.id: fate(rules, each) for each in colony.departed}
    everyone = sorted(colony.everyone().values(), key=lambda each: -each.life.came_aged)
    if not settler.life.household:
        named = [s for s in everyone if s.family == settler.family and s.id != settler.id]
        return [Relative(each, "", fates.get(each.id, "")) for each in named]
    return [
        Relative(each, kin_word(rules, each, settler), fates.get(each.id, ""))
        for each in everyone
        if kin.relation(each, settler)
    ]


def suits(rules: ColonyRules, settler: Settler) -> dict[Job, bool]:
    """The jobs that they are good at, by trait or by skill, and those that they are poor at."""
    found = {job: True for job, skill in SKILL_OF.items() if skill in settler.skills}
    if "masonry" in settler.skills:
        found["builder"] = True
    found |= {key: True for key, job in rules.jobs.items() if job.skill in settler.skills}
    return found | {job: n > 0 for job, of in knacks(rules).items() if (n := knack(of, settler))}


def horns_stood(rules: ColonyRules, colony: Colony, settler: Settler) -> list[str]:
    bands = {each.year: each.band for each in colony.horns}
    return [
        words.date(rules, turn) + (f", against {war.led(rules, band)}" if band else "")
        for turn in settler.life.horns
        for band in [bands.get(rules.calendar.year(turn), "")]
    ]


def piece_words(rules: ColonyRules, colony: Colony, piece: Piece) -> str:
    """As in "A spear, forged in Seedmoon, Year 1. It was Veit Falk's"."""
    came = f"{'forged' if piece.forged else 'come by'} in {words.date(rules, piece.turn)}"
    what = capital(article(words.unit(rules, piece.stock, 1)))
    said = f"{what}, {came if piece.turn else 'brought ashore with the founders'}."
    return said + (f" It was {Cast(colony).name(piece.former[-1])}’s." if piece.former else "")


def losses(rules: ColonyRules, colony: Colony, settler: Settler) -> Iterator[str]:
    """For each year in which kin fell at the horn, what the forge had made for it."""
    by_year: dict[int, list[Settler]] = {}
    for gone in kin.mourned(colony, settler):
        if gone.cause == "horn":
            by_year.setdefault(rules.calendar.year(gone.turn), []).append(gone.settler)
    their = pronoun("their", sex=kin.sex_of(rules, settler.name))
    for year, fallen in by_year.items():
        who = listed([f"{their} {kin_word(rules, each, settler)} {each.name}" for each in fallen])
        made = colony.armoury.forged.get(year, {})
        arms = {k: n for k, n in made.items() if n and is_arms(rules, k)}
        rest = {k: n for k, n in made.items() if n and not is_arms(rules, k)}
        forged = "nothing"
        if arms or rest:
            forged = words.goods_listed(rules, arms) if arms else "no arms"
            forged += f", and {words.goods_listed(rules, rest) if rest else 'nothing else'}"
        yield f"{capital(who)} fell at the horn of Year {year}. The forge had made {forged}."
