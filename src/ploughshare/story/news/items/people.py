"""News of the settlers, from the founding to the end."""

from collections.abc import Iterator

from ploughshare.colony import events as happened
from ploughshare.colony.referee.events import Ruled
from ploughshare.rules.content.effects import Tone
from ploughshare.story.news.history import each_of
from ploughshare.story.news.items.teller import Item, Scene, item, tell
from ploughshare.story.table.rulings import ruling_words
from ploughshare.story.text import words
from ploughshare.story.text.departures import departure_words
from ploughshare.story.text.grammar import agree, counted, listed


@tell.register
def _founded(event: happened.Founded, scene: Scene) -> Iterator[Item]:
    yield item(f"{counted(len(event.settlers), 'settler')} came ashore", "good")


@tell.register
def _elected(event: happened.Elected, scene: Scene) -> Iterator[Item]:
    yield item(f"{scene.cast.name(event.settler)} was elected {scene.noun('governor')}", "good")


@tell.register
def _feasted(event: happened.Feasted, scene: Scene) -> Iterator[Item]:
    yield item("the colony held a feast", "good")


@tell.register
def _ate(event: happened.Ate, scene: Scene) -> Iterator[Item]:
    if event.missing:
        food = words.amount(scene.rules, "food", event.missing)
        yield item(f"the colony went hungry, {food} short", "bad")


@tell.register
def _wintered(event: happened.Wintered, scene: Scene) -> Iterator[Item]:
    woes = [f"{counted(event.cold_houses, 'house')} had no firewood"] * (event.cold_houses > 0)
    woes += [f"{counted(event.homeless, 'settler')} slept in the snow"] * (event.homeless > 0)
    if woes:
        yield item(listed(woes), "bad", event.faces)


@tell.register
def _hardship(event: happened.HardshipChanged, scene: Scene) -> Iterator[Item]:
    """A moon's changes make one line, so that sorting the news cannot leave a stale figure last."""
    changes = each_of(happened.HardshipChanged, scene.events)
    if event is changes[0]:
        steps = [
            f"{'rose' if each.change > 0 else 'eased'} to {each.hardship}"
            + f" with {listed(each.woes).replace('feud', 'the feud')}" * bool(each.woes)
            for each in changes
        ]
        tone: Tone = "bad" if any(each.change > 0 for each in changes) else "good"
        yield item(f"{scene.noun('hardship')} {', then '.join(steps)}", tone)


@tell.register
def _parted(event: happened.Parted, scene: Scene) -> Iterator[Item]:
    fate = departure_words(scene.rules, event.cause, left=event.left)
    yield item(f"{scene.cast.names(event.settlers, 6)} {fate}", "bad", event.faces)


@tell.register
def _year_ended(event: happened.YearEnded, scene: Scene) -> Iterator[Item]:
    yield item(f"Year {event.year} ended, and everyone is a year older")


@tell.register
def _arrived(event: happened.Arrived, scene: Scene) -> Iterator[Item]:
    if not event.settlers:
        why = "newcomers were kept away" if event.bonus < 0 else "nobody came"
        yield item(f"the colony prospered, but {why}", "plain", event.faces)
        return
    families = list(scene.cast.families(event.settlers))
    who = f"the {listed(families)} {agree(len(families), 'family', 'families')}"
    if len(event.settlers) == 1:
        who = scene.cast.name(event.settlers[0])
    yield item(f"{counted(len(event.settlers), 'settler')} arrived: {who}", "good", event.faces)


@tell.register
def _ruled(event: Ruled, scene: Scene) -> Iterator[Item]:
    yield item(ruling_words(scene.rules, scene.cast.colony, event))


@tell.register
def _ended(event: happened.Ended, scene: Scene) -> Iterator[Item]:
    charter = f"The {scene.noun('charter')}"
    yield {
        "won": Item(f"{charter} is won.", "good"),
        "missed": Item(f"{charter}'s terms were not met.", "bad"),
        "lost": Item("Too few settlers remain: the colony is lost.", "bad"),
        "given_up": Item("The colony was given up."),
    }[event.ending.verdict]
