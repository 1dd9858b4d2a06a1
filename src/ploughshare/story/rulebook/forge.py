"""The forge, the horn and Defence (F1 to F6)."""

from ploughshare.colony.orders.forge import recipes
from ploughshare.rules import ColonyRules
from ploughshare.story.rulebook.naming import any_with, enemy_dice, exists
from ploughshare.story.rulebook.pages import Chapter, Entry, entry, printed, ruling, tabulated
from ploughshare.story.text.grammar import article, capital, counted, listed
from ploughshare.story.text.words import kinds_with, singular, stock_name


def chapter(rules: ColonyRules) -> Chapter:
    horn = rules.horn.enabled
    entries = (
        _forge(rules),
        *[_ploughs(rules)] * exists(rules, "ploughs"),
        *[_horn(rules)] * horn,
        _dice(rules),
        _defence(rules),
        *[_fight(rules)] * horn,
    )
    return Chapter("The forge and the horn" if horn else "The forge and defence", entries)


def _forge(rules: ColonyRules) -> Entry:
    forges = [rules.buildings[kind] for kind in kinds_with(rules, "forge")]
    wares = dict.fromkeys([ware for forge in forges for ware in forge.effects.wares])
    ore = {ware: each.work for ware, each in recipes(rules).items()}
    prices = listed(
        [f"{article(stock_name(rules, ware, 1))} takes {ore[ware]} Ore" for ware in wares]
    )
    rows = [
        (singular(f.name), f.effects.forge, listed([stock_name(rules, w) for w in f.effects.wares]))
        for f in forges
    ]
    arms = [stock_name(rules, ware) for ware in wares if ware in ("spears", "firearms")]
    used = ("ploughs", "tools") if rules.work.needs_tools else ("ploughs",)
    gear = [stock_name(rules, ware) for ware in wares if ware in used]
    return entry(
        "F1",
        "The forge",
        [
            printed(f"{any_with(rules, 'forge')} makes metal tools", "tools" in wares),
            ruling("a forge works in Investment, and only while it has a smith"),
            ruling(prices, prices),
            ruling("you may give several orders in a moon, up to the forge's limit"),
        ],
        [
            ruling(f"{listed(arms)} can be used at once", arms),
            ruling(f"{listed(gear)} are first used next moon", gear),
            ruling("no job needs tools, so their use is left to your story", "tools" not in used),
            ruling("nothing can be melted down again"),
            ruling("a sick smith makes nothing, but another settler may stand in"),
        ],
        table=tabulated("ruling", ("Forge", "Ore a moon", "Makes"), rows) if rows else None,
    )


def _ploughs(rules: ColonyRules) -> Entry:
    forge = rules.forge
    return entry(
        "F2",
        "Ploughs and Harvest",
        [
            ruling(
                "outside winter, each field hand for whom there is a plough "
                f"earns {forge.harvest_per_plough} Harvest a moon"
            ),
            ruling(
                f"each pair of Proficient field hands earns {forge.harvest_per_pair} more, "
                "with ploughs or without",
                forge.harvest_per_pair,
            ),
            ruling(
                "orchards and vineyards need no plough, and earn 1 Harvest a moon for every "
                f"{counted(forge.pickers_per_harvest, 'hand')}",
                forge.pickers_per_harvest,
            ),
            ruling("a plough without a hand earns nothing"),
            ruling(
                f"the harvest home comes in Moon {rules.calendar.open_moons}, before the meal: "
                f"1 Food for every {forge.harvest_per_food} Harvest earned that year"
            ),
            ruling("what pests and drought took is not counted"),
            ruling("what was burnt at the horn still is", rules.horn.enabled),
        ],
    )


def _horn(rules: ColonyRules) -> Entry:
    moon = rules.horn.moon
    first, last = f"Moon {moon.lowest}", f"Moon {moon.highest}"
    when = f"between {first} and {last}" if moon.varies else f"in {first}"
    return entry(
        "F3",
        "The horn",
        [
            ruling(f"raiders come once a year, {when}"),
            ruling(f"the moon is {moon}, rolled out of your sight", moon.varies),
            ruling("the horn sounds when that moon's difficulty is settled, and before the meal"),
            ruling("by then it is too late to forge, buy or hire: you fight with what you have"),
        ],
    )


def _dice(rules: ColonyRules) -> Entry:
    horn = rules.horn
    return entry(
        "F4",
        f"The {enemy_dice(rules)}",
        [
            ruling("these measure camps (D7) and pirates (D9)", not horn.enabled),
            ruling(
                f"the {enemy_dice(rules)} are {horn.dice}d{horn.sides} for every "
                f"{counted(horn.per_settlers, 'settler')}, "
                f"rounded to the nearest die, and never fewer than {horn.fewest_dice}"
            ),
            ruling(
                f"each year that has ended then adds {counted(horn.dice_per_year, 'die', 'dice')}, "
                f"to a limit of {horn.most_extra_dice}",
                horn.dice_per_year and horn.most_extra_dice,
            ),
            ruling("lent militia are counted among the settlers"),
        ],
    )


def _defence(rules: ColonyRules) -> Entry:
    defence = rules.defence
    muster = defence.settlers_muster and exists(rules, "spears")
    rows: list[tuple[str, int]] = [("Each militia member at home", 1)]
    rows += [("Each firearm that the militia bear", defence.firearm_bonus)]
    rows += [
        (
            f"Each upgrade with {defence.militia_per_upgrade} militia to use it",
            int(defence.most_upgrades > 0),
        )
    ]
    rows += [("Each other settler with a spear", int(muster)), ("Each mercenary on guard", 1)]
    if kinds_with(rules, "fence"):
        rows += [
            (
                f"Every {defence.fences_per_defence} fence sections round the town, "
                f"of the first {defence.fence_ring}",
                1,
            )
        ]
    for building in rules.buildings.values():
        rows += [(capital(f"each {building.name} in the town"), building.effects.defence)]
    return entry(
        "F5",
        "Defence",
        [
            ruling(
                "the muster costs nothing: everyone at home for whom there is a spear stands, "
                "the sick and officials too",
                muster,
            ),
            ruling("of the settlers, only the militia fight for the town", not muster),
            ruling(
                "the militia take firearms first and then spears, "
                "and nobody else may use a firearm",
                defence.needs_weapon,
            ),
            ruling(
                "one who is left with no weapon does not stand, and loses the post next moon",
                defence.needs_weapon,
            ),
            ruling(
                "explorers are home in time for any fight; only lent militia are missing, "
                "and their weapons with them"
            ),
        ],
        table=tabulated("ruling", ("Who or what", "Defence"), [row for row in rows if row[1]]),
    )


def _fight(rules: ColonyRules) -> Entry:
    horn = rules.horn
    return entry(
        "F6",
        "Meeting the raid",
        [
            ruling(
                "the horn dice are rolled, "
                "and the town holds if its Defence is at least their total"
            ),
            ruling(
                "each point that it falls short costs "
                f"{counted(horn.deaths_per_point, 'life', 'lives')} "
                f"and {horn.harvest_per_point} Harvest, while there is any"
            ),
            ruling("the dead are drawn by lot from all at home, armed or not"),
            ruling("no weapon is lost"),
        ],
    )
