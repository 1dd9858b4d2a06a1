"""She, he or they; and what one settler is to another."""

from collections.abc import Iterable, Mapping

from ploughshare.colony.lives.kin import Relation, Sex, relation, sex_of
from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.story.text.grammar import agree, listed, plural

_SEXES: tuple[Sex, ...] = ("woman", "man", "unknown")
_PRONOUNS = {
    "they": ("she", "he", "they"),
    "them": ("her", "him", "them"),
    "their": ("her", "his", "their"),
    "theirs": ("hers", "his", "theirs"),
    "themself": ("herself", "himself", "themself"),
    "woman": ("woman", "man", "settler"),
}
_SEVERAL = {"themself": "themselves", "woman": "settlers"}
_RELATIONS: Mapping[Relation, tuple[str, str, str]] = {
    "spouse": ("wife", "husband", "spouse"),
    "parent": ("mother", "father", "parent"),
    "child": ("daughter", "son", "child"),
    "sibling": ("sister", "brother", "sibling"),
    "uncle": ("aunt", "uncle", "relative"),
    "nephew": ("niece", "nephew", "relative"),
    "inlaw": ("sister-in-law", "brother-in-law", "in-law"),
    "cousin": ("cousin", "cousin", "cousin"),
    "": ("neighbour", "neighbour", "neighbour"),
}
_NEAR: tuple[Relation, ...] = ("spouse", "child", "parent", "sibling")
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "aches": "ache", "shoes": "shoe"}
_IRREGULAR |= {verb: verb[:-1] for verb in ("dies", "lies", "ties", "unties", "vies", "hoes")}


def pronoun(part: str, verb: str = "", sex: Sex = "unknown", *, several: bool = False) -> str:
    """With a verb, which is given as it would follow "she"."""
    said = _PRONOUNS[part][_SEXES.index(sex)] if part != "verb" else ""
    said = _SEVERAL.get(part, said) if several else said
    return f"{said} {_after_they(verb) if sex == 'unknown' else verb}".strip()


def _after_they(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("ies"):
        return f"{verb[:-3]}y"
    if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")):
        return verb[:-2]
    return verb if verb.endswith("ss") else verb.removesuffix("s")


def kin_word(rules: ColonyRules, one: Settler, other: Settler) -> str:
    """What the one is to the other: "sister"."""
    return _RELATIONS[relation(one, other)][_SEXES.index(sex_of(rules, one.name))]


def near_kin(rules: ColonyRules, settler: Settler, among: Iterable[Settler]) -> str:
    """As in "his wife Magda and his sons Ignaz and Veit". Empty if there are none."""
    near = [each for each in among if relation(each, settler) in _NEAR]
    names: dict[str, list[str]] = {}
    for each in sorted(near, key=lambda each: _NEAR.index(relation(each, settler))):
        names.setdefault(kin_word(rules, each, settler), []).append(each.name)
    their = pronoun("their", sex=sex_of(rules, settler.name))
    return listed([f"{their} {agree(len(n), w, plural(w))} {listed(n)}" for w, n in names.items()])
