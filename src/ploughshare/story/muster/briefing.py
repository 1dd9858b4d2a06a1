"""A prototype's rules as a player is told them, on a page, at the terminal or on paper."""

from collections.abc import Iterator

from ploughshare.core.dice import Dice
from ploughshare.muster.prototypes import sums
from ploughshare.rules.prototypes import PrototypeRules, Raid
from ploughshare.story.text.grammar import capital, counted, listed


def briefing(rules: PrototypeRules, odds_told: bool = True) -> list[str]:
    """A paragraph for each rule. Without the odds, it gives no raid's dice or chance."""
    parts = (_setting(rules), _chain(rules), _forge(rules), _raids(rules, odds_told), _fight(rules))
    return [line for part in parts for line in part]


def label(key: str) -> str:
    """A ware or a good, for a heading."""
    return capital(key.replace("_", " ")) + "s" * (key in _COUNTABLE)


def goods(rules: PrototypeRules, key: str, count: int) -> str:
    """As in "1 spear", "2 iron" and "2 mail". Only some gear is known to have a plural."""
    if key in rules.gear:
        return f"{count} {key.replace('_', ' ')}" + "s" * (count != 1 and key in _COUNTABLE)
    return counted(count, key[:-1]) if key in ("ploughs", "spears") else f"{count} {key}"


_COUNTABLE = ("shield", "helm", "helmet", "bow", "sword", "pike", "axe", "buckler")


def price(ware: sums.Ware) -> str:
    parts = zip(ware.cost, ("iron", "wood", "charcoal"), strict=True)
    return listed(f"{count} {key}" for count, key in parts if count)


def use(rules: PrototypeRules, key: str) -> str:
    """What one is good for, in a few words."""
    if key == "ploughs":
        spread = " over a whole season" if rules.plough_scoring == "per_turn" else ""
        return f"{rules.plough.worth} Harvest{spread or ' a season' * (rules.seasons > 1)}"
    if key == "spears":
        return "a Defender" + f" of defence {rules.spear.defence}" * (rules.spear.defence > 1)
    piece = rules.gear[key]
    return f"+{piece.defence} defence" + f" against {listed(piece.against)}" * bool(piece.against)


def raiders(rules: PrototypeRules, place: int) -> str:
    """Numbered where two have one name."""
    name, raids = rules.all_raids[place].name, rules.all_raids
    return name + f" ({place + 1})" * (sum(each.name == name for each in raids) > 1)


def dice(roll: Dice) -> str:
    return f"{roll} ({roll.lowest} to {roll.highest})" if roll.varies else str(roll.lowest)


def _setting(rules: PrototypeRules) -> Iterator[str]:
    turns = counted(rules.turns, "turn")
    span = (
        f"There are {rules.seasons} seasons of {turns}"
        if rules.seasons > 1
        else f"The season has {turns}"
    )
    held = [goods(rules, key, count) for key, count in rules.start.items() if count]
    iron = f"a roll of {dice(rules.iron_dice)} in" if rules.iron_dice.varies else rules.iron
    yield (
        f"{span}. You start with {listed([counted(rules.settlers, 'settler'), *held])}, and each "
        f"turn brings {iron} iron."
        + " Each season starts with all that the last one left."
        * (rules.seasons > 1)
    )


def _chain(rules: PrototypeRules) -> Iterator[str]:
    if chain := rules.chain:
        yield (
            f"Before forging, split the settlers. A woodcutter cuts {chain.wood} wood. A burner "
            f"then turns 1 wood into {chain.charcoal} charcoal. No more than {chain.store} of "
            f"each can be kept. The rest farm, and each farmer feeds {chain.food}. Food does not "
            f"keep, and each settler unfed costs {chain.hunger} Harvest that turn."
        )


def _forge(rules: PrototypeRules) -> Iterator[str]:
    wares = sums.wares(rules)[: 1 if rules.payment == "horn" else None]
    yield " ".join(f"{label(w.key)}: {price(w)} each, for {use(rules, w.key)}." for w in wares)
    limit = f"The forge can work {rules.forge_limit} iron in a turn. " * bool(rules.forge_limit)
    yield f"{limit}{spare_iron(rules)} What is forged is final."
    if rules.plough_scoring == "per_turn":
        yield f"A plough scores 1/{rules.turns} of its Harvest for each turn that you keep it."
    else:
        yield f"Ploughs are counted at the end of {'each' if rules.seasons > 1 else 'the'} season."


def spare_iron(rules: PrototypeRules) -> str:
    if sums.keeps_iron(rules):
        return "Iron may be kept."
    return "All the iron must be forged." if rules.as_printed() else "Iron not forged is lost."


def _raids(rules: PrototypeRules, odds_told: bool) -> Iterator[str]:
    raids = rules.all_raids
    secret = "told to you at the start" if rules.raid_turn_known else "secret"
    yield (
        f"A raid comes after a turn’s forging. Its turn is {secret}"
        + (", and is rolled afresh each season." if rules.seasons > 1 else ".")
        + " Raids on one turn are fought in this order." * (len(raids) > 1)
    )
    for place, raid in enumerate(raids):
        yield f"{capital(raiders(rules, place))}: {_raid(raid, odds_told)} They take {raid.takes}."


def _raid(raid: Raid, odds_told: bool) -> str:
    if not odds_told:
        return "they will come." if raid.chance == "1" else "they may never come."
    chance = f" The chance that they come at all is {raid.chance}." * (raid.chance != "1")
    return f"on turn {dice(raid.turn)}, with Strength {dice(raid.strength)}.{chance}"


def _fight(rules: PrototypeRules) -> Iterator[str]:
    yield (
        (
            "At the horn, each Defender that you call costs one plough, the newest first."
            if rules.payment == "horn"
            else "At the horn, each spear makes one living settler a Defender, at no further cost."
        )
        + " Each Defender can wear one piece of each kind of gear." * bool(rules.gear)
        + f" Your defence is {rules.spear.defence} for each Defender"
        + ", plus the gear that is worn" * bool(rules.gear)
        + ". If it is less than the Strength, you lose one of what they take for each point "
        "short, as far as you have any."
    )
    if rules.breakage:
        yield f"In each raid, {dice(rules.breakage)} of the Defenders’ spears will break."
    if rules.names:
        yield "Spears are handed down the roll. The dead are drawn by lot, Defenders first."
    if rules.income == "survivors":
        yield (
            f"The lost make no more iron: each survivor brings 1/{rules.settlers} of it, and "
            "fractions are carried until they make a whole iron."
        )
    else:
        yield "Losing settlers does not change your iron."
