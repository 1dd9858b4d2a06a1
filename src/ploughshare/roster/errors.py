"""What is wrong with a roster."""

from ploughshare.core.printable import printable

_MOST_SHOWN = 12


class RosterError(Exception):
    """Nothing was read. The message has a line for each fault, with its row and cause."""

    def __init__(self, *faults: str) -> None:
        more = [f"… and {len(faults) - _MOST_SHOWN} more."] * (len(faults) > _MOST_SHOWN)
        super().__init__("\n".join([*map(printable, faults[:_MOST_SHOWN]), *more]))
