"""A prototype's season in words, as it is played. As in the printed game, there are no hints."""

from ploughshare.muster.prototypes import engine, sums
from ploughshare.muster.prototypes.season import Fought, PrototypeSeason, Work
from ploughshare.rules.prototypes import PrototypeRules
from ploughshare.story.muster import people
from ploughshare.story.muster.briefing import goods, label, raiders
from ploughshare.story.text.grammar import agree, capital, counted, listed


def date(rules: PrototypeRules, turn: int) -> str:
    season, within = sums.season_and_turn(rules, turn)
    return f"Season {season}, turn {within}" if rules.seasons > 1 else f"Turn {turn}"


def holdings(rules: PrototypeRules, season: PrototypeSeason) -> dict[str, int]:
    """By key, all that these rules have of settlers and goods."""
    absent = ["wood", "charcoal"] * (not rules.chain) + ["spears"] * (rules.payment == "horn")
    held = zip(rules.goods, season.stock(rules), strict=True)
    return {"settlers": season.settlers} | {key: n for key, n in held if key not in absent}


def outlook(rules: PrototypeRules, season: PrototypeSeason, odds_told: bool = False) -> str:
    """What is to come. Without the odds, a player cannot tell that a raid's time has passed."""
    raids, within = rules.all_raids, sums.season_and_turn(rules, season.turn)[1]
    if season.told:
        due = [
            f"{raiders(rules, at)} on turn {season.told[at]}"
            for at in engine.may_come(rules, season)
        ]
        return f"Still to come: {listed(due)}." if due else "No more raids will come this season."
    met = {each.raid for each in season.fought if each.turn > season.turn - within}
    unmet = [place for place in range(len(raids)) if place not in met]
    if odds_told:
        unmet = engine.may_come(rules, season)
    if not unmet:
        return "No more raids will come this season."
    if len(raids) == 1 and raids[0].chance == "1":
        return "The horn will sound before winter."
    named = ("perhaps " * (raids[at].chance != "1") + raiders(rules, at) for at in unmet)
    return f"Still to come before winter: {listed(named)}."


def horn(rules: PrototypeRules, season: PrototypeSeason) -> str:
    assert season.at_gate is not None
    return "The horn sounds" + f": {raiders(rules, season.at_gate)}" * bool(rules.raids)


def mustered(rules: PrototypeRules, season: PrototypeSeason) -> str:
    assert season.at_gate is not None
    count, raid = season.defenders, rules.all_raids[season.at_gate]
    defence = sums.defence(rules, raid, count, season.stock(rules))
    return (
        f"{count} {agree(count, 'Defender stands', 'Defenders stand')}, out of "
        f"{counted(season.settlers, 'settler')}"
        + f", with a defence of {defence}"
        * (defence != count)
    )


def bearers(rules: PrototypeRules, season: PrototypeSeason) -> list[tuple[str, list[str]]]:
    """Each of the living who has a name, and what they have been handed."""
    armed = season.defenders if season.stage == "mustered" else season.spears
    return [
        (
            people.name(settler),
            ["spears", *(key for key, n in season.gear.items() if at < n)] if at < armed else [],
        )
        for at, settler in enumerate(season.roll)
    ]


def armed(rules: PrototypeRules, season: PrototypeSeason) -> str:
    """Empty if nobody with a name has a spear."""
    named = [name for name, kit in bearers(rules, season) if kit]
    verb = agree(len(named), "carries a spear", "carry spears")
    return f"{listed(named)} {verb}." if named else ""


def losses(fought: Fought) -> str:
    if fought.defence >= fought.strength:
        return "held"
    if fought.ploughs_taken:
        return f"{counted(fought.ploughs_taken, 'plough')} taken"
    return f"{fought.lost} lost" if fought.lost else "not held, but there was nothing to take"


def fight(rules: PrototypeRules, fought: Fought) -> str:
    """Up to what came of it, which is `losses`."""
    who = f"{capital(raiders(rules, fought.raid))}: " if rules.raids else "Raid "
    return f"{who}Strength {fought.strength} against {fought.defence}"


def aftermath(fought: Fought) -> list[str]:
    broken = [f"{counted(fought.spears_broken, 'spear')} broke."] * bool(fought.spears_broken)
    return broken + [f"{people.remembered(each)}, is dead." for each in fought.fallen]


def raids_record(season: PrototypeSeason) -> str:
    """The record's third line."""
    if len(season.fought) == 1:
        return losses(season.fought[0])
    held = sum(each.defence >= each.strength for each in season.fought)
    return f"held {held} of {len(season.fought)}" if season.fought else "none came"


def order(rules: PrototypeRules, work: Work) -> str:
    counts = zip(sums.wares(rules), engine.counts(rules, work), strict=True)
    made = listed(goods(rules, ware.key, count) for ware, count in counts if count) or "nothing"
    if not rules.chain:
        return made
    crews = counted(work.crews.wood, "woodcutter"), counted(work.crews.charcoal, "burner")
    return f"{made}, with {listed(crews)}"


def fields(rules: PrototypeRules) -> dict[str, str]:
    """The numbers that a turn asks for, each with its label. `as_order` reads them."""
    crews = {"woodcutters": "Woodcutters", "burners": "Burners"} if rules.chain else {}
    wares = {"ploughs": "Ploughs"} | ({"spears": "Spears"} if rules.payment == "forge" else {})
    return crews | wares | {f"gear-{key}": label(key) for key in rules.gear}


def as_order(rules: PrototypeRules, numbers: dict[str, int]) -> Work:
    made = [
        numbers.get(key, 0) for key in ("ploughs", "spears", *(f"gear-{k}" for k in rules.gear))
    ]
    crews = sums.Crews(numbers.get("woodcutters", 0), numbers.get("burners", 0))
    return engine.order_for(rules, tuple(made), crews)


def as_numbers(work: Work) -> dict[str, int]:
    crews = {"woodcutters": work.crews.wood, "burners": work.crews.charcoal}
    gear = {f"gear-{key}": count for key, count in work.gear.items()}
    return crews | {"ploughs": work.ploughs, "spears": work.spears} | gear
