"""Why a command was refused, as a sentence that names the cause."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ploughshare.colony.economy.ground import lies_right
from ploughshare.colony.orders.forge import capacity, recipes
from ploughshare.colony.state.colony import Colony, Duty
from ploughshare.colony.state.people import HuntingStyle
from ploughshare.core.refusal import Refusal
from ploughshare.muster.season import Season
from ploughshare.rules import ColonyRules, Rules
from ploughshare.rules.keys import POLICIES, SKILLS, Job, Stock
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.text import words
from ploughshare.story.text.expressions import only_when, role_words
from ploughshare.story.text.grammar import (
    agree,
    article,
    bare,
    counted,
    listed,
    sentence,
    small,
    the,
)
from ploughshare.story.text.names import a_building, amount, stock_name, worded
from ploughshare.story.text.war import band_name

_LONGEST_QUOTE = 40
_MOST_OFFERED = 30


def explain(rules: Rules, state: Colony | Season, refusal: Refusal[str]) -> str:
    if isinstance(state, Season):
        return sentence(_MUSTER[refusal.reason](refusal))
    assert isinstance(rules, ColonyRules)
    case = _Case(rules, state, refusal.subject, refusal.other, refusal.need, refusal.have)
    wording = _COLONY[refusal.reason]
    return sentence(worded(rules, wording) if isinstance(wording, str) else wording(case))


class _Case(NamedTuple):
    """A refusal's fields, read as whatever its reason says that they hold."""

    rules: ColonyRules
    colony: Colony
    subject: str
    other: str
    need: int
    have: int

    @property
    def job(self) -> Job:
        return self.subject

    @property
    def stock(self) -> Stock:
        return self.subject

    @property
    def settler(self) -> str:
        return words.full_name(self.colony.everyone()[int(self.subject)])

    @property
    def area(self) -> str:
        return words.area_name(int(self.subject))

    @property
    def building(self) -> str:
        return a_building(self.rules, self.subject)

    def word(self, key: str, count: int = 1) -> str:
        return words.noun(self.rules, key, count)

    @property
    def quantity(self) -> str:
        if self.subject in self.rules.stocks:
            return stock_name(self.rules, self.stock)
        return self.word("hardship") if self.subject.lower() == "hardship" else self.subject

    @property
    def militia(self) -> str:
        return words.crew(self.rules, "militia")

    @property
    def ore(self) -> str:
        return small(stock_name(self.rules, "ore"))

    def any_of(self, kinds: Iterable[str]) -> str:
        return listed([a_building(self.rules, kind) for kind in kinds], "or")

    def needs(self, what: str, effect: str) -> str:
        kinds = words.kinds_with(self.rules, effect)[:1]
        return f"{what} needs {self.any_of(kinds)}" if kinds else f"{what} is not in these rules"


_WAITING = {
    "campaign": "the {words.army} is waiting for your answer",
    "navy": "first decide whether to call the {words.navy}",
    "choice": "a choice is waiting for your answer",
    "horn": "the horn has sounded, and nothing can be done until it is answered",
    "ended": "the game is over",
}
_NOT_YET = {
    "work": "this moon's work is done; that can be changed next moon",
    "investment": "that comes in Investment, once this moon's work is gathered in",
    "campaign": "no {words.army} is waiting for an answer",
    "navy": "the {words.navy} is not waiting on your word",
    "choice": "no choice is waiting for an answer",
    "horn": "the horn has not sounded",
    "ended": "the game has not ended",
}


def _wrong_stage(case: _Case) -> str:
    if case.subject == "choice" and (choice := case.colony.choice):
        return (
            f"“{words.record_name(case.rules, 'events', choice.event)}” is waiting for your answer"
        )
    return worded(case.rules, _WAITING.get(case.subject) or _NOT_YET[case.other])


def _vocabularies(rules: ColonyRules, colony: Colony) -> Mapping[str, Iterable[str]]:
    choices = rules.events[colony.choice.event].choices if colony.choice else ()
    offered = colony.choice.offered if colony.choice else ()
    return {
        "building": rules.buildings,
        "deal": rules.trade.deals,
        "terrain": rules.exploration.terrains,
        "job": rules.jobs,
        "stock": rules.stocks,
        "ware": recipes(rules),
        "choice": offered or [each.key for each in choices],
        "event": rules.events,
        "difficulty": rules.events,
        "table": rules.tables,
        "warband": rules.warbands,
        "status": rules.statuses,
        "trait": rules.traits,
        "skill": SKILLS,
        "tax policy": POLICIES,
        "duty": get_args(Duty),
        "way of hunting": get_args(HuntingStyle),
    }


