"""What things are called under these rules."""

from collections.abc import Mapping

from ploughshare.colony.state.land import TOWN, Land
from ploughshare.colony.state.people import Settler
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import Slot, pieces
from ploughshare.rules.keys import Difficulty, Job, Partner, Stock, Ware
from ploughshare.rules.values import Named, Noun
from ploughshare.story.text.grammar import (
    agree,
    article,
    capital,
    followed,
    listed,
    number,
    plural,
    small,
)

_TERMS: Mapping[str, Named] = {
    "charter": "Charter",
    "navy": "Navy",
    "hardship": "Hardship",
    "defence": "Defence",
    "proficient": "Proficient",
    "army": "army",
    "pirates": Noun("pirate", "pirates"),
    "raiders": Noun("raider", "raiders"),
}


def singular(name: Named) -> str:
    return name if isinstance(name, str) else name.one


def several(name: Named) -> str:
    return plural(name) if isinstance(name, str) else name.many


def noun(rules: ColonyRules, key: str, count: int = 1) -> str:
    """Any of `rules.nouns`, as it stands in mid-sentence: "Charter", "Governor", "the Sevari"."""
    if key in rules.stocks:
        return stock_name(rules, key, count)
    records = rules.jobs if key in rules.jobs else rules.partners
    usual = records[key].name if key in records else _TERMS.get(key) or usual_skill_name(key)
    return (singular if abs(count) == 1 else several)(rules.words.get(key, usual))


@cached
def worded(rules: ColonyRules, line: str) -> str:
    """Text that belongs to no scene, such as a building's, with its `{words.…}` filled in."""
    said = ""
    for piece in pieces(line):
        match piece:
            case str():
                said += piece
            case Slot(("words", key, *many)):
                said = followed(said, slot_word(rules, key, many=bool(many)))
            case _:
                said += f"[{piece.name}]"
    return said


def slot_word(rules: ColonyRules, key: str, *, many: bool) -> str:
    """What `{words.KEY}` or `{words.KEY.many}` says."""
    word = noun(rules, key, 2 if many else 1)
    return small(word) if key in rules.jobs and key not in (*rules.stocks, "governor") else word


@cached
def record_name(rules: ColonyRules, table: str, key: str) -> str:
    """Of one of the rules' events, statuses, traits, tables or goals. Failing a name, its key."""
    record = getattr(rules, table).get(key)
    own = table == "goals" and key in rules.words
    name = noun(rules, key, 2 if key in rules.stocks else 1) if own else record and record.name
    return capital(singular(name or key.replace("_", " ")))


def cause_name(rules: ColonyRules, cause: str) -> str:
    """Of the event, status or table that an event's `cause` or `source` names."""
    key = cause.removeprefix("events.")
    table = next((t for t in ("events", "statuses") if key in getattr(rules, t)), "tables")
    return record_name(rules, table, key)


def _job(rules: ColonyRules, job: Job) -> Named:
    return rules.words.get(job, rules.jobs[job].name)


def job_name(rules: ColonyRules, job: Job) -> str:
    """The whole crew: "Field hands"."""
    return capital((singular if job == "governor" else several)(_job(rules, job)))


def job_title(rules: ColonyRules, job: Job) -> str:
    """One settler: "Field hand"."""
    return capital(singular(_job(rules, job)))


def crew(rules: ColonyRules, job: Job) -> str:
    """The whole crew, in mid-sentence: "field hands", "militia"."""
    return worker(rules, job) if job == "governor" else small(several(_job(rules, job)))


def worker(rules: ColonyRules, job: Job, count: int = 1) -> str:
    """As it follows a number: "field hand", "militia members"."""
    name = _job(rules, job)
    one, many = singular(name), several(name)
    if job == "governor":
        return agree(count, one, many)
    if one == many == "Idle":
        one, many = "idle settler", "idle settlers"
    # These name a whole crew, and no number goes with them.
    elif many in ("Militia", "Field watch", "Sortie"):
        many = plural(one)
    return small(agree(count, one, many))


