"""What must be set going moons before a horn: fuel, scouts, drill, and arms that come by ship."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.hands import Hands
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.colony.commands import Trade
from ploughshare.colony.fights import gear


def man_posts(now: Outlook, stakes: Stakes, hands: Hands) -> None:
    rules, colony = now.rules, now.view.colony
    drill, rumours = rules.defence.drill_moons, colony.rumours
    if stakes.first_in is not None and stakes.first_in <= drill and stakes.foes:
        hands.fill("militia", min(colony.stores.firearms, now.size // habits.SETTLERS_A_GUARD))
    if rumours and not rumours.came and len(rumours.left) > 1 and now.size >= habits.SCOUTING_SIZE:
        for job in stakes.armoury.scouts:
            hands.add(job, habits.SCOUTS)


def burn_fuel(now: Outlook, stakes: Stakes, hands: Hands, *, ahead: bool) -> None:
    """For this moon's stoking; or, `ahead`, a store for the gear that is made with it."""
    rules, stores = now.rules, now.view.colony.stores
    for job, stock in stakes.armoury.colliers.items():
        ore = stores.ore + stakes.ore_given + hands.crews["miner"] * habits.ORE_A_MINER
        stoked = min(stakes.stoked, int(ore) - stakes.forge_size + stakes.stoked)
        wanted = max(0, stoked) * rules.forge.fuel.get(stock, 0)
        if ahead or any((stock, band) in stakes.armoury.fuel_tells for band in stakes.dates):
            wanted += stakes.forge_size * (habits.FUEL_MOONS if ahead else 1)
        lumber = rules.jobs[job].takes.get("lumber", 0)
        while stores[stock] + hands.crews[job] < wanted and hands.vacant[job] > 0:
            if not (hands.fell(hands.keep_lumber + lumber) and hands.add(job, 1)):
                break
            hands.lumber -= lumber


def send_for_arms(now: Outlook, stakes: Stakes) -> Iterator[Order]:
    view, rules = now.view, now.rules
    if stakes.first_in is None or not stakes.foes:
        return
    places = rules.defence.militia_places + now.town.places.get("militia", 0)
    if "militia" not in now.knowledge.barred_jobs:
        for order, _, gets in now.knowledge.deals["firearms"]:
            voyage = rules.trade.deals[order.deal].moons + rules.defence.drill_moons
            short = places - stakes.store["firearms"] if stakes.first_in >= voyage else 0
            short = short if stakes.is_last or stakes.first_in <= voyage + 1 else 0
            for _ in range(0, short, gets):
                if view.check(order):
                    break
                yield order, "A {words.firearms} arms the {words.militia.many} without {words.ore}."
    latest = max([foe.dates[-1][0] for foe in stakes.foes])
    for name, deal in stakes.armoury.hires.items():
        # They are paid while they wait, so they should come no sooner than the horn can.
        if stakes.first_in > deal.moons + stakes.is_last or latest < deal.moons:
            continue
        order, price = Trade(name), deal.give.get("thalers", 0)
        defence = sum([gear.worth(rules, "", stock) * n for stock, n in deal.get.items()])
        for hired in range(1, habits.MOST_HIRED + 1):
            if view.colony.stores.thalers < price + hired * habits.WAGES or view.check(order):
                break
            if defence * stakes.defence_worth <= price * habits.THALER:
                break
            yield order, "They must be sent for now, to be here when the horn sounds."
