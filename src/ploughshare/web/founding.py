"""What a founding offers, on the start page and at an ending: a Charter, a landing and a rank."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ploughshare.core.fate import Fate
from ploughshare.play import ColonyGame, names
from ploughshare.play.honours import Attempt
from ploughshare.play.sharing import CAMPAIGN, Notice, landing_of
from ploughshare.rules import ColonyRules, Rules, shipped, shipped_colony
from ploughshare.rules.drawing import in_order, on_offer
from ploughshare.rules.variants import Variant

OFFERED = 3
"""Charters, at one founding."""
_FIRST_GAME = {"charter": "granary", "landing": "valley"}
"""The plainest of each."""


class Option(NamedTuple):
    key: str
    variant: Variant
    tried: bool
    won_at: str
    """The name of the highest rank at which it has been won; empty if there is none."""


class Founding(NamedTuple):
    seed: str
    landing: Option
    charters: list[Option]
    """The seed's own first."""
    rank: str
    options: Mapping[str, list[Option]]
    """All that there are, by kind."""
    today: Notice
    day: date

    @property
    def another(self) -> str:
        return f"{Fate(self.seed).draw('another', 0):x}"[:8]


class Onward(NamedTuple):
    key: str
    label: str
    text: str
    rules: str


def founding(attempts: Sequence[Attempt], seed: str = "") -> Founding:
    rules, options = shipped_colony(CAMPAIGN), _options(attempts)
    by_key = {each.key: each for kind in options.values() for each in kind}
    seed = seed or _new_seed({} if attempts else _FIRST_GAME)
    return Founding(
        seed,
        by_key[in_order(rules, "landing", seed)[0]],
        [by_key[key] for key in in_order(rules, "charter", seed)[:OFFERED]],
        _rank(attempts),
        options,
        landing_of(day := date.today()),
        day,
    )


def asked_for(name: str, form: Mapping[str, str]) -> Rules:
    """The shipped rules of this name, with the form's choices where they have one to make."""
    rules = shipped(name)
    kinds = rules.undrawn if isinstance(rules, ColonyRules) else ()
    return shipped("+".join([name, *[form[kind] for kind in kinds if form.get(kind)]]))


def onward(game: ColonyGame, attempts: Sequence[Attempt]) -> list[Onward]:
    """What to try after this game: the same again if it was lost, more, or something else."""
    options, played = _options(attempts), game.rules.variants
    ranks = options["rank"]
    at = next((at for at, each in enumerate(ranks) if each.key in played), None)
    if at is None:
        return []
    rank, charters = ranks[at], options["charter"]
    same = "+".join([CAMPAIGN, *[each.key for each in charters if each.key in played]])
    offers = []
    if not (game.view.charter and game.view.charter.verdict == "won"):
        text = "The same terms, with a new landing and new dice."
        offers.append(Onward("again", f"{rank.variant.name} again", text, f"{same}+{rank.key}"))
    for harder in ranks[at + 1 : at + 2]:
        name, text = harder.variant.name, harder.variant.text
        offers.append(Onward("next-rank", f"On to {name}", text, f"{same}+{harder.key}"))
    others = [each for each in charters if each.key not in played]
    other = min(others, key=lambda each: (each.tried, each.won_at))
    name, text = other.variant.name, other.variant.text
    return [
        *offers,
        Onward("other-charter", f"Try {name}", text, f"{CAMPAIGN}+{other.key}+{rank.key}"),
    ]


def _new_seed(wanted: Mapping[str, str]) -> str:
    rules = shipped_colony(CAMPAIGN)
    while True:
        seed = names.seed_or_new(None)[:8]
        if all(in_order(rules, kind, seed)[0] == key for kind, key in wanted.items()):
            return seed


def _options(attempts: Sequence[Attempt]) -> dict[str, list[Option]]:
    variants = on_offer(shipped_colony(CAMPAIGN))
    found: dict[str, list[Option]] = {}
    for key, variant in variants.items():
        tried = [each for each in attempts if key in each.variants]
        won = _ranks([each for each in tried if each.won])
        option = Option(key, variant, bool(tried), variants[max(won)].name if won else "")
        found.setdefault(variant.kind, []).append(option)
    return found


def _all_ranks() -> list[str]:
    return [key for key, each in on_offer(shipped_colony(CAMPAIGN)).items() if each.kind == "rank"]


def _ranks(attempts: Sequence[Attempt]) -> list[str]:
    return [key for each in attempts for key in each.variants if key in _all_ranks()]


def _rank(attempts: Sequence[Attempt]) -> str:
    """One above the highest that has been won, so the lowest until one has."""
    ranks, won = _all_ranks(), _ranks([each for each in attempts if each.won])
    return ranks[min(ranks.index(max(won)) + 1, len(ranks) - 1) if won else 0]
