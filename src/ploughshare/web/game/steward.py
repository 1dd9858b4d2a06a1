"""Ask the steward: its orders for the player to take or leave, or the colony left in its hands."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.bots import Steward, View
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.events import Event
from ploughshare.play import ColonyGame, Refused
from ploughshare.play.table import TableGame
from ploughshare.story.advice.onward import MOST_MOONS, failures, serious_warnings, stop_words
from ploughshare.story.advice.orders import order_words
from ploughshare.story.news.history import dated
from ploughshare.story.news.moon import comings_and_goings, reports
from ploughshare.story.text import words
from ploughshare.story.text.grammar import sentence, times
from ploughshare.story.text.standing import failed_words
from ploughshare.web.serving.attempts import tried
from ploughshare.web.serving.context import colony_game
from ploughshare.web.serving.forms import whole_number

blueprint = Blueprint("steward", __name__, url_prefix="/games/<game_id>/steward")


class Proposal(NamedTuple):
    """One order, or the same one several times running."""

    commands: list[Command]
    words: str
    reason: str
    crews: list[tuple[str, int, int]]
    """Each job that changes, with its hands now and as proposed."""


@blueprint.get("")
def ask(game_id: str, notice: str = "") -> str:
    game = colony_game(game_id)
    return render_template(
        "steward/advice.html",
        game=game,
        rules=game.rules,
        colony=game.view,
        waiting=waits_for_player(game),
        proposals=_proposals(game),
        most_moons=MOST_MOONS,
        notice=notice,
    )


@blueprint.post("")
def heed(game_id: str) -> ResponseReturnValue:
    game = colony_game(game_id)
    action, since = _play_on if "moons" in request.form else _take, game.view.turn
    if failure := tried(game, lambda: action(game)):
        return ask(game_id, failure[0]), failure[1]
    if action is _play_on:
        return redirect(url_for(".report", game_id=game_id, since=since), 303)
    again = "gather" in request.form and not waits_for_player(game)
    return redirect(url_for(".ask" if again else "games.show", game_id=game_id), 303)


@blueprint.get("/report")
def report(game_id: str) -> str:
    """Every moon from the one in which the steward took over."""
    game = colony_game(game_id)
    rules, colony = game.rules, game.view
    since = min(max(1, request.args.get("since", colony.turn, int)), colony.turn)
    events = [event for turn, event in dated(game.events(since)) if turn >= since]
    return render_template(
        "steward/report.html",
        game=game,
        rules=rules,
        colony=colony,
        since=since,
        roll=comings_and_goings(game.rules, events),
        waiting=waits_for_player(game),
        stopped=_stopped(game, request.args.get("stop", ""), events),
        reports=reports(rules, colony, events),
    )


def _stopped(game: ColonyGame, stop: str, events: list[Event]) -> list[str]:
    """What stopped Go on, and then all else that calls for the player."""
    rules = game.rules
    if not (reason := stop_words(rules, stop)):
        return []
    failed = [sentence(failed_words(rules, each)) for each in reversed(failures(events))]
    warned = [each.text for each in serious_warnings(rules, game.view)]
    return [reason, *warned, *dict.fromkeys(failed)]


def _take(game: ColonyGame) -> None:
    """The form was made against this revision, so the steward proposes the same again."""
    require_free_hand(game)
    proposals = {str(number): each for number, each in enumerate(_proposals(game))}
    ticked = set(request.form.getlist("take"))
    if ticked - proposals.keys():
        raise Refused("The steward proposed no such order.", "malformed")
    taken = [c for number, each in proposals.items() if number in ticked for c in each.commands]
    game.play(*taken, *[do.Gather()] * ("gather" in request.form))


def _play_on(game: ColonyGame) -> None:
    moons = whole_number(request.form, "moons", "The number of moons")
    if not 1 <= moons <= MOST_MOONS:
        raise Refused(f"The steward plays from 1 to {MOST_MOONS} moons at a time.", "malformed")
    require_free_hand(game)
    steward, until = Steward(), game.view.turn + moons
    while game.view.turn < until and not waits_for_player(game):
        deciding = game.view.stage not in ("work", "investment")
        orders = [command for command, _ in steward.advise(View(game.rules, game.view))]
        onward = game.way_on()
        assert onward
        game.play(*orders, *[] if deciding and orders else [onward])


def require_free_hand(game: ColonyGame) -> None:
    if reason := waits_for_player(game):
        raise Refused(reason, "wrong_stage")


def waits_for_player(game: ColonyGame) -> str:
    """Why the steward can do nothing now, if that is so."""
    if game.over:
        return "The game has ended, and the steward has closed the books."
    if isinstance(game, TableGame) and game.asking:
        return "A question waits on your table, and only you can answer it."
    if game.view.stage == "horn":
        return "The horn has sounded. The muster is yours to call."
    return ""


def _proposals(game: ColonyGame) -> list[Proposal]:
    if waits_for_player(game):
        return []
    return proposed(game, Steward().advise(View(game.rules, game.view)))


def proposed(game: ColonyGame, advice: Iterable[tuple[Command, str]]) -> list[Proposal]:
    rules, colony = game.rules, game.view
    proposals = []
    for (command, reason), same in groupby(advice):
        count = len(list(same))
        said = order_words(rules, colony, command) + (f", {times(count)}" if count > 1 else "")
        wanted = command.crews if isinstance(command, do.SetJobs) else {}
        now = colony.people.counts
        crews = [
            (words.job_name(game.rules, job), now[job], wanted[job])
            for job in rules.jobs
            if job in wanted
        ]
        proposals.append(Proposal([command] * count, said, words.worded(rules, reason), crews))
    return proposals
