"""What can go wrong with a save. Each message is fit to show to the player."""


class SaveError(Exception):
    """A game could not be read or stored. Nothing was changed."""


class NoSuchGame(SaveError):
    def __init__(self, game_id: str) -> None:
        super().__init__(f"There is no saved game “{game_id[:40]}”.")


class Stale(SaveError):
    """The game has moved on since it was read."""

    def __init__(self) -> None:
        super().__init__(
            "The game had already moved on, so nothing was done. This is how it stands."
        )
