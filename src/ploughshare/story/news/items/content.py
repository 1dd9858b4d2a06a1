"""News of the rules' own events, tables, statuses and traits."""

from collections.abc import Iterator

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed
from ploughshare.colony.forecast import past_the_end
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.news.episodes import mechanics
from ploughshare.story.news.items.teller import Item, Scene, item, tell
from ploughshare.story.news.leads import label
from ploughshare.story.text import words
from ploughshare.story.text.effects import status_words
from ploughshare.story.text.grammar import agree, counted, signed
from ploughshare.story.text.lines import filled
from ploughshare.story.text.modifiers import modifier_words
from ploughshare.story.text.names import a_building, goods_listed
from ploughshare.story.text.war import (
    patterns_words,
)


@tell.register
def _table_rolled(event: happened.TableRolled, scene: Scene) -> Iterator[Item]:
    if event.event == "quiet" and len(scene.events) == 1:
        yield item("nothing came of it")


@tell.register
def _happened(event: happened.Happened, scene: Scene) -> Iterator[Item]:
    rules = scene.rules
    if (record := rules.events.get(event.event)) and record.text:
        yield Item(filled(rules, scene.cast, record.text, event.slots), record.tone)
    price = rules.pirates.navy_cost
    earns = rules.campaign.favours and price.get("favours")
    if earns and "campaign" in mechanics(rules, event.event):
        lifts = f"for {goods_listed(rules, price)}, the {scene.noun('navy')} lifts a blockade"
        yield item(f"help earns {scene.noun('favours', 2)}: {lifts}")


@tell.register
def _chose(event: happened.Chose, scene: Scene) -> Iterator[Item]:
    yield Item(f"You chose “{label(scene.rules, scene.cast, event) or event.option}”.")


@tell.register
def _said(event: happened.Said, scene: Scene) -> Iterator[Item]:
    yield Item(filled(scene.rules, scene.cast, event.line, event.slots), event.tone)


@tell.register
def _tested(event: happened.Tested, scene: Scene) -> Iterator[Item]:
    helped = f" with {signed(event.plus)}" if event.plus else ""
    roll = f"the roll came to {event.total}{helped}, and {event.against} was needed"
    outcome = "a success" if event.passed else "a failure"
    yield item(f"{outcome}: {roll}", "good" if event.passed else "bad", event.faces)


@tell.register
def _share_taken(event: happened.Spoilt, scene: Scene) -> Iterator[Item]:
    """What a share came to is told by the events that follow it, unless it came to nothing."""
    crop = event.what == "crop"
    match scene.after(event)[:1]:
        case [happened.FoodOwed() | happened.SitesSpoilt()]:
            return
        case [Changed(stock, amount, event.cause)] if amount < 0 and (crop or stock == event.what):
            return
    what = "crop" if crop else words.stock_name(scene.rules, event.what)
    many = not crop and what != words.stock_name(scene.rules, event.what, 1)
    yield item(f"there {'were too few' if many else 'was too little'} {what} to lose", "good")


@tell.register
def _given(event: happened.BuildingGiven, scene: Scene) -> Iterator[Item]:
    where = f" in {scene.area(event.area)}" if event.area else ""
    yield item(f"the colony gained {a_building(scene.rules, event.kind)}{where}", "good")


@tell.register
def _status_began(event: happened.StatusBegan, scene: Scene) -> Iterator[Item]:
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
    yield item(f"{began}: {does}" if does and not scene.last else began)


@tell.register
def _status_ended(event: happened.StatusEnded, scene: Scene) -> Iterator[Item]:
    yield item(f"“{words.record_name(scene.rules, 'statuses', event.status)}” came to an end")


@tell.register
def _trait(event: happened.TraitChanged, scene: Scene) -> Iterator[Item]:
    rules, trait = scene.rules, scene.rules.traits.get(event.trait)
    name = words.record_name(rules, "traits", event.trait)
    told = f"{scene.cast.names(event.settlers, 6)} {'gained' if event.borne else 'lost'}"
    does = modifier_words(rules, trait.modifies, trait.shuts, own=True) if trait else []
    yield item(f"{told} the trait “{name}”" + f": {'; '.join(does)}" * bool(does and event.borne))


@tell.register
def _shifted(event: happened.Shifted, scene: Scene) -> Iterator[Item]:
    name, up = words.record_name(scene.rules, "standings", event.standing), event.change > 0
    level = words.level_name(scene.rules, event.standing, event.level)
    yield item(f"{name} {'rose' if up else 'fell'} to “{level}”", "good" if up else "bad")


@tell.register
def _cut_short(event: happened.CutShort, scene: Scene) -> Iterator[Item]:
    name = words.cause_name(scene.rules, event.source)
    if event is next(each for each in scene.events if each == event):
        yield item(f"“{name}” was passed over, as there were too many events at once")


@tell.register
def _went_away(event: happened.WentAway, scene: Scene) -> Iterator[Item]:
    yield item(f"{scene.cast.names(event.settlers)} went away for {counted(event.moons, 'moon')}")


@tell.register
def _fell_sick(event: happened.FellSick, scene: Scene) -> Iterator[Item]:
    count, names = len(event.settlers), scene.cast.names(event.settlers, 6)
    misses = event.moons and not scene.last
    cost = f", and will miss {counted(event.moons, 'moon')} of work" if misses else ""
    if not count:
        yield item("nobody was wounded" if event.wounded else "nobody fell ill", "good")
    elif event.wounded:
        yield item(f"{names} {agree(count, 'was', 'were')} wounded{cost}", "bad")
    elif count == 1:
        yield item(f"{names} fell ill{cost}", "bad")
    else:
        yield item(f"{counted(count, 'settler')} fell ill{cost}", "bad")
        yield item(f"in bed: {names}")


@tell.register
def _burnt(event: happened.BuildingBurnt, scene: Scene) -> Iterator[Item]:
    yield item(f"{a_building(scene.rules, event.kind)} burnt down", "bad")


@tell.register
def _spoilt(event: happened.SitesSpoilt, scene: Scene) -> Iterator[Item]:
    less = words.amount(scene.rules, event.stock, event.amount)
    yield item(f"the building sites stand, but if cancelled would give back {less} less", "bad")


@tell.register
def _owed(event: happened.FoodOwed, scene: Scene) -> Iterator[Item]:
    food = words.amount(scene.rules, "food", event.food)
    yield item(f"{food} that withered was already spent, and had to be made up", "bad")
