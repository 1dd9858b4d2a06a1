"""Reads commands out of a submitted form.

A button carries its command as JSON. Choices that stand on the page (the crews, the forge's
split, a decision) go with whichever button confirms them.
"""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from ploughshare.colony import commands
from ploughshare.colony.orders.forge import ordered
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.muster import season
from ploughshare.play import ColonyGame, MusterGame, Refused
from ploughshare.rules import PrototypeRules
from ploughshare.saves.records import types_of
from ploughshare.story.muster import telling
from ploughshare.story.text import words
from ploughshare.web.serving.forms import whole_number

Form = Mapping[str, str]


def as_value(command: object) -> str:
    return msgspec.json.encode(command).decode()


def colony_commands(game: ColonyGame, form: Form) -> list[commands.Command]:
    given: list[commands.Command] = []
    counts = game.view.people.counts
    crews = {
        job: whole_number(form, f"crew-{job}", words.job_name(game.rules, job))
        for job in game.rules.jobs
        if f"crew-{job}" in form
    }
    if changed := {job: count for job, count in crews.items() if count != counts[job]}:
        given.append(commands.SetJobs(changed))
    if "keep_split" in form:
        given += _kept(game, _split(game, form.get("forge", "")))
    elif "next" in form or "onward" in form:
        if form.get("forge"):
            split = _split(game, form["forge"])
            # The odds that were shown beside it are for going on so.
            given += _kept(game, split) if "onward" in form and game.rules.warbands else [split]
        if "next" in form:
            decision = form.get("decision")
            given.append(_command(decision, commands.Command) if decision else _way_on(game))
    elif "confirm" in form:
        chosen = form.get(form["confirm"])
        if not chosen:
            ploughs, spears = (words.stock_name(game.rules, s) for s in ("ploughs", "spears"))
            how = f": pick a split of {ploughs} and {spears} first" * (form["confirm"] == "forge")
            raise Refused(f"Nothing was chosen{how}.", "malformed")
        given.append(_command(chosen, commands.Command))
    elif "rename" in form:
        settler = whole_number(form, "rename", "The settler")
        given.append(commands.Rename(settler, form.get("name", ""), form.get("family", "")))
    elif "command" in form or not crews:
        given.append(_command(form.get("command", ""), commands.Command))
    return given


def muster_commands(game: MusterGame, form: Form) -> list[season.Command]:
    if "next" not in form:
        return [_command(form.get("command", ""), types_of(game.rules)[1])]
    if isinstance(game.rules, PrototypeRules) and "ploughs" in form:
        return [prototype_order(game.rules, form)]
    if "ploughs" in form or "spears" in form:
        ploughs = whole_number(form, "ploughs", "Ploughs")
        return [season.Allocate(ploughs, whole_number(form, "spears", "Spears"))]
    if "defenders" in form:
        return [season.CallDefenders(whole_number(form, "defenders", "Defenders"))]
    return [_way_on(game)]


def prototype_order(rules: PrototypeRules, form: Form) -> season.Allocate:
    asked = telling.fields(rules).items()
    return telling.as_order(rules, {key: whole_number(form, key, label) for key, label in asked})


def _split(game: ColonyGame, text: str) -> commands.Command:
    split: commands.Command = _command(text, commands.Command)
    if why_not := game.why_not(split):
        raise Refused(
            f"The moon has not ended, since your split can no longer be forged. {why_not} "
            "Choose again at the forge.",
            "short",
        )
    return split


def _kept(game: ColonyGame, split: commands.Command) -> list[commands.Command]:
    """The order does this moon's too, with the Ore that is bought for it, unless it is too late."""
    if not isinstance(split, commands.Forge):
        raise Refused("That is not a split for the forge.", "malformed")
    orders = replace(game.view.standing_orders or StandingOrders(), forge=ordered(split))
    return [*[split] * bool(game.view.moon.ore_forged), commands.SetStandingOrders(orders)]


def _way_on(game: ColonyGame | MusterGame) -> Any:
    command = game.way_on()
    if command is None:
        raise Refused("The game has ended.", "wrong_stage")
    return command


def _command(text: str, union: Any) -> Any:
    if not text:
        raise Refused("The form held no command.", "malformed")
    try:
        return msgspec.json.decode(text, type=union)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refused(f"That is not a command of this game: {error}.", "malformed") from None
