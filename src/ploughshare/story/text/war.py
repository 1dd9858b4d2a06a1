"""Warbands and gear, in words. All is read from the rules, so nothing here can tell a secret."""

import ast
from collections.abc import Iterable, Iterator, Mapping

from ploughshare.colony.events import Fought
from ploughshare.colony.fights.defence import bearers
from ploughshare.colony.fights.warbands import is_last_year, moon_dice
from ploughshare.colony.orders.forge import recipes
from ploughshare.core.dice import Dice
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import names_in, parsed
from ploughshare.rules.keys import Stock, Ware
from ploughshare.rules.values import Amount
from ploughshare.story.text import names
from ploughshare.story.text.expressions import Speaker, condition_words
from ploughshare.story.text.grammar import capital, counted, listed, share, times

_BORNE = {
    "weapon": "a weapon",
    "shield": "borne beside a weapon",
    "armour": "worn with a weapon",
    "alone": "needs no bearer",
}


def band_name(rules: ColonyRules, band: str) -> str:
    """In mid-sentence: "the Dun Riders"."""
    name = names.record_name(rules, "warbands", band)
    return f"the {name[4:]}" if name.startswith("The ") else name


def bands_listed(rules: ColonyRules, bands: Iterable[str], last: str = "and") -> str:
    return listed([band_name(rules, band) for band in bands], last)


def led(rules: ColonyRules, band: str, chief: str = "") -> str:
    """As in "the Dun Riders, under Oda Stirrup". `chief` is the band that the chief is of."""
    return f"{band_name(rules, band)}, under {rules.warbands[chief or band].chief}"


def moons_words(moon: Dice) -> str:
    return f"Moons {moon.lowest}–{moon.highest}" if moon.varies else f"Moon {moon.lowest}"


def coming_words(rules: ColonyRules, band: str, year: int = 0) -> str:
    """As in "Moons 6–7, and 2 moons later". Give the year, since the last one is different."""
    record = rules.warbands[band]
    if record.comes == "never":
        return "Never"
    again = record.comes == "twice" and not is_last_year(rules, year)
    later = f", and {counted(record.again, 'moon')} later" * again
    return moons_words(moon_dice(rules, band, year)) + later


def size_words(rules: ColonyRules, band: str) -> str:
    """What follows "It rolls"."""
    record, speaker = rules.warbands[band], Speaker(rules)
    dice = _dice_words(rules, record.dice)
    if speaker.number(record.plus) == 0:
        return dice
    return f"{dice}, and adds {speaker.phrase(record.plus)}"


def _dice_words(rules: ColonyRules, dice: Amount) -> str:
    speaker = Speaker(rules)
    if (count := speaker.number(dice)) is not None:
        return f"{max(1, count)}d{rules.horn.sides}"
    usual = speaker.phrase("horn_dice")
    match parsed(str(dice)):
        case ast.Name("horn_dice"):
            return usual
        case ast.BinOp(ast.Name("horn_dice"), ast.Add(), ast.Constant(int(more))):
            return f"{usual} and {more} more"
        case ast.BinOp(ast.Name("horn_dice"), ast.Sub(), ast.Constant(int(fewer))):
            return f"{usual} less {fewer} (at least 1 die)"
        case ast.BinOp(ast.Name("horn_dice"), ast.FloorDiv()):
            return f"{speaker.phrase(dice)} (at least 1 die)"
    return f"dice to the number of {speaker.phrase(dice)} (at least 1)"


def counts_words(rules: ColonyRules, band: str) -> list[str]:
    """What tells against it, and then what does not."""
    by_times: dict[int, list[str]] = {}
    for what, count in rules.warbands[band].counts.items():
        by_times.setdefault(count, []).extend(_counted(rules, band, what))
    return [
        f"{listed(things)} count {times(count) if count else 'for nothing'}"
        for count, things in sorted(by_times.items(), reverse=True)
        if things and count != 1
    ]


def _counted(rules: ColonyRules, band: str, what: str) -> list[str]:
    """A way of bearing stands for all the gear that is borne so, and has no count of its own."""
    if what in rules.stocks:
        return [names.unit(rules, what, 2)]
    if what not in _BORNE:
        return [what]
    borne = ["spears"] * (what == "weapon") + [s for s, g in rules.gear.items() if g.borne == what]
    own = rules.warbands[band].counts
    return [names.unit(rules, stock, 2) for stock in dict.fromkeys(borne) if stock not in own]


