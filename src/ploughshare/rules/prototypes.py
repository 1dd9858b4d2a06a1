"""The Muster with what it left untested. Rules that add nothing stay plain `MusterRules`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from ploughshare.core.dice import Dice
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.values import Key, Name, Section, Small, SmallPositive, about, like

MOST_RAIDS = MOST_GEAR = MOST_SEASONS = 6
MOST_TURNS = 100
"""Of all the seasons together."""
GOODS = ("iron", "wood", "charcoal", "ploughs", "spears")
"""All that can be held, but for gear."""

Chance = Annotated[str, Meta(max_length=20, extra={"chance": True})]
_CHANCE = re.compile(r"([0-9]{1,6}/0{0,5}[1-9][0-9]{0,5}|[0-9]{0,3}\.?[0-9]{1,30})(%?)")
_FINEST = 999_999
_PRINTED_RAID = {"raid_turn": Dice(1, 4, 6), "raid_strength": Dice(2, 6)}


def parse_chance(given: object) -> Fraction:
    """Raises ValueError with the cause."""
    # A word processor makes one character of "1/2".
    typed = unicodedata.normalize("NFKC", str(given)[:40]).replace(" %", "%").replace(",", ".")
    found = _CHANCE.fullmatch(re.sub(r"\s*(?:[/⁄]|\bin\b)\s*", "/", typed).strip())
    chance = Fraction(found[1]) / (100 if found[2] else 1) if found else None
    if chance is not None and chance < 1 and chance.denominator > _FINEST:
        raise ValueError(f'{typed[:20]} has too many digits; write a fraction, such as "1/3"')
    if chance is None or chance > 1:
        raise ValueError(
            f'{str(given)[:20]} is not a chance from 0 to 1; write "1/2", 0.5 or "50%"'
        )
    return chance


def folded(name: str) -> str:
    """A raid is known by its name, in any letter case and however its accents were typed."""
    return unicodedata.normalize("NFKC", name).casefold()


class Cost(Section, frozen=True):
    iron: Annotated[
        SmallPositive, about("Every ware takes some, which counts against `forge_limit`")
    ]
    wood: Annotated[Small, about("Only with a `chain`")] = 0
    charcoal: Annotated[Small, about("Only with a `chain`, and on top of its `fuel`")] = 0


_Cost = Annotated[Cost, about("Of one")]


class Plough(Section, frozen=True):
    cost: _Cost = Cost(1)
    worth: Annotated[SmallPositive, about("Its Harvest in each season")] = 1


class Spear(Section, frozen=True):
    cost: _Cost = Cost(1)
    defence: Annotated[SmallPositive, about("Of the Defender who holds it")] = 1


class Piece(Section, frozen=True):
    cost: _Cost
    defence: Annotated[Small, about("What it adds to the Defender who wears it")]
    against: Annotated[
        tuple[Name, ...], Meta(max_length=MOST_RAIDS), about("Raids, by name. Left out, all")
    ] = ()


class Raid(Section, frozen=True):
    turn: Annotated[Dice, about("Rolled in secret, each season")]
    strength: Annotated[Dice, about("Rolled when it comes")]
    name: Annotated[Name, about("Who they are")] = "raiders"
    chance: Annotated[Chance, about("That it comes at all, which is secret too")] = "1"
    takes: Annotated[
        Literal["settlers", "ploughs"], about("One for each point short, as far as there are any")
    ] = "settlers"

    @property
    def dates(self) -> dict[int, Fraction]:
        """The chance of each turn of the season, and under 0 of its never coming."""
        comes = parse_chance(self.chance)
        dates = {0: 1 - comes} | {turn: comes * each for turn, each in self.turn.odds().items()}
        return {turn: each for turn, each in dates.items() if each}


class Chain(Section, frozen=True):
    food: Annotated[SmallPositive, about("The settlers that one farmer feeds")] = 2
    wood: Annotated[SmallPositive, about("What one woodcutter cuts")] = 2
    charcoal: Annotated[SmallPositive, about("What one burner makes of 1 wood")] = 1
    fuel: Annotated[Small, about("The charcoal burnt for each iron worked")] = 1
    store: Annotated[SmallPositive, about("The most wood, and the most charcoal, that is held")] = 4
    hunger: Annotated[Small, about("The Harvest lost for each settler unfed, each turn")] = 1


class PrototypeRules(MusterRules, frozen=True, tag="muster-prototype"):
    iron: Annotated[Dice | Small, about("A turn: a number, or dice", "M1 [P]")]  # type: ignore[assignment]
    forge_limit: Annotated[
        SmallPositive | None, about("The most iron that can be worked in a turn")
    ] = None
    raids: Annotated[
        tuple[Raid, ...],
        Meta(max_length=MOST_RAIDS),
        about("In place of `raid_turn` and `raid_strength`. On one turn they come in this order"),
    ] = ()
    gear: Annotated[
        Mapping[Key, Piece],
        Meta(max_length=MOST_GEAR),
        about("Each Defender can wear one piece of each kind"),
    ] = {}
    plough: Annotated[Plough, about("Its cost and worth")] = Plough()
    spear: Annotated[Spear, about("Its cost and defence")] = Spear()
    start: Annotated[
        Mapping[Key, Small], like("{ spears = 2 }"), about("What is held before the first turn")
    ] = {}
    breakage: Annotated[
        Dice | None, about("How many of the Defenders' spears break in each raid")
    ] = None
    seasons: Annotated[
        int,
        Meta(ge=1, le=MOST_SEASONS),
        about("Each has `turns` turns, the raids afresh, and a Harvest"),
    ] = 1
    names: Annotated[bool, about("The settlers have names. The odds do not change")] = False
    chain: Annotated[
        Chain | None, about("Settlers are split among food, wood and charcoal; `true` will do")
    ] = None

    @property
    def all_raids(self) -> tuple[Raid, ...]:
        return self.raids or (Raid(self.raid_turn, self.raid_strength),)

    @property
    def all_turns(self) -> int:
        return self.turns * self.seasons

    @property
    def iron_dice(self) -> Dice:
        return self.iron if isinstance(self.iron, Dice) else Dice.always(self.iron)

    @property
    def goods(self) -> tuple[str, ...]:
        return (*GOODS, *self.gear)

    @property
    def additions(self) -> list[str]:
        """The keys that go beyond the printed game."""
        added = [key for key, usual in UNADDED.items() if getattr(self, key) != usual]
        return ["iron"] * self.iron_dice.varies + added

    def as_printed(self) -> MusterRules | None:
        """The same odds in the printed game's keys, if only names were added."""
        if set(self.additions) - {"names"}:
            return None
        keys = {key: each for key, each in asdict(self).items() if key not in UNADDED}
        keys["iron"] = self.iron_dice.lowest
        return MusterRules(**keys)