def _unknown(case: _Case) -> str:
    given, vocabularies = case.subject[:_LONGEST_QUOTE], _vocabularies(case.rules, case.colony)
    if case.other == "table" and given in case.rules.tables:
        name = words.record_name(case.rules, "tables", given)
        return f"the table “{name}” is rolled in its turn, not on demand"
    if case.other == "choice" and (choice := case.colony.choice) and choice.offered:
        return f"“{given}” is not on offer; choose {listed(choice.offered, 'or')}"
    if case.other not in vocabularies:
        gone = [each for each in case.colony.departed if str(each.settler.id) == case.subject]
        if case.other == "settler" and gone:
            return f"{case.settler} {'has died' if gone[0].died else 'has left the colony'}"
        return f"there is no {case.other} {given}"
    known = list(vocabularies[case.other])
    unknown = f"there is no {case.other} called “{given}”"
    if near := get_close_matches(given.strip().lower().replace(" ", "_"), known, 1):
        return f"{unknown}; did you mean “{near[0]}”?"
    if len(known) > _MOST_OFFERED:
        return f"{unknown}; choose one such as {listed(known[:3], 'or')}"
    return (
        f"{unknown}; choose {listed(known, 'or')}" if known else f"{unknown}; these rules have none"
    )


def _not_now(case: _Case) -> str:
    return f"that is open {only_when(case.rules, case.other)}"


def _shut(case: _Case) -> str:
    if case.other == "buildings":
        return f"that cannot be done while {case.building} stands"
    name = words.record_name(case.rules, case.other, case.subject)
    if case.other == "traits":
        return f"that cannot be done while any settler has the trait {name}"
    until = case.colony.statuses.get(case.subject, UNLIMITED)
    left = "" if until >= UNLIMITED else f", {_for_moons(until - case.colony.turn + 1)}"
    return f"that cannot be done during “{name}”{left}"


def _for_moons(count: int) -> str:
    return "for this moon" if count == 1 else f"for this moon and {count - 1} more"


def _no_cast(case: _Case) -> str:
    roles = [role_words(case.rules, each) for each in case.rules.events[case.subject].cast.values()]
    name = words.record_name(case.rules, "events", case.subject)
    return f"“{name}” cannot be cast from those at home: it needs {', and '.join(roles)}"


def _no_places(case: _Case) -> str:
    rules, job = case.rules, case.job
    if case.have:
        return f"there is room for only {words.workers(rules, job, case.have)}"
    homes = [
        k for k in words.kinds_with(rules, "places") if rules.buildings[k].effects.places.get(job)
    ]
    homes = [kind for kind in homes if not rules.buildings[kind].upgrades] or homes
    lodging = words.kinds_with(rules, "lodges_clerks")[:1]
    one, many = article(words.worker(rules, job)), words.worker(rules, job, 2)
    reasons: Mapping[Job, str] = {
        "watch": "no pests threaten the fields this moon",
        "sortie": "there is no camp to march on",
        "expedition": "there is no land left to explore",
        "miner": f"{many} need {case.ore} in the lowlands, or {case.any_of(homes) or 'a mine'}",
    }
    if job == "clerk" and homes and lodging:
        needs = [case.any_of(homes), case.any_of(lodging), article(case.word("governor"))]
        return f"{one} needs {listed(needs)}"
    if idle := [kind for kind in homes if case.colony.town.idle.get(kind)]:
        return f"{case.any_of(idle)} stands idle for want of its upkeep"
    if job not in reasons and homes:
        return f"{one} needs {case.any_of(homes)}"
    return reasons.get(job, f"there is no room for {many}")


def _no_weapons(case: _Case) -> str:
    firearm, spear = (article(case.word(each)) for each in ("firearms", "spears"))
    each = f"each {words.worker(case.rules, case.job)}"
    if case.job == "sortie":
        free = f"only {case.have}" if case.have else "none"
        return f"{each} needs {spear}, and the {case.militia} leave {free}"
    return f"{each} needs {firearm} or {spear}, and you have {_only(case.have)}"


