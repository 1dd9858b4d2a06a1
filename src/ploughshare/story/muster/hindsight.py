"""A finished season of The Muster, with its luck and its judgement told apart."""

from fractions import Fraction
from typing import NamedTuple

from ploughshare.core.raid import chance_to_hold
from ploughshare.muster.hindsight import Hindsight, Judgement
from ploughshare.muster.plan import pays_knowing_date
from ploughshare.story.muster.figures import arm, arms, figure, prices, settlers, signed, tabled
from ploughshare.story.text.grammar import capital, counted, percent

_NEAR = Fraction(1, 4)
"""Less Harvest than this is not worth a reproach, nor fewer lives a word about luck."""


class Row(NamedTuple):
    label: str
    harvest: str
    lost: str


def judgement(past: Hindsight) -> tuple[str, str]:
    """A short answer, and the figures behind it."""
    judged = past.judgement
    if judged is None:
        return "Too large to judge.", "These rules are past the solver’s limits."
    own, short = judged.prospect, -judged.planning.harvest
    needless = own.lost > judged.rungs[0].prospect.lost
    odds = (
        f"Before the dice fell, your plan’s chance to hold was {percent(own.holds)}, and it could "
        f"expect {figure(own.harvest)} Harvest with {settlers(own.lost)} lost."
    )
    if short:
        answer = f"Your plan {'was close to' if short < _NEAR else 'fell short of'} the frontier."
        standing = f"For no more risk, the frontier has {figure(short)} Harvest more."
    elif needless:
        answer = "Your plan took a needless risk."
        safer = settlers(judged.rungs[0].prospect.lost)
        standing = f"The frontier has as much Harvest with {safer} lost."
    else:
        answer = "Your plan was on the frontier."
        price = figure(judged.nearest.above)
        price = prices(judged.nearest) if judged.nearest.prospect.lost == own.lost else price
        standing = f"No plan is better if a life is worth {price} Harvest."
    if waste := -judged.afterwards.harvest:
        joined = "and" if short >= _NEAR or (needless and not short) else "but"
        answer = f"{answer[:-1]}, {joined} you wasted iron afterwards."
        standing += (
            f" After the raid you gave up {figure(waste)} Harvest, in iron that did not become "
            "ploughs at once."
        )
    return answer, f"{odds} {standing}"


def luck(past: Hindsight) -> tuple[str, str]:
    raid, dice = past.raid, past.rules.raid_strength
    holds = chance_to_hold(raid.defenders, dice)
    stronger = 1 - dice.chance_of_at_most(raid.strength)
    rank = f"{capital(percent(stronger))} of raids are stronger" if stronger else "None is stronger"
    evidence = (
        f"The raid came on turn {raid.turn} at Strength {raid.strength}. {rank}. With "
        f"{counted(raid.defenders, 'Defender')}, your chance to hold at the horn was "
        f"{percent(holds)}."
    )
    if past.judgement is None:
        return ("You did not hold." if raid.lost else "You held."), evidence
    expected = past.judgement.prospect.lost
    if not expected:
        return "You left no life to luck.", evidence
    evidence += f" You lost {raid.lost or 'nobody'}, against {figure(expected)} expected."
    if abs(raid.lost - expected) < _NEAR:
        return "The dice fell much as expected.", evidence
    return f"The dice were {'unkind' if raid.lost > expected else 'kind'}.", evidence


def account(past: Hindsight, judged: Judgement) -> list[Row]:
    """From the frontier to the record, a step at a time."""
    steps = {
        "Judgement: before the raid": judged.planning,
        "Luck: the raid’s turn": judged.date,
        "Luck: its Strength": judged.strength,
        "Judgement: after the raid": judged.afterwards,
    }
    if pays_knowing_date(past.rules):
        del steps["Luck: the raid’s turn"]
    return [
        Row("The frontier, at the risk you took", *map(tabled, judged.attainable)),
        *(Row(label, *map(signed, swing)) for label, swing in steps.items()),
        Row("Your record", tabled(past.record.harvest), tabled(past.record.lost)),
    ]


def assumption(past: Hindsight, judged: Judgement) -> str:
    """What had to be supposed, to give odds for a plan that the raid cut short."""
    if pays_knowing_date(past.rules):
        return f"You paid knowing the raid’s turn, so the odds are for turn {past.raid.turn} alone."
    if not judged.assumed:
        return "The raid came as late as it could, so the whole of your plan was seen."
    more = sum(each.spears for each in judged.assumed)
    then = counted(more, "more spear") if more else "no more spears"
    return (
        f"The raid cut your plan short on turn {past.raid.turn}. Had it come later, you are taken "
        f"to have forged {then}: of the frontier’s ways to go on, that is the kindest to you."
    )


def same_dice(past: Hindsight) -> str:
    rules, raid = past.rules, past.raid
    enough = next((each for each in past.alternatives if not each.lost), None)
    if enough is None:
        best = f"No number of {arm(rules)}s could have held."
    elif not enough.defenders:
        best = f"You could have held with nobody armed, and had {figure(enough.harvest)} Harvest."
    else:
        best = (
            f"{capital(arms(rules, [enough.defenders]))} would have been enough to hold, and "
            f"left {figure(enough.harvest)} Harvest."
        )
    if gap := past.alternatives[raid.defenders].harvest - past.record.harvest:
        best += f" With as many as you had, there was {figure(gap)} more to be got."
    return (
        f"Each row meets Strength {raid.strength} on turn {raid.turn}, pays as late as it can and "
        f"wastes no iron. {best}"
    )
