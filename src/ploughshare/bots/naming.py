"""Bots by name: the shipped ones, and a user's own as `module:Class`."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path

from ploughshare.bots.chance import RandomBot
from ploughshare.bots.counsel import Counsel
from ploughshare.bots.steward import Blind, Steward
from ploughshare.bots.steward.dodges import DODGES
from ploughshare.bots.view import Bot, BotError
from ploughshare.rules.faults import remedy

# What `ploughshare targets --search` found to be best on `frontier`.
_BEST_SPLIT = "ploughs=10,spears=6,shields,mail=2"
_BEST_CALENDAR = (
    "ploughs=13,spears=5,shields,mail/m5@ploughs=11,spears=6,shields,mail/"
    "m10@ploughs=17,spears=2/y2@ploughs=7,spears=9,shields,mail=3/"
    "y2m3@ploughs=6,spears=10,shields,mail=3/y2m10@ploughs=15,spears=4,mail/"
    "y3@ploughs,spears=12,shields=3,mail=4/y3m4@ploughs=2,spears=11,shields=3,mail=3/"
    "y3m10@ploughs=11,spears=6,shields,mail=2/y4@ploughs,spears=13,shields,mail=5/"
    "y4m4@ploughs=3,spears=11,shields,mail=4/y4m9@ploughs=5,spears=10,shields,mail=4/"
    "y5@ploughs=7,spears=5,shields=5,mail=3/y5m3@ploughs=7,spears=5,shields=5,mail=3/"
    "y5m10@ploughs,spears=8,shields=7,mail=4"
)
_SHIPPED: Mapping[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "steward": Steward,
    "counsel": Counsel,
    "ploughs": lambda: Steward(spear_share=0),
    "spears": lambda: Steward(spear_share=1),
    "split": lambda: Blind(_BEST_SPLIT, strict=False),
    "calendar": lambda: Blind(_BEST_CALENDAR, strict=False),
}
BOT_NAMES = tuple(_SHIPPED)
QUICK_BOTS = tuple([name for name in BOT_NAMES if name != "counsel"])
"""Those that play a game in a fraction of a second, as a study of thousands needs."""


def bot_named(name: str) -> Bot:
    """A new bot. A user's module is also looked for in the working folder. Raises BotError."""
    if name in _SHIPPED:
        return _SHIPPED[name]()
    module_name, _, class_name = name.partition(":")
    if module_name == "blind" and class_name:
        try:
            return Blind(class_name)
        except ValueError as error:
            raise BotError(f"bot `{name[:80]}`: {error}") from error
    if module_name == "dodge" and class_name:
        if class_name not in DODGES:
            raise BotError(f"there is no bot `{name[:80]}`; {remedy(class_name, DODGES)}")
        return DODGES[class_name]()
    if module_name == "counsel" and class_name.isdecimal() and len(class_name) < 7:
        return Counsel(int(class_name))
    if not module_name or not class_name:
        raise BotError(
            f"there is no bot `{name}`; {remedy(name, BOT_NAMES)} (your own is `module:Class`)"
        )
    return _users_own(name, module_name, class_name)


def _users_own(name: str, module_name: str, class_name: str) -> Bot:
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = import_module(module_name)
    except Exception as error:
        raise BotError(f"bot `{name}`: `{module_name}` cannot be imported: {error}") from error
    if not hasattr(module, class_name):
        raise BotError(f"bot `{name}`: `{module_name}` has no `{class_name}`")
    try:
        bot: Bot = getattr(module, class_name)()
    except Exception as error:
        raise BotError(f"bot `{name}`: `{class_name}()` failed: {error}") from error
    if not callable(getattr(bot, "orders", None)):
        raise BotError(f"bot `{name}` has no method `orders(self, view)`")
    return bot