def workers(rules: ColonyRules, job: Job, count: int) -> str:
    """As in "4 field hands"."""
    return f"{count} {worker(rules, job, count)}"


def skill_name(rules: ColonyRules, skill: str) -> str:
    return capital(singular(rules.words.get(skill, usual_skill_name(skill))))


def usual_skill_name(skill: str) -> str:
    return "Good Governance" if skill == "governance" else capital(skill)


def stock_name(rules: ColonyRules, stock: Stock, count: int = 2) -> str:
    """One that has a single name, as Food has, keeps it in any number."""
    name = rules.words.get(stock, rules.stocks[stock].name)
    return name if isinstance(name, str) else agree(count, name.one, name.many)


def unit(rules: ColonyRules, stock: Stock, count: int) -> str:
    """As it follows a number. Tools are "tools" in a heading, but come in "sets of tools"."""
    name = stock_name(rules, stock, count)
    measure, of, stuff = stock_name(rules, stock, 1).partition(" of ")
    return f"{plural(measure)} of {name}" if of and stuff == name else name


def amount(rules: ColonyRules, stock: Stock, n: int) -> str:
    """As in "3 Lumber", "1 Thaler" and "2 sets of tools"."""
    return f"{n} {unit(rules, stock, n)}"


def goods(rules: ColonyRules, mapping: Mapping[Stock, int]) -> str:
    """As on a price tag: "3 Lumber, 1 Ore"."""
    return ", ".join([amount(rules, stock, n) for stock, n in mapping.items() if n]) or "nothing"


def goods_listed(rules: ColonyRules, mapping: Mapping[Stock, int]) -> str:
    """As in a sentence: "3 Lumber and 1 Ore"."""
    return listed([amount(rules, stock, n) for stock, n in mapping.items() if n]) or "nothing"


def ware_name(rules: ColonyRules, ware: Ware) -> str:
    """A recipe goes by what it makes."""
    made = rules.recipes[ware].gives if ware in rules.recipes else ()
    return listed([stock_name(rules, stock) for stock in made or [ware]])


def building_name(rules: ColonyRules, kind: str) -> str:
    return singular(rules.buildings[kind].name)


def a_building(rules: ColonyRules, kind: str, count: int = 1) -> str:
    """As in "an Inn" and "two Roads"."""
    name = rules.buildings[kind].name
    return article(singular(name)) if count == 1 else f"{number(count)} {several(name)}"


def kinds_with(rules: ColonyRules, effect: str) -> list[str]:
    """The buildings that may be built and have this effect; those that are no upgrade first."""
    kinds = [
        k for k, each in rules.buildings.items() if each.limit and getattr(each.effects, effect)
    ]
    return sorted(kinds, key=lambda kind: bool(rules.buildings[kind].upgrades))


def partner_name(rules: ColonyRules, partner: Partner) -> str:
    return capital(singular(rules.words.get(partner, rules.partners[partner].name)))


def terrain_name(rules: ColonyRules, terrain: str) -> str:
    """In mid-sentence: "woods"."""
    record = rules.exploration.terrains.get(terrain)
    return small(singular((record and record.name) or terrain.replace("_", " ")))


def word_name(rules: ColonyRules, word: str) -> str:
    """A word that a die's table gave, which may be a key."""
    if word in rules.stocks:
        return stock_name(rules, word)
    if word in rules.buildings:
        return building_name(rules, word)
    if word in rules.exploration.terrains:
        return terrain_name(rules, word)
    return worker(rules, word) if word in rules.jobs else word.replace("_", " ")


def level_name(rules: ColonyRules, standing: str, level: int) -> str:
    levels = rules.standings[standing].levels
    return levels[max(0, min(level, len(levels) - 1))]


def area_name(number: int, land: Land | None = None) -> str:
    if land and number in land.areas and land.areas[number].name:
        return land.areas[number].name
    return "the town" if number == TOWN else f"area {number}"


def full_name(settler: Settler) -> str:
    return f"{settler.name} {settler.family}".strip()


def difficulty_name(rules: ColonyRules, difficulty: Difficulty) -> str:
    return singular(rules.events[difficulty].name)
