"""The verdict on a set of Muster rules, in plain sentences. Each is chosen by the figures."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ploughshare.muster.engine import must_forge_all
from ploughshare.muster.odds import Prospect
from ploughshare.muster.solver import most_spears
from ploughshare.muster.verdict import Verdict, changes, printed, recommended
from ploughshare.story.muster.figures import arm, arms, figure, settlers, span
from ploughshare.story.muster.plans import OUR_READING
from ploughshare.story.text.grammar import agree, capital, counted, listed, percent

MARKS = {
    "real_choice": "Ploughs and spears are both worth having",
    "paid_ahead": "The cost must be paid ahead",
    "order_matters": "The order of forging matters",
    "date_matters": "The secret date matters",
    "risk_remains": "Some risk cannot be bought off",
}

_CHANGES = {
    "raid_turn_known": "the date is told",
    "payment": "paid at the {}",
    "carry_over": "no iron kept",
    "plough_scoring": "ploughs score by the turn",
    "raid_strength": "Strength {}",
}

_Answer = tuple[str, str]


class Finding(NamedTuple):
    key: str
    question: str
    answer: str
    evidence: str


def findings(verdict: Verdict) -> list[Finding]:
    questions = (
        ("spears", "Is always-spears beaten?", _always_spears),
        ("ploughs", "Is always-ploughs beaten?", _always_ploughs),
        ("safety", "Can total safety be bought?", _safety),
        ("useless", f"Which {arm(verdict.rules)}s never matter?", _useless),
        ("order", "Does the order of forging matter?", _order),
        ("delay", "How late can the cost be put off?", _delay),
        ("date", "Does the secret date matter?", _date),
    )
    return [Finding(key, question, *answer(verdict)) for key, question, answer in questions]


def headline(verdict: Verdict) -> str:
    """The prototype's two questions, as far as arithmetic goes."""
    if not verdict.rules.iron:
        return "With no iron, there is nothing to decide."
    sacrifice = verdict.margin_over(verdict.all_spears) is not None
    if len(verdict.rungs) == 1:
        best = "One plan is best" if sacrifice else "Ploughs are a trap: arming to the full is best"
        return f"{best} whatever a life is worth, so there is nothing to weigh."
    choice = "Ploughs are no trap" if sacrifice else "Safety takes all the iron there is"
    if verdict.rules.payment == "horn":
        return f"{choice}, and nothing is paid until the horn."
    if verdict.order is None:
        return f"{choice}, but with a life at {figure(verdict.life)} the best plan arms nobody."
    if verdict.pays_ahead:
        return f"{choice}, and the best plan starts paying {_how_early(verdict)}."
    if verdict.banking_is_free:
        return f"{choice}, but nothing need be paid weeks ahead."
    return f"{choice}, but the best plan pays nothing before the raid can come."


def recommendation(verdicts: list[Verdict]) -> _Answer:
    """`verdicts` opens with the rules given, and goes on with their variants."""
    given, chosen = verdicts[0], recommended(verdicts)
    if chosen is given:
        met = f"They meet {sum(given.marks)} of the design’s {len(MARKS)} hopes."
        return "No variant does better than these rules.", met
    changed = list(zip(MARKS.values(), given.marks, chosen.marks, strict=True))
    gained = listed(mark.lower() for mark, was, now in changed if now and not was)
    dropped = listed(mark.lower() for mark, was, now in changed if was and not now)
    against = f" Against that, it is no longer so that {dropped}." if dropped else ""
    adding = "adding " if changes(given.rules, printed()) else ""
    return (
        f"The evidence recommends {adding}{chosen.rules.name}.",
        f"With that one change, {gained}.{against}",
    )


def change(keys: Mapping[str, object]) -> str:
    """What a variant changes, in two or three words."""
    return listed(_CHANGES[key].format(value) for key, value in keys.items())


def _comes_to(prospect: Prospect) -> str:
    return f"{figure(prospect.harvest)} Harvest with {settlers(prospect.lost)} lost"


def _holds(prospect: Prospect) -> str:
    return f"holds {percent(prospect.holds)} of the time" if prospect.holds else "never holds"


def _at_price(verdict: Verdict) -> str:
    return f"With a life at {figure(verdict.life)} Harvest"


def _always_spears(verdict: Verdict) -> _Answer:
    rules, own = verdict.rules, verdict.odds.prospect(verdict.all_spears)
    if not rules.iron:
        return "There is nothing to forge.", "With no iron, every plan is the same plan."
    if rules.payment == "horn":
        tried = f"Calling everyone who can be armed averages {_comes_to(own)}."
    else:
        tried = (
            "Forging only spears scores nothing. A player who turns to ploughs once the raid is "
            f"over averages {_comes_to(own)}."
        )
    if margin := verdict.margin_over(verdict.all_spears):
        enough = arms(rules, verdict.defenders(verdict.safest.plan))
        return (
            "Always-spears is beaten: ploughs are no trap.",
            f"{tried} A plan with {enough} is as safe, and leaves {figure(margin[1].harvest)}.",
        )
    if len(verdict.rungs) == 1:
        return (
            "Always-spears is never beaten: ploughs are a trap.",
            f"{tried} No plan has more Harvest, and none is safer.",
        )
    price = figure(verdict.safest.above)
    return (
        f"Always-spears is the best plan once a life is worth over {price} Harvest.",
        f"{tried} Nothing less is as safe. At a lower price, some iron is better in ploughs.",
    )


