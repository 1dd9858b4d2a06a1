"""The engine's way of saying no. `story` puts it into words."""

from typing import Generic, TypeVar

from msgspec import Struct

Reason = TypeVar("Reason", bound=str, covariant=True)


class Refusal(Struct, Generic[Reason], frozen=True):
    """Why a command may not be given, with whatever the reason is about."""

    reason: Reason
    subject: str = ""
    other: str = ""
    need: int = 0
    have: int = 0
