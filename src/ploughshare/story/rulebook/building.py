"""Building, and an entry for each kind."""

from ploughshare.rules import ColonyRules
from ploughshare.rules.buildings import BuildingRules, Effects
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.rulebook.pages import Chapter, Entry, Passage, entry, printed, ruling
from ploughshare.story.text.grammar import capital, counted, listed, share
from ploughshare.story.text.words import (
    a_building,
    amount,
    goods_listed,
    needed_for,
    singular,
    stock_name,
    workers,
)

_NOT_IN_SOURCE = ("fire_house",)
"""The source has a brigade, but no building for it."""

_GROUND = {
    "town": "it stands in the town",
    "plot": "it takes up a plot (X5)",
    "deposit": "it stands on an ore deposit",
    "place": "the town may have one, and so may each area that you know and can cross",
    "anywhere": "it may stand in the town, or in any area that you know and can cross",
    "border": "it goes round the town or an ore deposit",
}


def chapter(rules: ColonyRules) -> Chapter:
    work = listed(
        [f"{n} for each {stock_name(rules, s, 1)}" for s, n in rules.work.site_work.items() if n]
    )
    perils = listed(
        ["pirates (D9)"] * rules.pirates.reach_sites + ["fire (D10)"] * rules.fire.reaches_sites,
        "or",
    )
    general = entry(
        "building",
        "Sites",
        [
            ruling("you pay the whole cost when you lay out a site"),
            ruling(
                "the work that it then needs from the builders (W7) follows from that cost: "
                f"{work}",
                work,
            ),
            ruling("neither fire nor pirates can stop a site from being built"),
            ruling(
                "cancel a site and you have the cost back, but not the work"
                + (f", nor what was lost to {perils}" if perils else "")
            ),
        ],
        [
            ruling("unless you name an area, a site takes the nearest that will do"),
            ruling(
                "sites count towards limits and take up plots, "
                "but do not meet another building's needs"
            ),
            ruling(
                "a building goes on working while it is upgraded, "
                "and afterwards still counts as what it was"
            ),
        ],
    )
    return Chapter("Building", (general, *[_kind(rules, kind) for kind in rules.buildings]))


def _kind(rules: ColonyRules, kind: str) -> Entry:
    building = rules.buildings[kind]
    needs = listed([a_building(rules, each) for each in building.needs])
    bases = listed([a_building(rules, each) for each in building.upgrades], "or")
    effects = building.effects
    does = [
        *_living(rules, effects),
        *_working(rules, effects),
        *_guarding(rules, effects),
        *_civic(rules, building),
    ]
    needed = needed_for(rules, kind)
    cost = ruling if kind in _NOT_IN_SOURCE else printed
    return entry(
        f"building-{kind}",
        singular(building.name),
        does if any(does) else [ruling(f"it is only {needed}" if needed else "it has no effect")],
        [
            cost(f"it costs {goods_listed(rules, building.cost)}"),
            printed(f"it needs {needs}", needs),
            printed(f"it is an upgrade of {bases}", bases),
            ruling(_GROUND[building.ground], not bases),
            ruling(f"the craft is {capital(building.craft)}"),
            *_limits(rules, building),
        ],
    )


def _limits(rules: ColonyRules, building: BuildingRules) -> list[Passage | None]:
    most = [str(building.limit)] if building.limit < UNLIMITED else []
    if building.one_per:
        most.append(f"1 for each {rules.buildings[building.one_per].name}")
    others = listed([f"each {rules.buildings[kind].name}" for kind in building.shares_limit_with])
    one_each = building.ground == "deposit" and building.one_per_deposit
    return [
        ruling("each deposit may have one", one_each),
        ruling(f"you may have at most {', and at most '.join(most)}", most),
        ruling(f"{others} counts towards that", most and others),
    ]