@cached
def toll_words(rules: ColonyRules, band: str) -> str:
    """What falling short costs, at a horn with this band or with none."""
    record = rules.warbands.get(band)
    lost = {"harvest": rules.horn.harvest_per_point}
    for stock, count in record.takes.items() if record else ():
        lost[stock] = lost.get(stock, 0) + count
    goods = [names.amount(rules, stock, count) for stock, count in lost.items()]
    if not (record and record.deaths) or record.deaths == "short":
        each = 1 if record and record.deaths else rules.horn.deaths_per_point
        lives = counted(each, "life", "lives")
        return f"Each point short costs {listed([lives, *goods])}."
    say = Speaker(rules, rolls={"short": "the shortfall"}).phrase
    match parsed(record.deaths):
        case ast.Call(func=ast.Name("min"), args=[toll, most]):
            dead = f"{say(ast.unparse(toll))}, but at most {say(ast.unparse(most))}"
        case _:
            dead = say(record.deaths)
    return f"Each point short costs {listed(goods)}. Lives lost: {dead}."


def habits_words(rules: ColonyRules, band: str) -> list[str]:
    """Sentences: its size, what tells against it and what it takes."""
    record = rules.warbands[band]
    if record.comes == "never":
        return ["It never comes."]
    said = [f"It rolls {size_words(rules, band)}."]
    if counts := counts_words(rules, band):
        said.append(f"Against it, {'; '.join(counts)}.")
    if record.comes == "twice":
        said.append(f"It comes again {counted(record.again, 'moon')} later, if the year allows.")
    return [*said, toll_words(rules, band)]


def gear_words(rules: ColonyRules, stock: Stock) -> list[str]:
    """A clause for each thing that a piece of it does."""
    gear, said = rules.gear[stock], []
    if gear.borne:
        said += [_BORNE[gear.borne], f"{gear.defence} {names.noun(rules, 'defence')}"]
    if gear.saves:
        said.append("turns a death into a wound")
    if gear.harvest:
        hands = names.workers(rules, "field", gear.hands)
        said.append(f"{names.amount(rules, 'harvest', gear.harvest)} a moon with {hands}")
    if gear.borne and gear.breaks:
        said.append(f"a fight uses up {share(gear.breaks)}")
    return said


@cached
def gear_line(rules: ColonyRules, stock: Stock) -> str:
    return f"{capital('; '.join(gear_words(rules, stock)) or 'no effect')}."


def breakage_words(rules: ColonyRules, lost: Mapping[Stock, int]) -> str:
    """As in "broke 2 spears". What needs no bearer, as hired fighters do not, is used up."""
    alone = {stock for stock, gear in rules.gear.items() if gear.borne == "alone"}
    return _split(rules, lost, set(lost) - alone, "broke", "used up")


def plunder_words(rules: ColonyRules, lost: Mapping[Stock, int]) -> str:
    return _split(rules, lost, {"harvest"}, "burnt", "carried off")


def _split(
    rules: ColonyRules, goods: Mapping[Stock, int], some: set[Stock], verb: str, otherwise: str
) -> str:
    by_verb: dict[str, dict[Stock, int]] = {verb: {}, otherwise: {}}
    for stock, count in goods.items():
        by_verb[verb if stock in some else otherwise][stock] = count
    return ", and ".join([f"{v} {names.goods_listed(rules, g)}" for v, g in by_verb.items() if g])


def saviours(rules: ColonyRules, fight: Fought, settler: int | None = None) -> str:
    """The gear that saved this settler, or all who were saved: "mail"."""
    saved = set(fight.saved) if settler is None else {settler}
    return listed(
        [
            names.stock_name(rules, stock)
            for stock, who in bearers(rules, fight.force).items()
            if stock in rules.gear and rules.gear[stock].saves and saved & set(who)
        ]
    )


@cached
def patterns(rules: ColonyRules) -> Mapping[Ware, str]:
    """Each ware that needs nothing but a status, with that status."""
    statuses = {f"status.{key}": key for key in rules.statuses}
    needs = {ware: statuses.get(each.when.strip()) for ware, each in rules.recipes.items()}
    return {ware: status for ware, status in needs.items() if status}


def patterns_words(rules: ColonyRules, status: str) -> Iterator[str]:
    """What the forge can make only while this status lasts."""
    for recipe in recipes(rules).values():
        if not recipe.when or ("status", status) not in names_in(recipe.when):
            continue
        gives, takes = (names.goods_listed(rules, x) for x in (recipe.gives, recipe.takes))
        said = f"the forge can make {gives} from {takes}"
        if recipe.when.strip() != f"status.{status}":
            said += f", only while {condition_words(rules, recipe.when)}"
        made = [stock for stock in recipe.gives if stock in rules.gear]
        does = ", ".join(gear_words(rules, made[0])) if len(made) == 1 else ""
        yield f"{said} — {does}" if does else said