def _always_ploughs(verdict: Verdict) -> _Answer:
    own = verdict.odds.prospect(verdict.all_ploughs)
    tried = f"It {_holds(own)}, and averages {_comes_to(own)}."
    if margin := verdict.margin_over(verdict.all_ploughs):
        armed = arms(verdict.rules, verdict.defenders(verdict.boldest.plan))
        richer = margin[1].harvest > own.harvest
        when = ", whatever a life is worth" if richer else " if a life is worth anything"
        return (
            f"Always-ploughs is beaten{when}.",
            f"{tried} A plan with {armed} averages {_comes_to(margin[1])}: the living bring iron.",
        )
    if verdict.boldest.up_to is None:
        return "Always-ploughs is never beaten.", f"{tried} No plan is safer."
    return (
        f"Always-ploughs is beaten once a life is worth over {figure(verdict.boldest.up_to)} "
        "Harvest.",
        f"{tried} No plan has more Harvest, so it is a true choice for a player who holds lives "
        "cheap.",
    )


def _safety(verdict: Verdict) -> _Answer:
    rules, safest = verdict.rules, verdict.safest
    counts = verdict.defenders(safest.plan)
    if safest.prospect.holds < 1:
        strongest, soonest = rules.raid_strength.highest, rules.raid_turn.lowest
        limit = (
            f"{agree(rules.settlers, 'there is', 'there are')} only {settlers(rules.settlers)}"
            if strongest > rules.settlers
            else f"only {rules.iron * soonest} iron has come by turn {soonest}"
        )
        return (
            "Total safety cannot be bought.",
            f"The raid can reach Strength {strongest}, and {limit}. The safest plan has "
            f"{arms(rules, counts)}, {_holds(safest.prospect)}, and "
            f"averages {_comes_to(safest.prospect)}.",
        )
    if not any(counts):
        return "Total safety is free.", "The raid is never strong enough to take anyone."
    cost = verdict.boldest.prospect.harvest - safest.prospect.harvest
    weighed = (
        f"That is {figure(cost)} less than the boldest plan averages. The last of the risk is "
        f"worth buying off only if a life is worth over {figure(safest.above)} Harvest."
        if cost
        else "No plan has more Harvest, so there is no reason to take a risk."
    )
    verbs = agree(counts[0], "buys certainty and leaves", "buy certainty and leave")
    return f"{arms(rules, counts)} {verbs} {figure(safest.prospect.harvest)} Harvest.", weighed


def _useless(verdict: Verdict) -> _Answer:
    rules, saving, noun = verdict.rules, verdict.spears_that_save, arm(verdict.rules)
    strength = rules.raid_strength
    if not saving:
        return (
            f"No {noun} ever saves anyone.",
            f"Against Strength {span([strength.lowest, strength.highest])}, as many are lost with "
            f"all the {noun}s that can be had as with none.",
        )
    most, notes = most_spears(rules), []
    if most == rules.settlers:
        answer = f"Every {noun} up to {most} can count."
        notes.append(f"Past {most} there is nobody left to arm.")
    else:
        spare = range(most + 1, rules.settlers + 1)
        which = f"{capital(noun)}{agree(len(spare), '', 's')} {span(spare)}"
        if most == strength.highest:
            answer = f"{which} {agree(len(spare), 'is', 'are')} useless."
            notes.append(f"The raid is never stronger than {most}.")
        else:
            answer = f"{which} can never be had in time."
            notes.append(f"Only {most} iron has come by turn {rules.raid_turn.highest}.")
    if saving.start > 1:
        notes.append(f"With fewer than {saving.start}, everyone is lost all the same.")
    saved = verdict.odds.lost_in_all(most - 1) - verdict.odds.lost_in_all(most)
    chance = percent(Fraction(saved, verdict.odds.throws))
    notes.append(f"{capital(noun)} {most} saves a life in {chance} of the raids that it meets.")
    return answer, " ".join(notes)