def _living(rules: ColonyRules, effects: Effects) -> list[Passage | None]:
    beside = a_building(rules, effects.beside) if effects.beside else ""
    return [
        ruling(f"it has {counted(effects.beds, 'bed')}", effects.beds),
        ruling(
            f"it frees {counted(effects.extra_beds, 'more bed')} in "
            f"{beside} that has no other such help",
            effects.extra_beds and beside,
        ),
        ruling(
            f"a fire takes it{' in place of a house' * bool(rules.fire.house)} (D10)",
            effects.burns_first,
        ),
        ruling(
            f"once it is finished, {counted(effects.invitations, 'newcomer')} will arrive "
            "Proficient, in the skill that you have chosen by then",
            effects.invitations,
        ),
        ruling(
            f"it lodges {workers(rules, 'clerk', effects.lodges_clerks)} (W10)",
            effects.lodges_clerks,
        ),
        printed(f"it gives {effects.food} Food a moon, and needs nobody to tend it", effects.food),
        ruling("it does so in winter too", effects.food),
    ]


def _working(rules: ColonyRules, effects: Effects) -> list[Passage | None]:
    wares = listed([stock_name(rules, ware) for ware in effects.wares], "or") or "nothing"
    return [
        *[
            ruling(f"it has room for {workers(rules, job, n)}", n)
            for job, n in effects.places.items()
        ],
        printed(f"it yields no more than {effects.field_cap} Food a moon", effects.field_cap),
        ruling(f"each moon it can work {effects.forge} Ore into {wares} (F1)", effects.forge),
    ]


def _guarding(rules: ColonyRules, effects: Effects) -> list[Passage | None]:
    defence = rules.defence
    return [
        printed(
            "it is a 4″ section that guards a border, and costs nothing to move", effects.fence == 1
        ),
        ruling(f"it counts as {effects.fence} sections of fence", effects.fence > 1),
        ruling(
            f"{counted(defence.fence_ring, 'section')} ring the town, "
            f"and every {defence.fences_per_defence} "
            "of those add 1 to Defence; "
            f"it takes {defence.fences_to_guard} to guard a deposit (D7), "
            "and any more are spares",
            effects.fence,
        ),
        ruling("you move one in Investment, and it serves at once", effects.fence),
        ruling(f"in the town it adds {effects.defence} to Defence", effects.defence),
        ruling(
            "outside the town it watches its own area and those beside it: "
            "their deposits are guarded, and no camp is set there (D7)",
            effects.guards,
        ),
        ruling(
            f"its brigade keeps a fire's loss to {share(rules.fire.lose_one_in_with_brigade)}"
            f"{', and saves the houses' * bool(rules.fire.house)} (D10)",
            effects.brigade,
        ),
    ]


def _civic(rules: ColonyRules, building: BuildingRules) -> list[Passage | None]:
    effects = building.effects
    deals = effects.deals * rules.trade.rations_market
    bands = effects.bands * rules.trade.rations_bands
    capped = (deals or bands) and building.trade_limit < building.limit
    return [
        printed("it lets the colony elect a Governor (G1)", effects.seat),
        printed("it ends barter, and opens the market (K2)", effects.market),
        printed(f"it adds {amount(rules, 'thalers', effects.tax)} to each moon's tax", effects.tax),
        ruling(f"it allows {counted(deals, 'more deal')} a moon at market (K2)", deals),
        ruling(f"it allows {counted(bands, 'more band')} of mercenaries a moon (K5)", bands),
        ruling(f"no more than {building.trade_limit} can add to trade in this way", capped),
        ruling(
            f"a skill takes only {counted(effects.schooling, 'moon')} to learn (S1)",
            effects.schooling,
        ),
        ruling(f"in a good moon, Hardship falls by {effects.solace} more (P3)", effects.solace),
        ruling(f"it adds {effects.peace} to the roll that ends a feud (D11)", effects.peace),
        ruling(
            "a second one does not add to that",
            building.limit > 1 and (effects.solace or effects.peace or effects.schooling),
        ),
    ]
