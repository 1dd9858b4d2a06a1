"""The year's rumoured warbands, as far as the player knows them."""

from fractions import Fraction

from msgspec import Struct

from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.gear import times_over
from ploughshare.colony.orders.forge import recipes
from ploughshare.rules.keys import Stock
from ploughshare.story.advice.bargain import Meeting, Stand
from ploughshare.story.advice.coming import second_visit
from ploughshare.story.advice.splits import known_wares
from ploughshare.story.text import war, words
from ploughshare.story.text.grammar import counted, sentence, spans
from ploughshare.web.game.sheet import Sheet

_MOST_TELLS = 2
"""In a band's line. The rest are told when it is opened."""


class Rumour(Struct, frozen=True):
    band: str
    chief: str
    habits: list[str]
    sign: str = ""
    """Why it is not the one, once that is known."""
    moons: str = ""
    chance: Fraction = Fraction(0)
    """That it is the one."""
    meeting: Meeting | None = None
    tells: list[tuple[Stock, int]] = []
    """The gear that the forge can make, where it does not count as usual against this band."""


def rumours(sheet: Sheet, stand: Stand | None) -> list[Rumour]:
    """None between a year's horn and the next spring."""
    rules, colony = sheet.rules, sheet.colony
    possible = {each.band: each for each in warbands.prospects(rules, colony)}
    if not (possible and stand and colony.rumours):
        return []
    found = []
    for band in colony.rumours.names:
        chief = rules.warbands[warbands.chief_of(rules, colony, band)].chief
        if prospect := possible.get(band):
            moons = spans(map(rules.calendar.moon, prospect.turns))
            habits = _habits(sheet, band, min(prospect.turns))
            met, tells = stand.against[band], _tells(sheet, band)
            found.append(Rumour(band, chief, habits, "", moons, prospect.chance, met, tells))
        else:
            found.append(Rumour(band, chief, [], _sign(sheet, band)))
    return found


def _tells(sheet: Sheet, band: str) -> list[tuple[Stock, int]]:
    rules = sheet.rules
    made = {s for ware in known_wares(rules, sheet.colony) for s in recipes(rules)[ware].gives}
    gear = [(stock, each.borne) for stock, each in rules.gear.items() if stock in made]
    times = [(stock, times_over(rules, band, stock, borne)) for stock, borne in gear if borne]
    return sorted([each for each in times if each[1] != 1], key=lambda each: -each[1])[:_MOST_TELLS]


def _sign(sheet: Sheet, band: str) -> str:
    rules, heard = sheet.rules, sheet.colony.rumours
    assert heard
    if band in heard.struck:
        return words.worded(rules, rules.warbands[band].sign)
    if heard.came:
        return sentence(f"it was {war.band_name(rules, heard.came)} who came")
    told = sheet.colony.threats.horn_told
    return "It does not come in the moon that was foretold." if told else "Its moons have passed."


def _habits(sheet: Sheet, band: str, turn: int) -> list[str]:
    rules = sheet.rules
    if rules.warbands[band].comes == "never":
        return ["If it is the one, nobody comes, and the year’s horn counts as held."]
    said = [
        sentence(f"against it, {'; '.join(each)}")
        for each in [war.counts_words(rules, band)]
        if each
    ]
    if again := second_visit(rules, sheet.colony, band, turn):
        said.append(f"It comes again {counted(again - turn, 'moon')} later, and both must be held.")
    return [*said, war.toll_words(rules, band)]
