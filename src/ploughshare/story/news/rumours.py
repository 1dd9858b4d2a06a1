"""The news of warbands: names, signs and horns. Each teller yields sentences."""

from collections.abc import Iterator

from ploughshare.colony.events import HornPassed, HornSounded, NamesSpoken, NameStruck
from ploughshare.colony.state.colony import Colony, Rumours
from ploughshare.rules import ColonyRules
from ploughshare.story.text.grammar import agree, capital, spelt
from ploughshare.story.text.names import worded
from ploughshare.story.text.war import band_name, bands_listed, led


def heading(event: NamesSpoken) -> str:
    count = len(event.bands)
    return capital(f"{spelt(count, 'name')} {agree(count, 'is', 'are')} spoken")


def spoken(rules: ColonyRules, event: NamesSpoken) -> Iterator[str]:
    for band in event.bands:
        yield f"{led(rules, band)}. {worded(rules, rules.warbands[band].text)}"
    if len(event.bands) > 1:
        yield "only one of these rumours is true, and signs will tell which"


def of_that_year(rules: ColonyRules, colony: Colony, turn: int) -> Rumours | None:
    rumours = colony.rumours
    return rumours if rumours and rumours.year == rules.calendar.year(turn) else None


def struck(rules: ColonyRules, rumours: Rumours | None, event: NameStruck) -> Iterator[str]:
    yield worded(rules, rules.warbands[event.band].sign)
    out = f"that rules out {band_name(rules, event.band)}"
    if rumours and event.band in rumours.struck:
        so_far = rumours.struck[: rumours.struck.index(event.band) + 1]
        left = [band for band in rumours.names if band not in so_far]
        out += f", and leaves {'only ' * (len(left) == 1)}{bands_listed(rules, left)}"
    yield out


def sounded(rules: ColonyRules, event: HornSounded, *, again: bool) -> str:
    sounds = f"the horn sounded{' a second time' * again} for {led(rules, event.band, event.chief)}"
    return sounds if again else f"{sounds}. {worded(rules, rules.warbands[event.band].arrival)}"


def passed(rules: ColonyRules, event: HornPassed) -> str:
    seen = worded(rules, rules.warbands[event.band].arrival)
    return f"{seen} {capital(band_name(rules, event.band))} never came: there is no horn this year"
