"""What a study records: its design, its testers and their finished seasons."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from ploughshare.colony.commands import Command
from ploughshare.core.printable import is_printable
from ploughshare.play import Refused
from ploughshare.playtest.questions import Answer, Question, When, usual
from ploughshare.rules import ColonyRules, MusterRules, PrototypeRules, Rules
from ploughshare.rules.prototypes import widened

MOST_VARIANTS = 6
MOST_SEASONS = 12
MOST_TESTERS = 1000
MOST_SECONDS = 10**9
MOST_QUESTIONS = 8
MOST_MOONS = 65
LONGEST_TEXT = 2000
LONGEST_QUESTION = 200

Id = Annotated[str, Meta(pattern=r"^[a-z][0-9a-f]{32}\Z")]
Rating = Annotated[int, Meta(ge=1, le=7)]
Seconds = Annotated[float, Meta(ge=0, le=MOST_SECONDS)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
End = Literal["finished", "lost", "gave_up", "left"]
"""`gave_up` is by the game's own menu. One who `left` never came back."""
Source = Literal["browser", "paper", "site"]
"""`site` is at a distance. Only people are testers, so there is no word for a bot."""


class _Stored(Struct, frozen=True, forbid_unknown_fields=True): ...


class Study(_Stored, frozen=True, omit_defaults=True):
    """A season, here, is one game from start to end, of The Muster or of a colony."""

    id: Id
    hypothesis: str
    variants: tuple[Rules, ...]
    """The first is under test, and is compared with each of the others."""
    seasons: int
    """For each tester, in all."""
    odds_told: bool
    measure: str = "weighty"
    """The one that the verdict rests on."""
    questions: tuple[Question, ...] = ()
    """Its own, which follow the usual ones."""
    briefing: str = ""
    rules_told: bool = True
    """Whether the usual briefing follows its own."""
    moons: int = 0
    """How much of a colony's game is played."""

    @property
    def names(self) -> list[str]:
        return [variant.name for variant in self.variants]

    @property
    def of_colony(self) -> bool:
        return any(isinstance(rules, ColonyRules) for rules in self.variants[:1])

    @property
    def of_prototypes(self) -> bool:
        return any(isinstance(rules, PrototypeRules) for rules in self.variants)

    @property
    def unit(self) -> str:
        """What one play of a variant is called. A prototype's may have seasons within it."""
        long = any(isinstance(each, PrototypeRules) and each.seasons > 1 for each in self.variants)
        return "game" if long or self.of_colony else "season"

    @property
    def is_plain(self) -> bool:
        """Whether the first release could have made it, and so can read its files."""
        bare = Study(self.id, self.hypothesis, self.variants, self.seasons, self.odds_told)
        return not (self.of_colony or self.of_prototypes) and self == bare

    def rules(self, name: str) -> Rules:
        if name not in self.names:
            raise Refused(f"“{name[:60]}” is not a variant of this study.", "no_such_variant")
        return self.variants[self.names.index(name)]

    def muster(self, name: str) -> MusterRules:
        """Beside a prototype the printed game is one too, so that their pages read alike."""
        if not isinstance(rules := self.rules(name), MusterRules):
            raise Refused("A colony is tested in the browser, not on paper.", "wrong_rules")
        return widened(rules) if self.of_prototypes else rules

    def asked(self, rules: Rules, when: When) -> list[Question]:
        return [each for each in (*usual(rules), *self.questions) if each.when == when]

    def asked_at_end(self, rules: Rules, *, mustered: bool) -> list[Question]:
        """A muster that was never called has no weight to rate."""
        return [each for each in self.asked(rules, "end") if mustered or each.key != "weighty"]

    def sorted_answers(self, given: Mapping[str, Answer]) -> tuple["Ratings", tuple[Answer, ...]]:
        """Those to the usual questions, and those to its own."""
        ratings = convert({key: given.get(key) for key in Ratings.__struct_fields__}, Ratings)
        return ratings, tuple(given.get(each.key) for each in self.questions)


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
    """One is lacking if it was skipped on paper, or if the moment for it never came."""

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


class RaidMet(_Stored, frozen=True, array_like=True):
    turn: Count = 0
    """Within its season; 0 if it never came."""
    strength: int = 0
    broken: Count = 0
    defence: Count = 0


