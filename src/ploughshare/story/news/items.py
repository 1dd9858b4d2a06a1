"""Each kind of event as a line of news."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import dropwhile, groupby, takewhile
from typing import Literal, NamedTuple

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Cause, Changed, Event
from ploughshare.colony.forecast import past_the_end
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Verdict
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of, losses, wares
from ploughshare.story.table.rulings import ruling_words
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast, Casts
from ploughshare.story.text.grammar import agree, capital, counted, listed, sentence
from ploughshare.story.text.lines import filled
from ploughshare.story.text.words import NEIGHBOURS, a_building, area_name, goods_listed

Tone = Literal["good", "bad", "plain"]


class Item(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    faces: Faces = ()


class _Scene(NamedTuple):
    rules: ColonyRules
    cast: Cast
    events: Sequence[Event]
    last: bool
    """The game ended in this moon, so nothing is said of the next."""


def _item(text: str, tone: Tone = "plain", faces: Faces = ()) -> Item:
    return Item(sentence(text), tone, faces)


def items(
    rules: ColonyRules, casts: Casts, events: Sequence[Event], *, last: bool = False
) -> Iterator[tuple[Event, Item]]:
    """In the order in which they happened, each with the event that it tells."""
    for _, alike in groupby(_forging_as_one(events), _likeness):
        run = list(alike)
        if changes := each_of(Changed, run):
            yield from [(run[0], item) for item in _tally(rules, changes[0].cause, changes)]
        elif sites := each_of(happened.SiteWorked, run):
            yield from [(run[0], item) for item in _built(rules, sites)]
        else:
            for event in run:
                scene = _Scene(casts.rules_at(event, rules), casts.at(event), events, last)
                yield from [(event, item) for item in _tell(event, scene)]


def notices(rules: ColonyRules, casts: Casts, events: Sequence[Event]) -> Iterator[Item]:
    """Changes of job and new skills: one short line each."""

    def who(settlers: Sequence[int], when: Event) -> str:
        count = len(set(settlers))
        return casts.at(when).name(settlers[0]) if count == 1 else counted(count, "settler")

    moves = [each for each in each_of(happened.JobsChanged, events) if not each.ordered]
    jobs = {settler: job for each in moves for settler, job in each.jobs.items()}
    if idle := [settler for settler, job in jobs.items() if job == "idle"]:
        yield _item(f"{who(idle, moves[0])} had no work to go on with")
    if learnt := each_of(happened.Learnt, events):
        skills = {each.skill for each in learnt}
        at = (
            words.skill_name(rules, learnt[0].skill)
            if len(skills) == 1
            else f"{len(skills)} skills"
        )
        yield _item(
            f"{who([each.settler for each in learnt], learnt[0])} became Proficient in {at}"
        )
    if back := [settler for settler, job in jobs.items() if job != "idle"]:
        yield _item(f"{who(back, moves[0])} went back to former work")


def _likeness(event: Event) -> object:
    return event.cause if isinstance(event, Changed) else type(event)


def _forging_as_one(events: Sequence[Event]) -> list[Event]:
    forged = each_of(happened.Forged, events)
    if len(forged) < 2:
        return list(events)
    first = events.index(forged[0])
    later = [each for each in events[first:] if not isinstance(each, happened.Forged)]
    return [*events[:first], happened.Forged(0, 0, 0, 0, wares(forged)), *later]


_GAINS: Mapping[Cause, str] = {
    "harvest_home": "the harvest home brought {}",
    "gift": "the new year's ship brought {}",
    "campaign": "the government owes you {}",
}
_LOSSES: Mapping[Cause, str] = {
    # A camp's price is told with its going.
    **dict.fromkeys(("drought",), "it cost {}"),
    "pests": "they ate {}",
    "horn": "the raiders burnt {}",
    "campaign": "the army took {}",
    "sortie": "the sortie lost {}",
    "pirates": "they carried off {}",
    "fire": "the flames took {}",
}


def _tally(rules: ColonyRules, cause: Cause, run: list[Changed]) -> Iterator[Item]:
    lost = {each.stock: -each.amount for each in run if each.amount < 0}
    gained = {each.stock: each.amount for each in run if each.amount > 0}
    if cause == "owed":
        yield _item(f"{goods_listed(rules, lost)} went to make up for the drought", "bad")
    elif lost and cause in _LOSSES:
        yield _item(_LOSSES[cause].format(goods_listed(rules, lost)), "bad")
    if gained and cause in _GAINS:
        yield _item(_GAINS[cause].format(goods_listed(rules, gained)), "good")


@singledispatch
def _tell(event: object, scene: _Scene) -> Iterator[Item]:
    """An event with no teller of its own is not news, as the player's own orders mostly are."""
    yield from ()


