"""The forge's account: what the spears that met the horn had cost, and what they bought.

Rules with warbands or gear have a fuller one, in `reckoning.py`. This one must read the events of
format 1, which count neither the field hands nor what more spears would have done.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, Event, Fought
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.referee.commands import EditSettler
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.story.news.history import admitted, by_turn, losses
from ploughshare.story.news.iron import reaped
from ploughshare.story.text.cast import Cast, Casts
from ploughshare.story.text.grammar import agree, article, number, sentence, spans
from ploughshare.story.text.names import amount, noun, unit, worker

_Moons = dict[int, list[Event]]
_TELLING = frozenset(
    {
        *(happened.MoonOpened, happened.Founded, happened.Arrived, happened.Parted, Ruled, Fought),
        *(happened.JobsChanged, happened.FellSick, happened.CampaignAnswered, happened.Spoilt),
        happened.WentAway,
        happened.Unsupplied,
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
    casts = Casts(colony, events[at:])
    rules, cast = casts.rules_at(horn, rules), casts.first
    before = _moons(events[:at])
    made, others = _spears(before)
    cost = _harvest_cost(rules, before, made)
    lines = [*_origins(rules, made, others), *_price(rules, made, cost)]
    if horn.won:
        lines += _margin(rules, horn)
    else:
        lines += _regrets(rules, cast, horn, _bearers(rules, before, horn))
        if burnt := losses(events[at:], "horn").get("harvest"):
            lines.append(f"the {noun(rules, 'raiders', 2)} burnt {amount(rules, 'harvest', burnt)}")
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
                    or (each.stock == "harvest" and each.cause in ("work", "ploughs"))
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
    hands, plough, spear = _field_hands(moons), recipes(rules)["ploughs"], recipes(rules)["spears"]
    # The ploughs that the forge's time for one spear would have made.
    rate = Fraction(spear.work * plough.gives.get("ploughs", 0), plough.work)
    rate /= spear.gives.get("spears") or 1
    cost = ploughs = spears = 0
    each = rules.forge.harvest_per_plough
    for turn, moon in moons.items():
        working = hands.get(turn, 0)
        if spears and working > ploughs:
            instead = ploughs + int(spears * rate)
            cost += reaped(moon, min(working, instead) * each) - reaped(moon, ploughs * each)
        ploughs += sum([e.amount for e in moon if type(e) is Changed and e.stock == "ploughs"])
        spears += made.get(turn, 0)
    return cost


def _field_hands(moons: _Moons) -> dict[int, int]:
    """How many worked the fields in each turn that had a crop.

    No event counts them, so this follows jobs, sickness and partings up to the moment when the
    fields' Food comes in. Those wounded on the table are taken to miss one moon.
    """
    jobs: dict[int, Job] = {}
    abed_until: dict[int, int] = {}
    hands: dict[int, int] = {}
    for turn, moon in moons.items():
        unsupplied = 0
        for event in moon:
            if type(event) is happened.JobsChanged:
                jobs.update(event.jobs)
            elif type(event) is happened.Unsupplied and event.subject == "field":
                unsupplied = event.count
            elif type(event) is Changed and _is_crop(event):
                crew = [each for each, job in jobs.items() if job == "field"]
                fit = [each for each in crew if abed_until.get(each, 0) < turn]
                hands[turn] = len(fit) - unsupplied
            elif type(event) is happened.Parted:
                jobs |= dict.fromkeys(event.settlers, "idle")
                abed_until |= dict.fromkeys(event.settlers, 0)
            elif type(event) is happened.FellSick or type(event) is happened.WentAway:
                until = turn + event.moons
                abed_until |= {s: max(until, abed_until.get(s, 0)) for s in event.settlers}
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


def _is_crop(change: Changed) -> bool:
    from_hands = change.cause == "work" and change.subject == "field" and change.amount > 0
    return from_hands or change.cause == "ploughs"


def _spears_in_words(rules: ColonyRules, count: int, more: str = "") -> str:
    return " ".join(filter(None, [number(count), more, unit(rules, "spears", count)]))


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
        yield f"{_spears_in_words(rules, count)} {agree(count, 'was', 'were')} forged in {when}"
    else:
        yield f"no {noun(rules, 'spears')} from the forge was there to meet the horn"
    if others:
        yield f"{_spears_in_words(rules, others)} came to the colony ready made"


def _price(rules: ColonyRules, made: dict[int, int], cost: int) -> Iterator[str]:
    count, plough = sum(made.values()), article(noun(rules, "ploughs"))
    they, ploughs = agree(count, "it", "they"), agree(count, plough, noun(rules, "ploughs", 2))
    if cost:
        earned = amount(rules, "harvest", cost)
        yield f"as {ploughs}, {they} would have earned {earned} by the time of the horn"
    elif made:
        spared = f"no {worker(rules, 'field')} had gone without {plough} for it"
        yield f"{they} had cost no {noun(rules, 'harvest', 2)} yet: {spared}"


def _margin(rules: ColonyRules, horn: Fought) -> Iterator[str]:
    if not horn.faces:
        yield "the fight was won on the table"
    elif spare := _spare(horn):
        yield f"the town would have held with {_spears_in_words(rules, spare)} fewer"
    elif horn.force.spears or horn.force.settlers:
        spear = article(noun(rules, "spears"))
        yield f"not one was to spare: with {spear} fewer, the town would have fallen short"
    else:
        yield "the town held without them"
    if unborne := horn.force.spare_spears:
        yield f"{_spears_in_words(rules, unborne)} stayed in the rack, for want of hands"


def _regrets(rules: ColonyRules, cast: Cast, horn: Fought, bearers: int) -> Iterator[str]:
    def saved(more: int) -> Sequence[int]:
        """The lot is drawn in order, so a smaller shortfall spares the last drawn."""
        return horn.fallen[(horn.short - more) * rules.horn.deaths_per_point :]

    if not horn.faces:
        yield "the fight was lost on the table"
        return
    if not bearers:
        spear = noun(rules, "spears")
        yield f"no further {spear} would have helped, for nobody was left to bear one"
        return
    most = min(bearers, horn.short)
    if most > 1 and saved(1):
        yield f"one more {noun(rules, 'spears')} would have saved {cast.names(saved(1))}"
    more = _spears_in_words(rules, most, "more")
    if most < horn.short:
        rescue = f"saved {cast.names(saved(most))}, but not" if saved(most) else "not saved"
        yield f"there were hands for only {more}, which would have {rescue} the town"
    elif len(horn.fallen) > 2:
        yield f"{more} would have held the town, and saved all {number(len(horn.fallen))}"
    else:
        rescue = f", and saved {cast.names(horn.fallen)}" if horn.fallen else ""
        yield f"{more} would have held the town{rescue}"
