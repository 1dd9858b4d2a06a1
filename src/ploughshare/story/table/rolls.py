"""What a roll or a lot is for, and how to read it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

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
from ploughshare.story.news.history import each_of
from ploughshare.story.table import tables
from ploughshare.story.table.brief import by_the_dice
from ploughshare.story.table.tables import DiceTable, by_faces
from ploughshare.story.text import words
from ploughshare.story.text.grammar import agree, capital, counted, listed, signed

_TITLES = {
    "hunt": "The hunt",
    "difficulty_size": "Difficulty",
    "difficulty_small": "Small difficulty",
    "difficulty_medium": "Medium difficulty",
    "difficulty_large": "Large difficulty",
    "navy": "The Navy",
    "pirates": "The pirates",
    "sortie": "The camp",
    "horn": "The raiders",
    "old_age": "Old age",
    "terrain": "Terrain of area {}",
    "hindrance": "Hindrance in area {}",
    "ore": "Ore in area {}",
}
_LOTS = {
    "pirates": "Who falls to the pirates?",
    "sortie": "Who falls in the sortie?",
    "horn": "Who falls at the horn?",
    "sick": "Who falls ill?",
    "duel": "Who dies in the duel?",
    "hunger": "Who starves?",
    "cold": "Who dies of cold?",
    "hardship": "Who leaves?",
    "feud": "Which families fall out?",
    "camp_area": "Where does the band camp?",
}
_AS_ENTERED = "The rest is as you entered it: check it, and send it again."
_PHASES = {
    "Resources": ("hunt",),
    "Investment": ("sortie",),
    "Population": ("hunger", "cold", "leavers", "hardship", "old_age", "arrivals"),
}


class RollCard(Struct, frozen=True):
    title: str
    """As in "Difficulty: 1d6"."""
    tables: tuple[DiceTable, ...]
    note: str
    owners: tuple[str, ...]
    """Whose each die is. Empty names where they are only added up."""


class Settled(Struct, frozen=True):
    """One link of a chain."""

    title: str
    faces: Faces
    by_hand: bool
    how: str


def roll_card(rules: ColonyRules, colony: Colony, roll: RollQuestion, chain: Answers) -> RollCard:
    title = f"{_title(roll.purpose, roll.about)}: {roll.dice}"
    shown = tuple(_tables(rules, colony, roll, chain))
    return RollCard(title, shown, _note(rules, colony, roll), tuple(_owners(colony, roll)))


def phase_of(question: Question, events: Sequence[Event]) -> str:
    """`events` are those of the waiting command so far."""
    purpose = question.battle.purpose if isinstance(question, BattleQuestion) else question.purpose
    # Land is surveyed for a new camp too, before the colony has eaten.
    later = "Exploration" if each_of(Ate, events) else "Difficulty"
    return next((phase for phase, purposes in _PHASES.items() if purpose in purposes), later)


def lot_title(lot: LotQuestion) -> str:
    return _LOTS.get(lot.purpose) or f"{capital(lot.purpose)}: who?"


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
    title = _title(purpose, about)
    match answer:
        case Typed(faces):
            return Settled(title, faces, True, "typed")
        case Thrown(by_owner):
            return Settled(title, tuple(by_owner.values()), True, "typed")
        case Rolled(faces):
            return Settled(title, faces, False, "rolled by the program")
        case Picked(chosen):
            names = listed([_named(colony, purpose, each) for each in chosen])
            return Settled(_LOTS.get(purpose, purpose), (), True, f"picked: {names}")
        case BattleResult():
            return Settled(title, (), True, "; ".join(_result(rules, colony, answer)))
        case SetAside(entered) if link := _link(rules, colony, key, entered):
            return Settled(link.title, link.faces, False, f"{link.how} (not used)")
    return None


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


def _title(purpose: str, about: object) -> str:
    return _TITLES.get(purpose, capital(purpose)).format(about)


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
    plain = {"navy": tables.navy, "fire": tables.fire, "strife": tables.strife, "cold": tables.cold}
    match roll.purpose:
        case "hunt":
            return [tables.hunt(rules, w) for w in dict.fromkeys(_ways_of_hunting(colony, roll))]
        case "difficulty_size":
            return [tables.size(rules, barred=large_is_barred(colony))]
        case "difficulty_small" | "difficulty_medium" | "difficulty_large":
            return [tables.difficulties(rules, roll.purpose.removeprefix("difficulty_"))]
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
    outcomes = ["You win" if total <= force.strength else "You fall short" for total in totals]
    return [by_faces(f"Against your {force.strength}", outcomes, str, first)]


def _note(rules: ColonyRules, colony: Colony, roll: RollQuestion) -> str:
    match roll.purpose:
        case "disease":
            kills = roll.dice.count > 1 and rules.disease.deaths_on_double
            kills = kills and colony.turn > rules.calendar.mercy_moons
            return "So many fall ill." + " On a double, the eldest of them dies." * bool(kills)
        case "arrivals":
            bonus = rules.government.policies[colony.policy].arrivals * bool(colony.taxed_moons)
            return "So many arrive" + (f", {signed(bonus)} for the tax." if bonus else ".")
        case "cold":
            return "A die for each cold house, and one if anyone is homeless."
        case "pirates" | "sortie" | "horn":
            return by_the_dice(rules, roll.purpose)
    return ""
