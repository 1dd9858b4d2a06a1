"""The difficulties (D1 to D11)."""

from collections.abc import Iterator
from functools import partial

from ploughshare.rules import ColonyRules, shipped
from ploughshare.story.rulebook.naming import any_with, enemy_dice, exists
from ploughshare.story.rulebook.pages import (
    Chapter,
    Entry,
    Mark,
    by_face,
    entry,
    faces,
    printed,
    ruling,
    tabulated,
)
from ploughshare.story.text.grammar import capital, counted, listed, share
from ploughshare.story.text.words import (
    NEIGHBOURS,
    a_building,
    amount,
    difficulty_name,
    goods_listed,
    kinds_with,
    stock_name,
)


def chapter(rules: ColonyRules) -> Chapter:
    kinds = (_pests, _drought, _campaign, _storms, _camp, _disease, _pirates, _fire, _strife)
    return Chapter("Difficulty", (*_rolling(rules), *[kind(rules) for kind in kinds]))


def _rolling(rules: ColonyRules) -> Iterator[Entry]:
    tables = rules.difficulty
    rows = [
        (
            faces(tables.size, size),
            capital(size),
            by_face(getattr(tables, size), partial(difficulty_name, rules)),
        )
        for size in dict.fromkeys(tables.size)
    ]
    source = shipped("tabletop")
    assert isinstance(source, ColonyRules)
    as_printed = all(
        getattr(tables, each) == getattr(source.difficulty, each) for each in ("size", *tables.size)
    )
    mark: Mark = "printed" if as_printed else "ruling"
    yield entry(
        "D1",
        "What comes",
        [printed("each turn one die gives the size of the trouble, and another says what it is")],
        table=tabulated(mark, ("First die", "Size", "Second die"), rows),
    )
    yield entry(
        "D2",
        "Respite",
        [
            printed(
                "one large difficulty may be followed at once by another; if it is not, "
                f"there is none in the {counted(tables.rest_after_one, 'turn')} after that"
            ),
            printed(
                f"two running are followed by {counted(tables.rest_after_two, 'turn')} without one"
            ),
            ruling("a large result in such a time makes a quiet moon"),
        ],
    )


def _and_harvest(rules: ColonyRules) -> str:
    return " and Harvest" if exists(rules, "ploughs") else ""


def _pests(rules: ColonyRules) -> Entry:
    pests = rules.pests
    return entry(
        "D3",
        difficulty_name(rules, "pests"),
        [
            printed(f"it takes {counted(pests.watch, 'settler')} to protect the crop"),
            ruling("they are next moon's field watch, and a smaller watch is no better than none"),
            ruling(
                f"without it you lose {share(pests.lose_one_in)} of that "
                f"moon's Food{_and_harvest(rules)} from the fields"
            ),
            ruling("if next moon is in winter, there is nothing to protect"),
        ],
    )


def _drought(rules: ColonyRules) -> Entry:
    part = share(rules.drought.lose_one_in)
    return entry(
        "D4",
        difficulty_name(rules, "drought"),
        [
            printed(f"you lose {part} of the Food that this turn brought in, apart from the hunt"),
            ruling(
                "it is reckoned after any loss to pests, and taken from whatever is still in store"
            ),
            ruling(
                "if you have already spent it, you owe the rest, "
                "and pay from your store as soon as a later moon's Food is in",
                rules.drought.carries_over,
            ),
            ruling(f"you lose {part} of this moon's Harvest too", exists(rules, "ploughs")),
        ],
    )


