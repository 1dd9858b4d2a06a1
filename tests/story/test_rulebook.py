import re

import pytest
from markdown_it import MarkdownIt
from msgspec import Struct
from msgspec.structs import asdict, replace

from ploughshare.core.dice import Dice
from ploughshare.rules import RulesError, parse_rules, shipped, shipped_names
from ploughshare.rules.keys import NATIVE_JOBS
from ploughshare.story.rulebook import Chapter, difficulty_entry, job_entry, markdown, rulebook
from tests.story.games import CHARTER, HOUSE, RULE_SETS, TABLETOP
from tests.support.marches import MARCHES
from tests.support.rules import DIFFICULTIES, pinned

COUNTS = {"T": 6, "W": 10, "S": 2, "G": 2, "K": 6, "F": 6, "D": 11, "P": 5, "X": 5}
OF_WARBANDS_AND_FUEL = {"horn.rumoured", "horn.last_plus", "forge.stoked"}


def entries(rules):
    return {entry.id: entry for chapter in rulebook(rules) for entry in chapter.entries}


def marks(rules, id):
    return {p.text: p.mark for paragraph in entries(rules)[id].paragraphs for p in paragraph}


def test_every_rule_has_its_entry():
    ids = {f"{letter}{n}" for letter, count in COUNTS.items() for n in range(1, count + 1)}
    assert ids <= entries(CHARTER).keys()
    assert ids - entries(TABLETOP).keys() == {"T6", "F2", "F3", "F6"}
    assert list(entries(shipped("muster"))) == [f"M{n}" for n in range(1, 11)]


@pytest.mark.parametrize("rules", [*RULE_SETS.values(), MARCHES], ids=[*RULE_SETS, "marches"])
def test_every_link_and_cross_reference_leads_somewhere(rules):
    links = [*map(job_entry, NATIVE_JOBS), *map(difficulty_entry, DIFFICULTIES)]
    links += [f"building-{kind}" for kind in rules.buildings]
    assert set(links) <= entries(rules).keys()
    cited = re.findall(r"\(([A-Z]\d+)\)", markdown(rulebook(rules)))
    assert set(cited) <= {entry.number for entry in entries(rules).values()}


def test_a_changed_value_is_told_and_loses_its_mark():
    assert marks(CHARTER, "building-inn")["It costs 10 Lumber."] == "printed"
    assert marks(HOUSE, "building-inn")["It costs 7 Lumber."] == "ruling"
    assert marks(HOUSE, "building-inn")["It needs a Road."] == "printed"
    assert marks(HOUSE, "W1")["A lumberjack fells 3 Lumber a moon, or 5 if Proficient."] == "ruling"
    assert set(marks(HOUSE, "building-apiary").values()) == {"ruling"}


def test_a_changed_table_loses_its_mark():
    rules = parse_rules('exploration.terrain = { 1-5 = "plains", 6 = "woods" }')
    assert entries(CHARTER)["X2"].table.mark == "printed"
    assert entries(rules)["X2"].table.mark == "ruling"
    assert entries(rules)["X2"].table.rows == (("1–5", "Plains"), ("6", "Woods"))


def test_tuning_a_ruling_costs_no_printed_mark():
    def printed(rules):
        paragraphs = [each for entry in entries(rules).values() for each in entry.paragraphs]
        return [
            each.text for paragraph in paragraphs for each in paragraph if each.mark == "printed"
        ]

    tuned = pinned("skills.moons = 9\nhorn.dice = 3\nbuildings.log_house.effects.beds = 7")
    assert printed(tuned) == printed(CHARTER) != []


def test_the_musters_variants_are_not_called_printed():
    variant = parse_rules('[muster]\nraid_strength = "3d6"\nplough_scoring = "per_turn"')
    assert marks(variant, "M7")["Then 3d6 is rolled for the Raid Strength."] == "ruling"
    assert set(marks(variant, "M3").values()) == {"ruling"}
    assert set(marks(shipped("muster"), "M3").values()) == {"printed"}


def nudged(section, path=""):
    """The section with each of its numbers changed in turn."""
    for key, value in asdict(section).items():
        if type(value) is int:
            yield path + key, replace(section, **{key: value + 1})
        elif isinstance(value, Dice):
            yield path + key, replace(section, **{key: replace(value, count=value.count + 1)})
        elif isinstance(value, Struct):
            for inner, changed in nudged(value, f"{path}{key}."):
                yield inner, replace(section, **{key: changed})


