"""Players that are programs. A bot is one method from a view to commands."""

from ploughshare.bots.counsel import Counsel
from ploughshare.bots.naming import BOT_NAMES, bot_named
from ploughshare.bots.playing import play_out
from ploughshare.bots.restrictions import restrictions
from ploughshare.bots.steward import Steward
from ploughshare.bots.view import Bot, BotError, View

__all__ = [
    "BOT_NAMES",
    "Bot",
    "BotError",
    "Counsel",
    "Steward",
    "View",
    "bot_named",
    "play_out",
    "restrictions",
]