@_tell.register
def _founded(event: happened.Founded, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{counted(len(event.settlers), 'settler')} came ashore", "good")


@_tell.register
def _hunted(event: happened.Hunted, scene: _Scene) -> Iterator[Item]:
    bag = goods_listed(scene.rules, {"food": sum(event.food)})
    yield _item(f"the hunt brought {bag}", "plain", event.faces)


def _built(rules: ColonyRules, sites: Sequence[happened.SiteWorked]) -> Iterator[Item]:
    finished = Counter((each.kind, each.area) for each in sites if each.finished)
    for (kind, area), count in finished.items():
        where = f" in {area_name(area)}" if area else ""
        what = f"{a_building(rules, kind, count)} {agree(count, 'was', 'were')}"
        yield _item(f"{what} finished{where}", "good")


@_tell.register
def _forged(event: happened.Forged, scene: _Scene) -> Iterator[Item]:
    yield _item(f"the forge made {goods_listed(scene.rules, wares([event]))}")


@_tell.register
def _elected(event: happened.Elected, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{scene.cast.name(event.settler)} was elected Governor", "good")


@_tell.register
def _feasted(event: happened.Feasted, scene: _Scene) -> Iterator[Item]:
    yield _item("the colony held a feast", "good")


@_tell.register
def _happened(event: happened.Happened, scene: _Scene) -> Iterator[Item]:
    record = scene.rules.events[event.event]
    if record.text:
        yield Item(filled(scene.rules, scene.cast, record.text, event.slots), record.tone)
    price = scene.rules.pirates.navy_cost
    if event.event == "campaign" and scene.rules.campaign.favours and price.get("favours"):
        yield _item(
            f"help earns Favours: for {goods_listed(scene.rules, price)}, the Navy lifts a blockade"
        )


@_tell.register
def _said(event: happened.Said, scene: _Scene) -> Iterator[Item]:
    yield Item(filled(scene.rules, scene.cast, event.line, event.slots), event.tone)


@_tell.register
def _answered(event: happened.CampaignAnswered, scene: _Scene) -> Iterator[Item]:
    if event.lent and scene.last:
        yield _item(f"the colony lent it {scene.cast.names(event.lent)}")
    elif event.lent:
        moons = counted(scene.rules.campaign.lent_moons, "moon")
        yield _item(f"{scene.cast.names(event.lent)} will march with it for {moons}")


@_tell.register
def _warned(event: happened.NeighboursWarned, scene: _Scene) -> Iterator[Item]:
    rules, horn = scene.rules, event.horn_turn
    turn = event.embargo_until - rules.campaign.embargo_moons
    yield _item(f"you warned {NEIGHBOURS} instead")
    if rules.campaign.embargo_moons and past_the_end(rules, turn, event.embargo_until + 1):
        yield _item("no more trade can be done before the Charter is judged", "bad")
    elif rules.campaign.embargo_moons:
        yield _item(f"all trade stops until {words.date(rules, event.embargo_until + 1)}", "bad")
    if rules.campaign.warning == "turns_camp":
        yield _item("in thanks, they will turn the next hostile band away", "good")
    elif horn and past_the_end(rules, turn, horn):
        yield _item("they thank you, but no horn is left to foretell before the Charter")
    elif horn:
        when = words.date(rules, horn)
        yield _item(f"in thanks, they tell you when the horn will sound: {when}", "good")


@_tell.register
def _camp_set(event: happened.CampSet, scene: _Scene) -> Iterator[Item]:
    area, dice = area_name(event.area), f"{event.dice}d{scene.rules.horn.sides}"
    if event.grew:
        yield _item(f"more raiders joined the camp in {area}; its strength is now {dice}", "bad")
    else:
        yield _item(f"a hostile band camped in {area}, with a strength of {dice}", "bad")
        yield _item("until it goes, it stops newcomers, trade by land and unguarded mines", "bad")


@_tell.register
def _turned_away(event: happened.CampTurnedAway, scene: _Scene) -> Iterator[Item]:
    if event.by == "neighbours":
        yield _item(f"{NEIGHBOURS} remembered your warning, and turned a hostile band away", "good")
    else:
        yield _item("a hostile band found all the land guarded, and moved on", "good")


@_tell.register
def _camp_gone(event: happened.CampGone, scene: _Scene) -> Iterator[Item]:
    how = "was driven from"
    if event.paid:
        # The price is told in the same line, since a page may sort the news.
        _, *later = dropwhile(lambda each: each is not event, scene.events)
        price = losses(takewhile(lambda each: isinstance(each, Changed), later), "camp")
        how = f"was paid {goods_listed(scene.rules, price)} to leave"
    yield _item(f"the hostile band {how} {area_name(event.area)}", "good")


@_tell.register
def _fell_sick(event: happened.FellSick, scene: _Scene) -> Iterator[Item]:
    work = f"{counted(event.moons, 'moon')} of work"
    sick = counted(len(event.settlers), "settler")
    cost = "" if scene.last else f", and will miss {work}"
    yield _item(f"{sick} fell ill{cost}", "bad", event.faces)
    if event.settlers:
        yield _item(f"in bed: {scene.cast.names(event.settlers, 6)}")


@_tell.register
def _navy(event: happened.NavyAwaited, scene: _Scene) -> Iterator[Item]:
    if event.came:
        called = "" if event.faces else " at your call"
        yield _item(f"the Navy came{called}, and lifted the blockade", "good", event.faces)
    else:
        yield _item("the Navy did not come; the blockade holds", "bad", event.faces)


@_tell.register
def _burnt(event: happened.BuildingBurnt, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{a_building(scene.rules, event.kind)} burnt down", "bad")


@_tell.register
def _spoilt(event: happened.SitesSpoilt, scene: _Scene) -> Iterator[Item]:
    less = words.amount(scene.rules, event.stock, event.amount)
    yield _item(f"the sites can still be built, but would give back {less} less", "bad")


@_tell.register
def _owed(event: happened.FoodOwed, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{event.food} Food that withered was already spent, and had to be made up", "bad")


@_tell.register
def _quarrelled(event: happened.Quarrelled, scene: _Scene) -> Iterator[Item]:
    if event.feud:
        yield _item(f"the {listed(event.feud)} families are at feud", "bad", event.faces)
        yield _item("until it ends, Hardship grows and nobody arrives", "bad")
    else:
        yield _item("a quarrel stayed within the family, and blew over", "plain", event.faces)


@_tell.register
def _peace(event: happened.PeaceSought, scene: _Scene) -> Iterator[Item]:
    families = f"the {listed(event.families)} families"
    if event.ended:
        yield _item(f"{families} made peace", "good", event.faces)
    else:
        yield _item(f"{families} are still at feud", "bad", event.faces)


@_tell.register
def _fought(event: happened.Fought, scene: _Scene) -> Iterator[Item]:
    odds = f", {event.force.strength} against {event.enemy}" if event.faces else ""
    tone: Tone = "good" if event.won else "bad"
    if event.fight == "horn":
        yield _item(f"the line {'held' if event.won else 'broke'} at the horn{odds}", tone)
    elif event.fight == "sortie":
        yield _item(f"the sortie {'won' if event.won else 'fell back'}{odds}", tone, event.faces)
    else:
        outcome = "the town beat off the pirates" if event.won else "pirates broke into the town"
        yield _item(outcome + odds, tone, event.faces)
        yield _item("until the Navy comes, they stop newcomers and the homeland's trade", "bad")
    if event.wounded:
        hurt = f"{scene.cast.names(event.wounded)} {agree(len(event.wounded), 'was', 'were')}"
        yield _item(f"{hurt} wounded", "bad")


@_tell.register
def _ate(event: happened.Ate, scene: _Scene) -> Iterator[Item]:
    if event.missing:
        yield _item(f"the colony went hungry, {event.missing} Food short", "bad")


@_tell.register
def _wintered(event: happened.Wintered, scene: _Scene) -> Iterator[Item]:
    woes = [f"{counted(event.cold_houses, 'house')} had no firewood"] * (event.cold_houses > 0)
    woes += [f"{counted(event.homeless, 'settler')} slept in the snow"] * (event.homeless > 0)
    if woes:
        yield _item(listed(woes), "bad", event.faces)


@_tell.register
def _hardship(event: happened.HardshipChanged, scene: _Scene) -> Iterator[Item]:
    """A moon's changes make one line, so that sorting the news cannot leave a stale figure last."""
    changes = each_of(happened.HardshipChanged, scene.events)
    if event is changes[0]:
        steps = [
            f"rose to {each.hardship} with {listed(each.woes).replace('feud', 'the feud')}"
            if each.change > 0
            else f"eased to {each.hardship}"
            for each in changes
        ]
        tone: Tone = "bad" if any(each.change > 0 for each in changes) else "good"
        yield _item(f"Hardship {', then '.join(steps)}", tone)


@_tell.register
def _parted(event: happened.Parted, scene: _Scene) -> Iterator[Item]:
    yield _item(
        f"{scene.cast.names(event.settlers, 6)} {words.departure_words(scene.rules, event.cause)}",
        "bad",
        event.faces,
    )


@_tell.register
def _year_ended(event: happened.YearEnded, scene: _Scene) -> Iterator[Item]:
    yield _item(f"Year {event.year} ended, and everyone is a year older")


@_tell.register
def _arrived(event: happened.Arrived, scene: _Scene) -> Iterator[Item]:
    if not event.settlers:
        why = "the tax kept newcomers away" if event.bonus < 0 else "nobody came"
        yield _item(f"the colony prospered, but {why}", "plain", event.faces)
        return
    families = list(scene.cast.families(event.settlers))
    who = f"the {listed(families)} {agree(len(families), 'family', 'families')}"
    if len(event.settlers) == 1:
        who = scene.cast.name(event.settlers[0])
    yield _item(f"{counted(len(event.settlers), 'settler')} arrived: {who}", "good", event.faces)


@_tell.register
def _explored(event: happened.Explored, scene: _Scene) -> Iterator[Item]:
    area, found = capital(area_name(event.number)), words.area_words(scene.rules, event.area)
    how = "was explored" if event.party else "is now known"
    yield _item(f"{area} {how}: {found}", "good" if event.area.ore else "plain", event.faces)


@_tell.register
def _ruled(event: Ruled, scene: _Scene) -> Iterator[Item]:
    yield _item(ruling_words(scene.rules, scene.cast.colony, event))


_ENDINGS: Mapping[Verdict, Item] = {
    "won": Item("The Charter is won.", "good"),
    "missed": Item("The Charter's terms were not met.", "bad"),
    "lost": Item("Too few settlers remain: the colony is lost.", "bad"),
    "given_up": Item("The colony was given up."),
}


@_tell.register
def _ended(event: happened.Ended, scene: _Scene) -> Iterator[Item]:
    yield _ENDINGS[event.ending.verdict]
