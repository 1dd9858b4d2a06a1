"""The forge's account: what the spears that met the horn had cost, and what they bought."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ploughshare.colony import events as happened
from ploughshare.colony.economy.places import FARM_JOBS
from ploughshare.colony.events import Changed, Event, Fought
from ploughshare.colony.referee.commands import EditSettler
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.story.news.history import admitted, by_turn, losses
from ploughshare.story.text.cast import Cast, Casts
from ploughshare.story.text.grammar import agree, number, sentence, spans, spelt

_Moons = dict[int, list[Event]]
_TELLING = frozenset(
    {
        *(happened.MoonOpened, happened.Founded, happened.Arrived, happened.Parted, Ruled, Fought),
        *(happened.JobsChanged, happened.FellSick, happened.CampaignAnswered, happened.Spoilt),
    }
)


def forge_account(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[str]:
    """For the latest horn that has been fought, if any, from all the game's events."""
    for at in reversed(range(len(events))):
        horn = events[at]
        if type(horn) is Fought and horn.fight == "horn":
            break
    else:
        return []
    before = _moons(events[:at])
    made, others = _spears(before)
    cost = _harvest_cost(rules, before, made)
    cast = Casts(colony, events[at:]).first
    lines = [*_origins(rules, made, others), *_price(made, cost)]
    if horn.won:
        lines += _margin(horn)
    else:
        lines += _regrets(rules, cast, horn, _bearers(rules, before, horn))
        if burnt := losses(events[at:], "horn").get("harvest"):
            lines.append(f"the raiders burnt {burnt} Harvest")
    return list(map(sentence, lines))


def _moons(events: Sequence[Event]) -> _Moons:
    """Only what bears on the account, by turn. A long game has thousands of other events."""
    return by_turn(
        [
            each
            for each in events
            if type(each) in _TELLING
            or (
                type(each) is Changed
                and (
                    each.stock in ("spears", "ploughs")
                    or each.subject == "field"
                    or (each.stock == "harvest" and each.cause == "work")
                )
            )
        ]
    )


def _spears(moons: _Moons) -> tuple[dict[int, int], int]:
    """Those forged, by turn, and how many came otherwise. Any that went were the newest."""
    rack: list[int | None] = []
    for turn, moon in moons.items():
        for event in moon:
            if type(event) is Changed and event.stock == "spears":
                rack += [turn if event.cause == "forge" else None] * event.amount
                del rack[len(rack) + min(0, event.amount) :]
    forged = [turn for turn in rack if turn is not None]
    return {turn: len(list(same)) for turn, same in groupby(forged)}, len(rack) - len(forged)


def _harvest_cost(rules: ColonyRules, moons: _Moons, made: dict[int, int]) -> int:
    """Had the same Ore made ploughs, with the same hands in the fields and the same weather."""
    hands, ore = _field_hands(rules, moons), rules.forge.ore
    cost = ploughs = spears = 0
    for turn, moon in moons.items():
        working = hands.get(turn, 0)
        if spears and working > ploughs:
            instead = ploughs + spears * ore["spears"] // ore["ploughs"]
            cost += _reaped(rules, moon, min(working, instead)) - _reaped(rules, moon, ploughs)
        ploughs += sum([e.amount for e in moon if type(e) is Changed and e.stock == "ploughs"])
        spears += made.get(turn, 0)
    return cost


def _reaped(rules: ColonyRules, moon: list[Event], ploughs: int) -> int:
    """The whole moon's Harvest, since whatever spoils the crop rounds its share of the whole."""
    points = ploughs * rules.forge.harvest_per_plough
    for each in moon:
        if type(each) is Changed and each.stock == "harvest" and each.cause == "work":
            points += each.amount * (each.subject in FARM_JOBS)
        elif type(each) is happened.Spoilt and each.what == "crop":
            points -= points // each.one_in
    return points


def _field_hands(rules: ColonyRules, moons: _Moons) -> dict[int, int]:
    """How many worked the fields in each turn that had a crop.

    No event counts them, so this follows jobs, sickness and partings up to the moment when the
    fields' Food comes in. Those wounded on the table are taken to miss one moon.
    """
    jobs: dict[int, Job] = {}
    abed_until: dict[int, int] = {}
    hands: dict[int, int] = {}
    for turn, moon in moons.items():
        for event in moon:
            if type(event) is happened.JobsChanged:
                jobs.update(event.jobs)
            elif type(event) is Changed and event.cause == "work" and event.subject == "field":
                crew = [each for each, job in jobs.items() if job == "field"]
                hands[turn] = len([each for each in crew if abed_until.get(each, 0) < turn])
            elif type(event) is happened.Parted:
                jobs |= dict.fromkeys(event.settlers, "idle")
                abed_until |= dict.fromkeys(event.settlers, 0)
            elif type(event) is happened.FellSick:
                abed_until |= dict.fromkeys(event.settlers, turn + event.moons)
            elif type(event) is Fought:
                abed_until |= dict.fromkeys(event.wounded, turn + 1)
            elif (
                type(event) is Ruled
                and isinstance(edit := event.ruling, EditSettler)
                and edit.sick_moons is not None
            ):
                # This moon is one of them, unless its crop is already in.
                abed_until[edit.settler] = turn + edit.sick_moons - (turn not in hands)
    return hands


def _spare(horn: Fought) -> int:
    """Spears that the town could have done without, and still held."""
    force = horn.force
    borne = force.spears + len(force.settlers)
    return force.spare_spears + min(borne, force.strength - horn.enemy)


def _bearers(rules: ColonyRules, moons: _Moons, horn: Fought) -> int:
    """Settlers who were at home at the horn, and would have stood had there been a spear."""
    if not rules.defence.settlers_muster:
        return 0
    now = max(moons)
    home: set[int] = set()
    for turn, moon in moons.items():
        for event in moon:
            if type(event) is happened.Founded or type(event) is happened.Arrived:
                home.update(event.settlers)
            elif type(event) is happened.Parted:
                home.difference_update(event.settlers)
            elif type(event) is happened.CampaignAnswered:
                home -= set(event.lent if turn < now <= turn + rules.campaign.lent_moons else ())
            elif type(event) is Ruled and (settler := admitted(event)) is not None:
                home.add(settler)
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


def _price(made: dict[int, int], cost: int) -> Iterator[str]:
    they, ploughs = (
        agree(sum(made.values()), "it", "they"),
        agree(sum(made.values()), "a plough", "ploughs"),
    )
    if cost:
        yield f"as {ploughs}, {they} would have earned {cost} Harvest by the time of the horn"
    elif made:
        yield f"{they} had cost no Harvest yet: no field hand had gone without a plough for it"


def _margin(horn: Fought) -> Iterator[str]:
    if not horn.faces:
        yield "the fight was won on the table"
    elif spare := _spare(horn):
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
