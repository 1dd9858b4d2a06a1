"""Where the player is looking. It lives in the address, so pages work without script."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

_LONGEST = 500
"""Of one field. A split of many wares is the longest."""


class Screen(Struct, frozen=True):
    view: str = ""
    panel: str = ""
    area: str = ""
    seen: str = ""
    """How far the cards have been read: a turn, and after a dot how many of that turn's own."""
    watched: str = ""
    """A turn, and after a dot how many of its fights have been watched."""
    forge: str = ""
    """The split that is chosen but not yet forged."""
    later: str = ""
    """Set while the buildings that are not to be had are shown."""

    @classmethod
    def of(cls, values: Mapping[str, str]) -> "Screen":
        return cls(**{field: values.get(field, "")[:_LONGEST] for field in cls.__struct_fields__})

    def query(self, **changes: object) -> dict[str, str]:
        merged = asdict(self) | changes
        return {field: str(value) for field, value in merged.items() if value != ""}
