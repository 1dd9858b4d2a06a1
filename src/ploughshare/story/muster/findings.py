"""A prototype's plan and verdict, in words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ploughshare.muster.prototypes import sums
from ploughshare.muster.prototypes.estimate import Estimate
from ploughshare.muster.prototypes.plan import Situation
from ploughshare.muster.prototypes.verdict import Verdict, WareVerdict
from ploughshare.rules import PrototypeRules
from ploughshare.story.muster import telling
from ploughshare.story.muster.briefing import goods, label, raiders
from ploughshare.story.muster.figures import figure
from ploughshare.story.text.grammar import counted, listed

AFTERWARDS = "Once no raid can come, forge all the ploughs that you can."
ADDITIONS = {
    "iron": "Iron by dice",
    "forge_limit": "The forge’s limit",
    "raids": "Raids after the first",
    "chance": "A raid that may never come",
    "takes": "A raid that takes ploughs",
    "gear": "Gear",
    "plough": "The plough’s cost and worth",
    "spear": "The spear’s cost and defence",
    "start": "The starting stock",
    "breakage": "Breakage",
    "seasons": "Further seasons",
    "names": "Names",
    "chain": "The chain",
}
_STANDINGS = {
    "never needed": "Never needed: a trap, or at best a tie.",
    "always right": "Always right.",
    "a choice": "A real choice.",
}


class Finding(NamedTuple):
    key: str
    question: str
    answer: str
    evidence: str


def headline(verdict: Verdict) -> str:
    faults = [
        f"{label(w.key).lower()}: {w.standing}" for w in verdict.wares if w.standing != "a choice"
    ]
    wares = (
        f"Not every ware is a choice ({'; '.join(faults)})"
        if faults
        else "Every ware is a real choice"
    )
    ahead = "must be paid ahead" if verdict.by_waiting else "need not be paid ahead"
    return (
        f"{wares}, {'and' if bool(faults) != bool(verdict.by_waiting) else 'but'} the cost {ahead}."
    )


def findings(verdict: Verdict) -> list[Finding]:
    return [*(_ware(each) for each in verdict.wares), _paying_ahead(verdict), _secrets(verdict)]


def _loses(amount: Fraction) -> str:
    return f"loses {figure(amount) if amount else 'nothing'}"


def _ware(ware: WareVerdict) -> Finding:
    always = {
        "ploughs": "Forging no arms at all",
        "spears": "Forging spears first, until they alone would hold any raid,",
    }.get(ware.key, "Letting no Defender stand without it, where it helps,")
    evidence = f"Forging none {_loses(ware.without)}."
    if ware.without:
        evidence += f" {always} {_loses(ware.always)}."
    question = f"{label(ware.key)}: a trap, or always right?"
    return Finding(f"ware-{ware.key}", question, _STANDINGS[ware.standing], evidence)


def _paying_ahead(verdict: Verdict) -> Finding:
    return Finding(
        "ahead",
        "Must the cost be paid ahead?",
        "Yes." if verdict.by_waiting else "No.",
        "On the turns when a raid is ahead but none is near, forging only ploughs "
        f"{_loses(verdict.by_ploughing)}, and forging nothing {_loses(verdict.by_banking)}.",
    )


def _secrets(verdict: Verdict) -> Finding:
    question = "What are the secrets worth?"
    if verdict.rules.raid_turn_known:
        return Finding("secrets", question, "There are none.", "The player is told each turn.")
    evidence = (
        "That is what the best plan gains by being told, as a season starts, each raid’s turn"
    )
    if verdict.whether is None:
        evidence += "."
    else:
        evidence += (
            f" and whether it comes. Being told only whether gains {_amount(verdict.whether)}."
        )
    return Finding("secrets", question, f"{_amount(verdict.secrets).capitalize()}.", evidence)


def _amount(amount: Fraction) -> str:
    return figure(amount) if amount else "nothing"


def addition(key: str, verdict: Verdict, without: Verdict) -> Finding:
    """The three answers, against those of the same rules with this addition taken out."""
    if key == "names":
        evidence = "Every figure is the same without them. Only people can say if they add weight."
        return Finding(f"addition-{key}", ADDITIONS[key], "The odds do not change.", evidence)
    if bool(verdict.by_waiting) != bool(without.by_waiting):
        answer = f"It {'creates' if verdict.by_waiting else 'removes'} the need to pay ahead."
    elif verdict.by_waiting:
        answer = "The cost is paid ahead, with it or without."
    else:
        answer = "Nothing is paid ahead, with it or without."
    evidence = " ".join(_differences(verdict, without))
    return Finding(f"addition-{key}", ADDITIONS[key], answer, evidence)


def _differences(verdict: Verdict, without: Verdict) -> Iterator[str]:
    before = {each.key: each.standing for each in without.wares}
    moved = [each for each in verdict.wares if each.standing != before.get(each.key)]
    for each in moved:
        was = f" ({before[each.key]} without this)" if each.key in before else ""
        yield f"{label(each.key)}: {each.standing}{was}."
    if not moved:
        yield "No ware’s standing changes."
    if verdict.by_waiting or without.by_waiting:
        yield f"Waiting {_loses(verdict.by_waiting)} ({_amount(without.by_waiting)} without this)."
    secrets, before_it = _amount(verdict.secrets), _amount(without.secrets)
    yield f"The secrets are worth {secrets} ({before_it} without this)."


def situation(rules: PrototypeRules, each: Situation) -> tuple[str, str, str]:
    """What is in hand, which raids may still come this season, and what to forge."""
    held = [goods(rules, key, n) for key, n in zip(rules.goods, each.stock, strict=True) if n]
    shares = [f"{each.moment.shares}/{rules.settlers} iron carried"] * bool(each.moment.shares)
    threats = [
        raiders(rules, threat.place) + f" on turn {threat.turn}" * bool(threat.turn)
        for threat in each.moment.threats
    ]
    in_hand = ", ".join([counted(each.moment.settlers, "settler"), *held, *shares])
    return in_hand, listed(threats) or "none", telling.order(rules, each.order)


def estimated(rules: PrototypeRules, found: Estimate) -> list[str]:
    arms = [
        goods(rules, ware.key, count)
        for ware in sums.wares(rules)
        if (count := found.thumb.arms.count(ware.place))
    ]
    start = telling.date(rules, found.thumb.turn).lower()
    thumb = (
        f"from {start}, keep {listed(arms)}, and forge ploughs with the rest"
        if arms
        else "forge only ploughs"
    )
    low, value, high = (figure(Fraction(each)) for each in (found.low, found.value, found.high))
    return [
        f"This is an estimate, since {found.cause}.",
        f"With a life at {figure(found.life)} Harvest, the best plan is worth "
        f"from {low} to {high}.",
        f"A rule of thumb averaged {value} over {found.games:,} seeded games: {thumb}. The low end "
        "is that average less its sampling error, at 99% confidence. No plan can pass the high "
        "end.",
    ]
