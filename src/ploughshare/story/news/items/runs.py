"""A moon's events in order, with those that are alike told together."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from ploughshare.colony import events as happened
from ploughshare.colony.events import CAUSES, Cause, Changed, Event
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of, horns
from ploughshare.story.news.items.teller import Item, Scene, item, tell
from ploughshare.story.news.items.work import built
from ploughshare.story.text import words
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.grammar import counted
from ploughshare.story.text.names import goods_listed
from ploughshare.story.text.war import (
    band_name,
    breakage_words,
    plunder_words,
)


def items(
    rules: ColonyRules,
    casts: Casts,
    events: Sequence[Event],
    *,
    last: bool = False,
    on_card: bool = False,
) -> Iterator[tuple[Event, Item]]:
    """In the order in which they happened, each with the event that it tells."""
    rolled: list[happened.DiceRolled] = []
    for run in _runs(events):
        if isinstance(run[0], happened.DiceRolled):
            rolled.append(run[0])
            continue
        scene = Scene(casts.rules_at(run[0], rules), casts.at(run[0]), events, last)
        for told in _told(run, scene, on_card):
            faces = tuple([face for each in rolled for face in each.faces])
            yield run[0], replace(told, faces=faces + told.faces)
            rolled = []
    if rolled:
        faces = tuple([face for each in rolled for face in each.faces])
        about = "" if on_card else f" for “{words.cause_name(rules, rolled[0].source)}”"
        yield rolled[0], item(f"the dice were rolled{about}", "plain", faces)


def _runs(events: Sequence[Event]) -> Iterator[list[Event]]:
    """Events that share a line: one cause's changes, or the builders' work."""
    for likeness, alike in groupby(events, _likeness):
        run = list(alike)
        yield from [run] if likeness else [[each] for each in run]


def _likeness(event: Event) -> object:
    return event.cause if isinstance(event, Changed) else isinstance(event, happened.SiteWorked)


def _told(run: list[Event], scene: Scene, on_card: bool) -> Iterator[Item]:
    if changes := each_of(Changed, run):
        return _tally(scene, changes, on_card)
    if sites := each_of(happened.SiteWorked, run):
        return built(scene, sites)
    return tell(run[0], scene)


def notices(rules: ColonyRules, casts: Casts, events: Sequence[Event]) -> Iterator[Item]:
    """Changes of job and new skills: one short line each."""

    def who(settlers: Sequence[int], when: Event) -> str:
        count = len(set(settlers))
        return casts.at(when).name(settlers[0]) if count == 1 else counted(count, "settler")

    moves = [each for each in each_of(happened.JobsChanged, events) if not each.ordered]
    jobs = {settler: job for each in moves for settler, job in each.jobs.items()}
    if idle := [settler for settler, job in jobs.items() if job == "idle"]:
        yield item(f"{who(idle, moves[0])} had no work to go on with")
    if learnt := each_of(happened.Learnt, events):
        skills = {each.skill for each in learnt}
        at = (
            words.skill_name(rules, learnt[0].skill)
            if len(skills) == 1
            else f"{len(skills)} skills"
        )
        yield item(
            f"{who([each.settler for each in learnt], learnt[0])} became "
            f"{words.noun(rules, 'proficient')} in {at}"
        )
    if back := [settler for settler, job in jobs.items() if job != "idle"]:
        yield item(f"{who(back, moves[0])} went back to former work")


def _tally(scene: Scene, run: list[Changed], on_card: bool) -> Iterator[Item]:
    rules = scene.rules
    lost: Counter[str] = Counter()
    gained: Counter[str] = Counter()
    for each in run:
        (gained if each.amount > 0 else lost)[each.stock] += abs(each.amount)
    took, brought = _doings(rules, run[0].cause, on_card)
    if run[0].cause == "breakage":
        yield item(f"the fight {breakage_words(rules, lost)}", "bad")
        return
    bands = [each.force.band for each in horns(scene.events) if each.force.band]
    if run[0].cause == "horn" and bands:
        yield item(f"{band_name(rules, bands[0])} {plunder_words(rules, lost)}", "bad")
        return
    if any(scene.after(each)[0] is run[0] for each in each_of(happened.Chose, scene.events[:-1])):
        took = "it cost"
    if lost and took:
        yield item(f"{took} {goods_listed(rules, lost)}", "bad")
    if gained and brought:
        yield item(f"{brought} {goods_listed(rules, gained)}", "good")


def _doings(rules: ColonyRules, cause: Cause, on_card: bool) -> tuple[str, str]:
    """What comes before the goods lost, and before those gained. Empty if they are not news."""
    native: Mapping[Cause, tuple[str, str]] = {
        "harvest_home": ("", f"{harvest_home(rules)} brought"),
        "wear": ("the year's work wore out", ""),
        "gift": ("", "the new year's ship brought"),
        "shipment": ("", "what was ordered has come:"),
        "campaign": (f"the {words.noun(rules, 'army')} took", "the government owes you"),
        "horn": (f"the {words.noun(rules, 'raiders', 2)} burnt", ""),
        "sortie": ("the sortie lost", ""),
        "pirates": ("they carried off", ""),
        "owed": ("the debt for the spoilt crop took", ""),
    }
    # A camp's price is told with its going.
    if cause in native or cause in CAUSES or (cause == "camp" and not on_card):
        return native.get(cause, ("", ""))
    if on_card:
        return "the colony lost", "the colony gained"
    name = words.cause_name(rules, cause)
    return f"{name} cost the colony", f"{name} brought the colony"


def harvest_home(rules: ColonyRules) -> str:
    harvest = words.noun(rules, "harvest")
    return "the harvest home" if harvest == "Harvest" else f"the year's {harvest}"