def _order(verdict: Verdict) -> _Answer:
    rules, order = verdict.rules, verdict.order
    if rules.payment == "horn":
        return "There is no order to choose.", "All iron becomes ploughs."
    if order is None:
        return "There is no order to choose.", _no_spears(verdict)
    soonest = rules.raid_turn.lowest
    best = (
        f"{_at_price(verdict)}, the best plan meets the raid with "
        f"{arms(rules, verdict.defenders(verdict.best))}, and averages {_comes_to(order.best)}."
    )
    if not order.matters:
        return (
            f"The order does not matter, so long as the spears are ready by {_due(verdict)}.",
            f"{best} Forging them first comes to the same.",
        )
    notes = [best]
    if order.first == order.best:
        answer = "The order matters: spears first."
    else:
        notes.append(f"Forging all its spears first averages {_comes_to(order.first)}.")
        opens_with_ploughs = verdict.best[-1].allocations[0].ploughs == rules.iron
        how = "ploughs first, and spears just in time" if opens_with_ploughs else ""
        answer = f"The order matters: {how or 'the spears should not all come first'}."
    if order.pressed:
        notes.append(
            f"The raid {'may come' if rules.raid_turn.varies else 'comes'} on turn {soonest}, when "
            f"there has been only {rules.iron * soonest} iron. Put off by one turn of ploughs, the "
            f"plan averages {_comes_to(order.late)}."
        )
    return answer, " ".join(notes)


def _delay(verdict: Verdict) -> _Answer:
    rules = verdict.rules
    if rules.payment == "horn":
        return "Nothing is paid until the horn.", "Ploughs become Defenders on the day."
    if verdict.order is None:
        return "There is no cost to put off.", _no_spears(verdict)
    reading = "" if must_forge_all(rules) else f" {OUR_READING}"
    evidence = f"{_banking(verdict)} {_at_price(verdict)}, {_pays(verdict)}.{reading}"
    if verdict.pays_ahead and rules.raid_turn_known:
        return f"Paying has to start {_how_early(verdict)}.", evidence
    if verdict.pays_ahead:
        first = verdict.paying_turns(verdict.best[0])[0]
        return f"The cost has to be paid from turn {first}.", evidence
    if verdict.banking_is_free and (rules.raid_turn.lowest > 1 or rules.raid_turn_known):
        return f"A player can bank all iron until {_due(verdict)} at no loss.", evidence
    return "The best plan pays nothing before the raid can come.", evidence


def _no_spears(verdict: Verdict) -> str:
    if verdict.spears_that_save:
        return f"{_at_price(verdict)}, the best plan forges no spears."
    return "No spear is worth forging at any time."


def _due(verdict: Verdict) -> str:
    rules = verdict.rules
    return "the raid’s turn" if rules.raid_turn_known else f"turn {rules.raid_turn.lowest}"


def _banking(verdict: Verdict) -> str:
    rules = verdict.rules
    if must_forge_all(rules):
        return "Iron cannot be banked."
    if verdict.best[-1].dates[0] == 1:
        return "The raid may come on turn 1."
    if verdict.banking_is_free:
        return f"Whatever a life is worth, nothing need be forged before {_due(verdict)}."
    loss = figure(verdict.banking_loss(verdict.best))
    return f"Banking all iron until {_due(verdict)} costs the best plan {loss} Harvest."


def _pays(verdict: Verdict) -> str:
    if verdict.rules.raid_turn_known:
        if verdict.pays_ahead:
            return f"the best plan starts paying {_how_early(verdict)}"
        return "the best plan pays on the raid’s own turn"
    turns = verdict.paying_turns(verdict.best[0])
    when = f"on turn {turns[0]}" if len(turns) == 1 else f"between turns {turns[0]} and {turns[-1]}"
    if not verdict.lead:
        return f"the best plan pays {when}"
    start = "which is" if len(turns) == 1 else "starting"
    return f"the best plan pays {when}, {start} {_lead(verdict)}"


def _how_early(verdict: Verdict) -> str:
    ahead = counted(verdict.turns_ahead, "turn")
    if verdict.rules.raid_turn_known:
        return f"{'up to ' * (verdict.lead != verdict.turns_ahead)}{ahead} before the raid"
    return f"{ahead} before the raid can come" if verdict.turns_ahead else _lead(verdict)


def _lead(verdict: Verdict) -> str:
    turns = f"{figure(verdict.lead)} turn{'s' * (verdict.lead != 1)}"
    return f"{turns} before the raid{', on average' * verdict.rules.raid_turn.varies}"


def _date(verdict: Verdict) -> _Answer:
    rules, worth = verdict.rules, verdict.date_worth
    if rules.raid_turn.lowest == rules.raid_turn.highest:
        return "The date is no secret.", f"The raid always comes on turn {rules.raid_turn.lowest}."
    if rules.payment == "horn":
        return "The date is worth nothing.", "The player pays only once the horn has sounded."
    if not worth.most:
        return "The date is worth nothing.", "At no price of a life would knowing it help."
    share = percent(worth.most / verdict.boldest.prospect.harvest)
    evidence = (
        f"{_at_price(verdict)}, knowing it is worth {figure(worth.here)}. It is never worth more "
        f"than {figure(worth.most)}, or {share} of the best Harvest, which it reaches with a "
        f"life at {figure(worth.most_at)}."
    )
    notable = verdict.is_notable(worth.most)
    if rules.raid_turn_known:
        return f"The date is told, and that {'helps' if notable else 'hardly helps'}.", evidence
    return f"The secret date {'matters' if notable else 'is worth almost nothing'}.", evidence
