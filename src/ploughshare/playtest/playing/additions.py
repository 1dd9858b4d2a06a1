"""A season of one of The Muster's prototypes: what more is kept of it, and its replay."""

from collections.abc import Mapping, Sequence

from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.core.refusal import Refusal
from ploughshare.muster import engine
from ploughshare.muster.prototypes import sums
from ploughshare.muster.prototypes.engine import raid_number
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.season import CallDefenders, Command, FaceRaid, Season
from ploughshare.play import Refused
from ploughshare.playtest.study import Additions, PlayedSeason, RaidMet
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.rules.prototypes import parse_chance
from ploughshare.story.muster import briefing, telling
from ploughshare.story.text.grammar import capital
from ploughshare.story.text.refusals import explain

Numbers = Mapping[str, int]
"""A turn's, by the keys of `turn_fields`."""


def stepped(rules: MusterRules, season: Season, command: Command, fate: Fate) -> Season:
    outcome = engine.step(rules, season, command, fate)
    if isinstance(outcome, Refusal):
        raise Refused(explain(rules, season, outcome), outcome.reason)
    return outcome.state


def faces_for(dice: Dice, total: int) -> Faces:
    each, over = divmod(total - dice.bonus, dice.count) if dice.count else (0, 0)
    return tuple(each + (die < over) for die in range(dice.count))


def check_roll(what: str, rolled: int, dice: Dice) -> None:
    if not dice.lowest <= rolled <= dice.highest:
        problem = f"{what} is {dice}, from {dice.lowest} to {dice.highest}; not {rolled}."
        raise Refused(problem, "bad_season")


def turn_fields(rules: PrototypeRules) -> dict[str, str]:
    """All that is written down of a turn, each with its label."""
    return ({"iron": "Iron rolled"} if rules.iron_dice.varies else {}) | telling.fields(rules)


def raid_labels(rules: PrototypeRules) -> list[str]:
    """One for each raid of each season, in the order of `Additions.raids`."""
    return [
        capital(briefing.raiders(rules, place)) + f", season {season}" * (rules.seasons > 1)
        for season in range(1, rules.seasons + 1)
        for place in range(len(rules.all_raids))
    ]


def kept(rules: PrototypeRules, turns: Sequence[Numbers], ended: PrototypeSeason) -> Additions:
    def column(key: str) -> tuple[int, ...]:
        return tuple(turn.get(key, 0) for turn in turns) if key in turn_fields(rules) else ()

    met = {
        raid_number(rules, each.turn, each.raid): RaidMet(
            sums.season_and_turn(rules, each.turn)[1],
            each.strength,
            each.spears_broken,
            each.defence,
        )
        for each in ended.fought
    }
    return Additions(
        woodcutters=column("woodcutters"),
        burners=column("burners"),
        iron=column("iron"),
        gear=tuple(column(f"gear-{key}") for key in rules.gear),
        raids=tuple(met.get(number, RaidMet()) for number in range(len(raid_labels(rules)))),
    )


def turns_of(rules: PrototypeRules, played: PlayedSeason) -> list[Numbers]:
    more = played.more or Additions()
    columns = {
        "ploughs": [made.ploughs for made in played.allocations],
        "spears": [made.spears for made in played.allocations],
        **{key: getattr(more, key) for key in ("woodcutters", "burners", "iron")},
        **{f"gear-{key}": made for key, made in zip(rules.gear, more.gear, strict=False)},
    }
    return [
        {key: column[turn] for key, column in columns.items() if turn < len(column)}
        for turn in range(len(played.allocations))
    ]


class _Written(Fate):
    """The rolls, as they were written down. Who fell changes no figure, so any lot will do."""

    def __init__(self, turns: Sequence[Numbers], raids: Sequence[RaidMet]) -> None:
        super().__init__("")
        self._turns, self._raids = turns, raids

    def secret(self, purpose: str, about: int, dice: Dice) -> int:
        turn = self._raids[about].turn
        return (dice.lowest if turn else dice.highest) if purpose == "raid_comes" else turn

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        if purpose == "iron":
            return faces_for(dice, self._turns[about - 1].get("iron", 0))
        raid = self._raids[about]
        # Fewer break than were rolled, if fewer stood.
        return faces_for(
            dice, max(raid.broken, dice.lowest) if purpose == "breakage" else raid.strength
        )


def replay(
    rules: PrototypeRules, turns: Sequence[Numbers], raids: Sequence[RaidMet], called: int | None
) -> PrototypeSeason:
    """How it ended. Raises Refused, naming the turn or the raid, if it cannot have been played."""
    _check_rolls(rules, turns, raids)
    fate = _Written(turns, raids)
    season = engine.start(rules, fate).state
    for turn, numbers in enumerate(turns, 1):
        try:
            season = stepped(rules, season, telling.as_order(rules, dict(numbers)), fate)
            while season.stage == "horn":
                season = stepped(rules, season, CallDefenders(called), fate)
                season = stepped(rules, season, FaceRaid(), fate)
        except Refused as refused:
            raise Refused(f"{telling.date(rules, turn)}: {refused}", refused.reason) from None
    assert isinstance(season, PrototypeSeason)
    for fought in season.fought if rules.breakage and rules.breakage.varies else ():
        number = raid_number(rules, fought.turn, fought.raid)
        if (broken := raids[number].broken) != fought.spears_broken:
            problem = f"{broken} of {fought.defenders} spears cannot break on {rules.breakage}"
            raise Refused(f"{raid_labels(rules)[number]}: {problem}.", "bad_season")
    return season


def _check_rolls(rules: PrototypeRules, turns: Sequence[Numbers], raids: Sequence[RaidMet]) -> None:
    labels = raid_labels(rules)
    for what, due, given in (("turns", rules.all_turns, turns), ("raids", len(labels), raids)):
        if len(given) != due:
            raise Refused(f"These rules have {due} {what}, not {len(given)}.", "bad_season")
    for turn, numbers in enumerate(turns if rules.iron_dice.varies else (), 1):
        check_roll(f"{telling.date(rules, turn)}: iron", numbers.get("iron", 0), rules.iron_dice)
    for label, raid, met in zip(labels, rules.all_raids * rules.seasons, raids, strict=True):
        chance = parse_chance(raid.chance)
        if met.turn and not chance:
            raise Refused(f"{label}: they never come under these rules.", "bad_season")
        if met.turn or chance == 1:
            check_roll(f"{label}: their turn", met.turn, raid.turn)
            check_roll(f"{label}: Strength", met.strength, raid.strength)
        if met.broken > (most := rules.breakage.highest if rules.breakage else 0):
            raise Refused(f"{label}: at most {most} spears break, not {met.broken}.", "bad_season")
