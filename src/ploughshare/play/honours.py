"""What has been tried and won, read from the saved games, deleted ones too."""

from typing import NamedTuple

from ploughshare.rules import ColonyRules
from ploughshare.rules.loading import shipped_stack
from ploughshare.saves.errors import SaveError
from ploughshare.saves.store import Store


class Attempt(NamedTuple):
    variants: tuple[str, ...]
    won: bool
    """Under shipped rules, with no referee, and on dice that had not been seen before."""


class Honours:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[tuple[str, str, bool], Attempt | None] = {}

    def attempts(self) -> list[Attempt]:
        """The most recently played first. A game is read again only once it has moved on."""
        games, read = self._store.with_variants(), self._read
        self._read = read = {g: read[g] if g in read else self._attempt(g[0], g[2]) for g in games}
        return [each for each in read.values() if each]

    def _attempt(self, game_id: str, deleted: bool) -> Attempt | None:
        try:
            header, present = self._store.open(game_id, deleted=deleted)
        except SaveError:
            return None
        rules, colony = header.rules, present.state
        if not isinstance(rules, ColonyRules):
            return None
        fair = shipped_stack(rules.name) and not (colony.refereed or header.details.replay)
        won = colony.charter is not None and colony.charter.verdict == "won"
        return Attempt(tuple(rules.variants), bool(fair) and won)
