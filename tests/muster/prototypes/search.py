"""A plain search of a prototype, written from the manual. It shares no sum with the game.

It lists every set of secrets, and strikes out those that what has happened rules out.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from ploughshare.rules import rules_from
from ploughshare.rules.prototypes import widened

EXAMPLE = """
[muster]
income = "fixed"
turns = 6
settlers = 5
iron = 3
forge_limit = 3   # the most iron that can be worked in a turn
raids = [         # in place of raid_turn and raid_strength
  { name = "archers", turn = "1d2+2", strength = "1d6+1" },
  { name = "riders", turn = "1d2+4", strength = "2d4" },
]
gear.shield = { cost = { iron = 1 }, defence = 2, against = ["archers"] }
gear.mail = { cost = { iron = 2 }, defence = 1 }
"""


def prototype(**keys):
    return widened(rules_from({"extends": "muster", "muster": keys}))


def totals(dice):
    throws = list(product(range(1, dice.sides + 1), repeat=dice.count))
    counts = Counter(sum(each) + dice.bonus for each in throws)
    return [(total, Fraction(count, len(throws))) for total, count in counts.items()]


def search(  # noqa: C901
    rules, life, told="nothing", banned=(), spears_first=False, worn_by_all="", when_quiet=""
):
    raids, chain, last = rules.all_raids, rules.chain, rules.turns * rules.seasons
    keys = ["ploughs", "spears", *rules.gear]
    costs = [rules.plough.cost, rules.spear.cost, *(each.cost for each in rules.gear.values())]
    told = "when" if rules.raid_turn_known else told

    def dates(raid):
        comes = Fraction(raid.chance)
        found = [(0, 1 - comes), *((turn, comes * p) for turn, p in totals(raid.turn))]
        return [each for each in found if each[1]]

    worlds = {
        tuple(turn for turn, _ in way): prod(p for _, p in way)
        for way in product(*map(dates, raids))
    }

    def split(possible, seen):
        groups = {}
        for world in possible:
            groups.setdefault(seen(world), []).append(world)
        whole = sum(worlds[each] for each in possible)
        for sign, group in groups.items():
            yield sign, tuple(group), sum(worlds[each] for each in group) / whole

    def telling(world):
        return {"nothing": 0, "whether": tuple(map(bool, world)), "when": world}[told]

    @cache
    def begin(turn, possible, living, shares, raw, held):
        if turn > last:
            return 0
        openings = [(0, possible, 1)]
        if (turn - 1) % rules.turns == 0:
            openings = split(tuple(worlds), telling)
        value = 0
        for (_, group, p), (rolled, q) in product(openings, totals(rules.iron_dice)):
            iron, left = rolled, 0
            if rules.income == "survivors":
                iron, left = divmod(shares + living * rolled, rules.settlers)
            value += p * q * choose(turn, group, living, left, (raw[0] + iron, *raw[1:]), held)
        return value

    def labours(living, wood, charcoal):
        if not chain:
            yield 0, 0, 0
            return
        for cutters, burners in product(range(living + 1), repeat=2):
            farmers, cut = living - cutters - burners, wood + cutters * chain.wood - burners
            if farmers >= 0 and cut >= 0:
                burnt = min(chain.store, charcoal + burners * chain.charcoal)
                hunger = chain.hunger * max(0, living - farmers * chain.food)
                yield min(chain.store, cut), burnt, hunger

    @cache
    def forgings(raw):
        found = []
        for made in product(*(range(raw[0] // cost.iron + 1) for cost in costs)):
            iron, wood, charcoal = (
                sum(n * getattr(cost, key) for n, cost in zip(made, costs, strict=True))
                for key in ("iron", "wood", "charcoal")
            )
            left = (
                raw[0] - iron,
                raw[1] - wood,
                raw[2] - charcoal - iron * (chain.fuel if chain else 0),
            )
            barred = any(n and key in banned for n, key in zip(made, keys, strict=True))
            if min(left) >= 0 and iron <= (rules.forge_limit or iron) and not barred:
                found.append((made, left))
        return found

    def allowed(turn, possible, living, raw, held):
        within, options = (turn - 1) % rules.turns + 1, forgings(raw)
        later = worlds if turn <= last - rules.turns else ()
        ahead = [
            raid
            for at, raid in enumerate(raids)
            if any(w[at] >= within for w in possible) or any(w[at] for w in later)
        ]
        near = any(
            any(w[at] == within for w in possible)
            and sum(worlds[w] * (w[at] - within - 2) for w in possible if w[at] >= within) < 0
            for at in range(len(raids))
        )
        if when_quiet and ahead and not near:
            most = max(made[0] for made, _ in options) if when_quiet == "ploughs" else 0
            return [each for each in options if each[0][0] == most and not any(each[0][1:])]
        if spears_first and ahead:
            enough = -(-max(raid.strength.highest for raid in ahead) // rules.spear.defence)
            least = min(min(living, enough) - held[1], max(made[1] for made, _ in options))
            return [each for each in options if each[0][1] >= least]
        return options

    @cache
    def choose(turn, possible, living, shares, raw, held):
        return max(
            fight(
                turn,
                0,
                possible,
                living,
                shares,
                left,
                tuple(map(sum, zip(held, made, strict=True))),
            )
            - hunger
            for wood, charcoal, hunger in set(labours(living, *raw[1:]))
            for made, left in allowed(turn, possible, living, (raw[0], wood, charcoal), held)
        )

    @cache
    def fight(turn, at, possible, living, shares, raw, held):
        within = (turn - 1) % rules.turns + 1
        if at == len(raids):
            share = (
                Fraction(1, rules.turns)
                if rules.plough_scoring == "per_turn"
                else within == rules.turns
            )
            raw = raw if rules.carry_over else (0, *raw[1:])
            harvest = share * held[0] * rules.plough.worth
            return harvest + begin(turn + 1, possible, living, shares, raw, held)
        value = 0
        for comes, group, p in split(possible, lambda world: world[at] == within):
            for lost, kept, q in outcomes(raids[at], living, held) if comes else [(0, held, 1)]:
                value += (
                    p
                    * q
                    * (fight(turn, at + 1, group, living - lost, shares, raw, kept) - life * lost)
                )
        return value

    def outcomes(raid, living, held):
        ploughs, spears, *gear = held
        useful = {
            key: (count, piece.defence)
            for count, (key, piece) in zip(gear, rules.gear.items(), strict=True)
            if piece.defence and (not piece.against or raid.name in piece.against)
        }
        defenders, defence = min(spears, living), 0
        for number in range(defenders):
            if worn_by_all not in useful or number < useful[worn_by_all][0]:
                defence += rules.spear.defence + sum(
                    n for count, n in useful.values() if number < count
                )
        breaks = totals(rules.breakage) if rules.breakage else [(0, 1)]
        for (strength, p), (broken, q) in product(totals(raid.strength), breaks):
            short = max(0, strength - defence)
            taken = min(ploughs, short) if raid.takes == "ploughs" else 0
            lost = min(living, short) if raid.takes == "settlers" else 0
            yield lost, (ploughs - taken, spears - min(broken, defenders), *gear), p * q

    raw = tuple(rules.start.get(key, 0) for key in ("iron", "wood", "charcoal"))
    return begin(1, (), rules.settlers, 0, raw, tuple(rules.start.get(key, 0) for key in keys))


def small_rules(random, most_size=8):
    """Every addition comes often, and with every other. The search slows steeply with `size`."""
    while size(rules := _any_rules(random)) > most_size:
        pass
    return rules


def size(rules):
    iron = rules.start.get("iron", 0) + rules.iron_dice.highest * rules.all_turns
    return (
        iron / 2 + len(rules.gear) + len(rules.raids) + bool(rules.chain) + rules.iron_dice.varies
    )


def _any_rules(random):
    def maybe(often, **keys):
        return keys if random.random() < often else {}

    pick, seasons = random.choice, 1 + (random.random() < 0.25)
    turns, chain = pick([2, 3, 3, 4]) if seasons == 1 else 2, random.random() < 0.25

    def cost():
        return {
            "iron": pick([1, 1, 2]),
            **maybe(0.3 * chain, wood=1),
            **maybe(0.1 * chain, charcoal=1),
        }

    def raid(name):
        sides = random.randint(1, turns)
        return {
            "name": name,
            "turn": f"1d{sides}+{random.randint(0, turns - sides)}",
            "strength": pick(["1d3", "1d4", "2d2", "1d3+2", "1d4-2", 2]),
            **maybe(0.45, chance=pick(["1/2", "1/3", "3/4", "1/2", 0])),
            **maybe(0.35, takes="ploughs"),
        }

    names = ["archers", "riders", "wolves"][: pick([1, 2, 2, 2, 3 if turns < 4 else 2])]
    gear = {
        key: {"cost": cost(), "defence": pick([1, 2, 3]), **maybe(0.5, against=[pick(names)])}
        for key in ["shield", "mail"][: pick([0, 1, 1, 2])]
    }
    links = {"food": pick([1, 2, 3]), "wood": pick([1, 2]), "charcoal": pick([1, 2]), "store": 2}
    return prototype(
        turns=turns,
        seasons=seasons,
        settlers=random.randint(1, 4),
        iron=pick(
            [1, 2, 2, 2, "1d2", "1d3-1"]
            if turns * seasons + len(gear) + chain < 6
            else [1, "1d2-1"]
        ),
        income=pick(["fixed", "survivors"]),
        raids=[raid(name) for name in names],
        gear=gear,
        **maybe(0.5, forge_limit=pick([1, 2, 3])),
        **maybe(0.3, plough={"cost": cost(), "worth": pick([1, 2, 3])}),
        **maybe(0.3, spear={"cost": cost(), "defence": pick([1, 2])}),
        **maybe(0.35, start={pick(["iron", "ploughs", "spears", *gear]): pick([1, 2, 3])}),
        **maybe(0.3, breakage=pick([1, "1d2", "1d3-1"])),
        **maybe(0.15, carry_over=False),
        **maybe(0.15, raid_turn_known=True),
        **maybe(0.3, plough_scoring="per_turn"),
        **maybe(0.3, names=True),
        **maybe(chain, chain=links | {"fuel": pick([0, 1, 1]), "hunger": pick([0, 1, 2])}),
    )
