"""Where testers of a colony were slow, and where they stopped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from msgspec import Struct

from ploughshare.playtest.playing.colony_sitting import STEPS
from ploughshare.playtest.study import Pause, PlayedGame

MOST_SPOTS = 8
CHOICES = "Choosing in an event"


class Spot(Struct, frozen=True):
    step: str
    moon: int | None
    """None for an event, which comes to each tester in another moon, and for every moon at once."""
    testers: int
    seconds: float
    """The median over testers of each one's own median."""
    undone: int
    refused: int


def by_step(games: Sequence[PlayedGame]) -> list[Spot]:
    """Each kind of step, over all the moons."""
    found = {
        each.step: each
        for each in _spots(
            (game.tester, pause.step if pause.step in STEPS.values() else CHOICES, None, pause)
            for game in games
            for pause in game.pauses
        )
    }
    return [found[step] for step in (*STEPS.values(), CHOICES) if step in found]


def slowest(games: Sequence[PlayedGame]) -> list[Spot]:
    """One tester's cup of tea is no finding, so those that several met come first."""
    spots = _spots(
        (game.tester, pause.step, pause.moon if pause.step in STEPS.values() else None, pause)
        for game in games
        for pause in game.pauses
    )
    return sorted(spots, key=lambda spot: (spot.testers < 2, -spot.seconds))[:MOST_SPOTS]


def _spots(met: Iterable[tuple[str, str, int | None, Pause]]) -> list[Spot]:
    grouped: dict[tuple[str, int | None], dict[str, list[Pause]]] = defaultdict(dict)
    for tester, step, moon, pause in met:
        grouped[step, moon].setdefault(tester, []).append(pause)
    return [
        Spot(
            step,
            moon,
            len(testers),
            median(median(pause.seconds for pause in own) for own in testers.values()),
            sum(pause.undone for own in testers.values() for pause in own),
            sum(pause.refused for own in testers.values() for pause in own),
        )
        for (step, moon), testers in grouped.items()
    ]