@pytest.mark.parametrize("rules", [CHARTER, shipped("muster")], ids=["charter", "muster"])
def test_no_number_in_the_rules_goes_untold(rules):
    book = rulebook(rules)
    untold = {key for key, changed in nudged(rules) if rulebook(changed) == book}
    assert untold <= OF_WARBANDS_AND_FUEL | {
        "arrivals.berths",
        "deck.every",
        "exploration.finds",
        "exploration.find_rings",
    }


def test_the_numbers_of_warbands_and_fuel_are_told_where_they_count():
    rules = replace(MARCHES, horn=replace(MARCHES.horn, rumoured=2, last_plus=1))
    book, changes = rulebook(rules), dict(nudged(rules))
    assert [key for key in OF_WARBANDS_AND_FUEL if rulebook(changes[key]) == book] == []


@pytest.mark.parametrize(
    "words",
    [
        "plough|spear|Harvest|horn",
        "more (deal|band)|allowance",
        "needs a set|(of a|the) houses?\\b",
    ],
)
def test_tabletop_hears_of_nothing_that_it_lacks(words):
    assert not re.search(words, markdown(rulebook(TABLETOP)), re.IGNORECASE)


def test_what_the_source_does_not_print_is_a_ruling():
    charter = shipped("charter")
    tax = "It adds 1 Thaler to each moon's tax."
    assert marks(charter, "building-church")[tax] == "ruling"
    assert marks(charter, "building-inn")[tax] == "printed"
    assert set(marks(charter, "building-fire_house").values()) == {"ruling"}
    assert {mark for text, mark in marks(charter, "K3").items() if "homeland" in text} == {"ruling"}
    assert entries(charter)["K2"].table.mark == "printed"


@pytest.mark.parametrize("name", shipped_names())
def test_the_manual_has_every_entry_and_table(name):
    book = entries(shipped(name))
    text = markdown(rulebook(shipped(name)))
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert page.count("<h3>") == len(book)
    assert page.count("<table>") == len([each for each in book.values() if each.table])
    assert "1000000" not in text


ADDED = """
start.statuses = ["thaw"]
difficulty.small = { 1-2 = "pests", 3-4 = "drought", 5 = "campaign", 6 = "wolves" }
exploration.terrain = { 1-2 = "plains", 3-4 = "woods", 5 = "mountains", 6 = "marsh" }
stocks.pelts = { name = { one = "Pelt", many = "Pelts" } }
partners.pedlar = { name = "the pedlar", when = "winter" }
trade.deals.pelts = { partner = "pedlar", give = { pelts = 3 }, get = { thalers = 1 } }
recipes.coats = { takes = { pelts = 2, ore = 1 }, gives = { trinkets = 4 }, work = 2 }
goals.pelts = { name = "Pelts", have = "stock.pelts", need = 20 }
goals.peace = { name = "Peace", have = "not feud" }
statuses.thaw = { name = "Thaw", moons = 2, shuts = ["trade.pedlar"], modifies = { meal = 1 } }
traits.hardy = { name = "Hardy", one_in = 6, modifies = { "gives.snarer.pelts" = 1 } }
jobs.hunter.gives = { pelts = 1 }
[jobs.snarer]
name = "Snarer"
takes = { food = 1 }
gives = { pelts = { 1-3 = 0, 4-6 = 3 } }
skill = "hunting"
[buildings.tannery]
name = "Tannery"
cost = { lumber = 4 }
takes = { lumber = 1 }
gives = { pelts = 2 }
terrain = ["marsh"]
when = "winter"
modifies = { defence = 1 }
effects = { places = { snarer = 2 } }
[exploration.terrains.marsh]
name = "Salt marsh"
hindrance = { 1-6 = "river" }
ore_on = 7
plots = { river = 1 }
needs_mine = false
[tables.finds]
dice = "d66"
rolled = "on_exploring"
results = { 21-66 = "Only {stock.pelts} tracks.", 11-16 = "bear" }
[events.bear]
name = "A bear"
do = [{ lose = { food = 2 } }, { status = "thaw" }]
[events.wolves]
name = "Wolves"
text = "They follow {who} home."
when = "winter"
cast = { who = "job == 'snarer'" }
choices = [
    { key = "feed", label = "Feed", cost = { food = 2 }, do = [{ trait = "hardy", to = "who" }] },
    { key = "wait", label = "Wait", do = [{ later = "bear", moons = 3 }] },
]
"""
RICH = parse_rules(ADDED)


