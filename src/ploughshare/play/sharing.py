"""A game as one line of text, which founds the same game wherever it is pasted."""

import re
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from ploughshare.play.errors import Refused
from ploughshare.rules import ColonyRules, RulesError, shipped_colony, shipped_names
from ploughshare.rules.drawing import drawn, in_order, on_offer
from ploughshare.rules.files.text import as_word
from ploughshare.rules.loading import is_shipped, shipped_stack
from ploughshare.rules.variants import Variant, variants_of

CAMPAIGN = "frontier"
LONGEST = 2000
"""Of a line with the words round it."""

_AS_TYPED = str.maketrans(dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("\u200b\u00ad\ufeff*_`\\"))
_SEED = r"[\s,;:]+seed\b[\s:=#\"“'‘]*((?:[a-z0-9%]+-)*[a-z0-9%]+)"
# All else is spelt in hex, so that a seed outlasts a change of case and the sentence round it.
_ESCAPED = re.compile(r"[^a-z0-9-]|(?<![a-z0-9])-|-(?![a-z0-9])")


class Shared(NamedTuple):
    rules: ColonyRules
    seed: str

    @property
    def line(self) -> str:
        """Empty under house rules, which a line cannot hold."""
        if not self.rules.variants or not is_shipped(self.rules):
            return ""
        return _line(self.rules.name, self.seed)


class Notice(NamedTuple):
    """What a seed will draw, told without laying the rules, which would hold up the start page."""

    rules: ColonyRules
    seed: str

    @property
    def variants(self) -> list[Variant]:
        return [on_offer(self.rules)[key] for key in self._stack.split("+")[1:]]

    @property
    def line(self) -> str:
        return _line(self._stack, self.seed)

    @property
    def _stack(self) -> str:
        keys = [in_order(self.rules, kind, self.seed)[0] for kind in self.rules.undrawn]
        return shipped_stack("+".join([self.rules.name, *keys]))


def _line(rules: str, seed: str) -> str:
    spelt = _ESCAPED.sub(lambda found: "%" + found[0].encode().hex("%"), seed)
    return f"Ploughshare {rules} seed {spelt}"


def landing_of(day: date) -> Notice:
    """The game that everyone is given on this day."""
    return Notice(shipped_colony(CAMPAIGN), day.isoformat())


def from_line(text: str) -> Shared:
    """Raises Refused."""
    if len(text) > LONGEST:
        raise _refusal(f"That is {len(text)} characters; paste at most {LONGEST}")
    unwrapped = re.sub(r"(?<=\d-)\s+(?=\d)", "", as_word(text).translate(_AS_TYPED))
    plain = re.sub(r"\brank[\s-]*(?=\d)", "rank-", unwrapped)
    sets = "|".join([name for name in shipped_names() if variants_of(name)])
    stack = rf"\b({sets})((?:[\s+,>]+(?!(?:{sets}|seed)\b)[\w-]+){{0,6}})"
    found = {
        ("+".join([name, *re.findall(r"[\w-]+", variants)]), _unescaped(seed))
        for name, variants, seed in re.findall(stack + _SEED, plain)
    }
    if len(found) > 1:
        raise _refusal(f"That holds {len(found)} different games; paste only one")
    if not found:
        lacking = "has no seed after its rules" if re.search(stack, plain) else "names no rules"
        example = _shared(CAMPAIGN, "4f2a").line
        raise _refusal(f"That line {lacking}. A shared line reads like “{example}”")
    try:
        return _shared(*found.pop())
    except RulesError as error:
        raise _refusal(f"That line cannot be founded: {error.faults[0].problem}") from None


def _unescaped(seed: str) -> str:
    plain = unquote(seed)
    if "\ufffd" in plain or re.search(r"%(?![0-9a-f]{2})", seed):
        raise _refusal(f"The seed “{seed[:60]}” is damaged; copy the whole line again")
    return plain


def _shared(name: str, seed: str) -> Shared:
    return Shared(drawn(shipped_colony(name), seed), seed)


def _refusal(message: str) -> Refused:
    return Refused(message if message.endswith("?") else f"{message}.", "bad_line")