def _only(count: int) -> str:
    return f"only {count}" if count else "none"


def _at_limit(case: _Case) -> str:
    building = case.rules.buildings[case.subject]
    if not case.have:
        return f"these rules allow no {words.singular(building.name)}"
    names = [
        case.rules.buildings[kind].name for kind in (case.subject, *building.shares_limit_with)
    ]
    limited = listed(
        [agree(case.have, words.singular(name), words.several(name)) for name in names], "or"
    )
    return f"the colony may have only {case.have} {limited}"


def _one_per(case: _Case) -> str:
    kinds = (case.subject, *case.rules.buildings[case.subject].shares_limit_with)
    names = listed([words.building_name(case.rules, kind) for kind in kinds], "or")
    return f"there may be only one {names} for each {words.building_name(case.rules, case.other)}"


def _wrong_ground(case: _Case) -> str:
    building = case.rules.buildings[case.subject]
    area = words.area_name(int(case.other))
    if building.upgrades:
        return (
            f"{case.building} upgrades {case.any_of(building.upgrades)}, and {area} has none free"
        )
    land = case.colony.land.areas.get(int(case.other))
    if (wanted := words.land_words(case.rules, building)) and not (
        land and lies_right(building, land)
    ):
        return f"{case.building} needs {wanted}, and {area} is not such land"
    deposit = article(f"{case.ore} deposit")
    needs = {
        "town": "must stand in the town",
        "plot": f"needs a free plot, and {area} has none",
        "deposit": f"needs {deposit} of its own, and {area} has none free",
        "place": f"already stands or is laid out in {area}",
        "border": f"goes round the town or {deposit}, and {area} is neither",
    }
    return f"{case.building} {needs.get(building.ground, f'cannot stand in {area}')}"


def _no_plot(case: _Case) -> str:
    if case.rules.buildings[case.subject].ground == "plot":
        return f"{case.building} needs a free plot; explore to find more"
    return f"there is no place left for {case.building}; explore to find more"


def _cannot_make(case: _Case) -> str:
    rules, ware = case.rules, words.ware_name(case.rules, case.subject)
    able = [
        k
        for k in words.kinds_with(rules, "forge")
        if case.subject in rules.buildings[k].effects.wares
    ]
    return (
        f"it takes {case.any_of(able)} to make {ware}" if able else f"these rules forge no {ware}"
    )


def _forge_full(case: _Case) -> str:
    rules, stores = case.rules, case.colony.stores
    for stock, count in rules.forge.fuel.items():
        stores = stores.plus(stock, count * case.need)
    fuel = ""
    if rules.forge.fuel and capacity(rules, replace(case.colony, stores=stores)) > case.have:
        fuel = f", for want of {listed([stock_name(rules, each) for each in rules.forge.fuel])}"
    if not case.have:
        return f"the forge has done all that it can this moon{fuel}"
    work = amount(case.rules, "ore", case.need)
    return f"that takes {work}, and the forge can work only {case.have} more this moon{fuel}"


