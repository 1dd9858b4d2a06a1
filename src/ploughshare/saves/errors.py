"""What can go wrong with a save. Each message is fit to show to the player."""


class SaveError(Exception):
    """A game could not be read or stored. Nothing was changed."""


class NoSuchGame(SaveError):
    def __init__(self, game_id: str) -> None:
        super().__init__(f"There is no saved game “{game_id[:40]}”.")


class Deleted(NoSuchGame):
    def __init__(self, game_id: str) -> None:
        SaveError.__init__(self, f"The game {game_id} has been deleted. It can be restored.")
        self.game_id = game_id


class Stale(SaveError):
    """The game has moved on since it was read."""

    def __init__(self) -> None:
        super().__init__(
            "The game had already moved on, so nothing was done. This is how it stands."
        )


class Damaged(SaveError):
    """Part of a game is not as it was written. The other games are unharmed."""

    def __init__(self, game_id: str, cause: str) -> None:
        super().__init__(
            f"The saved game {game_id} is damaged and has been set aside: {cause}. "
            "Its last good turn can be recovered."
        )
        self.game_id = game_id
        self.cause = cause


class TooLarge(SaveError):
    """The game would pass one of `limits`."""
