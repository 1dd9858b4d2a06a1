"""Each kind of event as a line of news."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import dropwhile, groupby, takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony import events as happened
from ploughshare.colony.economy.production import goods_of
from ploughshare.colony.events import CAUSES, Cause, Changed, Event
from ploughshare.colony.forecast import past_the_end
from ploughshare.colony.referee.events import Ruled
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.effects import Tone
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.news import rumours
from ploughshare.story.news.episodes import mechanics
from ploughshare.story.news.history import each_of, horns, losses, wares
from ploughshare.story.news.leads import label
from ploughshare.story.table.rulings import ruling_words
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast, Casts
from ploughshare.story.text.departures import departure_words
from ploughshare.story.text.effects import status_words
from ploughshare.story.text.grammar import agree, capital, counted, listed, sentence, signed
from ploughshare.story.text.lines import filled
from ploughshare.story.text.modifiers import modifier_words
from ploughshare.story.text.standing import failed_words, followed_words, is_waiting
from ploughshare.story.text.war import (
    band_name,
    breakage_words,
    patterns_words,
    plunder_words,
    saviours,
)
from ploughshare.story.text.words import a_building, area_name, goods_listed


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

    def noun(self, key: str, count: int = 1) -> str:
        return words.noun(self.rules, key, count)

    def area(self, number: int) -> str:
        return area_name(number, self.cast.colony.land)

    def after(self, event: Event) -> list[Event]:
        return list(dropwhile(lambda each: each is not event, self.events))[1:]

    def turn(self, event: Event) -> int:
        """A card's events do not say which moon they are of, and are taken for the present one."""
        if later := each_of(happened.MoonOpened, self.after(event)):
            return later[0].turn - 1
        opened = each_of(happened.MoonOpened, self.events)
        return opened[-1].turn if opened else self.cast.colony.turn

    def second_visit(self, event: Event) -> int:
        """The turn on which the band of that event's year comes back, or else 0."""
        year = rumours.of_that_year(self.rules, self.cast.colony, self.turn(event))
        return year.again if year else 0


def _item(text: str, tone: Tone = "plain", faces: Faces = ()) -> Item:
    return Item(sentence(text), tone, faces)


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
        scene = _Scene(casts.rules_at(run[0], rules), casts.at(run[0]), events, last)
        for item in _told(run, scene, on_card):
            faces = tuple([face for each in rolled for face in each.faces])
            yield run[0], replace(item, faces=faces + item.faces)
            rolled = []
    if rolled:
        faces = tuple([face for each in rolled for face in each.faces])
        about = "" if on_card else f" for “{words.cause_name(rules, rolled[0].source)}”"
        yield rolled[0], _item(f"the dice were rolled{about}", "plain", faces)


def _runs(events: Sequence[Event]) -> Iterator[list[Event]]:
    """Events that share a line: one cause's changes, or the builders' work."""
    for likeness, alike in groupby(events, _likeness):
        run = list(alike)
        yield from [run] if likeness else [[each] for each in run]


def _likeness(event: Event) -> object:
    return event.cause if isinstance(event, Changed) else isinstance(event, happened.SiteWorked)


def _told(run: list[Event], scene: _Scene, on_card: bool) -> Iterator[Item]:
    if changes := each_of(Changed, run):
        return _tally(scene, changes, on_card)
    if sites := each_of(happened.SiteWorked, run):
        return _built(scene, sites)
    return _tell(run[0], scene)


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
            f"{who([each.settler for each in learnt], learnt[0])} became "
            f"{words.noun(rules, 'proficient')} in {at}"
        )
    if back := [settler for settler, job in jobs.items() if job != "idle"]:
        yield _item(f"{who(back, moves[0])} went back to former work")


