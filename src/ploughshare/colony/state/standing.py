"""What the player has ordered ahead of time."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ploughshare.rules.keys import Job, Stock, Ware

Errand = Literal["sell", "buy", "builders", "newcomers", "winter", "forge", "plan"]
"""The kinds of standing order, and a planned building."""
Reserve = int | Literal["needed"]
"""An amount, or what the colony needs at the time."""


class StandingOrders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each is off while it is empty."""

    sell: Mapping[Stock, Reserve] = {}
    """Over its reserve a stock is sold, or pays for a purchase."""
    buy: Mapping[Stock, Reserve] = {}
    purse: int = 0
    """Thalers that purchases leave alone."""
    builders: int = 0
    """The fewest, while there is anything to build."""
    newcomers: tuple[Job, ...] = ()
    """The idle take the first of these that has room."""
    winter: bool = False
    """So do farm hands in winter, who go back to the land in spring."""
    forge: Mapping[Ware, int] = {}
    """Each ware's share of the pieces made. Shares that are all 0 leave the forge cold."""


class Plan(Struct, frozen=True):
    kind: str
    area: int | None = None
