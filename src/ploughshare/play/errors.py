"""The game's way of saying no to a program or a page."""


class Refused(Exception):
    """A command was illegal or malformed, and nothing changed. The message names the cause."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason
        """A word that stays the same when the wording changes, such as "needs_building"."""
