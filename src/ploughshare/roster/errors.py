"""What is wrong with a roster."""

from ploughshare.core.printable import printable

_MOST_LINES = 13


class RosterError(Exception):
    """Nothing was read. The message has a line for each fault, with its row and cause."""

    def __init__(self, *faults: str) -> None:
        if len(faults) > _MOST_LINES:
            shown = _MOST_LINES - 1
            faults = (*faults[:shown], f"… and {len(faults) - shown} more.")
        super().__init__("\n".join(map(printable, faults)))


def wrong_format(what: str) -> RosterError:
    return RosterError(f"This is {what}. Paste the names, or save them as plain text, CSV or xlsx.")
