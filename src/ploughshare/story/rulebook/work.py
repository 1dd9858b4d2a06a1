"""Settlers, their jobs and skills, and the Governor (W1 to W10, S1, S2, G1, G2)."""

from collections.abc import Iterator
from fractions import Fraction

from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import POLICIES, SKILLS
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.rulebook.naming import any_with, exists, room_for
from ploughshare.story.rulebook.pages import (
    Chapter,
    Entry,
    Passage,
    entry,
    faces,
    printed,
    ruling,
    tabulated,
)
from ploughshare.story.text.grammar import capital, counted, listed
from ploughshare.story.text.words import a_building, amount, kinds_with, policy_words, skill_name


def chapter(rules: ColonyRules) -> Chapter:
    entries = (_jobs(), *_yields(rules), *_duties(rules), *_settlers(rules), *_government(rules))
    return Chapter("Settlers and work", entries)


def _jobs() -> Entry:
    return entry(
        "jobs",
        "Jobs",
        [
            printed("each settler is a character, and has one job in a turn"),
            ruling(
                "each has a name, a family and an age; "
                "children are fed and housed with their families, and are not counted"
            ),
            ruling("you set the jobs as a moon opens, and they stay until you change them"),
            ruling("newcomers are idle until you place them, and the idle eat like anyone"),
        ],
        [
            ruling("when you set a crew by number, the most skilled are first in and last out"),
            ruling(
                "when a job loses places, the last to join go back to their old "
                "job if it has room, and are otherwise idle"
            ),
        ],
    )


def _places(words: str) -> Passage | None:
    return ruling(f"places: {words}", words)


def _ore(parts: int, rules: ColonyRules) -> str:
    ore = Fraction(parts, rules.work.parts_per_ore)
    return f"{ore.numerator} Ore every " + counted(ore.denominator, "moon").removeprefix("1 ")


def _yields(rules: ColonyRules) -> Iterator[Entry]:
    work = rules.work
    tools, rationed = work.needs_tools, work.gatherers_per_house < UNLIMITED
    jack, caps = work.lumberjack, kinds_with(rules, "field_cap")
    yield entry(
        "W1",
        "Lumberjacks",
        [
            printed(
                f"a lumberjack fells {jack.plain} Lumber a moon, or {jack.proficient} if Proficient"
            ),
            ruling("each needs a set of tools, from the stock that the miners use too", tools),
            ruling("tools never wear out", tools),
            ruling("any number may fell, with tools or without", not tools),
        ],
    )
    yield entry(
        "W2",
        "Wood gatherers",
        [
            printed(f"picking up branches brings {work.gatherer} Lumber a moon"),
            ruling("it needs no tools", tools),
            ruling(
                f"there is work for only {work.gatherers_per_house} for each inhabited house"
                if rationed
                else "any number may gather"
            ),
            ruling(
                f"more places: {room_for(rules, 'gatherer')}",
                rationed and room_for(rules, "gatherer"),
            ),
        ],
    )
    yield entry(
        "W3",
        "Field hands",
        [
            printed(
                f"a hand grows {work.hand} Food a moon, "
                f"and a pair of Proficient hands {work.proficient_pair} between them"
            ),
            *[
                printed(
                    f"{a_building(rules, kind)} yields no more than "
                    f"{rules.buildings[kind].effects.field_cap}"
                )
                for kind in caps
            ],
            ruling("all the fields are reckoned as one"),
            _places(room_for(rules, "field")),
            ruling("a hand with a plough earns Harvest as well (F2)", exists(rules, "ploughs")),
        ],
        [
            ruling(
                "in winter the hands keep their places, but grow and learn nothing, "
                "and nobody can join them"
            )
        ],
    )
    yield entry(
        "W4",
        "Orchard hands",
        [
            printed("orchards and vineyards give Food as well"),
            ruling("a hand grows as much there as in a field"),
            ruling("their hands are one crew, and what it grows has no upper limit"),
            ruling("pests leave them alone, and nothing grows in winter"),
            ruling("a plough is of no use there", exists(rules, "ploughs")),
            _places(room_for(rules, "orchard")),
        ],
    )
    yield _hunters(rules)
    yield entry(
        "W6",
        "Miners",
        [
            printed(
                f"a miner digs {_ore(work.miner.plain, rules)}, "
                f"or {_ore(work.miner.proficient, rules)} if Proficient"
            ),
            ruling(
                "the miners are one crew, whose fractions are added up and kept for the next moon"
            ),
            ruling("each needs a set of tools", tools),
            _places(room_for(rules, "miner")),
            ruling(
                "a deposit that can be worked without a mine has "
                f"{work.bare_deposit_places} until one is built (X4)"
                if work.bare_deposit_places < UNLIMITED
                else "any number may dig at a deposit that needs no mine (X4)"
            ),
        ],
    )


def _hunters(rules: ColonyRules) -> Entry:
    hunting = rules.work.hunting
    bags = list(zip(hunting.plain, hunting.steady, hunting.bold, strict=True))
    return entry(
        "W5",
        "Hunters",
        [
            printed(
                f"each hunter rolls 1d{len(bags)} for Food, "
                "and a Proficient one does better in one of two ways"
            ),
            ruling(
                "the steady way is read as a least catch, which a good roll can better",
                len(set(hunting.steady)) > 1,
            ),
            ruling("you choose the way for each; it is steady unless you say otherwise"),
            ruling("any number may hunt, all year round")
            if hunting.places == UNLIMITED
            else ruling(
                f"there is game all year for {counted(hunting.places, 'hunter')}, "
                f"and for {hunting.places_per_woods} more in each area of Woods that you know"
            ),
            ruling(f"more places: {room_for(rules, 'hunter')}", room_for(rules, "hunter")),
        ],
        table=tabulated(
            "printed",
            ("Roll", "Food", "Proficient, steady", "Proficient, bold"),
            [(faces(bags, bag), *bag) for bag in dict.fromkeys(bags)],
        ),
    )


