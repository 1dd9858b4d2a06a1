"""Why a command was refused, as a sentence that names the cause."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple, cast, get_args

from ploughshare.colony.state.colony import Colony, Duty
from ploughshare.colony.state.people import HuntingStyle
from ploughshare.core.refusal import Refusal
from ploughshare.muster.season import Season
from ploughshare.rules import ColonyRules, Rules
from ploughshare.rules.keys import POLICIES, SKILLS, Job, Skill, Stock
from ploughshare.story.text import words
from ploughshare.story.text.grammar import agree, article, counted, listed, plural, sentence
from ploughshare.story.text.words import NEIGHBOURS, a_building, amount, stock_name

_LONGEST_QUOTE = 40


def explain(rules: Rules, state: Colony | Season, refusal: Refusal[str]) -> str:
    if isinstance(state, Season):
        return sentence(_MUSTER[refusal.reason](refusal))
    assert isinstance(rules, ColonyRules)
    case = _Case(rules, state, refusal.subject, refusal.other, refusal.need, refusal.have)
    return sentence(_COLONY[refusal.reason](case))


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

    def any_of(self, kinds: Iterable[str]) -> str:
        return listed([a_building(self.rules, kind) for kind in kinds], "or")

    def needs(self, what: str, effect: str) -> str:
        kinds = words.kinds_with(self.rules, effect)[:1]
        return f"{what} needs {self.any_of(kinds)}" if kinds else f"{what} is not in these rules"


_WAITING = {
    "campaign": "the army is waiting for your answer",
    "navy": "first decide whether to call the Navy",
    "horn": "the horn has sounded, and nothing can be done until it is answered",
    "ended": "the game is over",
}
_NOT_YET = {
    "work": "this moon's work is done; that can be changed next moon",
    "investment": "that comes in Investment, once this moon's work is gathered in",
    "campaign": "no army is waiting for an answer",
    "navy": "the Navy is not waiting on your word",
    "horn": "the horn has not sounded",
    "ended": "the game has not ended",
}


def _unknown(case: _Case) -> str:
    given = case.subject[:_LONGEST_QUOTE]
    vocabularies: Mapping[str, Iterable[str]] = {
        "building": case.rules.buildings,
        "deal": case.rules.trade.deals,
        "terrain": case.rules.exploration.terrains,
        "job": case.rules.jobs,
        "skill": SKILLS,
        "tax policy": POLICIES,
        "duty": get_args(Duty),
        "way of hunting": get_args(HuntingStyle),
    }
    if case.other not in vocabularies:
        gone = [each for each in case.colony.departed if str(each.settler.id) == case.subject]
        if case.other == "settler" and gone:
            return f"{case.settler} {'has died' if gone[0].died else 'has left the colony'}"
        return f"there is no {case.other} {given}"
    known = list(vocabularies[case.other])
    unknown = f"there is no {case.other} called “{given}”"
    if near := get_close_matches(given.strip().lower().replace(" ", "_"), known, 1):
        return f"{unknown}; did you mean “{near[0]}”?"
    return f"{unknown}; choose {listed(known, 'or')}" if known else unknown


def _no_places(case: _Case) -> str:
    rules, job = case.rules, case.job
    if case.have:
        return f"there is room for only {words.workers(rules, job, case.have)}"
    homes = [
        k for k in words.kinds_with(rules, "places") if rules.buildings[k].effects.places.get(job)
    ]
    homes = [kind for kind in homes if not rules.buildings[kind].upgrades] or homes
    lodging = words.kinds_with(rules, "lodges_clerks")[:1]
    reasons: Mapping[Job, str] = {
        "watch": "no pests threaten the fields this moon",
        "sortie": "there is no camp to march on",
        "expedition": "there is no land left to explore",
        "miner": f"miners need ore in the lowlands, or {case.any_of(homes) or 'a mine'}",
    }
    if job == "clerk" and homes and lodging:
        return f"a clerk needs {case.any_of(homes)}, {case.any_of(lodging)} and a Governor"
    worker = words.job_title(rules, job).lower()
    if job not in reasons and homes:
        return f"{article(worker)} needs {case.any_of(homes)}"
    return reasons.get(job, f"there is no room for {plural(worker)}")


def _no_weapons(case: _Case) -> str:
    if case.job == "sortie":
        free = f"only {case.have}" if case.have else "none"
        return f"a sortie needs a spear for each settler, and the militia leave {free}"
    return f"each militia member needs a firearm or a spear, and you have {_only(case.have)}"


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
    needs = {
        "town": "must stand in the town",
        "plot": f"needs a free plot, and {area} has none",
        "deposit": f"needs an ore deposit of its own, and {area} has none free",
        "place": f"already stands or is laid out in {area}",
        "border": f"goes round the town or an ore deposit, and {area} is neither",
    }
    return f"{case.building} {needs.get(building.ground, f'cannot stand in {area}')}"


def _no_plot(case: _Case) -> str:
    if case.rules.buildings[case.subject].ground == "plot":
        return f"{case.building} needs a free plot; explore to find more"
    return f"there is no place left for {case.building}; explore to find more"


def _cannot_make(case: _Case) -> str:
    rules, ware = case.rules, stock_name(case.rules, case.stock)
    able = [
        k
        for k in words.kinds_with(rules, "forge")
        if case.subject in rules.buildings[k].effects.wares
    ]
    return (
        f"it takes {case.any_of(able)} to make {ware}" if able else f"these rules forge no {ware}"
    )


def _forge_full(case: _Case) -> str:
    if not case.have:
        return "the forge has done all that it can this moon"
    return f"that takes {case.need} Ore, and the forge can work only {case.have} more this moon"


_COLONY: Mapping[str, Callable[[_Case], str]] = {
    "wrong_stage": lambda c: _WAITING.get(c.subject) or _NOT_YET[c.other],
    "unknown": _unknown,
    "negative": lambda c: "the number cannot be less than 0",
    "short": lambda c: (
        f"that takes {amount(c.rules, c.stock, c.need)}, and you have {_only(c.have)}"
    ),
    "not_enough_settlers": lambda c: (
        f"that takes {counted(c.need, 'more settler')}, and only {c.have} can be spared"
        if c.have > 0
        else "nobody is idle: press \N{MINUS SIGN} on another crew to free a settler first"
    ),
    "no_places": _no_places,
    "no_tools": lambda c: (
        f"each lumberjack and miner needs a set of tools, and you have {_only(c.have)}"
    ),
    "no_weapons": _no_weapons,
    "winter": lambda c: f"there is no work for {words.job_name(c.rules, c.job).lower()} in winter",
    "not_by_order": lambda c: (
        "a Governor must be elected"
        if c.job == "governor"
        else "the idle are those whom the other jobs leave over; set those instead"
    ),
    "in_office": lambda c: f"{c.settler} is Governor, and does no other work",
    "away": lambda c: f"{c.settler} is away with the army",
    "sick": lambda c: f"{c.settler} is too ill to work",
    "militia_lent": lambda c: (
        f"{c.have} of the militia {agree(c.have, 'is', 'are')} away with the army, "
        "and cannot be stood down"
    ),
    "not_proficient": lambda c: (
        f"{c.settler} is not Proficient in {words.skill_name(c.rules, cast(Skill, c.other))}"
    ),
    "no_governor": lambda c: "only a Governor can set the tax",
    "needs_building": lambda c: f"{c.building} needs {a_building(c.rules, c.other)}",
    "nothing_to_upgrade": lambda c: (
        f"{c.building} needs {c.any_of(c.rules.buildings[c.subject].upgrades)} to upgrade"
    ),
    "at_limit": _at_limit,
    "one_per": _one_per,
    "no_plot": _no_plot,
    "no_deposit": lambda c: f"{c.building} needs an ore deposit of its own; explore to find one",
    "wrong_ground": _wrong_ground,
    "unexplored": lambda c: f"{c.area} has not been explored",
    "impassable": lambda c: f"{c.area} is impassable",
    "camp_there": lambda c: f"a hostile band is camped in {c.area}",
    "no_such_position": lambda c: f"the queue has only {counted(c.have, 'place')}",
    "no_fence_there": lambda c: f"{c.area} has no fence to move",
    "same_place": lambda c: "the fence is already there",
    "barter_over": lambda c: f"{NEIGHBOURS} no longer barter; they trade at your market",
    "no_market": lambda c: c.needs("that trade", "market"),
    "embargo": lambda c: (
        f"since you warned {NEIGHBOURS}, the government has stopped all trade "
        + ("for this moon" if c.have == 1 else f"for this moon and {c.have - 1} more")
    ),
    "camp_stops_trade": lambda c: "no trader will pass the hostile camp",
    "blockade": lambda c: "pirates have cut off the homeland until the Navy comes",
    "no_deals_left": lambda c: f"no deals are left: a moon allows {c.have or 'none'}",
    "too_many_lots": lambda c: (
        f"one deal makes that exchange {'just once' if c.have == 1 else f'1 to {c.have} times'}"
    ),
    "market_ore": lambda c: f"that buys {c.need} Ore, and the market has {_only(c.have)}",
    "most_upgrades": lambda c: f"the militia can have at most {counted(c.have, 'upgrade')}",
    "weapon_in_use": lambda c: (
        f"those {stock_name(c.rules, c.stock)} are in use, and cannot be sold"
    ),
    "no_bands_left": lambda c: f"no mercenaries are left: a moon allows {counted(c.have, 'band')}",
    "no_expedition": lambda c: (
        "a band could add no party: each needs a settler to lead it, and land to explore"
    ),
    "no_forge": lambda c: c.needs("forging", "forge"),
    "no_smith": lambda c: "the forge has no smith; appoint one when the jobs are set",
    "cannot_make": _cannot_make,
    "forge_full": _forge_full,
    "nothing_to_forge": lambda c: "choose something to forge",
    "no_seat": lambda c: c.needs("an election", "seat"),
    "office_filled": lambda c: "the colony already has a Governor",
    "feasted": lambda c: "there can be no further feast this moon",
    "nothing_to_mend": lambda c: "there is no Hardship or feud for a feast to mend",
    "out_of_reach": lambda c: f"{c.area} touches neither the town nor known, passable land",
    "already_explored": lambda c: f"{c.area} is already known",
    "no_camp": lambda c: "there is no hostile camp",
    "no_blockade": lambda c: "there is no blockade for the Navy to lift",
    "too_few_militia": lambda c: (
        f"that takes {c.need} militia fit to march; you have {_only(c.have)}"
    ),
    "lend_at_least": lambda c: f"the army takes no fewer than {c.need} militia",
    "cannot_play_on": lambda c: "only a colony whose Charter has just been judged can play on",
    "empty_text": lambda c: f"the {c.subject} cannot be empty",
    "long_text": lambda c: f"the {c.subject} has {c.need} characters, and may have only {c.have}",
    "unprintable_text": lambda c: f"the {c.subject} has a character that cannot be printed",
    "one_family": lambda c: "that would leave only one family in the colony",
    "out_of_range": lambda c: (
        f"{stock_name(c.rules, c.stock) if c.subject in c.rules.stocks else c.subject} "
        f"must be from {c.need} to {c.have}, not {c.other}"
    ),
    "last_settler": lambda c: "the last settler cannot be removed",
    "none_there": lambda c: (
        f"{words.area_name(int(c.other))} has no {words.building_name(c.rules, c.subject)}"
    ),
    "town_is_fixed": lambda c: "the town's own ground cannot be changed",
    "area_in_use": lambda c: f"{c.area} cannot be made unexplored while anything stands there",
    "not_at_table": lambda c: "only a game in table mode has a referee, notes and reminders",
    "no_referee": lambda c: "the referee is switched off; switch that aid on first",
    "question_open": lambda c: "a roll or a question is open; answer it or undo it first",
    "no_question": lambda c: "no roll or question is open",
    "other_question": lambda c: "that does not answer what is being asked",
    "dice_count": lambda c: f"this roll takes {counted(c.need, 'die', 'dice')}, not {c.have}",
    "no_such_face": lambda c: (
        f"a d{c.have} shows 1 to {c.have}, never {c.subject[:_LONGEST_QUOTE]}"
    ),
    "pick_count": lambda c: f"pick {c.need}, not {c.have}",
    "not_among": lambda c: f"number {c.subject} is not among the choices",
    "named_twice": lambda c: f"number {c.subject} is named twice",
    "wound_length": lambda c: f"the wound of {c.settler} must last from 1 to {c.have} moons",
    "negative_loss": lambda c: f"the {c.subject} taken cannot be less than 0",
    "no_such_threat": lambda c: f"there is no such threat to end: {c.subject}",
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
}
