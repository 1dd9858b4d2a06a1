"""The forge's account: what the spears that met the horn had cost, and what they bought."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, Event, Fought
from ploughshare.colony.state import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.cast import Cast
from ploughshare.story.grammar import agree, number, sentence, spans, spelt
from ploughshare.story.history import by_turn, dated, each_of, horns, losses


class Account(Struct, frozen=True):
    lines: tuple[str, ...]
    spears_by_turn: dict[int, int]
    """The forged spears that the colony had at the horn, by the turn that made them."""
    harvest_cost: int
    """What they would have earned as ploughs, up to the horn's moon."""
    spare: int
    """Spears that the town could have done without, and still held."""
    short: int
    turn: int


def forge_account(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Account | None:
    """For the latest horn that has been fought, from all the game's events."""
    fought = horns(events)
    if not fought:
        return None
    horn = fought[-1]
    at = max(at for at, event in enumerate(events) if event is horn)
    before = events[:at]
    made, others = _spears(before)
    cost = _harvest_cost(rules, before, made)
    spare = _spare(horn)
    cast = Cast(colony)
    lines = [*_origins(rules, made, others), *_price(rules, made, cost)]
    if horn.won:
        lines += _margin(horn, spare)
    else:
        lines += _regrets(rules, cast, horn, _bearers(rules, before, horn))
        if burnt := losses(events[at:], "horn").get("harvest"):
            lines.append(f"the raiders burnt {burnt} Harvest")
    turn = max(by_turn(before))
    return Account(tuple(map(sentence, lines)), made, cost, spare, horn.short, turn)


def _spears(events: Sequence[Event]) -> tuple[dict[int, int], int]:
    """Those forged, by turn, and how many came otherwise. Any that went were the newest."""
    rack: list[int | None] = []
    for turn, event in dated(events):
        if isinstance(event, Changed) and event.stock == "spears":
            rack += [turn if event.cause == "forge" else None] * event.amount
            del rack[len(rack) + min(0, event.amount) :]
    forged = [turn for turn in rack if turn is not None]
    return {turn: len(list(same)) for turn, same in groupby(forged)}, len(rack) - len(forged)


def _harvest_cost(rules: ColonyRules, events: Sequence[Event], made: dict[int, int]) -> int:
    """Had the same Ore made ploughs, with the same hands in the fields and the same weather."""
    hands, ore = _field_hands(rules, events), rules.forge.ore
    cost = ploughs = spears = 0
    for turn, moon in by_turn(events).items():
        instead = ploughs + spears * ore["spears"] // ore["ploughs"]
        working = hands.get(turn, 0)
        cost += _reaped(rules, moon, min(working, instead))
        cost -= _reaped(rules, moon, min(working, ploughs))
        ploughs += sum([each.amount for each in each_of(Changed, moon) if each.stock == "ploughs"])
        spears += made.get(turn, 0)
    return cost


def _reaped(rules: ColonyRules, moon: list[Event], ploughs: int) -> int:
    points = ploughs * rules.forge.harvest_per_plough
    if happened.PestsMet(watched=False) in moon:
        points -= points // rules.pests.lose_one_in
    if any(came.difficulty == "drought" for came in each_of(happened.DifficultyCame, moon)):
        points -= points // rules.drought.lose_one_in
    return points


def _field_hands(rules: ColonyRules, events: Sequence[Event]) -> dict[int, int]:
    """How many worked the fields in each turn that had a crop.

    No event counts them, so this follows jobs, sickness and partings up to the moment when the
    fields' Food comes in. Those wounded on the table are taken to miss one moon.
    """
    crew: set[int] = set()
    abed_until: dict[int, int] = {}
    hands = {}
    for turn, event in dated(events):
        match event:
            case happened.JobsChanged(jobs):
                crew = crew - jobs.keys() | {each for each, job in jobs.items() if job == "field"}
            case happened.Parted(settlers):
                crew -= set(settlers)
            case happened.FellSick(settlers=sick):
                abed_until |= dict.fromkeys(sick, turn + rules.disease.moons)
            case Fought(wounded=wounded):
                abed_until |= dict.fromkeys(wounded, turn + 1)
            case Changed(cause="work", subject="field"):
                hands[turn] = len([each for each in crew if abed_until.get(each, 0) < turn])
    return hands


def _spare(horn: Fought) -> int:
    force = horn.force
    if not horn.won or not horn.faces:
        return 0
    borne = force.spears + len(force.settlers)
    return force.spare_spears + min(borne, force.strength - horn.enemy)


def _bearers(rules: ColonyRules, events: Sequence[Event], horn: Fought) -> int:
    """Settlers who were at home at the horn, and would have stood had there been a spear."""
    if not rules.defence.settlers_muster:
        return 0
    turns = by_turn(events)
    now = max(turns)
    home: set[int] = set()
    for turn, event in dated(events):
        if isinstance(event, happened.Founded | happened.Arrived):
            home |= set(event.settlers)
        elif isinstance(event, happened.Parted):
            home -= set(event.settlers)
        elif isinstance(event, happened.CampaignAnswered):
            home -= set(event.lent if turn < now <= turn + rules.campaign.lent_moons else ())
    return len(home) - len(horn.force.militia) - len(horn.force.settlers)


def _origins(rules: ColonyRules, made: dict[int, int], others: int) -> Iterator[str]:
    calendar, count = rules.calendar, sum(made.values())
    dates = []
    for year, turns in groupby(made, calendar.year):
        moons = [calendar.moon(turn) for turn in turns]
        dates.append(f"{agree(len(moons), 'Moon', 'Moons')} {spans(moons)} of Year {year}")
    if count:
        when = ", and ".join(filter(None, [", ".join(dates[:-1]), dates[-1]]))
        yield f"{spelt(count, 'spear')} {agree(count, 'was', 'were')} forged in {when}"
    else:
        yield "no spear from the forge was there to meet the horn"
    if others:
        yield f"{spelt(others, 'spear')} came to the colony ready made"


def _price(rules: ColonyRules, made: dict[int, int], cost: int) -> Iterator[str]:
    they, ploughs = (
        agree(sum(made.values()), "it", "they"),
        agree(sum(made.values()), "a plough", "ploughs"),
    )
    if cost:
        yield f"as {ploughs}, {they} would have earned {cost} Harvest by the time of the horn"
    elif made:
        yield f"{they} had cost no Harvest yet: no field hand had gone without a plough for it"


def _margin(horn: Fought, spare: int) -> Iterator[str]:
    if not horn.faces:
        yield "the fight was won on the table"
    elif spare:
        yield f"the town would have held with {spelt(spare, 'spear')} fewer"
    elif horn.force.spears or horn.force.settlers:
        yield "not one was to spare: with a spear fewer, the town would have fallen short"
    else:
        yield "the town held without them"
    if unborne := horn.force.spare_spears:
        yield f"{spelt(unborne, 'spear')} stayed in the rack, for want of hands"


def _regrets(rules: ColonyRules, cast: Cast, horn: Fought, bearers: int) -> Iterator[str]:
    def saved(more: int) -> Sequence[int]:
        """The lot is drawn in order, so a smaller shortfall spares the last drawn."""
        return horn.fallen[(horn.short - more) * rules.horn.deaths_per_point :]

    if not horn.faces:
        yield "the fight was lost on the table"
        return
    if not bearers:
        yield "no further spear would have helped, for nobody was left to bear one"
        return
    most = min(bearers, horn.short)
    if most > 1 and saved(1):
        yield f"one more spear would have saved {cast.names(saved(1))}"
    more = f"{number(most)} more {agree(most, 'spear', 'spears')}"
    if most < horn.short:
        rescue = f"saved {cast.names(saved(most))}, but not" if saved(most) else "not saved"
        yield f"there were hands for only {more}, which would have {rescue} the town"
    elif len(horn.fallen) > 2:
        yield f"{more} would have held the town, and saved all {number(len(horn.fallen))}"
    else:
        rescue = f", and saved {cast.names(horn.fallen)}" if horn.fallen else ""
        yield f"{more} would have held the town{rescue}"
