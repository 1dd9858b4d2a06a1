"""News of work, building, the forge and exploring."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ploughshare.colony import events as happened
from ploughshare.colony.economy.production import goods_of
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of, losses, wares
from ploughshare.story.news.items.teller import Item, Scene, item, tell
from ploughshare.story.text import words
from ploughshare.story.text.grammar import agree, capital, listed
from ploughshare.story.text.names import a_building, area_name, goods_listed
from ploughshare.story.text.standing import failed_words, followed_words, is_waiting


@tell.register
def _hunted(event: happened.Hunted, scene: Scene) -> Iterator[Item]:
    bag = goods_listed(scene.rules, {"food": sum(event.food)})
    yield item(f"the hunt brought {bag}", "plain", event.faces)


def built(scene: Scene, sites: Sequence[happened.SiteWorked]) -> Iterator[Item]:
    finished = Counter((each.kind, each.area) for each in sites if each.finished)
    for (kind, area), count in finished.items():
        where = f" in {scene.area(area)}" if area else ""
        what = f"{a_building(scene.rules, kind, count)} {agree(count, 'was', 'were')}"
        yield item(f"{what} finished{where}", "good")


@tell.register
def _forged(event: happened.Forged, scene: Scene) -> Iterator[Item]:
    """A moon's forging makes one line."""
    if event is each_of(happened.Forged, scene.events)[0]:
        rules, used = scene.rules, losses(scene.events, "forge")
        fuel = {stock: used[stock] for stock in rules.forge.fuel if stock in used}
        burnt = f", and burnt {goods_listed(rules, fuel)}" if fuel else ""
        yield item(f"the forge made {goods_listed(rules, wares(scene.events))}{burnt}")


@tell.register
def _order_followed(event: happened.OrderFollowed, scene: Scene) -> Iterator[Item]:
    """The forge has a line of its own."""
    if event.errand != "forge":
        how = "as planned" if event.errand == "plan" else "by standing order"
        yield item(f"{how}, we {followed_words(scene.rules, event)}")


@tell.register
def _order_failed(event: happened.OrderFailed, scene: Scene) -> Iterator[Item]:
    harmless = event.errand == "sell" or is_waiting(event)
    yield item(failed_words(scene.rules, event), "plain" if harmless else "bad")


@tell.register
def _produced(event: happened.Produced, scene: Scene) -> Iterator[Item]:
    crew = words.worker(scene.rules, event.job, len(event.settlers))
    made = words.amount(scene.rules, event.stock, sum(event.amounts))
    yield item(f"the {crew} brought in {made}", "plain", event.faces)


@tell.register
def _unsupplied(event: happened.Unsupplied, scene: Scene) -> Iterator[Item]:
    who, wanted = unsupplied_words(scene.rules, event)
    did = "made nothing" if event.cause == "work" else "stood idle"
    yield item(f"{who} {did}, for want of {wanted}", "bad")


def unsupplied_words(rules: ColonyRules, event: happened.Unsupplied) -> tuple[str, str]:
    """Who or what went without, and what they take."""
    if event.cause == "work":
        who = words.workers(rules, event.subject, event.count)
        takes = goods_of(rules, "takes", event.subject)
    else:
        who = a_building(rules, event.subject, event.count)
        takes = tuple(rules.buildings[event.subject].takes)
    return who, listed([words.stock_name(rules, stock) for stock in takes], "or")


@tell.register
def _explored(event: happened.Explored, scene: Scene) -> Iterator[Item]:
    area, found = (
        capital(event.area.name or area_name(event.number)),
        words.area_words(scene.rules, event.area),
    )
    how = "was explored" if event.party else "is now known"
    yield item(f"{area} {how}: {found}", "good" if event.area.ore else "plain", event.faces)
