"""The page on which standing orders are set."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ploughshare.colony.commands import Forge, SetStandingOrders
from ploughshare.colony.events import Forged
from ploughshare.colony.orders import forge
from ploughshare.colony.standing import dealing, hands, reserves
from ploughshare.colony.state.standing import Reserve, StandingOrders
from ploughshare.play import ColonyGame, Refused
from ploughshare.rules.keys import Stock, Ware
from ploughshare.story.advice.standing import suggested_orders
from ploughshare.story.news.history import each_of
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital
from ploughshare.web.serving.attempts import tried
from ploughshare.web.serving.context import colony_game
from ploughshare.web.serving.forms import whole_number

blueprint = Blueprint("standing", __name__, url_prefix="/games/<game_id>/standing")


class Row(NamedTuple):
    stock: Stock
    needed: int


@blueprint.get("")
def show(game_id: str, notice: str = "") -> str:
    game = colony_game(game_id)
    rules, colony = game.rules, game.view
    orders = colony.standing_orders or StandingOrders()
    ready = [w for w in forge.makeable(rules, colony) if not forge.check_ware(rules, colony, w)]
    return render_template(
        "steward/standing.html",
        game=game,
        rules=rules,
        colony=colony,
        # A form that was refused comes back as it was typed.
        fields=request.form if "keep" in request.form and notice else _fields(orders),
        sold=[
            Row(stock, reserves.needed_this_year(rules, colony, stock))
            for stock in rules.stocks
            if dealing.selling(rules, stock)
        ],
        bought=[
            Row(stock, reserves.needed_now(rules, colony, stock))
            for stock in rules.stocks
            if dealing.buying(rules, stock)
        ],
        wares=list(dict.fromkeys([*ready, *orders.forge])),
        last_split=_last_split(game),
        jobs=[job for job in rules.jobs if job not in hands.NOT_BY_ORDER],
        ranks=max(len(suggested_orders(rules).newcomers), len(orders.newcomers) + 1),
        notice=notice,
    )


@blueprint.post("")
def keep(game_id: str) -> ResponseReturnValue:
    game = colony_game(game_id)
    if failure := tried(game, lambda: game.play(SetStandingOrders(_orders(game)))):
        return show(game_id, failure[0]), failure[1]
    page = "games.show" if "keep" in request.form else "standing.show"
    return redirect(url_for(page, game_id=game_id), 303)


def _last_split(game: ColonyGame) -> dict[Ware, int]:
    """What the forge last made, if that was within a year."""
    for made in each_of(Forged, game.events(game.view.turn - game.rules.calendar.moons))[-1:]:
        wares = forge.ordered(
            Forge(made.ploughs, made.spears, made.tools, made.firearms, made.wares)
        )
        return {ware: n for ware, n in wares.items() if ware in forge.recipes(game.rules)}
    return {}


def _fields(orders: StandingOrders) -> dict[str, object]:
    fields: dict[str, object] = {
        "purse": orders.purse or "",
        "builders": orders.builders or "",
        "winter": orders.winter,
        **{f"job-{rank}": job for rank, job in enumerate(orders.newcomers)},
        **{f"forge-{ware}": share for ware, share in orders.forge.items()},
    }
    for errand, stocks in (("sell", orders.sell), ("buy", orders.buy)):
        for stock, reserve in stocks.items():
            fields[f"{'needed-' * (reserve == 'needed')}{errand}-{stock}"] = reserve
    return fields


def _orders(game: ColonyGame) -> StandingOrders:
    """A suggestion changes only its own part of what the form holds."""
    match request.form.get("suggest"):
        case "none":
            return StandingOrders()
        case "clerk":
            typed = _typed(game)
            return replace(suggested_orders(game.rules), forge=typed.forge, purse=typed.purse)
        case "split":
            return replace(_typed(game), forge=_last_split(game))
        case None if "keep" in request.form:
            return _typed(game)
    raise Refused("The form held no orders.", "malformed")


def _typed(game: ColonyGame) -> StandingOrders:
    rules, form = game.rules, request.form

    def numbers(errand: str, labels: Mapping[str, str]) -> dict[str, int]:
        filled = [key for key in labels if form.get(f"{errand}-{key}", "").strip()]
        return {key: whole_number(form, f"{errand}-{key}", labels[key]) for key in filled}

    def reserves_to(errand: str) -> dict[Stock, Reserve]:
        labels = {s: f"The reserve of {words.stock_name(rules, s)}" for s in rules.stocks}
        ticked = [stock for stock in rules.stocks if f"needed-{errand}-{stock}" in form]
        return {**dict.fromkeys(ticked, "needed"), **numbers(errand, labels)}

    jobs = [form.get(f"job-{rank}", "") for rank in range(len(rules.jobs))]
    wares = {ware: f"The share of {words.ware_name(rules, ware)}" for ware in forge.recipes(rules)}
    return StandingOrders(
        sell=reserves_to("sell"),
        buy=reserves_to("buy"),
        purse=whole_number(form, "purse", capital(words.stock_name(rules, "thalers"))),
        builders=whole_number(form, "builders", words.job_name(rules, "builder")),
        newcomers=tuple(dict.fromkeys(filter(None, jobs))),
        winter="winter" in form,
        forge=numbers("forge", wares),
    )
