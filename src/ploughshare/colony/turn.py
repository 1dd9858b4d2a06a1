"""The order of a turn (T1), the places where it waits, and the passing from one to the next."""

from msgspec.structs import replace

from ploughshare.colony import horn, skills
from ploughshare.colony.charter import terms
from ploughshare.colony.events import HornSounded, MoonOpened
from ploughshare.colony.orders.trade import restock_market
from ploughshare.colony.orders.work import make_room
from ploughshare.colony.people import Condition, Settler
from ploughshare.colony.phases import difficulty, exploration, investment, population, resources
from ploughshare.colony.state import ThisMoon
from ploughshare.colony.step import Step
from ploughshare.colony.town import Building, Site, amenities, grown


def gather(step: Step) -> None:
    resources.play(step)
    step.set(stage="investment")


def end_investment(step: Step) -> None:
    investment.end(step)
    difficulty.play(step)
    if step.colony.stage == "investment":
        after_difficulty(step)


def after_difficulty(step: Step) -> None:
    if horn.sounds(step):
        step.set(stage="horn")
        step.tell(HornSounded())
    else:
        close(step)


def close(step: Step) -> None:
    exploring = step.colony.people.counts["expedition"]
    population.play(step)
    if exploring:
        exploration.play(step)
    skills.learn(step)
    # Finished sites become buildings only now, so that they work from the next turn (T2).
    open_sites(step, [site for site in step.colony.sites if site.done >= site.work])
    if step.colony.turn == step.rules.last_turn:
        # Past its Investment, the Charter asks who was in office then.
        step.set(stage="ended")
        step.end("won" if all(term.met for term in terms(step.rules, step.colony)) else "missed")
    open_next(step)


def open_next(step: Step) -> None:
    rules, turn = step.rules, step.colony.turn + 1
    people = step.colony.people
    gone = turn - 1
    absent = [s for s in people.settlers if s.sick_until >= gone or s.away_until >= gone]
    step.set(
        turn=turn,
        stage="work",
        ending=None,
        moon=ThisMoon(),
        people=people.changed([_as_of(each, turn) for each in absent]),
    )
    step.tell(MoonOpened(turn))
    restock_market(step)
    if rules.calendar.moon(turn) == 1:
        step.set(year_harvest=0)
        if not amenities(rules, step.colony.town).market:
            step.gain(rules.trade.yearly_gift, "gift")
    make_room(step)


def _as_of(settler: Settler, turn: int) -> Settler:
    if settler.away_until >= turn:
        return replace(settler, condition="away")
    condition: Condition = "sick" if settler.sick_until >= turn else "fit"
    return replace(settler, condition=condition, carries=None)


def open_sites(step: Step, finished: list[Site]) -> None:
    colony = step.colony
    if not finished:
        return
    town, new, invited = colony.town, [], 0
    for site in finished:
        old, built = Building(site.replaces, site.area), Building(site.kind, site.area)
        if site.replaces and old in town.buildings:
            town = town.upgraded(old, built)
        else:
            new.append(built)
        invited += step.rules.buildings[site.kind].effects.invitations
    step.set(
        town=grown(step.rules, town, new),
        sites=tuple([site for site in colony.sites if site not in finished]),
        invitations=colony.invitations + invited,
    )