_COLONY: Mapping[str, str | Callable[[_Case], str]] = {
    "wrong_stage": _wrong_stage,
    "unknown": _unknown,
    "negative": "the number cannot be less than 0",
    "short": lambda c: (
        f"that takes {amount(c.rules, c.stock, c.need)}, and you have {_only(c.have)}"
    ),
    "not_now": _not_now,
    "shut": _shut,
    "too_many_events": lambda c: (
        f"this moon has had {c.have} events and rolls, and can take no more"
    ),
    "no_cast": _no_cast,
    "not_enough_settlers": lambda c: (
        f"that takes {counted(c.need, 'more settler')}, and only {c.have} can be spared"
        if c.have > 0
        else "nobody is idle: press \N{MINUS SIGN} on another crew to free a settler first"
    ),
    "no_places": _no_places,
    "no_tools": lambda c: (
        f"each {words.worker(c.rules, 'lumberjack')} and {words.worker(c.rules, 'miner')} "
        f"needs {article(c.word('tools'))}, and you have {_only(c.have)}"
    ),
    "no_weapons": _no_weapons,
    "winter": lambda c: f"there is no work for {words.crew(c.rules, c.job)} in winter",
    "not_by_order": lambda c: (
        f"{article(c.word('governor'))} must be elected"
        if c.job == "governor"
        else f"the {words.crew(c.rules, 'idle')} are those whom the other jobs leave over; "
        "set those instead"
    ),
    "in_office": lambda c: f"{c.settler} is {c.word('governor')}, and does no other work",
    "away": lambda c: f"{c.settler} is away",
    "sick": lambda c: f"{c.settler} is too ill to work",
    "militia_lent": lambda c: (
        f"{c.have} of the {c.militia} {agree(c.have, 'is', 'are')} away "
        f"with {the(c.word('army'))}, and cannot be stood down"
    ),
    "not_proficient": lambda c: (
        f"{c.settler} is not {c.word('proficient')} in {words.skill_name(c.rules, c.other)}"
    ),
    "no_governor": "only a {words.governor} can set the tax",
    "needs_building": lambda c: f"{c.building} needs {a_building(c.rules, c.other)}",
    "nothing_to_upgrade": lambda c: (
        f"{c.building} needs {c.any_of(c.rules.buildings[c.subject].upgrades)} to upgrade"
    ),
    "at_limit": _at_limit,
    "one_per": _one_per,
    "no_plot": _no_plot,
    "no_deposit": lambda c: (
        f"{c.building} needs {article(c.ore)} deposit of its own; explore to find one"
    ),
    "no_such_land": lambda c: (
        f"{c.building} needs room in {words.land_words(c.rules, c.rules.buildings[c.subject])}; "
        "explore to find some"
    ),
    "wrong_ground": _wrong_ground,
    "unexplored": lambda c: f"{c.area} has not been explored",
    "impassable": lambda c: f"{c.area} is impassable",
    "camp_there": lambda c: f"a hostile band is camped in {c.area}",
    "no_such_position": lambda c: f"the queue has only {counted(c.have, 'place')}",
    "no_fence_there": lambda c: f"{c.area} has no fence to move",
    "same_place": "the fence is already there",
    "barter_over": lambda c: (
        f"{c.word('neighbours')} no longer barter; they trade at your {bare(c.word('market'))}"
    ),
    "no_market": lambda c: c.needs("that trade", "market"),
    "embargo": lambda c: (
        f"since you warned {c.word('neighbours')}, the government has stopped all trade "
        + _for_moons(c.have)
    ),
    "camp_stops_trade": "no trader will pass the hostile camp",
    "blockade": ("{words.pirates.many} have cut off {words.homeland} until the {words.navy} comes"),
    "no_deals_left": lambda c: f"no deals are left: a moon allows {c.have or 'none'}",
    "too_many_lots": lambda c: (
        f"one deal makes that exchange {'just once' if c.have == 1 else f'1 to {c.have} times'}"
    ),
    "market_ore": lambda c: (
        f"that buys {amount(c.rules, 'ore', c.need)}, and {c.word('market')} has {_only(c.have)}"
    ),
    "most_upgrades": lambda c: f"the colony can have at most {amount(c.rules, 'upgrades', c.have)}",
    "weapon_in_use": lambda c: (
        f"those {stock_name(c.rules, c.stock)} are in use, and cannot be sold"
    ),
    "no_bands_left": lambda c: (
        f"no mercenaries are left: a moon allows {counted(c.have, 'band')}"
        if c.have
        else "there are no mercenaries for hire by the moon"
    ),
    "no_expedition": lambda c: (
        "a band could add no party: each needs a settler to lead it, and land to explore"
    ),
    "no_forge": lambda c: c.needs("forging", "forge"),
    "no_smith": "the forge has no {words.smith}; appoint one when the jobs are set",
    "cannot_make": _cannot_make,
    "forge_full": _forge_full,
    "nothing_to_forge": "choose something to forge",
    "no_seat": lambda c: c.needs("an election", "seat"),
    "office_filled": "the colony already has a {words.governor}",
    "feasted": "there can be no further feast this moon",
    "nothing_to_mend": "there is no {words.hardship} or feud for a feast to mend",
    "out_of_reach": lambda c: f"{c.area} touches neither the town nor known, passable land",
    "already_explored": lambda c: f"{c.area} is already known",
    "no_camp": "there is no hostile camp",
    "no_blockade": "there is no blockade for the {words.navy} to lift",
    "too_few_militia": lambda c: (
        f"that takes {c.need} {c.militia} fit to march; you have {_only(c.have)}"
    ),
    "lend_at_least": lambda c: f"{the(c.word('army'))} takes no fewer than {c.need} {c.militia}",
    "cannot_play_on": "only a colony whose {words.charter} has just been judged can play on",
    "empty_text": lambda c: f"the {c.subject} cannot be empty",
    "long_text": lambda c: f"the {c.subject} has {c.need} characters, and may have only {c.have}",
    "unprintable_text": lambda c: f"the {c.subject} has a character that cannot be printed",
    "one_family": "that would leave only one family in the colony",
    "out_of_range": lambda c: f"{c.quantity} must be from {c.need} to {c.have}, not {c.other}",
    "last_settler": "the last settler cannot be removed",
    "none_there": lambda c: (
        f"{words.area_name(int(c.other))} has no {words.building_name(c.rules, c.subject)}"
    ),
    "town_is_fixed": "the town's own ground cannot be changed",
    "area_in_use": lambda c: f"{c.area} cannot be made unexplored while anything stands there",
    "not_at_table": "only a game in table mode has a referee, notes and reminders",
    "no_referee": "the referee is switched off; switch that aid on first",
    "question_open": "a roll or a question is open; answer it or undo it first",
    "no_question": "no roll or question is open",
    "other_question": "that does not answer what is being asked",
    "dice_count": lambda c: f"this roll takes {counted(c.need, 'die', 'dice')}, not {c.have}",
    "no_such_face": lambda c: (
        f"a d{c.have} shows 1 to {c.have}, never {c.subject[:_LONGEST_QUOTE]}"
    ),
    "pick_count": lambda c: f"pick {c.need}, not {c.have}",
    "not_among": lambda c: f"number {c.subject} is not among the choices",
    "named_twice": lambda c: f"number {c.subject} is named twice",
    "wound_length": lambda c: f"the wound of {c.settler} must last from 1 to {c.have} moons",
    "negative_loss": lambda c: f"the {c.quantity} taken cannot be less than 0",
    "no_such_threat": lambda c: f"there is no such threat to end: {c.subject}",
    "no_rumours": "no warband is still to be seen this year, so there are no rumours to change",
    "no_warband": "name at least one warband; to have none come, end this year's raid",
    "moons_past": lambda c: f"the moons of {band_name(c.rules, c.subject)} are past for this year",
    "no_horn_met": lambda c: f"no horn is on record for year {c.subject}",
    "no_shipment": "no such goods are on their way",
    "same_rules": "these rules are in force already",
    "fixed_rule": lambda c: (
        f"the campaign's dates and map stand on `{c.subject}`, so it must stay {c.have}"
    ),
    "charter_past": lambda c: f"this is year {c.have}, so `charter.years` cannot be less",
    "choice_waits": lambda c: (
        f"“{words.record_name(c.rules, 'events', c.subject)}” is waiting for an answer, so it "
        "must keep its `cast`, its `do` and some choices; answer or waive it first"
    ),
}

