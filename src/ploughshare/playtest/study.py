"""What a study records: its design, its testers and their finished seasons."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ploughshare.core.printable import is_printable, printable
from ploughshare.play import Refused
from ploughshare.rules import MusterRules
from ploughshare.saves.soundness import check_rules

MOST_VARIANTS = 6
MOST_SEASONS = 12
MOST_TESTERS = 1000
MOST_SECONDS = 10**9
LONGEST_TEXT = 2000

Id = Annotated[str, Meta(pattern=r"^[a-z][0-9a-f]{32}\Z")]
Rating = Annotated[int, Meta(ge=1, le=7)]
Seconds = Annotated[float, Meta(ge=0, le=MOST_SECONDS)]
Source = Literal["browser", "paper"]
"""Only people are testers, so there is no word for a bot."""


class _Stored(Struct, frozen=True, forbid_unknown_fields=True): ...


class Study(_Stored, frozen=True):
    id: Id
    hypothesis: str
    variants: tuple[MusterRules, ...]
    """The first is under test, and is compared with each of the others."""
    seasons: int
    """For each tester, in all."""
    odds_told: bool

    @property
    def names(self) -> list[str]:
        return [variant.name for variant in self.variants]

    def rules(self, name: str) -> MusterRules:
        if name not in self.names:
            raise Refused(f"“{name[:60]}” is not a variant of this study.", "no_such_variant")
        return self.variants[self.names.index(name)]


class Tester(_Stored, frozen=True):
    id: Id
    nickname: str
    order: int
    """Which of the study's balanced orders they were given."""
    left_out: bool = False


class Allocation(_Stored, frozen=True):
    ploughs: int
    spears: int
    seconds: Seconds | None = None


class Ratings(_Stored, frozen=True):
    """Only a season on paper may lack one."""

    ready: Rating | None = None
    hurt: Rating | None = None
    risky: Rating | None = None
    weighty: Rating | None = None


class FourLines(_Stored, frozen=True):
    """The printed record (M9)."""

    harvest: float
    survivors: int
    lost: int
    unspent_iron: int


class PlayedSeason(_Stored, frozen=True):
    tester: Id
    played_before: int
    """How many seasons of this study the tester had already played."""
    variant: str
    source: Source
    allocations: tuple[Allocation, ...]
    raid_turn: int
    defenders: int
    horn_seconds: Seconds | None
    strength: int
    record: FourLines
    ratings: Ratings
    comment: str


class Records(Struct, frozen=True):
    study: Study
    testers: tuple[Tester, ...] = ()
    seasons: tuple[PlayedSeason, ...] = ()
    struck_out: tuple[PlayedSeason, ...] = ()
    """The oldest first. They count for nothing, and are kept so that no import brings them back."""

    def by_tester(self) -> dict[str, list[PlayedSeason]]:
        """Every tester's seasons, in the order of play."""
        played: dict[str, list[PlayedSeason]] = {tester.id: [] for tester in self.testers}
        for season in sorted(self.seasons, key=lambda season: season.played_before):
            played[season.tester].append(season)
        return played


def new_id() -> str:
    """Not to be guessed. The letter keeps a spreadsheet from reading it as a number."""
    return f"p{secrets.token_hex(16)}"


def design(
    study_id: str, hypothesis: str, variants: Sequence[MusterRules], seasons: int, odds_told: bool
) -> Study:
    """A study that can be run. Raises Refused."""
    study = Study(study_id, prose(hypothesis, "hypothesis"), tuple(variants), seasons, odds_told)
    count = len(variants)
    if not study.hypothesis:
        raise Refused("Write down the hypothesis before anyone plays.", "bad_study")
    if not 2 <= count <= MOST_VARIANTS:
        raise Refused(f"Compare from 2 to {MOST_VARIANTS} variants, not {count}.", "bad_study")
    for variant in variants:
        _check_variant(variant)
        if study.names.count(variant.name) > 1:
            raise Refused(f"Two of the variants are called “{variant.name}”.", "bad_study")
    if seasons != 1 and not count <= seasons <= MOST_SEASONS:
        raise Refused(
            f"Give each tester 1 season, or from {count} to {MOST_SEASONS} so that they meet "
            f"every variant; not {seasons}.",
            "bad_study",
        )
    return study


def _check_variant(variant: MusterRules) -> None:
    """Rules that came inside an imported study have not been through the rules loader."""
    try:
        check_rules(variant)
    except ValueError as error:
        problem = f"“{variant.name}” cannot be played: {error}."
        raise Refused(printable(problem), "bad_study") from None


def prose(text: str, what: str) -> str:
    """Lines of printable text, or none."""
    tidy = "\n".join(text.replace("\t", " ").splitlines()).strip()
    if len(tidy) > LONGEST_TEXT:
        raise Refused(
            f"The {what} has {len(tidy)} characters; give at most {LONGEST_TEXT}.", "bad_text"
        )
    if not is_printable(tidy.replace("\n", "")):
        raise Refused(f"The {what} holds a character that cannot be printed.", "bad_text")
    return tidy