UNADDED: Mapping[str, object] = {
    "forge_limit": None,
    "raids": (),
    "gear": {},
    "plough": Plough(),
    "spear": Spear(),
    "start": {},
    "breakage": None,
    "seasons": 1,
    "names": False,
    "chain": None,
}


def widened(rules: MusterRules) -> PrototypeRules:
    return rules if isinstance(rules, PrototypeRules) else PrototypeRules(**asdict(rules))


def alike(one: MusterRules, other: MusterRules) -> tuple[MusterRules, MusterRules]:
    """With the same keys, so that they can be compared."""
    return (one, other) if type(one) is type(other) else (widened(one), widened(other))


def narrowed(rules: PrototypeRules) -> MusterRules:
    """One form for one game, so that equal rules compare equal."""
    if not rules.iron_dice.varies and 0 <= rules.iron_dice.lowest <= 100:
        rules = replace(rules, iron=rules.iron_dice.lowest)
    fits = isinstance(rules.iron, int) and not rules.names
    return (fits and rules.as_printed()) or rules


def clashes(rules: PrototypeRules) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Faults between keys: the key, the problem, and the other keys that it rests on."""
    yield from _raid_clashes(rules)
    yield from _ware_clashes(rules)
    if (dice := rules.iron_dice).lowest < 0 or dice.highest > 100:
        yield "iron", f"{dice} gives {dice.lowest} to {dice.highest}; keep to 0 to 100", ()
    if rules.breakage and rules.breakage.lowest < 0:
        yield (
            "breakage",
            f"{rules.breakage} can give {rules.breakage.lowest}; keep to 0 or more",
            (),
        )
    if rules.all_turns > MOST_TURNS:
        yield "seasons", f"makes {rules.all_turns} turns in all; keep to {MOST_TURNS}", ("turns",)
    if rules.payment == "horn" and (added := [key for key in rules.additions if key != "names"]):
        advice = 'give "forge", and compare these rules with `pay-at-horn`'
        yield "payment", f'"horn" does not go with `{added[0]}`; {advice}', ()
    for key, count in rules.start.items():
        if key not in rules.goods:
            yield f"start.{key}", f"no such thing; use one of {', '.join(rules.goods)}", ("gear",)
        elif key in ("wood", "charcoal") and count > (rules.chain.store if rules.chain else 0):
            advice = f"give at most {rules.chain.store}" if rules.chain else "add `chain = true`"
            yield f"start.{key}", f"there is nowhere to store it; {advice}", ("chain",)


def _raid_clashes(rules: PrototypeRules) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    for key, printed in _PRINTED_RAID.items():
        if rules.raids and getattr(rules, key) != printed:
            yield key, "is not used beside `raids`; remove one or the other", ()
    for place, raid in enumerate(rules.raids, 1):
        if (turn := raid.turn).lowest < 1 or turn.highest > rules.turns:
            span = f"{turn} gives {turn.lowest} to {turn.highest}"
            yield f"raids[{place}].turn", f"{span}; keep to turns 1 to {rules.turns}", ("turns",)
        try:
            parse_chance(raid.chance)
        except ValueError as error:
            yield f"raids[{place}].chance", str(error), ()


def _ware_clashes(rules: PrototypeRules) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    names = {folded(raid.name): raid.name for raid in rules.all_raids}
    for key, piece in rules.gear.items():
        if key.casefold() in (*GOODS, "plough", "spear", "food"):
            yield f"gear.{key}", "the game uses that name already; choose another", ()
        for name in piece.against:
            if folded(name) not in names:
                problem = f"there is no raid `{name}`; use one of {', '.join(names.values())}"
                yield f"gear.{key}.against", problem, ("raids",)
    costs = {"plough": rules.plough.cost, "spear": rules.spear.cost}
    for key, cost in (costs | {f"gear.{k}": each.cost for k, each in rules.gear.items()}).items():
        if not rules.chain and (cost.wood or cost.charcoal):
            yield f"{key}.cost", "there is no wood or charcoal; add `chain = true`", ("chain",)
