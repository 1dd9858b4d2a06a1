"""What another machine's records add to ours. Nothing finished is overwritten, or left unsaid."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ploughshare.play import Refused
from ploughshare.playtest.study import Played, PlayedGame, Records, Study, Tester
from ploughshare.story.text.grammar import listed


@dataclass
class Pooled:
    """What an import is to do, and what it leaves undone."""

    newcomers: list[Tester] = field(default_factory=list)
    now_left_out: list[Tester] = field(default_factory=list)
    new_seasons: list[Played] = field(default_factory=list)
    struck_out: list[Played] = field(default_factory=list)
    overtaken: list[Played] = field(default_factory=list)
    """Games that were sent unfinished from a study's site, and have been played further."""
    known: int = 0
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """For each, the testers or seasons that it is about."""

    @property
    def added(self) -> int:
        return len(self.new_seasons)

    def remark(self, remark: str, tester: Tester, season: Played | None = None) -> None:
        about = f"’s season {season.played_before + 1}" if season else ""
        self.remarks.setdefault(remark, []).append(tester.nickname + about)

    def take_in(self, other: "Pooled") -> None:
        """All that `in_words` tells of another import."""
        self.new_seasons += other.new_seasons
        self.known += other.known
        for remark, about in other.remarks.items():
            self.remarks.setdefault(remark, []).extend(about)

    def in_words(self) -> Iterator[str]:
        yield f"Seasons added: {self.added}. Already here: {self.known}."
        for remark, about in self.remarks.items():
            yield f"{remark}: {listed(dict.fromkeys(about))}."


def pooled(ours: Records, theirs: Records) -> Pooled:
    """Raises Refused if the studies are not of one design."""
    _check_same_design(ours.study, theirs.study)
    result = Pooled()
    _pool_testers(result, ours, theirs)
    here, there = ours.by_tester(), theirs.by_tester()
    struck_here, struck_there = set(ours.struck_out), set(theirs.struck_out)
    for tester in theirs.testers:
        played = here.get(tester.id, [])
        _pool_seasons(result, tester, played, there[tester.id], struck_here)
        for season in played:
            if season in struck_there:
                result.remark("Struck out in the file, but still counted here", tester, season)
    known = struck_here.union(ours.seasons, result.new_seasons)
    result.struck_out = [season for season in theirs.struck_out if season not in known]
    return result


def _pool_testers(result: Pooled, ours: Records, theirs: Records) -> None:
    """Leaving out wins, since a file cannot say whether it is older than the choice made here."""
    here = {tester.id: tester for tester in ours.testers}
    nicknames = {tester.nickname.casefold() for tester in ours.testers}
    for tester in theirs.testers:
        if (known := here.get(tester.id)) is None:
            result.newcomers.append(tester)
            if tester.nickname.casefold() in nicknames:
                result.remark("Added as a second tester of the same nickname", tester)
        elif tester.left_out and not known.left_out:
            result.now_left_out.append(known)
            result.remark("Now left out, as in the file", known)
        elif known.left_out and not tester.left_out:
            result.remark("Still left out here, though the file counts them", known)


def _pool_seasons(
    result: Pooled,
    tester: Tester,
    ours: list[Played],
    theirs: list[Played],
    struck_out: set[Played],
) -> None:
    held = list(ours)
    for place, season in enumerate(theirs):
        if season in held:
            result.known += 1
        elif season in struck_out:
            result.remark("Not taken, because it was struck out here", tester, season)
        elif place == len(held) - 1 and _goes_further(season, held[-1]):
            result.overtaken.append(held.pop())
            held.append(season)
            result.new_seasons.append(season)
        elif place < len(held) and _goes_further(held[place], season):
            result.known += 1
        elif place < len(held):
            result.remark("Not taken, because a different one is already here", tester, season)
        elif [each.variant for each in held] != [each.variant for each in theirs[:place]]:
            remark = "Not taken, because a season before it is missing here or of another variant"
            result.remark(remark, tester, season)
        else:
            held.append(season)
            result.new_seasons.append(season)


def _goes_further(later: Played, sent: Played) -> bool:
    if not (isinstance(later, PlayedGame) and isinstance(sent, PlayedGame)):
        return False
    so_far = later.end != "left" or _progress(later) > _progress(sent)
    return (sent.source, later.source, sent.end) == ("site", "site", "left") and so_far


def _progress(game: PlayedGame) -> tuple[int, float]:
    return game.moon, sum(pause.seconds for pause in game.pauses)


def _check_same_design(ours: Study, theirs: Study) -> None:
    for what, differs in (
        ("variants", ours.variants != theirs.variants),
        ("seasons per tester", ours.seasons != theirs.seasons),
        ("telling of the odds", ours.odds_told != theirs.odds_told),
        ("main measure", ours.measure != theirs.measure),
        ("questions", ours.questions != theirs.questions),
        ("briefing", (ours.briefing, ours.rules_told) != (theirs.briefing, theirs.rules_told)),
        ("moons", ours.moons != theirs.moons),
    ):
        if differs:
            raise Refused(
                f"These records cannot be pooled: the studies differ in their {what}.",
                "other_design",
            )