def told(rules, id):
    return " ".join(marks(rules, id))


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("T4", "“Thaw” is in force from the first moon."),
        ("T5", "20 Pelts and the goal “Peace” (met if there is no feud)."),
        ("W5", "each hunter also makes 1 Pelt."),
        ("job-snarer", "makes Pelts by a roll of 1d6 (0 on 1–3, 3 on 4–6)."),
        ("job-snarer", "Each snarer uses 1 Food a moon"),
        ("job-snarer", "Places: 2 for a Tannery. It teaches Hunting"),
        ("building", "Upkeep is paid in Resources."),
        ("building-tannery", "It yields 2 Pelts a moon."),
        ("building-tannery", "Its upkeep is 1 Lumber a moon."),
        ("building-tannery", "area of salt marsh. It can be laid out only while it is winter."),
        ("stock-pelts", "Gained from hunters, snarers and a Tannery."),
        ("partner-pedlar", "deals with the pedlar only while it is winter."),
        ("F1", "a batch of 4 trinkets takes 2 Pelts and 1 Ore"),
        ("F5", "For each Tannery: +1 Defence."),
        ("P1", "While “Thaw” lasts: +1 Food eaten each moon."),
        ("event-wolves", "“They follow the settler home.” It comes from the small difficulties"),
        ("event-wolves", "only if it is winter. The settler is someone at home who is a snarer"),
        ("event-wolves", "“Feed”. Pay 2 Food."),
        ("event-wolves", "“Wait” (the default). “A bear” follows in 3 moons."),
        ("event-bear", "It comes from the table “Finds” or the event “Wolves”. Lose 2 Food."),
        ("table-finds", "Roll d66, reading each die as a digit, for each area that is explored."),
        ("status-thaw", "for the rest of its moon, and 2 more."),
        ("trait-hardy", "1 chance in 6 of it. It can come from the event “Wolves”."),
    ],
)
def test_whatever_a_file_adds_is_told(id, words):
    assert words in told(RICH, id)


def test_what_is_added_has_its_link_its_number_and_its_rows():
    book = entries(RICH)
    assert {*map(job_entry, RICH.jobs), *map(difficulty_entry, RICH.events)} <= book.keys()
    numbered = ["job-snarer", "partner-pedlar", "event-wolves", "table-finds", "event-bear"]
    assert [book[id].number for id in numbered] == ["W11", "K7", "D12", "E2", "E3"]
    assert book["table-finds"].table.rows[0] == ("11–16", "A bear")
    assert book["partner-pedlar"].table.rows == (("3 Pelts", "1 Thaler"),)
    assert ("Salt marsh", "never") in book["X4"].table.rows


def test_general_rules_come_only_with_their_content():
    assert {"events", "lasting"} <= entries(RICH).keys() - entries(CHARTER).keys()
    assert "Upkeep" not in told(CHARTER, "building")


def test_an_authors_text_stays_text():
    name = "{{ 6 * 7 }} {% x %} [P] a | b ¶ 100%41 <i> #c"
    rules = pinned(f"buildings.log_house.name = '{name}'\nevents.fire.name = '## T9. {name}'")
    book = entries(rules)
    assert book.keys() == entries(CHARTER).keys()
    assert (book["building-log_house"].title, book["D10"].title) == (name, f"## T9. {name}")
    assert book["S2"].table.rows[0][0] == name
    assert f"Otherwise a {name} burns down" in told(rules, "D10")


@pytest.mark.parametrize(
    ("change", "id", "gone", "now"),
    [
        ("events.drought.do = [{ lose = { food = 3 } }]", "D4", "the hunt", "Lose 3 Food."),
        ("events.camp.do = [{ lose = { food = 3 } }]", "D7", "hostile band", "Lose 3 Food."),
        ("events.fire.do = []", "building-fire_house", "a quarter", "saves other buildings"),
        ("statuses.storms.shuts = ['forge']", "D6", "nobody arrives", "No forging"),
        ("events.duel.do = [{ hardship = 1 }]", "D11", "A duel kills", "“A duel” follows"),
    ],
)
def test_changed_effects_lose_the_old_prose(change, id, gone, now):
    assert gone in told(CHARTER, id)
    assert gone not in told(pinned(change), id)
    assert now in told(pinned(change), id)


def test_a_mechanic_is_told_with_the_event_that_starts_it():
    rules = pinned("events.camp.do = []\nevents.b = { name = 'Band', do = [{ native = 'camp' }] }")
    assert "There is never a second camp" in told(rules, "event-b")


