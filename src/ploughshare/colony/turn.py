"""The order of a turn (T1), the places where it waits, and the passing from one to the next.

What is left of a turn is its agenda. A command works through it until something waits for the
player, and leaves the rest in the state for the command that answers.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from ploughshare.colony.charter import terms
from ploughshare.colony.content import deck, scenes, statuses
from ploughshare.colony.economy import skills
from ploughshare.colony.economy.ground import open_sites
from ploughshare.colony.events import MoonOpened
from ploughshare.colony.fights import horn, pirates, warbands
from ploughshare.colony.orders import government
from ploughshare.colony.orders.trade import land_shipments, restock_market
from ploughshare.colony.orders.work import make_room
from ploughshare.colony.phases import difficulty, exploration, investment, population, resources
from ploughshare.colony.standing import hands, plans
from ploughshare.colony.standing import orders as standing
from ploughshare.colony.state.colony import Choice, Phase, Scene, Stage, TableDue, Task, ThisMoon
from ploughshare.colony.state.people import Condition, Settler
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step

_AFTER_INVESTMENT: tuple[Phase, ...] = (
    *("statuses", "difficulty", "fortunes", "horn"),
    *("population", "exploration", "close"),
)
_NEW_MOON = ThisMoon()


def bring_in_work(step: Step) -> None:
    if step.colony.standing_orders:
        hands.place(step, step.colony.standing_orders)
    resources.play(step)
    if step.colony.plans:
        plans.lay_out(step)


def close_investment(step: Step) -> None:
    if step.colony.standing_orders or step.colony.plans:
        standing.before_the_moon_ends(step)
    investment.end(step)


def gather(step: Step) -> None:
    bring_in_work(step)
    election = step.rules.government.election
    if election and government.seat_is_empty(step.rules, step.colony):
        step.due.append(Scene(election))
    _work_through(step, ["investment"])


def end_investment(step: Step) -> None:
    close_investment(step)
    _work_through(step, _AFTER_INVESTMENT)


def interrupt(step: Step, task: Task) -> None:
    """While orders are being given, to which the turn then comes back."""
    _work_through(step, [task, "work" if step.colony.stage == "work" else "investment"])


def resume(step: Step) -> None:
    """Once what the turn waited for has been answered."""
    _work_through(step, step.colony.agenda)


def _work_through(step: Step, agenda: Sequence[Task]) -> None:
    left = list(agenda)
    while left:
        if step.due:
            # What a task brings on comes before all that was waiting.
            left[:0] = step.due
            step.due.clear()
        task = left.pop(0)
        if stage := _PHASES[task](step) if isinstance(task, str) else _perform(step, task):
            step.set(stage=stage, agenda=tuple(left))
            return


def _perform(step: Step, task: Scene | TableDue | Choice) -> Stage | None:
    """Gives the stage at which the turn must now wait, if any."""
    match task:
        case Scene():
            scenes.happen(step, task)
        case TableDue():
            scenes.roll(step, task)
        case Choice():
            return "choice" if scenes.put(step, task) else None
    return None


def foresee(step: Step) -> None:
    """From Investment on, with no difficulty, event, horn, newcomer or find."""
    left = _AFTER_INVESTMENT if step.colony.open_stage else step.colony.agenda
    if step.colony.open_stage:
        close_investment(step)
    if "statuses" in left:
        _statuses(step)
    if "population" in left:
        population.play(step)
    _close(step)


def _back_to_work(step: Step) -> Stage:
    """What broke in on the setting of jobs may have taken places, tools or weapons away."""
    make_room(step)
    return "work"


def _statuses(step: Step) -> None:
    if step.colony.statuses:
        scenes.statuses_act(step, "before_difficulty")


def _fortunes(step: Step) -> None:
    if step.colony.later:
        scenes.bring_later(step)
    if step.rules.tables:
        scenes.queue_tables(step, "after_difficulty")


def _horn(step: Step) -> Stage | None:
    year = step.colony.threats.horn_year
    if horn.sound(step):
        return "horn"
    if step.colony.threats.horn_year != year:
        after_horn(step)
    return None


def after_horn(step: Step) -> None:
    if step.colony.threats.horn_year == step.rules.calendar.year(step.colony.turn):
        scenes.queue_tables(step, "after_horn")


def _population(step: Step) -> None:
    # A ship would put a question as the game ends.
    if population.play(step) and not (step.rules.arrivals.ship and _is_judged_now(step)):
        population.arrive(step)


def _exploration(step: Step) -> None:
    for area in exploration.play(step):
        scenes.queue_tables(step, "on_exploring", area)
    if deck.weights(step.rules):
        step.due.append("deck")


def _deck(step: Step) -> None:
    # Nothing could come of a question that was put as the game ends.
    if not _is_judged_now(step):
        deck.deal(step)


def _is_judged_now(step: Step) -> bool:
    rules, colony = step.rules, step.colony
    at_horn = rules.charter.ends_at_horn and horn.last_is_past(rules, colony)
    return (at_horn or colony.turn == rules.last_turn) and colony.charter is None


def _close(step: Step) -> None:
    skills.learn(step)
    # Finished sites become buildings only now, so that they work from the next turn (T2).
    if finished := [site for site in step.colony.sites if site.done >= site.work]:
        open_sites(step, finished)
    if _is_judged_now(step):
        # Past its Investment, the Charter asks who was in office then.
        step.set(stage="ended", agenda=())
        step.end("won" if all(term.met for term in terms(step.rules, step.colony)) else "missed")
    open_next(step)


def _close_and_listen(step: Step) -> None:
    """A forecast closes the moon without this, as it cannot know what will be rumoured."""
    _close(step)
    warbands.speak_names(step)


def play_on(step: Step) -> None:
    open_next(step)
    warbands.speak_names(step)


_PHASES: Mapping[Phase, Callable[[Step], Stage | None]] = {
    "work": _back_to_work,
    "investment": lambda _: "investment",
    "statuses": _statuses,
    "difficulty": difficulty.play,
    "campaign": lambda _: "campaign",
    "navy": lambda step: "navy" if pirates.can_call(step.rules, step.colony) else None,
    "fortunes": _fortunes,
    "horn": _horn,
    "population": _population,
    "exploration": _exploration,
    "deck": _deck,
    "close": _close_and_listen,
}


def open_next(step: Step) -> None:
    if step.colony.statuses:
        statuses.expire(step)
    rules, turn = step.rules, step.colony.turn + 1
    people = step.colony.people
    gone = turn - 1
    absent = [s for s in people.settlers if s.sick_until >= gone or s.away_until >= gone]
    if absent:
        people = people.changed([_as_of(each, turn) for each in absent])
    step.set(
        turn=turn, stage="work", agenda=(), choice=None, ending=None, moon=_NEW_MOON, people=people
    )
    step.tell(MoonOpened(turn))
    restock_market(step)
    if step.colony.shipments:
        land_shipments(step)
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
