"""What a roll or a lot is for, and how to read it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import Command, EndInvestment
from ploughshare.colony.content.acting import Awaited
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.economy.needs import rounded_up
from ploughshare.colony.events import Ate, Event
from ploughshare.colony.fights import defence
from ploughshare.colony.fights.feud import peace_bonus
from ploughshare.colony.phases.difficulty import large_is_barred
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Faces
from ploughshare.core.questions import (
    Answer,
    Answers,
    BattleQuestion,
    Entered,
    LotQuestion,
    Picked,
    Question,
    Rolled,
    RollQuestion,
    SetAside,
    Thrown,
    Typed,
)
from ploughshare.core.raid import BattleResult
from ploughshare.rules import ColonyRules
from ploughshare.story.news.episodes import needs_no_dice
from ploughshare.story.news.history import each_of
from ploughshare.story.table import tables
from ploughshare.story.table.brief import by_the_dice
from ploughshare.story.table.cards import RollCard, content_card, lot_heading, lot_note
from ploughshare.story.table.origins import asked_in, content_origin, native_purpose
from ploughshare.story.table.recap import phase_at
from ploughshare.story.table.tables import DiceTable, by_faces
from ploughshare.story.text import words
from ploughshare.story.text.grammar import agree, capital, counted, listed, signed, the
from ploughshare.story.text.war import band_name

_TITLES = {
    "hunt": "The hunt",
    "difficulty_size": "Difficulty",
    "difficulty_small": "Small difficulty",
    "difficulty_medium": "Medium difficulty",
    "difficulty_large": "Large difficulty",
    "navy": "{navy}",
    "pirates": "{pirates}",
    "sortie": "The camp",
    "horn": "{raiders}",
    "old_age": "Old age",
    "terrain": "Terrain of area {about}",
    "hindrance": "Hindrance in area {about}",
    "ore": "{ore} in area {about}",
}
_LOTS = {
    "pirates": "Who falls to {pirates}?",
    "sortie": "Who falls in {sortie}?",
    "horn": "Who falls at the horn?",
    "hunger": "Who starves?",
    "cold": "Who dies of cold?",
    "hardship": "Who leaves?",
    "feud": "Which families fall out?",
    "camp_area": "Where does the band camp?",
}
_AS_ENTERED = "The rest is as you entered it: check it, and send it again."
_PHASES = {
    "Investment": ("sortie",),
    "Population": ("hunger", "cold", "leavers", "hardship", "old_age", "arrivals"),
}


class Settled(Struct, frozen=True):
    """One link of a chain."""

    title: str
    faces: Faces
    by_hand: bool
    how: str


def roll_card(
    rules: ColonyRules,
    colony: Colony,
    roll: RollQuestion,
    chain: Answers,
    about: Awaited | None = None,
) -> RollCard:
    if origin := content_origin(rules, roll.purpose, about):
        scope, asks = asked_in(rules, colony, origin, about)
        return content_card(scope, origin, roll, asks)
    roll = replace(roll, purpose=native_purpose(rules, roll.purpose))
    band = colony.at_the_gate if roll.purpose == "horn" else ""
    name = capital(band_name(rules, band)) if band else _title(rules, roll.purpose, roll.about)
    title = f"{name}: {roll.dice}"
    shown = tuple(_tables(rules, colony, roll, chain))
    return RollCard(title, shown, _note(rules, colony, roll), tuple(_owners(colony, roll)))


def phase_of(
    colony: Colony, command: Command | None, question: Question, so_far: Sequence[Event]
) -> str:
    """`so_far` are the events of the waiting command, and `colony` is from before it."""
    purpose = question.battle.purpose if isinstance(question, BattleQuestion) else question.purpose
    if own := next((phase for phase, purposes in _PHASES.items() if purpose in purposes), ""):
        return own
    # Land is surveyed for a new camp too, before the colony has eaten.
    if each_of(Ate, so_far):
        return "Exploration"
    return "Difficulty" if isinstance(command, EndInvestment) else phase_at(colony)


def lot_title(rules: ColonyRules, purpose: str) -> str:
    if origin := content_origin(rules, purpose):
        return lot_heading(rules, origin)
    return _worded(rules, _LOTS.get(native_purpose(rules, purpose), "Who is picked?"))


def lot_help(rules: ColonyRules, colony: Colony, lot: LotQuestion, about: Awaited | None) -> str:
    if origin := content_origin(rules, lot.purpose, about):
        scope, asks = asked_in(rules, colony, origin, about)
        return lot_note(scope, origin, asks)
    return ""


def lot_choices(rules: ColonyRules, colony: Colony, lot: LotQuestion) -> dict[int, str]:
    if lot.purpose == "camp_area":
        known = {n: f": {words.area_words(rules, area)}" for n, area in colony.land.areas.items()}
        return {n: f"Area {n}{known.get(n, ', unexplored')}" for n in lot.among}
    settlers = [colony.people.by_id[each] for each in lot.among]
    if lot.purpose == "feud":
        return {each.id: f"The {each.family} family" for each in settlers}
    return {
        s.id: f"{words.full_name(s)}, {s.age}, {words.job_title(rules, s.job)}" for s in settlers
    }


def settled(rules: ColonyRules, colony: Colony, chain: Answers) -> list[Settled]:
    return [link for key, answer in chain.items() if (link := _link(rules, colony, key, answer))]


def _link(rules: ColonyRules, colony: Colony, key: str, answer: Answer) -> Settled | None:
    purpose, _, about = key.partition(":")[2].partition(":")
    title = _title(rules, purpose, about)
    match answer:
        case Typed(faces):
            return Settled(title, faces, True, "typed")
        case Thrown(by_owner):
            return Settled(title, tuple(by_owner.values()), True, "typed")
        case Rolled(faces) if not _is_foregone(rules, purpose):
            return Settled(title, faces, False, "rolled by the program")
        case Picked(chosen):
            names = listed([_named(colony, purpose, each) for each in chosen])
            return Settled(lot_title(rules, purpose), (), True, f"picked: {names}")
        case BattleResult():
            return Settled(title, (), True, "; ".join(_result(rules, colony, answer)))
        case SetAside(entered) if link := _link(rules, colony, key, entered):
            return Settled(link.title, link.faces, False, f"{link.how} (not used)")
    return None


def _is_foregone(rules: ColonyRules, purpose: str) -> bool:
    origin = content_origin(rules, purpose)
    return bool(origin and origin.table == "tables" and needs_no_dice(rules, origin.key))


def _named(colony: Colony, purpose: str, number: int) -> str:
    return words.area_name(number) if purpose == "camp_area" else _name(colony, number)


def _name(colony: Colony, number: int) -> str:
    """Undoing the ruling that added a settler leaves only a number."""
    settler = colony.everyone().get(number)
    return words.full_name(settler) if settler else f"settler {number}"


def _result(rules: ColonyRules, colony: Colony, result: BattleResult) -> Iterator[str]:
    yield f"{'beaten' if result.won else 'not beaten'} on the table"
    if result.dead:
        yield f"{listed([_name(colony, each) for each in result.dead])} dead"
    for each, moons in result.wounded.items():
        yield f"{_name(colony, each)} wounded for {counted(moons, 'moon')}"
    if taken := {stock: result.taken[stock] for stock in rules.stocks if result.taken.get(stock)}:
        yield f"{words.goods_listed(rules, taken)} taken"


def overruled(
    rules: ColonyRules, colony: Colony, question: Question, entered: Entered | None
) -> str:
    """What a ruling has made impossible in an answer that was entered before it."""
    match question, entered:
        case RollQuestion(owners=owners), Thrown(faces):
            if spare := [str(face) for owner, face in faces.items() if owner not in owners]:
                gone = f"{counted(len(spare), 'die', 'dice')} out of this roll"
                return f"The ruling took {gone}, so your {listed(spare)} will not be used."
        case LotQuestion(purpose=purpose, among=among, count=count), Picked(chosen):
            names = [_named(colony, purpose, each) for each in chosen if each not in among]
            if names:
                return f"After the ruling, {listed(names)} cannot be picked. {_AS_ENTERED}"
            if len(chosen) != count:
                return f"After the ruling, pick {count} and not {len(chosen)}. {_AS_ENTERED}"
        case BattleQuestion(battle=battle), BattleResult(dead=dead, wounded=wounded):
            absent = [each for each in (*dead, *wounded) if each not in battle.at_risk]
            if names := [_name(colony, each) for each in absent]:
                out = f"{listed(names)} {agree(len(names), 'is', 'are')} not in this fight"
                return f"After the ruling, {out}. {_AS_ENTERED}"
    return ""


def _title(rules: ColonyRules, purpose: str, about: object) -> str:
    if origin := content_origin(rules, purpose):
        return origin.name(rules)
    purpose = native_purpose(rules, purpose)
    return _worded(rules, _TITLES[purpose], about) if purpose in _TITLES else capital(purpose)


def _worded(rules: ColonyRules, title: str, about: object = "") -> str:
    nouns = {
        "navy": the(words.noun(rules, "navy")),
        "pirates": the(words.noun(rules, "pirates", 2)),
        "raiders": the(words.noun(rules, "raiders", 2)),
        "sortie": the(words.crew(rules, "sortie")),
        "ore": words.stock_name(rules, "ore"),
    }
    return capital(title.format(about=about, **nouns))


def _ways_of_hunting(colony: Colony, roll: RollQuestion) -> list[str]:
    hunters = [colony.people.by_id[each] for each in roll.subjects]
    return [each.hunting if "hunting" in each.skills else "plain" for each in hunters]


def _owners(colony: Colony, roll: RollQuestion) -> list[str]:
    if roll.purpose not in ("hunt", "old_age"):
        return [""] * roll.dice.count
    settlers = [colony.people.by_id[each] for each in roll.subjects]
    if roll.purpose == "old_age":
        return [f"{words.full_name(each)}, {each.age}" for each in settlers]
    ways = ["" if way == "plain" else f", {way}" for way in _ways_of_hunting(colony, roll)]
    return [words.full_name(each) + way for each, way in zip(settlers, ways, strict=True)]


def _tables(
    rules: ColonyRules, colony: Colony, roll: RollQuestion, chain: Answers
) -> list[DiceTable]:
    plain = {"navy": tables.navy, "cold": tables.cold}
    match roll.purpose:
        case "hunt":
            return [tables.hunt(rules, w) for w in dict.fromkeys(_ways_of_hunting(colony, roll))]
        case "difficulty_size":
            return [tables.size(rules, barred=large_is_barred(colony))]
        case "difficulty_small" | "difficulty_medium" | "difficulty_large":
            size = roll.purpose.removeprefix("difficulty_")
            return [tables.difficulties(rules, size, Scope(rules, colony))]
        case "peace":
            return [tables.peace(rules, peace_bonus(rules, colony))]
        case "old_age":
            return tables.old_age(rules)
        case "terrain" | "hindrance" | "ore":
            return [_land_table(rules, roll, chain)]
        case purpose if purpose in plain:
            return [plain[purpose](rules)]
    return _totals(rules, colony, roll)


def _land_table(rules: ColonyRules, roll: RollQuestion, chain: Answers) -> DiceTable:
    def row(purpose: str) -> int:
        earlier = chain[f"roll:{purpose}:{roll.about}"]
        assert isinstance(earlier, Typed | Rolled)
        return earlier.faces[0] - 1

    if roll.purpose == "terrain":
        return tables.terrain(rules)
    terrain = rules.exploration.terrain[row("terrain")]
    if roll.purpose == "hindrance":
        return tables.hindrance(rules, terrain)
    hindrance = rules.exploration.terrains[terrain].hindrance[row("hindrance")]
    return tables.ore(rules, terrain, river=hindrance == "river")


def _totals(rules: ColonyRules, colony: Colony, roll: RollQuestion) -> list[DiceTable]:
    first = roll.dice.lowest
    totals = range(first, roll.dice.highest + 1)
    if roll.purpose == "leavers":
        going = [rounded_up(total, rules.population.leavers_over) for total in totals]
        return [by_faces("Leavers", going, lambda n: counted(n, "settler"), first)]
    if roll.purpose not in ("pirates", "sortie", "horn"):
        return []
    force = (defence.sortie if roll.purpose == "sortie" else defence.defence)(rules, colony)
    return [tables.against(force.strength, roll.dice)]


def _note(rules: ColonyRules, colony: Colony, roll: RollQuestion) -> str:
    match roll.purpose:
        case "arrivals":
            bonus = rules.government.policies[colony.policy].arrivals * bool(colony.taxed_moons)
            return "So many arrive" + (f", {signed(bonus)} for the tax." if bonus else ".")
        case "cold":
            return "A die for each cold house, and one if anyone is homeless."
        case "pirates" | "sortie" | "horn":
            return by_the_dice(rules, roll.purpose, colony.at_the_gate)
    return ""