def test_an_author_can_word_an_event_but_not_call_it_printed():
    rule = "It takes {rules.pests.watch:food}. [P] So say all. [R if not rules.horn.enabled] Hush."
    rules = pinned(f"events.drought.rule = ['{rule}', 'Roll {{rules.disease.sick}}.']")
    assert marks(rules, "D4") == dict.fromkeys(
        [f"It takes {rules.pests.watch} Food.", "So say all.", "Roll 2d6."], "ruling"
    )


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("{rules.pests.wach}", "did you mean `watch`"),
        ("{who} is hurt.", "has no cast"),
        ("[R if winter] Cold.", "a rulebook does not vary"),
        ("{rules.disease.sick:food}", "leave off `:food`"),
        ("{rules.population.old_age}", "neither dice nor"),
    ],
)
def test_a_fault_in_an_events_words_is_named(rule, fault):
    with pytest.raises(RulesError, match=rf"events.drought.rule\[1\].*{fault}"):
        parse_rules(f"events.drought.rule = ['{rule}']")


def test_new_names_replace_the_old_and_cost_no_mark():
    words = [f"words.{k} = {{ one = 'Ib{n}', many = 'Ibs{n}' }}" for n, k in enumerate(RICH.nouns)]
    names = [f"buildings.{kind}.name = 'Hut {n}'" for n, kind in enumerate(TABLETOP.buildings)]
    renamed = parse_rules("\n".join([*words, *names, "events.pirates.name = 'Reavers'", ADDED]))
    old = (
        "Food|Lumber|Ore|Thaler|Böhnstadt|trinket|firearm|tools|plough|spear|Harvest|Favour|"
        "Governor|Sevari|homeland|the market|Charter|Navy|Hardship|Defence|Proficient|army|pirate|"
        "raider|militia|lumberjack|hunter|miner|builder|smith|clerk|explorer|sortie|field hand|"
        "field watch|Masonry|Carpentry|Inn|Smithy"
    )
    text = markdown(rulebook(renamed))
    assert re.findall(rf".{{0,20}}\b(?:{old})s?\b|\ba Ib", text, re.IGNORECASE) == []

    def every_mark(rules):
        return re.findall(r"\[[PR]\]", markdown(rulebook(rules)))

    assert every_mark(renamed) == every_mark(RICH)


def test_any_key_and_any_slot_can_be_told():
    rules = parse_rules("""
        words.food = "Fish"
        stocks.seal-oil.name = "Oil"
        difficulty.small = { 1-6 = "items" }
        [events.items]
        name = "Seals"
        cast = { from = "true" }
        text = "{from} brings {stock.seal-oil} for {rules.words.food}, aged {from.age}."
    """)
    card = "“The from brings [the Oil in store] for Fish, aged [the from's age].”"
    assert card in marks(rules, "event-items")
    assert "Each role takes a different settler." in told(rules, "events")


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("T5", "judged as the moon of Year 2's horn closes"),
        ("W8", "They must drill for 2 moons"),
        ("K5", "None can be hired by the moon."),
        ("shipments", "1 firearm | 2 moons later"),
        ("fuel", "Each further Ore burns 1 Peat"),
        ("patterns", "The glaive | 1 glaive | 1 spear and 1 Ore | 1"),
        ("gear", "Jacks | Worn with a weapon; 1 Defence; turns a death into a wound."),
        ("warbands", "The Wreckers | Moon 3, and 1 moon later"),
        ("signs", "One is given by “A sign”, which comes from the table “Signs”."),
        ("last-horn", "It adds to its roll 2 for each horn held."),
        ("warband-reivers", "It rolls the horn dice and 1 more."),
        ("warband-reivers", "Against it, targes count twice; fences count for nothing."),
        ("warband-wreckers", "Lives lost: half of the shortfall."),
        ("warband-ghosts", "It is rumoured only if the year is 1."),
        ("table-lessons", "It needs no dice, and is read once each year's horn is over."),
        ("event-lesson", "Of the answers that are open, 1 at most"),
    ],
)
def test_warbands_and_gear_are_told_from_their_records(id, words):
    entry = entries(MARCHES)[id]
    assert words in markdown([Chapter("", (entry,))])


@pytest.mark.parametrize(
    "words",
    [
        "mercenar(y|ies) ",
        "once a year",
        "No weapon is lost",
        "melted",
        "Year 2 ends",
        "made only while",
    ],
)
def test_the_marches_hear_of_nothing_that_is_untrue_of_them(words):
    assert not re.search(words, markdown(rulebook(MARCHES)))