def _duties(rules: ColonyRules) -> Iterator[Entry]:
    builder, defence = rules.work.builder, rules.defence
    limited = defence.militia_places < UNLIMITED
    yield entry(
        "W7",
        "Builders",
        [
            printed("builders bring in nothing"),
            printed("the Proficient build faster", builder.proficient > builder.plain),
            ruling(
                f"each does {builder.plain} work a moon, "
                f"or {builder.proficient} if Proficient in the site's craft"
            ),
            ruling(
                "any number may build; they take the sites in your order as Investment ends, "
                "and work to spare goes on to the next"
            ),
        ],
        [
            ruling(
                "a site is given first to those who know its craft, then to those who know neither"
            ),
            ruling(
                "a builder practises the craft of the first site worked on, "
                "and learns nothing from a moon without one"
            ),
        ],
    )
    yield entry(
        "W8",
        "Militia",
        [
            printed("the militia have no other work, and must be fed"),
            ruling(
                "each adds 1 to Defence (F5), "
                "and can join a sortie (D7) or be lent to a campaign (D5)"
            ),
            ruling(
                f"there are {counted(defence.militia_places, 'place')}"
                if limited
                else "any number may serve"
            ),
            ruling(
                f"more places: {room_for(rules, 'militia')}", limited and room_for(rules, "militia")
            ),
            ruling(
                "each needs a firearm or a spear" if defence.needs_weapon else "they need no weapon"
            ),
        ],
    )
    yield entry(
        "W9",
        "Explorers",
        [
            printed("explorers go out in parties to learn the land (X1)"),
            ruling("any number may go"),
        ],
    )
    per = counted(rules.government.clerk_per_settlers, "settler")
    yield entry(
        "W10",
        "Clerks and other duties",
        [
            ruling(
                f"a clerk adds 1 Thaler to the tax for every full {per}, while there is a Governor"
            ),
            _places(room_for(rules, "clerk")),
            ruling(
                f"each must be lodged in {any_with(rules, 'lodges_clerks')}, "
                "and none can be appointed before the first election"
            ),
        ],
        [
            ruling(
                "the other duties have rules of their own: the smith (F1), the Governor (G1), "
                "the field watch (D3) and the sortie (D7)"
            )
        ],
    )


def _settlers(rules: ColonyRules) -> Iterator[Entry]:
    skills = rules.skills
    yield entry(
        "S1",
        "Skills",
        [
            printed(
                f"in time a settler becomes Proficient, in at most {counted(skills.most, 'skill')}"
            ),
            printed(f"there is skill in {listed([skill_name(rules, each) for each in SKILLS])}"),
            ruling("there are no others"),
            ruling(
                f"one takes {counted(skills.moons, 'moon')} of practice, which need not be in a row"
            ),
            *[
                ruling(
                    f"with {a_building(rules, kind)} it takes "
                    f"{rules.buildings[kind].effects.schooling}, counting those already worked"
                )
                for kind in kinds_with(rules, "schooling")
            ],
        ],
        [
            ruling(
                "practice is counted as the moon closes; the sick learn nothing, "
                "and explorers learn only when they set out"
            )
        ],
    )
    houses = [
        (each.name, each.effects.beds) for each in rules.buildings.values() if each.effects.beds
    ]
    yield entry(
        "S2",
        "Houses",
        [
            printed("a house has room for four to nine", houses)
            if all(4 <= beds <= 9 for _, beds in houses)
            else None,
            ruling("the largest are filled first, and anyone left over is homeless"),
            ruling("any building with beds is a house, and is inhabited once someone sleeps there"),
        ],
        table=tabulated("ruling", ("House", "Beds"), houses) if houses else None,
    )


def _government(rules: ColonyRules) -> Iterator[Entry]:
    yield entry(
        "G1",
        "The Governor",
        [
            printed(
                f"with {any_with(rules, 'seat')} the colony can elect a Governor, "
                "and only then is tax paid or any other official chosen"
            ),
            ruling(
                "you elect any settler who is at home, in Investment, and tax starts the next moon"
            ),
            ruling("officials do no other work, and a Governor cannot resign or be replaced"),
            ruling("if the Governor dies or leaves, you elect another"),
        ],
    )
    skilled = amount(rules, "thalers", rules.government.good_governance)
    yield entry(
        "G2",
        "Tax",
        [
            printed("tax is paid in Böhnstadt Thalers, as the Governor's policy decides"),
            ruling(
                "you choose the policy with the jobs, and it stays until you change it, "
                "even under a new Governor"
            ),
            ruling(f"the colony starts with the {rules.start.policy} policy"),
            ruling(
                "each moon brings your buildings' tax, what the policy adds, "
                f"and {skilled} more if the Governor is Proficient"
            ),
        ],
        table=tabulated(
            "ruling",
            ("Policy", "Effect"),
            [(capital(policy), policy_words(rules, policy)) for policy in POLICIES],
        ),
    )
