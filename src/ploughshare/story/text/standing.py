"""Standing orders and plans, followed or failed, in words."""

from ploughshare.colony.economy.needs import times
from ploughshare.colony.events import OrderFailed, OrderFollowed
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.standing.plans import HOPELESS
from ploughshare.rules import ColonyRules
from ploughshare.story.text import words

_WHY = {
    "no_market": "there is no market",
    "barter_over": "barter has ended",
    "embargo": "there is an embargo",
    "blockade": "there is a blockade",
    "camp_stops_trade": "the camp stops trade",
    "no_deals_left": "the moon’s deals were all made",
    "market_ore": "the market has too little",
    "no_forge": "there is no forge",
    "no_smith": "nobody works the forge",
    "forge_full": "the forge cannot work so much",
    "cannot_make": "the forge is not fitted for it",
    "not_enough_settlers": "too few hands can be spared",
    "no_places": "there is no room in the work",
    "no_plot": "there is no plot for it",
    "no_deposit": "there is no deposit for it",
    "no_such_land": "there is no land for it",
    "at_limit": "the town may have no more",
    "nothing_to_upgrade": "there is nothing to raise it on",
    "needs_building": "it needs another building first",
}


def followed_words(rules: ColonyRules, event: OrderFollowed) -> str:
    subject, count = event.subject, event.count
    match event.errand:
        case "plan":
            return f"laid out {words.a_building(rules, subject)}"
        case "sell" | "buy":
            return f"traded {words.deal_words(rules, subject, count)}"
        case "forge":
            made = times(recipes(rules)[subject].gives, count)
            return f"forged {words.goods_listed(rules, made)}"
    return f"added {words.workers(rules, subject, count)}"


def is_waiting(event: OrderFailed) -> bool:
    """Whether it is a plan that will be tried again."""
    return event.errand == "plan" and event.reason not in HOPELESS


def failed_words(rules: ColonyRules, event: OrderFailed) -> str:
    why = _WHY.get(event.reason, "the rules do not allow it now")
    if event.lacking:
        why = f"we are short of {words.stock_name(rules, event.lacking)}"
    match event.errand:
        case "plan":
            fate = "waits" if is_waiting(event) else "was dropped"
            return f"the plan for {words.a_building(rules, event.subject)} {fate}: {why}"
        case "sell" | "buy":
            task = f"{event.errand} {words.stock_name(rules, event.subject)}"
        case "builders":
            task = f"keep enough {words.crew(rules, 'builder')}"
        case "newcomers" | "winter":
            task = "find work for every free hand"
        case "forge":
            task = f"forge {words.ware_name(rules, event.subject)}"
    return f"standing orders could not {task}: {why}"
