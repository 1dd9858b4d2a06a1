"""A saved Muster's line in the list of games."""

from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.record import record
from ploughshare.muster.season import Season
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.story.muster import telling
from ploughshare.story.muster.figures import figure


def standing_of(rules: MusterRules, season: Season) -> str:
    if isinstance(rules, PrototypeRules) and rules.seasons > 1:
        return f"{telling.date(rules, season.turn)} of {rules.turns}"
    return f"Turn {season.turn} of {rules.turns}"


def record_of(rules: MusterRules, season: Season) -> str:
    """The four lines in one, once the season has ended."""
    if season.stage != "ended":
        return ""
    result = record(rules, season)
    raids = f"{result.lost} lost" if result.lost else "held"
    if isinstance(season, PrototypeSeason):
        raids = telling.raids_record(season) if season.fought else "no raid came"
    return (
        f"Harvest {figure(result.harvest)}, {result.survivors} of {rules.settlers} surviving, "
        f"{raids}, {result.unspent_iron} iron unspent"
    )
