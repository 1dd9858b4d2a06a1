"""The Muster (M1 to M10)."""

from ploughshare.rules import MusterRules
from ploughshare.story.rulebook.pages import Chapter, entry, printed, ruling
from ploughshare.story.text.grammar import counted


def chapter(rules: MusterRules) -> Chapter:
    forged = rules.payment == "forge"
    keeps = forged and rules.carry_over
    turns, date, strength = rules.turns, rules.raid_turn, rules.raid_strength
    entries = (
        entry(
            "M1",
            "The season",
            [
                printed(f"the season lasts {counted(turns, 'turn')}"),
                printed(f"you lead {counted(rules.settlers, 'settler')}"),
                printed(f"each turn brings {rules.iron} iron"),
                printed("you begin with nothing forged and nothing in store"),
            ],
        ),
        entry(
            "M2",
            "The forge",
            [
                printed(
                    "each turn, share your iron between ploughs and spears, at 1 iron apiece",
                    forged,
                ),
                ruling("each turn, all your iron becomes ploughs, at 1 iron apiece", not forged),
                printed("what is forged stays as it is"),
                printed(
                    "iron that you do not forge is kept, and is of no use while it lies", keeps
                ),
                ruling("any amount of it can be forged in one later turn", keeps),
                ruling("all of it must be forged in the turn it comes", forged and not keeps),
            ],
        ),
        entry(
            "M3",
            "Ploughs",
            [
                printed(
                    "a plough is worth 1 Harvest Score at the season's end, and has no other use"
                )
                if rules.plough_scoring == "at_end"
                else ruling(
                    f"a plough scores 1/{turns} of a point of Harvest Score for the turn "
                    "in which it is forged, and as much for each turn after"
                )
            ],
        ),
        entry(
            "M4",
            "Spears",
            [
                printed("only a settler with a spear is a Defender", forged),
                printed("you may forge more spears than there are settlers, to no purpose", forged),
                ruling("no spears are forged; Defenders are armed at the horn (M6)", not forged),
            ],
        ),
        entry(
            "M5",
            "The raid",
            [
                printed("you are told that the horn will sound before winter"),
                printed(
                    f"its turn is {date}, rolled out of your sight",
                    date.varies and not rules.raid_turn_known,
                ),
                ruling(
                    f"its turn is {date}, and you are told it at the start",
                    date.varies and rules.raid_turn_known,
                ),
                ruling(f"it always comes on turn {date.lowest}", not date.varies),
                printed("the horn sounds once that turn's forging is done"),
            ],
        ),
        entry(
            "M6",
            "The muster",
            [
                printed("at the horn you have one thing to do: call the muster"),
                printed("it costs nothing and cannot fail", forged),
                ruling(
                    "you choose how many Defenders to call before the raid is rolled, "
                    "and each costs your newest plough",
                    not forged,
                ),
                printed(
                    "you see how many of your settlers stand as Defenders, and no more than that"
                ),
            ],
        ),
        entry(
            "M7",
            "The fight",
            [
                printed(f"then {strength} is rolled for the Raid Strength", strength.varies),
                ruling(f"the Raid Strength is always {strength.lowest}", not strength.varies),
                printed("with at least that many Defenders, you hold and lose nobody"),
                printed(
                    "with fewer, you lose a settler for each that you lack, while any are left"
                ),
                ruling("the season runs on even if nobody is left, and the ploughs still score"),
            ],
        ),
        entry(
            "M8",
            "After the raid",
            [
                printed(
                    "the source gives a fixed income, yet says that lost settlers make no iron"
                ),
                ruling(
                    f"here each survivor brings 1/{rules.settlers} of the income, "
                    "and the fractions are saved up until they make a whole iron"
                    if rules.income == "survivors"
                    else "here the income stays the same, whoever is lost"
                ),
            ],
        ),
        entry(
            "M9",
            "The record",
            [
                printed(
                    f"after turn {turns} four things are written down: your Harvest Score, "
                    "the survivors, how the raid went, and the iron that you never forged"
                ),
                ruling("a raid on the last turn is fought first"),
            ],
        ),
        entry(
            "M10",
            "What is left out",
            [
                printed("there is one raid, one season and one resource, and nobody has a name"),
                printed("nothing says how much harvest a life is worth"),
                ruling("so the two are never added into one score"),
            ],
        ),
    )
    return Chapter("The Muster", entries)
