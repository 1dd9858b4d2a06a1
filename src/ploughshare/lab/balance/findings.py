"""A balance study's results, in sentences."""

from collections.abc import Collection, Iterator

from ploughshare.bots.restrictions import restrictions, twins
from ploughshare.lab.balance.study import Study
from ploughshare.lab.balance.trials import Choice
from ploughshare.lab.figures import change, percent
from ploughshare.lab.usage import option_name
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.keys import NATIVE_STOCKS, Stock
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, counted, listed

KINDS = {
    "building": "Buildings",
    "job": "Jobs",
    "threat": "Ways of meeting a threat",
    "deal": "Trades",
    "tax": "Tax policies",
    "ware": "Recipes",
    "option": "Options",
}
GLUT_SHARE = 0.25
GLUT_AMOUNT = 20
IDLE_SHARE = 0.1

_SPENT: tuple[Stock, ...] = ("food", "lumber", "ore", "thalers", "trinkets", "favours")
_WAYS = {
    "sortie": "A {words.sortie.many} against a camp",
    "pay_off": "Paying a camp off",
    "supply": "Supplying a campaign",
    "lend": "Lending {words.militia.many}",
    "warn": "Warning the neighbours",
    "navy": "Calling the {words.navy}",
    "watch": "The {words.watch.many}",
    "feast": "A feast",
    "guards": "Mercenaries on guard",
}


def caveat(bot: str) -> str:
    return (
        f"These are findings about bots. They show what {bot} can make of the rules, "
        "not what people will find or enjoy."
    )


CAVEAT = caveat("the steward")


def choice_name(rules: ColonyRules, key: str) -> str:
    kind, _, name = key.partition(":")
    if kind == "building":
        # The steward is forbidden a building's twins with it.
        others = [words.building_name(rules, each) for each in twins(rules, name) if each != name]
        return words.building_name(rules, name) + (f" (with {listed(others)})" if others else "")
    if kind == "deal":
        return f"Trading {words.deal_words(rules, name)}"
    if kind == "job":
        return words.job_name(rules, name)
    if kind == "ware":
        return f"Forging {words.ware_name(rules, name)}"
    if kind == "option":
        return option_name(rules, name)
    return f"{capital(name)} tax" if kind == "tax" else words.worded(rules, _WAYS[name])


def scope(rules: ColonyRules, only: Collection[str]) -> str:
    """A caution, if a study leaves any choice out."""
    keys = restrictions(rules)
    names = [choice_name(rules, key) for key in keys if key in only]
    if len(names) in (0, len(keys)):
        return ""
    return f"This is a study of {len(names)} of the rules’ {len(keys)} choices: {listed(names)}."


def findings(study: Study) -> dict[str, list[str]]:
    return {
        "Traps": list(_traps(study)),
        "Must-haves": list(_must_haves(study)),
        "Gluts": list(_gluts(study)),
        "Not shown to pay": list(_unproven(study)),
    }


def instead_of(study: Study, title: str) -> str:
    """What can be said under a heading that has no findings."""
    asked = [each for each in study.choices if each.needs_situation]
    if not study.steward.games or (study.partial and title != "Gluts"):
        return "Not known: the study was stopped."
    if title == "Gluts":
        return f"None in {counted(study.steward.games, 'game')} by the steward."
    if title == "Not shown to pay":
        if not asked:
            return "Not tested: a situation is sought only for a building, a job or a threat."
        return "Every building, job and way of meeting a threat that was studied pays somewhere."
    if not any(each.usual.dealt for each in study.choices):
        return "Not known: the steward never took what was to be forbidden it."
    if title == "Must-haves" and not any(each.usual.won for each in study.choices):
        verb = "won" if study.steward.judged else "lasted"
        return f"Not known: the steward {verb} none of those games, even with every choice."
    if study.is_of_every_choice:
        return "None found."
    names = listed([choice_name(study.rules, each.key) for each in study.choices])
    return f"Not shown to be one: {names}. No other choice was tested."


def gluts_sought(rules: ColonyRules) -> list[Stock]:
    """Not gear, which is for keeping, nor those that a Charter asks to be saved."""
    goals = rules.goals.values() if rules.charter.enabled else ()
    saved = {path[-1] for goal in goals for path in names_in(goal.have) if path[0] == "stock"}
    added = [stock for stock in rules.stocks if stock not in (*NATIVE_STOCKS, *rules.gear)]
    return [stock for stock in (*_SPENT, *added) if stock not in saved]


def situation(study: Study, choice: Choice) -> str:
    """Where a choice pays, or why nothing can be said."""
    trial = choice.for_it
    if trial and choice.pays:
        games = counted(trial.contrast.scores.size, "fresh game")
        return f"{capital(trial.situation.words)}: {change(trial.gain)} over {games}."
    if trial and trial.is_over and not trial.is_complete:
        return (
            f"None found. It looked best {trial.situation.words}, but only "
            f"{trial.contrast.scores.size} of {trial.dealt} fresh games were like that."
        )
    if trial and trial.is_complete:
        return (
            f"None found. It looked best {trial.situation.words}, "
            f"but on fresh seeds it gave {change(trial.gain)}."
        )
    if study.partial:
        return "Not tested: the study was stopped."
    if not any(each.contrast.scores.squares for each in (choice.usual, *choice.searched)):
        return "None found. Forbidding it changed no score in the games tried, if it was taken."
    return "None found. No situation looked promising enough to test."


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
    needed = [choice for choice in study.choices if study.is_must_have(choice)]
    needed.sort(key=lambda each: (-each.usual.contrast.wins.mean, -each.usual.contrast.scores.mean))
    for choice in needed:
        contrast = choice.usual.contrast
        score = f"{abs(contrast.scores.mean):.0f} {'less' if contrast.scores.mean > 0 else 'more'}"
        yield (
            f"{choice_name(study.rules, choice.key)}: without, the steward "
            f"{'wins' if study.steward.judged else 'lasts'} {counted(contrast.wins.total, 'game')} "
            f"fewer in {contrast.wins.size}, and scores {score}."
        )


def _gluts(study: Study) -> Iterator[str]:
    tally = study.steward
    for stock in gluts_sought(study.rules):
        left, gained = tally.left[stock], tally.gained[stock]
        if left and left >= GLUT_AMOUNT * tally.games and left >= GLUT_SHARE * gained:
            unspent = words.amount(study.rules, stock, round(left / tally.games))
            yield (
                f"The steward ends with {unspent} unspent "
                f"on average: {percent(left / gained)} of all that it ever had."
            )
    calendar, last = study.rules.calendar, study.batch.turns
    for year, idle in tally.idle_by_year().items():
        if idle >= IDLE_SHARE:
            is_cut_short = last and last < year * calendar.moons
            moons = f"open moons of year {year}" + (f", to turn {last}" if is_cut_short else "")
            yield f"In the {moons}, {percent(idle)} of hands are idle."


def _unproven(study: Study) -> Iterator[str]:
    if study.partial:
        return
    if unused := [each.key for each in study.choices if not each.usual.dealt]:
        names = [choice_name(study.rules, key) for key in unused]
        yield (
            f"Never taken in the steward’s {study.steward.games} ordinary games, whether for want "
            f"of an occasion, of worth or of skill: {listed(names)}."
        )
    for kind, title in KINDS.items():
        names = [
            choice_name(study.rules, choice.key)
            for choice in study.choices
            if choice.needs_situation and choice.key.startswith(kind) and not choice.pays
        ]
        if names:
            yield f"{title} for which no situation was found: {listed(names)}."