def _campaign(rules: ColonyRules) -> Entry:
    campaign = rules.campaign
    asked = [goods_listed(rules, campaign.supplies)] * any(campaign.supplies.values())
    asked += [f"the Food that the colony eats in {counted(campaign.meals, 'moon')}"] * (
        campaign.meals > 0
    )
    favour = amount(rules, "favours", campaign.favours)
    return entry(
        "D5",
        difficulty_name(rules, "campaign"),
        [
            printed(
                "the government goes to war, and the colony must help as it can with shelter, "
                "food or militia"
            ),
            printed("or it can warn its neighbours, at the price of all its trade"),
        ],
        [
            ruling(f"to supply the army, give {listed(asked) or 'nothing but your word'}"),
            ruling(
                f"to march with it, lend {campaign.fewest_lent} or more fit "
                f"militia for {counted(campaign.lent_moons, 'moon')}"
            ),
            ruling(
                f"you may do both, and each earns {favour}, "
                "which keeps until you need the Navy (D9)"
            ),
            ruling(
                "the lent leave with their weapons when this moon ends; "
                "they still count for Food and beds, and only old age can take them"
            ),
        ],
        [
            ruling(
                f"if you warn {NEIGHBOURS}, there are no deals of any kind for the "
                f"next {counted(campaign.embargo_moons, 'moon')}"
            ),
            ruling("a second warning starts that count again"),
            ruling(
                "in return they tell you the moon of the next horn",
                campaign.warning == "tells_horn" and rules.horn.enabled,
            ),
            ruling(
                "in return they turn away the next hostile band, "
                "even one that comes to swell a camp; such thanks do not add up",
                campaign.warning == "turns_camp",
            ),
        ],
    )


def _storms(rules: ColonyRules) -> Entry:
    return entry(
        "D6",
        difficulty_name(rules, "storms"),
        [printed("this turn nobody arrives, and nobody explores")],
    )


def _strength(rules: ColonyRules, over: int, fewest: int) -> str:
    dice = f"the {enemy_dice(rules)}"
    part = dice if over == 1 else f"{share(over)} of {dice}"
    return f"{part} (F4), and no fewer than {counted(fewest, 'die', 'dice')}"


def _camp(rules: ColonyRules) -> Entry:
    camp, armed = rules.camp, rules.defence.needs_weapon
    return entry(
        "D7",
        difficulty_name(rules, "camp"),
        [
            printed(
                "a hostile band camps on land that you have explored, "
                "and preys on traders and miners until you are rid of it"
            ),
            ruling(
                "its area is drawn by lot from those that are not watched; failing those, it takes "
                "an unwatched one beside the town, which you then know; failing that, it moves on"
            ),
            ruling(
                "its strength is set on that day: "
                f"{_strength(rules, camp.horn_dice_over, camp.fewest_dice)}"
            ),
            ruling(
                "there is never a second camp, "
                f"but the same result adds {counted(camp.growth, 'die', 'dice')} to the first"
            ),
        ],
        [
            ruling(
                "while it stays there is no barter and no market trade, "
                "though the homeland still deals"
            ),
            ruling("only guarded deposits give Ore, and your best miners work those"),
            ruling("nothing new can be placed in its area, but what is there goes on working"),
        ],
        [
            ruling(
                f"a sortie is the settlers whom you give that job{', each with a spear' * armed}, "
                "and any militia and mercenaries that you send this moon"
            ),
            ruling(
                f"each counts 1, and a firearm adds {rules.defence.firearm_bonus}; "
                "the militia have first claim on those"
                if rules.defence.firearm_bonus
                else "each counts 1"
            ),
            ruling("militia upgrades count here too (K3)", rules.defence.most_upgrades),
            ruling("it fights as Investment ends, and drives the band off by matching its roll"),
            ruling(
                "if it fails, one of its settlers dies for every "
                f"{counted(camp.shortfall_per_death, 'point')} short "
                f"or part of that, but no more than {camp.most_deaths}"
            ),
        ],
        [
            ruling(
                "or you can pay the band to go: "
                f"{goods_listed(rules, camp.price_per_die)} for each of its dice"
            ),
            ruling(
                f"each time that you do, the next horn is stronger by {camp.grudge}",
                camp.grudge and rules.horn.enabled,
            ),
            ruling(
                "once the Charter's last horn is past, the band also asks "
                f"{goods_listed(rules, camp.last_price_per_die)} for each of its dice",
                any(camp.last_price_per_die.values())
                and rules.horn.enabled
                and rules.charter.enabled,
            ),
        ],
    )


