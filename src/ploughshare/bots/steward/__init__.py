"""The steward: a rule-based player."""

from collections.abc import Iterable, Iterator

from ploughshare.bots.placement import placement
from ploughshare.bots.view import View
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command


class Steward:
    def __init__(self, forbidden: Iterable[str] = (), spear_share: float | None = None) -> None:
        self.forbidden = frozenset(forbidden)
        self.spear_share = spear_share

    def orders(self, view: View) -> Iterator[Command]:
        if jobs := placement(view.rules, view.colony):
            yield jobs
        if view.colony.stage != "investment":
            return
        share = 0.5 if self.spear_share is None else self.spear_share
        stores = view.colony.stores
        spear = stores.spears < share * (stores.spears + stores.ploughs + 1)
        kinds = ("smithy", "governors_house", "wheat_field", "road", "marketplace", "log_house")
        wishes: list[Command] = [
            *[do.Build(kind) for kind in kinds if f"building:{kind}" not in self.forbidden],
            do.Elect(view.colony.people.settlers[0].id),
            do.Trade("lumber_for_ore"),
            do.Forge(spears=1) if spear else do.Forge(ploughs=1),
            do.PayOffCamp(),
        ]
        yield from (wish for wish in wishes if view.check(wish) is None)
