"""The page of a Muster prototype, and its form."""

from typing import Any

from flask import request

from ploughshare.muster import engine as muster
from ploughshare.muster.prototypes import engine, sums
from ploughshare.muster.prototypes.season import PrototypeSeason, Work, Worked
from ploughshare.play import MusterGame
from ploughshare.rules import PrototypeRules
from ploughshare.rules.loading import is_shipped
from ploughshare.story.muster import briefing, telling


def prototype_page(
    game: MusterGame, rules: PrototypeRules, season: PrototypeSeason
) -> tuple[str, dict[str, Any]]:
    offered: dict[str, object] = dict(telling.as_numbers(_standing_order(game, rules, season)))
    if request.form.get("revision") == str(game.revision):
        offered |= request.form  # A refused order comes back as it was typed.
    latest = season.turn - (season.stage == "forge")
    return "muster/ending.html" if game.over else "muster/prototype.html", {
        "rules": rules,
        "season": season,
        "as_shipped": is_shipped(rules),
        "within": sums.season_and_turn(rules, season.turn)[1],
        "wares": sums.wares(rules)[: 1 if rules.payment == "horn" else None],
        "offered": offered,
        "just_fought": [each for each in season.fought if each.turn >= latest],
        "most_defenders": muster.most_defenders(rules, season),
        "briefing": briefing,
        "telling": telling,
    }


def _standing_order(game: MusterGame, rules: PrototypeRules, season: PrototypeSeason) -> Work:
    """The last order stands until it is changed, as far as it can be paid for."""
    given = [each for each in game.events(max(0, season.turn - 1)) if isinstance(each, Worked)]
    last = Work(*(getattr(given[-1], key) for key in Work.__struct_fields__)) if given else Work()
    refusal = engine.check_work(rules, season, Work(crews=last.crews))
    crews = sums.Crews() if refusal else last.crews
    stock = engine.after_work(rules, season.stock(rules), Work(crews=crews))
    limit, made = rules.forge_limit or season.iron, list(engine.counts(rules, last))
    if muster.must_forge_all(rules):
        made[0] = season.iron
    for at, ware in reversed(list(enumerate(sums.wares(rules)))):
        made[at] = min(made[at], sums.affordable(stock, ware, limit))
        stock, limit = sums.forged(stock, ware, made[at]), limit - made[at] * ware.cost[sums.IRON]
    return engine.order_for(rules, tuple(made), crews)
