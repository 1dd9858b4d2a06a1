"""Warnings about whatever the rules add, read from the forecast: supplies, statuses and goals."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ploughshare.colony.charter import terms
from ploughshare.colony.economy.places import places
from ploughshare.colony.events import Changed, Parted, Spoilt, Unsupplied, cause_of
from ploughshare.colony.forecast import Forecast, forecast
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice.bargain import judged
from ploughshare.story.advice.outlook import FAR_SHORT, Caution, Outlook, caution
from ploughshare.story.advice.pace import is_of_horns
from ploughshare.story.news.history import each_of
from ploughshare.story.news.items import unsupplied_words
from ploughshare.story.rulebook import difficulty_entry, job_entry
from ploughshare.story.rulebook.events import is_told
from ploughshare.story.text import words
from ploughshare.story.text.grammar import article, counted, listed, share

_LAST_CALL = 3
"""Moons before the Charter is judged in which any gap is worth a warning."""
_TOLD_ELSEWHERE = ("settlers", "stock.harvest", "stock.thalers", "governed")
"""Goals that grow too unevenly for a pace, or have warnings of their own."""


def unsupplied(outlook: Outlook) -> Iterator[Caution]:
    """Each job or building that will lack what it takes, at the first moon in which it will."""
    rules, colony, ahead = outlook
    first: dict[tuple[str, str], tuple[int, Unsupplied]] = {}
    for moon in ahead[:2]:
        for each in each_of(Unsupplied, moon.events):
            first.setdefault((each.cause, each.subject), (moon.turn, each))
    for (cause, key), (turn, event) in first.items():
        who, wanted = unsupplied_words(rules, event)
        does = "make nothing" if cause == "work" else "stand idle"
        text = f"{who} will {does} {outlook.when(turn)}, for want of {wanted}"
        rule = job_entry(key) if cause == "work" else f"building-{key}"
        yield caution(f"unsupplied_{cause}_{key}", rule, text, urgent=turn == colony.turn)


def statuses(outlook: Outlook) -> Iterator[Caution]:
    """What a status will take this moon, and the workers who would prevent it, if any would."""
    rules, colony, ahead = outlook
    for key in sorted(colony.statuses):
        if not (loss := _loss(rules, key, ahead[0])):
            continue
        remedy = _remedy(outlook, key)
        # A price that is paid for ever, as a Governor's is, would crowd out the rest.
        if not remedy and rules.warbands and colony.statuses[key] >= UNLIMITED:
            continue
        name = words.record_name(rules, "statuses", key)
        rule = f"status-{key}" if is_told(rules, key) else difficulty_entry(key)
        takes = f"“{name}” takes"
        if not rules.statuses[key].name:
            takes = f"{name.lower()} {'take' if name.endswith('s') else 'takes'}"
        if remedy:
            yield caution(key, rule, f"set {remedy}, or {takes} {loss}", urgent=True)
        else:
            yield caution(key, rule, f"{takes} {loss} this moon")


def _loss(rules: ColonyRules, status: str, moon: Forecast) -> str:
    cause = cause_of(status)
    lost: Counter[str] = Counter()
    for change in each_of(Changed, moon.events):
        if change.cause == cause and change.amount < 0:
            lost[change.stock] -= change.amount
    crop = [e for e in each_of(Spoilt, moon.events) if (e.cause, e.what) == (cause, "crop")]
    goods = f"{share(crop[0].one_in)} of the crop" if crop else words.goods_listed(rules, lost)
    gone = sum([len(each.settlers) for each in each_of(Parted, moon.events) if each.cause == cause])
    return listed([goods] * bool(lost) + [counted(gone, "settler")] * bool(gone))


def _remedy(outlook: Outlook, status: str) -> str:
    """A job for which the status makes room, if filling it stops the loss."""
    rules, colony, _ = outlook
    opened = [number.partition(".") for number in rules.statuses[status].modifies]
    for job in [job for what, _, job in opened if what == "places" and colony.stage == "work"]:
        room, counts = min(places(rules, colony)[job], colony.size), colony.people.counts
        free = [s for s in colony.people.settlers if s.condition == "fit" and s.job != job]
        # A crop that nobody grows cannot be lost, so its hands are moved last.
        free.sort(key=lambda each: each.job == "field")
        posted = [replace(each, job=job) for each in free[: max(0, room - counts[job])]]
        tried = replace(colony, people=colony.people.changed(posted))
        if posted and not _loss(rules, status, forecast(rules, tried)[0]):
            return _crew_of(rules, job, counts[job] + len(posted))
    return ""


def _crew_of(rules: ColonyRules, job: Job, count: int) -> str:
    """As in "a field watch of 2" or "2 trappers"."""
    crew = words.crew(rules, job)
    counts = crew == words.worker(rules, job, 2)
    return words.workers(rules, job, count) if counts else f"{article(crew)} of {count}"


def goals(outlook: Outlook) -> Iterator[Caution]:
    """From the Charter's half-way point, those that the present rate leaves far short."""
    rules, colony, ahead = outlook
    if not (ends := judged(rules, colony)) or colony.turn <= (last := ends[-1]) // 2:
        return
    within = [moon for moon in ahead if moon.turn <= last]
    later = {term.what: term for term in terms(rules, within[-1].after)}
    left = last - colony.turn + 1
    for term in terms(rules, colony):
        if rules.goals[term.what].have.strip() in _TOLD_ELSEWHERE or term.what not in later:
            continue
        if is_of_horns(rules, term.what):
            continue
        gain, need = later[term.what].have - term.have, later[term.what].need
        reached = max(0, term.have + gain * left // len(within))
        name, charter = words.record_name(rules, "goals", term.what), outlook.noun("charter")
        if reached >= need * (1 if left <= _LAST_CALL else FAR_SHORT):
            continue
        if need == 1:
            text = f"the {charter} asks for “{name}”, which is not yet in sight"
        else:
            text = f"at this pace, “{name}” will reach {reached} of the {charter}'s {need}"
        yield caution(f"goal_{term.what}", "T5", text, urgent=outlook.is_last_moon)
