"""A balance study's results, in sentences."""

from collections.abc import Iterator

from ploughshare.bots.restrictions import twins
from ploughshare.lab.balance.study import Choice, Study
from ploughshare.lab.figures import change, percent
from ploughshare.rules import ColonyRules
from ploughshare.rules.words import JOBS, Stock
from ploughshare.story import words
from ploughshare.story.grammar import capital, counted, listed

CAVEAT = (
    "These are findings about bots. They show what the steward can make of the rules, "
    "not what people will find or enjoy."
)
KINDS = {
    "building": "Buildings",
    "job": "Jobs",
    "threat": "Ways of meeting a threat",
    "deal": "Trades",
    "tax": "Tax policies",
}
GLUT_SHARE = 0.25
GLUT_AMOUNT = 20
IDLE_SHARE = 0.1

_SPENT: tuple[Stock, ...] = ("food", "lumber", "ore", "thalers", "trinkets", "favours")
_WAYS = {
    "sortie": "A sortie against a camp",
    "pay_off": "Paying a camp off",
    "supply": "Supplying a campaign",
    "lend": "Lending militia",
    "warn": "Warning the neighbours",
    "navy": "Calling the Navy",
    "watch": "The field watch",
    "feast": "A feast",
    "guards": "Mercenaries on guard",
}


def choice_name(rules: ColonyRules, key: str) -> str:
    kind, _, name = key.partition(":")
    if kind == "building":
        # The steward is forbidden a building's twins with it.
        others = [words.building_name(rules, each) for each in twins(rules, name) if each != name]
        return words.building_name(rules, name) + (f" (with {listed(others)})" if others else "")
    if kind == "deal":
        return f"Trading {words.deal_words(rules, name)}"
    if kind == "job":
        return next(words.job_name(job) for job in JOBS if job == name)
    return f"{capital(name)} tax" if kind == "tax" else _WAYS.get(name, capital(name))


def findings(study: Study) -> dict[str, list[str]]:
    return {
        "Traps": list(_traps(study)),
        "Must-haves": list(_must_haves(study)),
        "Gluts": list(_gluts(study)),
        "Not shown to pay": list(_unproven(study)),
    }


def situation(study: Study, choice: Choice) -> str:
    """Where a choice pays, or why nothing can be said."""
    trial = choice.for_it
    if trial and choice.pays:
        games = counted(trial.contrast.scores.size, "fresh game")
        return f"{capital(trial.situation.words)}: {change(trial.gain)} over {games}."
    if trial and trial.dealt == trial.planned:
        return (
            f"None found. It looked best {trial.situation.words}, "
            f"but on fresh seeds it gave {change(trial.gain)}."
        )
    if study.partial:
        return "Not tested: the study was stopped."
    if not any(each.contrast.scores.squares for each in (choice.usual, *choice.searched)):
        return "None found. Forbidding it changed no score in any game tried."
    return "None found. No situation looked promising enough to test."


def is_must_have(study: Study, choice: Choice) -> bool:
    """Without it the steward loses half its wins. Every choice is asked, so the bar is raised."""
    lost = choice.usual.contrast.win_rate(1 - 0.05 / len(study.choices))
    return lost.low > 0 and lost.value >= study.steward.win_rate.value / 2


def _traps(study: Study) -> Iterator[str]:
    for choice in study.choices:
        if choice.is_trap and choice.against_it:
            said = (
                f"{choice_name(study.rules, choice.key)}: the steward does better without. "
                f"Allowing it changes the score by {change(choice.against_it.gain)}."
            )
            if choice.pays and choice.for_it:
                said += f" It is no pure trap: it pays {choice.for_it.situation.words}."
            yield said


def _must_haves(study: Study) -> Iterator[str]:
    needed = [choice for choice in study.choices if is_must_have(study, choice)]
    for choice in sorted(needed, key=lambda each: -each.usual.contrast.wins.mean):
        contrast = choice.usual.contrast
        score = f"{abs(contrast.scores.mean):.0f} {'less' if contrast.scores.mean > 0 else 'more'}"
        yield (
            f"{choice_name(study.rules, choice.key)}: without, the steward "
            f"{'wins' if study.steward.judged else 'lasts'} {counted(contrast.wins.total, 'game')} "
            f"fewer in {contrast.wins.size}, and scores {score}."
        )


def _gluts(study: Study) -> Iterator[str]:
    tally = study.steward
    for stock in _SPENT:
        left, gained = tally.left[stock], tally.gained[stock]
        saved_for_charter = stock == "thalers" and study.rules.charter.enabled
        heap = left and left >= GLUT_AMOUNT * tally.games and left >= GLUT_SHARE * gained
        if heap and not saved_for_charter:
            yield (
                f"The steward ends with {words.amount(stock, round(left / tally.games))} unspent: "
                f"{percent(left / gained)} of all that it ever had."
            )
    for year, idle in tally.idle_by_year().items():
        if idle >= IDLE_SHARE:
            yield f"In the open moons of year {year}, {percent(idle)} of hands are idle."


def _unproven(study: Study) -> Iterator[str]:
    if study.partial:
        return
    if unused := [each.key for each in study.choices if not each.usual.dealt]:
        names = [choice_name(study.rules, key) for key in unused]
        yield f"Never taken in an ordinary game, so a trap or beyond the steward: {listed(names)}."
    for kind, title in KINDS.items():
        names = [
            choice_name(study.rules, choice.key)
            for choice in study.choices
            if choice.needs_situation and choice.key.startswith(kind) and not choice.pays
        ]
        if names:
            yield f"{title} for which no situation was found: {listed(names)}."
