"""Where chance comes from.

Every roll has a key: its purpose and what it is about. The same key always gives the same
faces, so reloading cannot re-roll, and two plans on one seed meet the same luck.
"""

from collections.abc import Sequence
from hashlib import blake2b

from ploughshare.core.dice import Dice, Faces
from ploughshare.core.raid import Battle, BattleResult

# One 512-bit digest is spent on at most this many dice, which leaves no bias worth the name.
_DICE_PER_DIGEST = 48


class Fate:
    """The secrets of one game. Nothing outside a step is given one.

    Subclasses let a person, a test or a forecast answer in the seed's place.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self.consulted = False
        """Whether anything was rolled or revealed, after which a step cannot be undone."""

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        """Dice thrown in the open."""
        return self._faces(purpose, about, dice)

    def roll_each(self, purpose: str, about: int, subjects: Sequence[int], sides: int) -> Faces:
        """One die for each subject, which keeps its luck whoever else rolls."""
        key = f"{purpose}|{about}"
        return tuple([self._number(key, each) % sides + 1 for each in subjects])

    def secret(self, purpose: str, about: int, dice: Dice) -> int:
        """A total rolled behind the screen."""
        return dice.total(self._faces(purpose, about, dice))

    def draw(self, purpose: str, about: int) -> int:
        """A large number, for names and ages."""
        return self._number(purpose, about)

    def lot(self, purpose: str, about: int, among: Sequence[int], count: int) -> tuple[int, ...]:
        """`count` of `among`, or all if there are fewer. A larger count only adds to the end."""
        if count <= 0:
            return ()
        self.consulted = True
        key = f"{self._seed}|{purpose}|{about}|".encode()
        straws = {blake2b(key + b"%d" % each).digest(): each for each in among}
        return tuple([straws[straw] for straw in sorted(straws)[:count]])

    def fight(self, battle: Battle) -> BattleResult | None:
        """The result of a battle fought on the table, or None if the dice are to settle it."""
        return None

    def _number(self, key: str, about: int) -> int:
        self.consulted = True
        return int.from_bytes(blake2b(f"{self._seed}|{key}|{about}".encode()).digest())

    def _faces(self, purpose: str, about: int, dice: Dice) -> Faces:
        key, sides = f"{purpose}|{about}", dice.sides
        if dice.count == 1:
            return (self._number(key, 0) % sides + 1,)
        faces = []
        number = 0
        for die in range(dice.count):
            if die % _DICE_PER_DIGEST == 0:
                number = self._number(key, die)
            number, face = divmod(number, sides)
            faces.append(face + 1)
        return tuple(faces)