class Additions(_Stored, frozen=True):
    """What a prototype adds: a number for each turn, of whatever its rules have."""

    woodcutters: tuple[int, ...] = ()
    burners: tuple[int, ...] = ()
    iron: tuple[int, ...] = ()
    """As rolled."""
    gear: tuple[tuple[int, ...], ...] = ()
    """Kind by kind."""
    raids: tuple[RaidMet, ...] = ()
    """Every raid of every season."""


class PlayedSeason(_Stored, frozen=True, omit_defaults=True):
    tester: Id
    played_before: int
    """How many seasons of this study the tester had already played."""
    variant: str
    source: Source
    allocations: tuple[Allocation, ...]
    raid_turn: int
    """This and the next three are of the first raid. It is 0 if none came."""
    defenders: int
    horn_seconds: Seconds | None
    strength: int
    record: FourLines
    ratings: Ratings
    comment: str
    answers: tuple[Answer, ...] = ()
    """To the study's own questions, in their order."""
    more: Additions | None = None


class Pause(_Stored, frozen=True, array_like=True):
    """All the time that a tester spent at one step of one moon."""

    moon: Count
    step: Annotated[str, Meta(max_length=LONGEST_QUESTION)]
    seconds: Seconds
    undone: Count = 0
    refused: Count = 0


class GameRecord(_Stored, frozen=True):
    harvest: Count
    settlers: Count
    dead: Count
    ploughs: Count
    spears: Count
    held: bool | None
    """At the first horn, if one was fought."""


class LaterHorn(_Stored, frozen=True):
    """The horn's questions, asked again."""

    moon: Count
    ratings: Ratings
    answers: tuple[Answer, ...]


class Moves(_Stored, frozen=True):
    seed: str
    commands: tuple[Command, ...]


class PlayedGame(_Stored, frozen=True, omit_defaults=True):
    tester: Id
    played_before: int
    variant: str
    setting: str
    """The Charter and the landing that were drawn."""
    end: End
    moon: int
    step: str
    """With `moon`, where it stood at the last."""
    record: GameRecord | None
    pauses: tuple[Pause, ...]
    ratings: Ratings
    comment: str
    answers: tuple[Answer, ...] = ()
    source: Literal["browser", "site"] = "browser"
    later_horns: tuple[LaterHorn, ...] = ()
    moves: Moves | None = None
    """Only on its way back from a study's site, to be played again."""

    @property
    def was_given_up(self) -> bool:
        return self.end in ("gave_up", "left")

    def at_horn(self, later: LaterHorn) -> "PlayedGame":
        """With that horn's answers in place of all its own, for a measure to read."""
        return replace(self, moon=later.moon, ratings=later.ratings, answers=later.answers)


Played = PlayedSeason | PlayedGame


class Records(Struct, frozen=True):
    study: Study
    testers: tuple[Tester, ...] = ()
    seasons: tuple[Played, ...] = ()
    struck_out: tuple[Played, ...] = ()
    """The oldest first. They count for nothing, and are kept so that no import brings them back."""

    @property
    def is_plain(self) -> bool:
        """Whether the first release can read them."""
        return self.study.is_plain and all(each.source != "site" for each in self.seasons)

    def by_tester(self) -> dict[str, list[Played]]:
        """Every tester's seasons, in the order of play."""
        played: dict[str, list[Played]] = {tester.id: [] for tester in self.testers}
        for season in sorted(self.seasons, key=lambda season: season.played_before):
            played[season.tester].append(season)
        return played


def finished(played: Iterable[Played]) -> list[Played]:
    return [each for each in played if not isinstance(each, PlayedGame) or each.end != "left"]


def new_id() -> str:
    """Not to be guessed. The letter keeps a spreadsheet from reading it as a number."""
    return f"p{secrets.token_hex(16)}"


def prose(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """Lines of printable text, or none."""
    tidy = "\n".join(text.replace("\t", " ").splitlines()).strip()
    if len(tidy) > longest:
        raise Refused(f"The {what} has {len(tidy)} characters; give at most {longest}.", "bad_text")
    if not is_printable(tidy.replace("\n", "")):
        raise Refused(f"The {what} holds a character that cannot be printed.", "bad_text")
    return tidy