_MUSTER_STAGES = {
    "forge": "the horn has not sounded; this turn's iron is waiting",
    "horn": "the horn has sounded; call the muster",
    "mustered": "the Defenders are mustered; face the raid",
    "ended": "the season is over",
}
_MUSTER: Mapping[str, Callable[[Refusal[str]], str]] = {
    "wrong_stage": lambda r: _MUSTER_STAGES[r.subject],
    "negative": lambda r: "the number cannot be less than 0",
    "short_of_iron": lambda r: f"that takes {r.need} iron, and you have {_only(r.have)}",
    "iron_must_be_forged": lambda r: f"all {r.need} iron must be forged this turn, not {r.have}",
    "no_spears_to_forge": lambda r: "all iron becomes ploughs; Defenders are paid for at the horn",
    "muster_is_free": lambda r: "the muster is free, so everyone with a spear stands",
    "too_many_defenders": lambda r: f"you can call at most {counted(r.have, 'Defender')}",
    "no_such_gear": lambda r: f"these rules have no gear called “{r.subject}”",
    "no_chain": lambda r: "these rules have no crews to set",
    "too_few_hands": lambda r: f"that takes {r.need} settlers, and you have {_only(r.have)}",
    "nothing_to_burn": lambda r: f"the burners need {r.need} wood, and would have {_only(r.have)}",
    "short_of": lambda r: f"that takes {r.need} {r.subject}, and you have {_only(r.have)}",
    "past_forge_limit": lambda r: f"the forge can work {r.have} iron in a turn, not {r.need}",
}
