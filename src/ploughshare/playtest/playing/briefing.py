"""The rules as testers are told them: no variant's name, no advice, and the odds only if asked."""

from ploughshare.muster.engine import must_forge_all
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.story.muster import briefing as prototypes
from ploughshare.story.text.grammar import counted

_RECORD = (
    "The record is your Harvest Score, the settlers surviving, whether you held, "
    "and your unspent iron. There is no combined score."
)


def briefing(rules: MusterRules, odds_told: bool) -> list[str]:
    if isinstance(rules, PrototypeRules):
        return [*prototypes.briefing(rules, odds_told), _RECORD]
    return [
        f"A season has {counted(rules.turns, 'turn')}. You have "
        f"{counted(rules.settlers, 'settler')}, and each turn brings {rules.iron} iron.",
        _forge(rules),
        _harvest(rules),
        _date(rules, odds_told),
        _muster(rules),
        _raid(rules, odds_told),
        _income(rules),
        _RECORD,
    ]


def colony_briefing(moons: int) -> list[str]:
    """The same under any rules, whose own pages teach the rest."""
    return [
        f"You will govern a colony for its first {counted(moons, 'moon')}. Play as you would if "
        "the game went on, though it will stop there.",
        "Each moon, set your people to work, gather what they bring, and then forge, build or "
        "trade. The button at the bottom right always goes on, and Rules explains the rest.",
        "If the horn sounds, you will be asked a few questions before the fight, and there are a "
        "few more at the end.",
        "If you would rather stop, give up under Menu. That tells the designer something too.",
    ]


def _forge(rules: MusterRules) -> str:
    if rules.payment == "horn":
        return "Each turn, all your iron is forged into ploughs, one for one."
    spare = "All of it must be forged." if must_forge_all(rules) else "You may keep some for later."
    return (
        f"Each turn, 1 iron makes 1 plough or 1 spear, in any split. {spare} Nothing is reforged."
    )


def _harvest(rules: MusterRules) -> str:
    if rules.plough_scoring == "at_end":
        return "Each plough that you own at the end is 1 Harvest Score."
    return (
        f"Each plough that you own at the end scores 1/{rules.turns} Harvest for the turn on "
        "which it was forged, and as much for every turn after."
    )


def _date(rules: MusterRules, odds_told: bool) -> str:
    if rules.raid_turn_known:
        return "One raid will come, after a turn’s forging. You are told which turn at the start."
    line = "The horn will sound before winter. It brings one raid, after a turn’s forging."
    dice = rules.raid_turn
    odds = f" Its turn is a secret roll of {dice}: from {dice.lowest} to {dice.highest}."
    if not dice.varies:
        odds = f" It always comes on turn {dice.lowest}."
    return line + odds * odds_told


def _muster(rules: MusterRules) -> str:
    if rules.payment == "horn":
        return (
            "When the horn sounds, you call the muster. Each settler that you call as a Defender "
            "costs one plough, the newest first. Nobody else fights."
        )
    return (
        "When the horn sounds, you call the muster. Each spear makes one settler a Defender, "
        "at no further cost. Nobody else fights."
    )


def _raid(rules: MusterRules, odds_told: bool) -> str:
    dice = rules.raid_strength
    odds = f"rolled on {dice}: from {dice.lowest} to {dice.highest}"
    if not dice.varies:
        odds = f"always {dice.lowest}"
    return (
        f"Then the raid’s Strength is {odds if odds_told else 'rolled'}. With at least that many "
        "Defenders you hold. Otherwise you lose the difference in settlers."
    )


def _income(rules: MusterRules) -> str:
    if rules.income == "fixed":
        return "Losing settlers does not change your iron."
    return (
        f"The lost make no more iron: each survivor brings 1/{rules.settlers} of it, and "
        "fractions are carried until they make a whole iron."
    )
