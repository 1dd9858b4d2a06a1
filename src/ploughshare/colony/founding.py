"""The colony on its first day (T4)."""

from ploughshare.colony.commands import SetJobs
from ploughshare.colony.content import finds
from ploughshare.colony.events import Event, Founded, MoonOpened
from ploughshare.colony.fights.warbands import speak_names
from ploughshare.colony.lives.arms import hand_out
from ploughshare.colony.orders.trade import restock_market
from ploughshare.colony.orders.work import make_room, set_jobs
from ploughshare.colony.phases.newcomers import welcome
from ploughshare.colony.referee.settlers import enrol
from ploughshare.colony.referee.setup import Setup
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.colony.state.land import Land
from ploughshare.colony.state.people import People
from ploughshare.colony.state.town import Building, Town
from ploughshare.colony.step import Step
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import UNLIMITED


def found(rules: ColonyRules, fate: Fate, setup: Setup | None = None) -> Done[Colony, Event]:
    """A `setup` must have passed `check_setup`."""
    start, own = rules.start, setup or Setup()
    usual = tuple(Building(kind) for kind, n in start.buildings.items() for _ in range(n))
    town = Town(usual if own.buildings is None else own.buildings)
    land = Land(rules.exploration.rings, dict(own.areas))
    bare = Colony(0, "work", Stores(), People(), town, land, start.policy, start.wanted_skill)
    step = Step(rules, bare, fate)
    if own.settlers:
        step.tell(Founded(enrol(step, own.settlers, start.youngest, start.oldest)))
    else:
        families = min(start.families, start.settlers)
        sizes = [len(range(family, start.settlers, families)) for family in range(families)]
        step.tell(Founded(welcome(step, sizes, start.youngest, start.oldest)))
    step.gain({**start.stores, **own.stores}, "founding")
    step.set(
        statuses={k: min(UNLIMITED, 1 + rules.statuses[k].moons) for k in rules.first_statuses}
    )
    set_jobs(step, SetJobs(start.jobs))
    make_room(step)
    if rules.population.lives:
        hand_out(step)
    if rules.finds:
        finds.lay_out(step)
    step.set(turn=1)
    step.tell(MoonOpened(1))
    restock_market(step)
    speak_names(step)
    return Done(step.colony, tuple(step.events))
