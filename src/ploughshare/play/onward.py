"""Playing moons until something needs the player."""

from ploughshare.colony.events import Fought, HornPassed, Parted
from ploughshare.play.errors import Refused
from ploughshare.play.game import ColonyGame
from ploughshare.play.table import TableGame
from ploughshare.story.advice import onward
from ploughshare.story.advice.onward import MOST_MOONS, Stop
from ploughshare.story.news.history import dated, each_of

_REMEMBERED = 3
"""Moons for which an order that has failed can fail in the same way without stopping play."""


def play_until_needed(game: ColonyGame, last_turn: int | None = None) -> Stop:
    """Go on with things as they stand, answering nothing, and say what stopped it.

    What was already so at the start, such as a warning or an idle settler, does not.
    Raises Refused unless jobs are being set or Investment is open.
    """
    if _waiting(game):
        raise Refused("The game cannot go on by itself from here.", "wrong_stage")
    rules, start = game.rules, game.view
    failed = set(onward.failures(game.events(start.turn - _REMEMBERED)))
    warned, idle = _warned(game), onward.unplaced(rules, start)
    lately = [each for turn, each in dated(game.events(start.turn - 1)) if turn >= start.turn - 1]
    rethink = onward.split_is_stale(rules, start, lately)
    until = start.turn + MOST_MOONS
    while game.view.turn < min(until, last_turn + 1 if last_turn else until):
        before = game.view
        events = game.go_on()
        if stop := _waiting(game):
            return stop
        colony, warning = game.view, _warned(game)
        working = colony.stage == "work"
        if working and rules.warbands:
            # It is answered at the forge, so it waits until that is open.
            warning -= {"horn"} - warned
        # Once the work is in, hunger is no longer a risk but a certainty.
        starving = "hunger" in warning and not working
        was_building = before.sites or colony.last_site > before.last_site
        stops: dict[Stop, object] = {
            "fight": each_of(Fought, events),
            "spared": each_of(HornPassed, events),
            "rumours": colony.rumours != before.rumours,
            "event": rules.warbands and onward.has_story(events),
            "loss": rules.warbands and each_of(Parted, events),
            "warning": warning - warned or starving,
            "failed": set(onward.failures(events)) - failed,
            "forge": not working and onward.forge_waits(rules, colony),
            "split": rethink and not working,
            "idle": working and onward.unplaced(rules, colony) - idle,
            "queue": was_building and not (colony.sites or colony.plans),
        }
        if stop := next((stop for stop, is_so in stops.items() if is_so), None):
            return stop
        if colony.stage == start.stage:
            warned = warning
    return "time"


def _warned(game: ColonyGame) -> set[str]:
    return {each.key for each in onward.serious_warnings(game.rules, game.view)}


def _waiting(game: ColonyGame) -> Stop | None:
    if isinstance(game, TableGame) and game.asking:
        return "question"
    stage = game.view.stage
    return None if stage == "work" or stage == "investment" else stage
