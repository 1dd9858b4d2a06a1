"""A command's entry in the engine's table: when it may be given, its check and its effect."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from msgspec import Struct

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony, Stage
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules

WORK: tuple[Stage, ...] = ("work",)
INVEST: tuple[Stage, ...] = ("investment",)
EITHER: tuple[Stage, ...] = ("work", "investment")
ALWAYS: tuple[Stage, ...] = get_args(Stage)
IN_PLAY = tuple(stage for stage in ALWAYS if stage != "ended")


class Order(Struct, frozen=True):
    stages: tuple[Stage, ...]
    carry_out: Callable[[Step, Any], None]
    check: Callable[[ColonyRules, Colony, Any], ColonyRefusal | None]


_Given = TypeVar("_Given")


def order(
    kind: type[_Given],
    stages: tuple[Stage, ...],
    carry_out: Callable[[Step, _Given], None],
    check: Callable[[ColonyRules, Colony, _Given], ColonyRefusal | None] = lambda *_: None,
) -> tuple[type, Order]:
    """Lets the type checker see that a command, its effect and its check belong together."""
    return kind, Order(stages, carry_out, check)