def _tally(scene: _Scene, run: list[Changed], on_card: bool) -> Iterator[Item]:
    rules = scene.rules
    lost: Counter[str] = Counter()
    gained: Counter[str] = Counter()
    for each in run:
        (gained if each.amount > 0 else lost)[each.stock] += abs(each.amount)
    took, brought = _doings(rules, run[0].cause, on_card)
    if run[0].cause == "breakage":
        yield _item(f"the fight {breakage_words(rules, lost)}", "bad")
        return
    bands = [each.force.band for each in horns(scene.events) if each.force.band]
    if run[0].cause == "horn" and bands:
        yield _item(f"{band_name(rules, bands[0])} {plunder_words(rules, lost)}", "bad")
        return
    if any(scene.after(each)[0] is run[0] for each in each_of(happened.Chose, scene.events[:-1])):
        took = "it cost"
    if lost and took:
        yield _item(f"{took} {goods_listed(rules, lost)}", "bad")
    if gained and brought:
        yield _item(f"{brought} {goods_listed(rules, gained)}", "good")


def _doings(rules: ColonyRules, cause: Cause, on_card: bool) -> tuple[str, str]:
    """What comes before the goods lost, and before those gained. Empty if they are not news."""
    native: Mapping[Cause, tuple[str, str]] = {
        "harvest_home": ("", f"{harvest_home(rules)} brought"),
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


def _built(scene: _Scene, sites: Sequence[happened.SiteWorked]) -> Iterator[Item]:
    finished = Counter((each.kind, each.area) for each in sites if each.finished)
    for (kind, area), count in finished.items():
        where = f" in {scene.area(area)}" if area else ""
        what = f"{a_building(scene.rules, kind, count)} {agree(count, 'was', 'were')}"
        yield _item(f"{what} finished{where}", "good")


@_tell.register
def _forged(event: happened.Forged, scene: _Scene) -> Iterator[Item]:
    """A moon's forging makes one line."""
    if event is each_of(happened.Forged, scene.events)[0]:
        rules, used = scene.rules, losses(scene.events, "forge")
        fuel = {stock: used[stock] for stock in rules.forge.fuel if stock in used}
        burnt = f", and burnt {goods_listed(rules, fuel)}" if fuel else ""
        yield _item(f"the forge made {goods_listed(rules, wares(scene.events))}{burnt}")


@_tell.register
def _order_followed(event: happened.OrderFollowed, scene: _Scene) -> Iterator[Item]:
    """The forge has a line of its own."""
    if event.errand != "forge":
        how = "as planned" if event.errand == "plan" else "by standing order"
        yield _item(f"{how}, we {followed_words(scene.rules, event)}")


@_tell.register
def _order_failed(event: happened.OrderFailed, scene: _Scene) -> Iterator[Item]:
    harmless = event.errand == "sell" or is_waiting(event)
    yield _item(failed_words(scene.rules, event), "plain" if harmless else "bad")


@_tell.register
def _elected(event: happened.Elected, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{scene.cast.name(event.settler)} was elected {scene.noun('governor')}", "good")


@_tell.register
def _feasted(event: happened.Feasted, scene: _Scene) -> Iterator[Item]:
    yield _item("the colony held a feast", "good")


@_tell.register
def _table_rolled(event: happened.TableRolled, scene: _Scene) -> Iterator[Item]:
    if event.event == "quiet" and len(scene.events) == 1:
        yield _item("nothing came of it")


@_tell.register
def _happened(event: happened.Happened, scene: _Scene) -> Iterator[Item]:
    rules = scene.rules
    if (record := rules.events.get(event.event)) and record.text:
        yield Item(filled(rules, scene.cast, record.text, event.slots), record.tone)
    price = rules.pirates.navy_cost
    earns = rules.campaign.favours and price.get("favours")
    if earns and "campaign" in mechanics(rules, event.event):
        lifts = f"for {goods_listed(rules, price)}, the {scene.noun('navy')} lifts a blockade"
        yield _item(f"help earns {scene.noun('favours', 2)}: {lifts}")


@_tell.register
def _chose(event: happened.Chose, scene: _Scene) -> Iterator[Item]:
    yield Item(f"You chose “{label(scene.rules, scene.cast, event) or event.option}”.")


@_tell.register
def _said(event: happened.Said, scene: _Scene) -> Iterator[Item]:
    yield Item(filled(scene.rules, scene.cast, event.line, event.slots), event.tone)


@_tell.register
def _tested(event: happened.Tested, scene: _Scene) -> Iterator[Item]:
    helped = f" with {signed(event.plus)}" if event.plus else ""
    roll = f"the roll came to {event.total}{helped}, and {event.against} was needed"
    outcome = "a success" if event.passed else "a failure"
    yield _item(f"{outcome}: {roll}", "good" if event.passed else "bad", event.faces)


@_tell.register
def _share_taken(event: happened.Spoilt, scene: _Scene) -> Iterator[Item]:
    """What a share came to is told by the events that follow it, unless it came to nothing."""
    crop = event.what == "crop"
    match scene.after(event)[:1]:
        case [happened.FoodOwed() | happened.SitesSpoilt()]:
            return
        case [Changed(stock, amount, event.cause)] if amount < 0 and (crop or stock == event.what):
            return
    what = "crop" if crop else words.stock_name(scene.rules, event.what)
    many = not crop and what != words.stock_name(scene.rules, event.what, 1)
    yield _item(f"there {'were too few' if many else 'was too little'} {what} to lose", "good")


@_tell.register
def _given(event: happened.BuildingGiven, scene: _Scene) -> Iterator[Item]:
    where = f" in {scene.area(event.area)}" if event.area else ""
    yield _item(f"the colony gained {a_building(scene.rules, event.kind)}{where}", "good")


@_tell.register
def _status_began(event: happened.StatusBegan, scene: _Scene) -> Iterator[Item]:
    rules, name = scene.rules, words.record_name(scene.rules, "statuses", event.status)
    open_ended = event.until >= UNLIMITED or scene.last
    if (
        event.until >= UNLIMITED
        and event.status in rules.statuses
        and any(patterns_words(rules, event.status))
    ):
        began = f"“{name}” was learnt"
    elif open_ended or past_the_end(rules, scene.cast.colony.turn, event.until):
        began = f"“{name}” began"
    else:
        began = f"“{name}” lasts to the end of {words.date(rules, event.until)}"
    does = "; ".join(status_words(rules, event.status)) if event.status in rules.statuses else ""
    yield _item(f"{began}: {does}" if does and not scene.last else began)


@_tell.register
def _status_ended(event: happened.StatusEnded, scene: _Scene) -> Iterator[Item]:
    yield _item(f"“{words.record_name(scene.rules, 'statuses', event.status)}” came to an end")


@_tell.register
def _trait(event: happened.TraitChanged, scene: _Scene) -> Iterator[Item]:
    rules, trait = scene.rules, scene.rules.traits.get(event.trait)
    name = words.record_name(rules, "traits", event.trait)
    told = f"{scene.cast.names(event.settlers, 6)} {'gained' if event.borne else 'lost'}"
    does = modifier_words(rules, trait.modifies, trait.shuts, own=True) if trait else []
    yield _item(f"{told} the trait “{name}”" + f": {'; '.join(does)}" * bool(does and event.borne))


@_tell.register
def _shifted(event: happened.Shifted, scene: _Scene) -> Iterator[Item]:
    name, up = words.record_name(scene.rules, "standings", event.standing), event.change > 0
    level = words.level_name(scene.rules, event.standing, event.level)
    yield _item(f"{name} {'rose' if up else 'fell'} to “{level}”", "good" if up else "bad")


@_tell.register
def _cut_short(event: happened.CutShort, scene: _Scene) -> Iterator[Item]:
    name = words.cause_name(scene.rules, event.source)
    if event is next(each for each in scene.events if each == event):
        yield _item(f"“{name}” was passed over, as there were too many events at once")


@_tell.register
def _produced(event: happened.Produced, scene: _Scene) -> Iterator[Item]:
    crew = words.worker(scene.rules, event.job, len(event.settlers))
    made = words.amount(scene.rules, event.stock, sum(event.amounts))
    yield _item(f"the {crew} brought in {made}", "plain", event.faces)


@_tell.register
def _unsupplied(event: happened.Unsupplied, scene: _Scene) -> Iterator[Item]:
    who, wanted = unsupplied_words(scene.rules, event)
    did = "made nothing" if event.cause == "work" else "stood idle"
    yield _item(f"{who} {did}, for want of {wanted}", "bad")


def unsupplied_words(rules: ColonyRules, event: happened.Unsupplied) -> tuple[str, str]:
    """Who or what went without, and what they take."""
    if event.cause == "work":
        who = words.workers(rules, event.subject, event.count)
        takes = goods_of(rules, "takes", event.subject)
    else:
        who = a_building(rules, event.subject, event.count)
        takes = tuple(rules.buildings[event.subject].takes)
    return who, listed([words.stock_name(rules, stock) for stock in takes], "or")


@_tell.register
def _answered(event: happened.CampaignAnswered, scene: _Scene) -> Iterator[Item]:
    if event.lent and scene.last:
        yield _item(f"the colony lent it {scene.cast.names(event.lent)}")
    elif event.lent:
        moons = counted(scene.rules.campaign.lent_moons, "moon")
        yield _item(f"{scene.cast.names(event.lent)} will march with it for {moons}")


@_tell.register
def _warned(event: happened.NeighboursWarned, scene: _Scene) -> Iterator[Item]:
    rules, horn, charter = scene.rules, event.horn_turn, scene.noun("charter")
    turn = event.embargo_until - rules.campaign.embargo_moons
    yield _item(f"you warned {scene.noun('neighbours')} instead")
    if rules.campaign.embargo_moons and past_the_end(rules, turn, event.embargo_until + 1):
        yield _item(f"no more trade can be done before the {charter} is judged", "bad")
    elif rules.campaign.embargo_moons:
        yield _item(f"all trade stops until {words.date(rules, event.embargo_until + 1)}", "bad")
    if rules.campaign.warning == "turns_camp":
        yield _item("in thanks, they will turn the next hostile band away", "good")
    elif rules.campaign.warning == "gives_sign":
        if each_of(happened.NameStruck, scene.after(event)[:1]):
            yield _item("in thanks, they tell you what their scouts have seen", "good")
        else:
            yield _item("they thank you, but can add nothing to what you know of the horn")
    elif horn and past_the_end(rules, turn, horn):
        yield _item(f"they thank you, but no horn is left to foretell before the {charter}")
    elif horn:
        when = words.date(rules, horn)
        yield _item(f"in thanks, they tell you when the horn will sound: {when}", "good")


@_tell.register
def _camp_set(event: happened.CampSet, scene: _Scene) -> Iterator[Item]:
    area, dice = scene.area(event.area), f"{event.dice}d{scene.rules.horn.sides}"
    if event.grew:
        more = f"more {scene.noun('raiders', 2)}"
        yield _item(f"{more} joined the camp in {area}; its strength is now {dice}", "bad")
    else:
        yield _item(f"a hostile band camped in {area}, with a strength of {dice}", "bad")
        yield _item("until it goes, it stops newcomers, trade by land and unguarded mines", "bad")


@_tell.register
def _turned_away(event: happened.CampTurnedAway, scene: _Scene) -> Iterator[Item]:
    if event.by == "neighbours":
        friends = scene.noun("neighbours")
        yield _item(f"{friends} remembered your warning, and turned a hostile band away", "good")
    else:
        yield _item("a hostile band found all the land guarded, and moved on", "good")


@_tell.register
def _camp_gone(event: happened.CampGone, scene: _Scene) -> Iterator[Item]:
    how = "was driven from"
    if event.paid:
        # The price is told in the same line, since a page may sort the news.
        later = scene.after(event)
        price = losses(takewhile(lambda each: isinstance(each, Changed), later), "camp")
        how = f"was paid {goods_listed(scene.rules, price)} to leave"
    yield _item(f"the hostile band {how} {scene.area(event.area)}", "good")


@_tell.register
def _went_away(event: happened.WentAway, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{scene.cast.names(event.settlers)} went away for {counted(event.moons, 'moon')}")


@_tell.register
def _fell_sick(event: happened.FellSick, scene: _Scene) -> Iterator[Item]:
    count, names = len(event.settlers), scene.cast.names(event.settlers, 6)
    misses = event.moons and not scene.last
    cost = f", and will miss {counted(event.moons, 'moon')} of work" if misses else ""
    if not count:
        yield _item("nobody was wounded" if event.wounded else "nobody fell ill", "good")
    elif event.wounded:
        yield _item(f"{names} {agree(count, 'was', 'were')} wounded{cost}", "bad")
    elif count == 1:
        yield _item(f"{names} fell ill{cost}", "bad")
    else:
        yield _item(f"{counted(count, 'settler')} fell ill{cost}", "bad")
        yield _item(f"in bed: {names}")


@_tell.register
def _navy(event: happened.NavyAwaited, scene: _Scene) -> Iterator[Item]:
    navy = f"the {scene.noun('navy')}"
    if event.came:
        called = "" if event.faces else " at your call"
        yield _item(f"{navy} came{called}, and lifted the blockade", "good", event.faces)
    else:
        yield _item(f"{navy} did not come; the blockade holds", "bad", event.faces)


@_tell.register
def _burnt(event: happened.BuildingBurnt, scene: _Scene) -> Iterator[Item]:
    yield _item(f"{a_building(scene.rules, event.kind)} burnt down", "bad")


@_tell.register
def _spoilt(event: happened.SitesSpoilt, scene: _Scene) -> Iterator[Item]:
    less = words.amount(scene.rules, event.stock, event.amount)
    yield _item(f"the sites can still be built, but would give back {less} less", "bad")


@_tell.register
def _owed(event: happened.FoodOwed, scene: _Scene) -> Iterator[Item]:
    food = words.amount(scene.rules, "food", event.food)
    yield _item(f"{food} that withered was already spent, and had to be made up", "bad")


@_tell.register
def _quarrelled(event: happened.Quarrelled, scene: _Scene) -> Iterator[Item]:
    if event.feud:
        yield _item(f"the {listed(event.feud)} families are at feud", "bad")
        yield _item(f"until it ends, {scene.noun('hardship')} grows and nobody arrives", "bad")
    else:
        yield _item("a quarrel stayed within the family, and blew over")


@_tell.register
def _peace(event: happened.PeaceSought, scene: _Scene) -> Iterator[Item]:
    families = f"the {listed(event.families)} families"
    if event.ended:
        yield _item(f"{families} made peace", "good", event.faces)
    else:
        yield _item(f"{families} are still at feud", "bad", event.faces)


@_tell.register
def _names_spoken(event: happened.NamesSpoken, scene: _Scene) -> Iterator[Item]:
    yield from map(_item, rumours.spoken(scene.rules, event))


@_tell.register
def _name_struck(event: happened.NameStruck, scene: _Scene) -> Iterator[Item]:
    year = rumours.of_that_year(scene.rules, scene.cast.colony, scene.turn(event))
    yield from map(_item, rumours.struck(scene.rules, year, event))


@_tell.register
def _horn_sounded(event: happened.HornSounded, scene: _Scene) -> Iterator[Item]:
    if event.band:
        again = scene.second_visit(event) == scene.turn(event)
        yield _item(rumours.sounded(scene.rules, event, again=again))


@_tell.register
def _horn_passed(event: happened.HornPassed, scene: _Scene) -> Iterator[Item]:
    yield _item(rumours.passed(scene.rules, event), "good")


@_tell.register
def _fought(event: happened.Fought, scene: _Scene) -> Iterator[Item]:
    odds = f", {event.force.strength} against {event.enemy}" if event.faces else ""
    tone: Tone = "good" if event.won else "bad"
    if event.foe:
        foe = words.worded(scene.rules, event.foe)
        outcome = f"the town beat off {foe}" if event.won else f"{foe} got the better of the town"
        yield _item(outcome + odds, tone, event.faces)
    elif event.fight == "horn":
        yield _item(f"the line {'held' if event.won else 'broke'} at the horn{odds}", tone)
        if event.force.band and (turn := scene.second_visit(event)) > scene.turn(event):
            band = band_name(scene.rules, event.force.band)
            yield _item(f"{band} will be back in {words.date(scene.rules, turn)}", "bad")
    elif event.fight == "sortie":
        yield _item(f"the sortie {'won' if event.won else 'fell back'}{odds}", tone, event.faces)
    else:
        foe, navy = scene.noun("pirates", 2), scene.noun("navy")
        outcome = f"the town beat off the {foe}" if event.won else f"{foe} broke into the town"
        yield _item(outcome + odds, tone, event.faces)
        trade = f"trade with {scene.noun('homeland')}"
        yield _item(f"until the {navy} comes, they stop newcomers and {trade}", "bad")
    if event.wounded:
        hurt = f"{scene.cast.names(event.wounded)} {agree(len(event.wounded), 'was', 'were')}"
        if event.saved:
            yield _item(f"{hurt} wounded, and saved by {saviours(scene.rules, event)}", "good")
        else:
            yield _item(f"{hurt} wounded", "bad")


@_tell.register
def _ate(event: happened.Ate, scene: _Scene) -> Iterator[Item]:
    if event.missing:
        food = words.amount(scene.rules, "food", event.missing)
        yield _item(f"the colony went hungry, {food} short", "bad")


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
            f"{'rose' if each.change > 0 else 'eased'} to {each.hardship}"
            + f" with {listed(each.woes).replace('feud', 'the feud')}" * bool(each.woes)
            for each in changes
        ]
        tone: Tone = "bad" if any(each.change > 0 for each in changes) else "good"
        yield _item(f"{scene.noun('hardship')} {', then '.join(steps)}", tone)


@_tell.register
def _parted(event: happened.Parted, scene: _Scene) -> Iterator[Item]:
    fate = departure_words(scene.rules, event.cause, left=event.left)
    yield _item(f"{scene.cast.names(event.settlers, 6)} {fate}", "bad", event.faces)


@_tell.register
def _year_ended(event: happened.YearEnded, scene: _Scene) -> Iterator[Item]:
    yield _item(f"Year {event.year} ended, and everyone is a year older")


@_tell.register
def _arrived(event: happened.Arrived, scene: _Scene) -> Iterator[Item]:
    if not event.settlers:
        why = "newcomers were kept away" if event.bonus < 0 else "nobody came"
        yield _item(f"the colony prospered, but {why}", "plain", event.faces)
        return
    families = list(scene.cast.families(event.settlers))
    who = f"the {listed(families)} {agree(len(families), 'family', 'families')}"
    if len(event.settlers) == 1:
        who = scene.cast.name(event.settlers[0])
    yield _item(f"{counted(len(event.settlers), 'settler')} arrived: {who}", "good", event.faces)


@_tell.register
def _explored(event: happened.Explored, scene: _Scene) -> Iterator[Item]:
    area, found = (
        capital(event.area.name or area_name(event.number)),
        words.area_words(scene.rules, event.area),
    )
    how = "was explored" if event.party else "is now known"
    yield _item(f"{area} {how}: {found}", "good" if event.area.ore else "plain", event.faces)


@_tell.register
def _ruled(event: Ruled, scene: _Scene) -> Iterator[Item]:
    yield _item(ruling_words(scene.rules, scene.cast.colony, event))


@_tell.register
def _ended(event: happened.Ended, scene: _Scene) -> Iterator[Item]:
    charter = f"The {scene.noun('charter')}"
    yield {
        "won": Item(f"{charter} is won.", "good"),
        "missed": Item(f"{charter}'s terms were not met.", "bad"),
        "lost": Item("Too few settlers remain: the colony is lost.", "bad"),
        "given_up": Item("The colony was given up."),
    }[event.ending.verdict]
