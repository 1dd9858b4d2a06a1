"""What each key means, and where its shipped value comes from."""

from msgspec import inspect as shape

from ploughshare.rules.files.layers import shape_at
from ploughshare.rules.files.shapes import description, mark
from ploughshare.rules.loading import Rules, default_for

_SOURCES = {
    "buildings.wheat_field.effects.field_cap": "W3 [P]",
    "buildings.winery.upgrades": "[P]",
    "buildings.winery.effects.tax": "[P]",
    "buildings.chicken_coop.effects.food": "[P]",
    "buildings.pigsty.effects.food": "[P]",
    "buildings.church.effects.tax": "[R]",
    "buildings.fire_house.cost": "[R]",
    "buildings.governors_house.effects.seat": "G1 [P]",
    "buildings.smithy.effects.tax": "[P]",
    "buildings.weaponsmith.upgrades": "[P]",
    "buildings.weaponsmith.effects.tax": "[P]",
    "buildings.inn.needs": "[P]",
    "buildings.inn.effects.tax": "[P]",
    "buildings.marketplace.needs": "[P]",
    "buildings.marketplace.effects": "[P]",
    "buildings.regular_market.upgrades": "[P]",
    "buildings.regular_market.effects.tax": "[P]",
    "buildings.ore_mine.ground": "[P]",
    "trade.deals.trinket_for_food": "K1 [R]",
    "trade.deals.food_for_lumber": "K2 [P] rates, [R] lots",
    "trade.deals.buy_ore": "K3 [P]",
    "events.storms": "D6 [P]",
    "exploration.terrains.mountains.needs_mine": "[P]",
}
"""Of single records. A key that is the same in every record has its source in its type."""


def help_for(rules: Rules, key: str) -> str:
    """For a dotted key: its rule and mark, if the default set has it, and what it means."""
    kind = shape_at(key)
    return f"{_source(rules, key, kind)} {description(kind)}".strip()


def source_of(key: str) -> str:
    """The rule and mark of a shipped record, or of one of its keys."""
    return _SOURCES.get(key, "")


def _source(rules: Rules, key: str, kind: shape.Type) -> str:
    default = default_for(rules)
    table, _, within = key.partition(".terrains.")
    added = within and within.partition(".")[0] not in getattr(default, table).terrains
    return "" if added else source_of(key) or mark(kind, "source") or ""