def _disease(rules: ColonyRules) -> Entry:
    disease = rules.disease
    eldest = (
        "the eldest of the sick dies"
        if disease.deaths_on_double == 1
        else f"the {disease.deaths_on_double} eldest of the sick die"
    )
    return entry(
        "D8",
        difficulty_name(rules, "disease"),
        [
            printed(
                f"{disease.sick} settlers are too ill to work, "
                f"or {disease.sick_again} if disease came last turn as well"
            ),
            ruling(
                "they are drawn by lot from all at home, "
                f"and miss {counted(disease.moons, 'moon')} of work, starting with the next"
            ),
            ruling(
                f"others may use their places{' and tools' * rules.work.needs_tools} "
                "until they are back"
            ),
            ruling("militia and officials keep their posts, and the tax still comes in"),
        ],
        [
            printed("a sickness can be deadly", disease.deaths_on_double),
            ruling(
                f"if more than one die is rolled and they all match, {eldest}",
                disease.deaths_on_double,
            ),
        ],
    )


def _pirates(rules: ColonyRules) -> Entry:
    pirates = rules.pirates
    return entry(
        "D9",
        difficulty_name(rules, "pirates"),
        [
            printed(
                "pirates fall on the town, "
                "and nothing comes from the homeland until the Navy has dealt with them"
            ),
            ruling(
                "against your Defence (F5) they roll "
                f"{_strength(rules, pirates.horn_dice_over, pirates.fewest_dice)}"
            ),
            ruling(
                f"they take {goods_listed(rules, pirates.plunder_per_point)} "
                "for each point that you are short, "
                f"and kill a settler for every full {pirates.points_per_death}"
            ),
            ruling(
                "what the stores lack comes off what your sites would give back if cancelled",
                pirates.reach_sites,
            ),
        ],
        [
            ruling("the blockade comes even if you beat them"),
            ruling(
                f"as each later Difficulty phase opens, 1d{len(pirates.navy)} is rolled, "
                f"and the Navy comes on {faces(pirates.navy, True)}"
            ),
            ruling(
                f"for {goods_listed(rules, pirates.navy_cost)} it comes at once, "
                "straight after the attack or in any later moon"
            ),
        ],
    )


def _fire(rules: ColonyRules) -> Entry:
    fire = rules.fire
    stocks = listed(map(partial(stock_name, rules), dict.fromkeys(fire.burns)), "or")
    shed = any_with(rules, "burns_first", "")
    house = a_building(rules, fire.house) if fire.house else ""
    return entry(
        "D10",
        difficulty_name(rules, "fire"),
        [
            printed(
                f"a fire takes {share(fire.lose_one_in)} of your {stocks}, "
                f"or {share(fire.lose_one_in_with_brigade)} if you have a brigade"
            ),
            ruling(f"a die says which: {by_face(fire.burns, partial(stock_name, rules))}"),
            ruling(
                "the same share comes off what your sites would give back if cancelled",
                fire.reaches_sites,
            ),
            ruling(f"if you have {shed}, one burns down, brigade or no", shed),
            ruling(
                f"{'otherwise ' * bool(shed)}{house} burns down, "
                "unless you have a brigade or it is your last",
                house,
            ),
            ruling("no house burns", not house),
        ],
    )


def _strife(rules: ColonyRules) -> Entry:
    strife = rules.strife
    helps = [
        f"{rules.buildings[k].effects.peace} for {a_building(rules, k)}"
        for k in kinds_with(rules, "peace")
    ]
    helps += [f"{strife.good_governance} for a Proficient Governor"] * (strife.good_governance > 0)
    return entry(
        "D11",
        difficulty_name(rules, "strife"),
        [
            printed("families fall out, or someone is killed in a duel"),
            ruling(f"a die says which: {by_face(strife.kind)}"),
            ruling(f"a duel kills {counted(strife.duel_deaths, 'settler')}, drawn by lot"),
        ],
        [
            ruling("a feud takes two families, and there is only ever one at a time"),
            ruling(
                "it adds to Hardship (P3) and keeps newcomers away (P5), "
                "even if the families die out"
            ),
            ruling(
                f"as each later Difficulty phase opens, {strife.peace_dice} is rolled, "
                f"and the feud ends on {strife.peace_on} or more"
            ),
            ruling(f"add {listed(helps)}", helps),
            ruling("a feast ends it at once (K6)", rules.government.feasts),
        ],
    )
