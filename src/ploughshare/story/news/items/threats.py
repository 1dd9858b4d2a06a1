"""News of the army, camps, pirates, feuds and the horn."""

from collections.abc import Iterator
from itertools import takewhile

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed
from ploughshare.colony.forecast import past_the_end
from ploughshare.rules.content.effects import Tone
from ploughshare.story.news import rumours
from ploughshare.story.news.history import each_of, losses
from ploughshare.story.news.items.teller import Item, Scene, item, tell
from ploughshare.story.text import words
from ploughshare.story.text.grammar import agree, counted, listed
from ploughshare.story.text.names import goods_listed
from ploughshare.story.text.war import (
    band_name,
    saviours,
)


@tell.register
def _answered(event: happened.CampaignAnswered, scene: Scene) -> Iterator[Item]:
    if event.lent and scene.last:
        yield item(f"the colony lent it {scene.cast.names(event.lent)}")
    elif event.lent:
        moons = counted(scene.rules.campaign.lent_moons, "moon")
        yield item(f"{scene.cast.names(event.lent)} will march with it for {moons}")


@tell.register
def _warned(event: happened.NeighboursWarned, scene: Scene) -> Iterator[Item]:
    rules, horn, charter = scene.rules, event.horn_turn, scene.noun("charter")
    turn = event.embargo_until - rules.campaign.embargo_moons
    yield item(f"you warned {scene.noun('neighbours')} instead")
    if rules.campaign.embargo_moons and past_the_end(rules, turn, event.embargo_until + 1):
        yield item(f"no more trade can be done before the {charter} is judged", "bad")
    elif rules.campaign.embargo_moons:
        yield item(f"all trade stops until {words.date(rules, event.embargo_until + 1)}", "bad")
    if rules.campaign.warning == "turns_camp":
        yield item("in thanks, they will turn the next hostile band away", "good")
    elif rules.campaign.warning == "gives_sign":
        if each_of(happened.NameStruck, scene.after(event)[:1]):
            yield item("in thanks, they tell you what their scouts have seen", "good")
        else:
            yield item("they thank you, but can add nothing to what you know of the horn")
    elif horn and past_the_end(rules, turn, horn):
        yield item(f"they thank you, but no horn is left to foretell before the {charter}")
    elif horn:
        when = words.date(rules, horn)
        yield item(f"in thanks, they tell you when the horn will sound: {when}", "good")


@tell.register
def _camp_set(event: happened.CampSet, scene: Scene) -> Iterator[Item]:
    area, dice = scene.area(event.area), f"{event.dice}d{scene.rules.horn.sides}"
    if event.grew:
        more = f"more {scene.noun('raiders', 2)}"
        yield item(f"{more} joined the camp in {area}; its strength is now {dice}", "bad")
    else:
        yield item(f"a hostile band camped in {area}, with a strength of {dice}", "bad")
        yield item("until it goes, it stops newcomers, trade by land and unguarded mines", "bad")


@tell.register
def _turned_away(event: happened.CampTurnedAway, scene: Scene) -> Iterator[Item]:
    if event.by == "neighbours":
        friends = scene.noun("neighbours")
        yield item(f"{friends} remembered your warning, and turned a hostile band away", "good")
    else:
        yield item("a hostile band found all the land guarded, and moved on", "good")


@tell.register
def _camp_gone(event: happened.CampGone, scene: Scene) -> Iterator[Item]:
    how = "was driven from"
    if event.paid:
        # The price is told in the same line, since a page may sort the news.
        later = scene.after(event)
        price = losses(takewhile(lambda each: isinstance(each, Changed), later), "camp")
        how = f"was paid {goods_listed(scene.rules, price)} to leave"
    yield item(f"the hostile band {how} {scene.area(event.area)}", "good")


@tell.register
def _navy(event: happened.NavyAwaited, scene: Scene) -> Iterator[Item]:
    navy = f"the {scene.noun('navy')}"
    if event.came:
        called = "" if event.faces else " at your call"
        yield item(f"{navy} came{called}, and lifted the blockade", "good", event.faces)
    else:
        yield item(f"{navy} did not come; the blockade holds", "bad", event.faces)


@tell.register
def _quarrelled(event: happened.Quarrelled, scene: Scene) -> Iterator[Item]:
    if event.feud:
        yield item(f"the {listed(event.feud)} families are at feud", "bad")
        yield item(f"until it ends, {scene.noun('hardship')} grows and nobody arrives", "bad")
    else:
        yield item("a quarrel stayed within the family, and blew over")


@tell.register
def _peace(event: happened.PeaceSought, scene: Scene) -> Iterator[Item]:
    families = f"the {listed(event.families)} families"
    if event.ended:
        yield item(f"{families} made peace", "good", event.faces)
    else:
        yield item(f"{families} are still at feud", "bad", event.faces)


@tell.register
def _names_spoken(event: happened.NamesSpoken, scene: Scene) -> Iterator[Item]:
    yield from map(item, rumours.spoken(scene.rules, event))


@tell.register
def _name_struck(event: happened.NameStruck, scene: Scene) -> Iterator[Item]:
    year = rumours.of_that_year(scene.rules, scene.cast.colony, scene.turn(event))
    yield from map(item, rumours.struck(scene.rules, year, event))


@tell.register
def _horn_sounded(event: happened.HornSounded, scene: Scene) -> Iterator[Item]:
    if event.band:
        again = scene.second_visit(event) == scene.turn(event)
        yield item(rumours.sounded(scene.rules, event, again=again))


@tell.register
def _horn_passed(event: happened.HornPassed, scene: Scene) -> Iterator[Item]:
    yield item(rumours.passed(scene.rules, event), "good")


@tell.register
def _fought(event: happened.Fought, scene: Scene) -> Iterator[Item]:
    odds = f", {event.force.strength} against {event.enemy}" if event.faces else ""
    tone: Tone = "good" if event.won else "bad"
    if event.foe:
        foe = words.worded(scene.rules, event.foe)
        outcome = f"the town beat off {foe}" if event.won else f"{foe} got the better of the town"
        yield item(outcome + odds, tone, event.faces)
    elif event.fight == "horn":
        yield item(f"the line {'held' if event.won else 'broke'} at the horn{odds}", tone)
        if event.force.band and (turn := scene.second_visit(event)) > scene.turn(event):
            band = band_name(scene.rules, event.force.band)
            yield item(f"{band} will be back in {words.date(scene.rules, turn)}", "bad")
    elif event.fight == "sortie":
        yield item(f"the sortie {'won' if event.won else 'fell back'}{odds}", tone, event.faces)
    else:
        foe, navy = scene.noun("pirates", 2), scene.noun("navy")
        outcome = f"the town beat off the {foe}" if event.won else f"{foe} broke into the town"
        yield item(outcome + odds, tone, event.faces)
        trade = f"trade with {scene.noun('homeland')}"
        yield item(f"until the {navy} comes, they stop newcomers and {trade}", "bad")
    if event.wounded:
        hurt = f"{scene.cast.names(event.wounded)} {agree(len(event.wounded), 'was', 'were')}"
        if event.saved:
            yield item(f"{hurt} wounded, and saved by {saviours(scene.rules, event)}", "good")
        else:
            yield item(f"{hurt} wounded", "bad")
