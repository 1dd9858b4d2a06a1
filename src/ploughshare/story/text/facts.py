"""The facts that content reads, in English. `rules/content/facts.py` lists them."""

from typing import NamedTuple

from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import Path
from ploughshare.story.text import names
from ploughshare.story.text.grammar import agree, article, bare


class Counted(NamedTuple):
    """What a fact counts."""

    one: str
    many: str
    whole: str = ""
    """The whole of it, where "the number of" would not do."""

    def of(self, count: int) -> str:
        return f"{count} {agree(count, self.one, self.many)}"


class Subject(NamedTuple):
    """A settler or several, as a sentence starts with them."""

    name: str
    several: bool = False

    def does(self, one: str, many: str) -> str:
        return f"{self.name} {many if self.several else one}"

    @property
    def whose(self) -> str:
        return {"they": "their", "who": "whose"}.get(self.name, f"{self.name}'s")


THEY = Subject("they", several=True)

_COUNTS = {
    "settlers": Counted("settler", "settlers"),
    "homeless": Counted("settler with no bed", "settlers with no bed"),
    "beds": Counted("bed", "beds"),
    "deaths": Counted("death so far", "deaths so far"),
    "rumours": Counted("warband still rumoured", "warbands still rumoured"),
    "horns_held": Counted("horn held", "horns held"),
    "fallen": Counted("settler fallen at a horn", "settlers fallen at horns"),
    "explored": Counted("known area", "known areas"),
    "deposits": Counted("known deposit", "known deposits"),
}
_NUMBERS = {
    "turn": "the count of moons since the founding",
    "moons_left": "the count of moons that are left",
    "year": "the year",
    "moon": "the moon of the year",
    "horn_dice": "the horn dice",
    "meal": "a moon's meal",
    "crop": "the moon's crop",
    "policy": "the tax policy",
    "last_difficulty": "the last difficulty",
    "terrain": "the area found",
    "last_chief": "the chief last fought",
}
_OF_A_SETTLER = {"family": "family name", "moons_here": "time here in moons"}
_OF_A_SETTLER |= {"relatives": "number of living kin", "children": "number of children"}
_OF_A_SETTLER |= {"horns_stood": "number of horns stood", "lost": "fallen kin"}
_BEING = {
    "dead": "dead",
    "fit": "fit",
    "founder": "a founder",
    "head_of_family": "the head of a family",
    "married": "married",
    "bereaved": "mourning kin who fell at a horn",
    "widowed": "widowed by a horn",
    "veteran": "a veteran",
    "armed": "armed",
}
_KINSHIPS = {
    "kin_of": "kin to",
    "spouse_of": "married to",
    "parent_of": "a parent of",
    "child_of": "a child of",
    "sibling_of": "a sibling of",
}
_TRUTHS = {
    "winter": ("it is winter", "it is not winter"),
    "winter_next": ("the coming moon is in winter", "the coming moon is not in winter"),
    "mercy": ("it is too early for trouble to kill", "the first moons of mercy are over"),
    "brigade": ("the town has a fire brigade", "the town has no fire brigade"),
    "camp": ("a hostile band is camped nearby", "no hostile band is camped nearby"),
    "blockade": ("there is a blockade", "there is no blockade"),
    "feud": ("there is a feud", "there is no feud"),
    "river": ("the area found has a river", "the area found has no river"),
    "deposit": ("the area found has a deposit", "the area found has no deposit"),
    "held": ("this year's horn was held", "this year's horn has not been held"),
    "double": ("the roll is a double", "the roll is not a double"),
}


def counts(rules: ColonyRules, path: Path) -> Counted | None:
    """None unless the fact is a count of things that the colony has."""
    match path:
        case ("stock", stock):
            whole = f"the {names.stock_name(rules, stock)} in store"
            return Counted(names.unit(rules, stock, 1), names.unit(rules, stock, 2), whole)
        case ("crew", job):
            return Counted(names.worker(rules, job, 1), names.worker(rules, job, 2))
        case ("built", kind):
            name = rules.buildings[kind].name
            return Counted(names.singular(name), names.several(name))
        case ("land", terrain):
            name = names.terrain_name(rules, terrain)
            return Counted(f"known area of {name}", f"known areas of {name}")
        case ("bearers", trait):
            having = f"with the trait {names.record_name(rules, 'traits', trait)}"
            return Counted(f"settler {having}", f"settlers {having}")
        case ("proficient", skill):
            return Counted(
                f"settler {_skilled(rules, skill)}", f"settlers {_skilled(rules, skill)}"
            )
    return _COUNTS.get(path[0])


def _skilled(rules: ColonyRules, skill: str) -> str:
    return f"{names.noun(rules, 'proficient')} at {names.skill_name(rules, skill)}"


def value_words(rules: ColonyRules, path: Path) -> str:
    """A fact that is a number or a word; empty if there is no such fact."""
    if counted := counts(rules, path):
        return counted.whole or f"the number of {counted.many}"
    if path[0] == "standing":
        return f"the level of “{names.record_name(rules, 'standings', path[1])}”"
    if path[0] == "chose":
        return f"the answer to “{names.record_name(rules, 'events', path[1])}”"
    if path[0] in ("hardship", "defence"):
        return names.noun(rules, path[0])
    return _NUMBERS.get(path[0], "")


def truth_words(rules: ColonyRules, path: Path, *, holds: bool) -> str:
    """A fact that is true or false; empty if there is no such fact."""
    match path:
        case ("governed",):
            governor = names.noun(rules, "governor")
            return f"{article(governor) if holds else f'no {governor}'} is in office"
        case ("market",):
            market = bare(names.noun(rules, "market"))
            return f"the town has {article(market) if holds else f'no {market}'}"
        case ("rumoured", band):
            name = names.record_name(rules, "warbands", band)
            return f"“{name}” is {'' if holds else 'not '}among the names still rumoured"
        case ("fought", band):
            name = names.record_name(rules, "warbands", band)
            return f"“{name}” is {'' if holds else 'not '}among the warbands fought"
        case ("status", status):
            name = names.record_name(rules, "statuses", status)
            return f"“{name}” is {'' if holds else 'not '}in force"
    return _TRUTHS.get(path[0], ("", ""))[not holds]


def settler_value(who: Subject, path: Path) -> str:
    if path[0] == "forged_then":
        return f"what was forged of that kind for the horn at which {who.whose} kin fell"
    if "kin_of" in path:
        return "relative"
    return f"{who.whose} {_OF_A_SETTLER.get(path[0], path[0])}"


def settler_truth(rules: ColonyRules, who: Subject, path: Path, *, holds: bool) -> str:
    """Empty unless the fact is true or false."""
    being = who.does("is", "are") + ("" if holds else " not")
    match path:
        case (fact,) if fact in _BEING:
            return f"{being} {_BEING[fact]}"
        case (kinship, role) if kinship in _KINSHIPS:
            other = "the settler" if role == "who" else f"the {role.replace('_', ' ')}"
            return f"{being} {_KINSHIPS[kinship]} {other}"
        case ("bears", stock):
            piece = names.unit(rules, stock, 1)
            return f"{who.does('bears', 'bear')} {article(piece) if holds else f'no {piece}'}"
        case ("skill", skill):
            return f"{being} {_skilled(rules, skill)}"
        case ("trait", trait):
            having = who.does("has", "have") if holds else who.does("lacks", "lack")
            return f"{having} the trait {names.record_name(rules, 'traits', trait)}"
    return ""
