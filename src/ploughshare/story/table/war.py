"""Warbands, horns and shipments, as a player at the table looks them up."""

from msgspec import Struct

from ploughshare.colony.economy.needs import times
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.state.colony import Colony, HornMet, Shipment
from ploughshare.rules import ColonyRules
from ploughshare.story.text import war, words
from ploughshare.story.text.grammar import capital


class Rumoured(Struct, frozen=True):
    """A band that may still come, against the colony as it stands."""

    band: str
    name: str
    comes: str
    strength: str
    defence: str
    counts: str


def rumoured(rules: ColonyRules, colony: Colony) -> list[Rumoured]:
    year, found = rules.calendar.year(colony.turn), []
    for band, turns in warbands.prospects(rules, colony):
        fights = rules.warbands[band].comes != "never"
        known = colony.rumours and colony.rumours.came
        comes = f"Moon {rules.calendar.moon(min(turns))}"
        found.append(
            Rumoured(
                band,
                capital(war.led(rules, band, warbands.chief_of(rules, colony, band))),
                comes if known else war.coming_words(rules, band, year),
                str(warbands.strength(rules, colony, band)) if fights else "—",
                str(defence(rules, colony, band).strength) if fights else "—",
                capital("; ".join(war.counts_words(rules, band))),
            )
        )
    return found


def rumour_lines(rules: ColonyRules, colony: Colony) -> list[str]:
    ahead, rumours = warbands.prospects(rules, colony), colony.rumours
    if not (ahead and rumours):
        return []
    if not rumours.came:
        return [capital(war.bands_listed(rules, [each.band for each in ahead], "or"))]
    name = capital(war.band_name(rules, rumours.came))
    when = "at the gate" if colony.at_the_gate else f"back in {words.date(rules, rumours.again)}"
    return [f"{name}, {when}"]


def horn_words(rules: ColonyRules, met: HornMet) -> str:
    """As in "Year 1, the Dun Riders: lost, with 3 fallen"."""
    band = f", {war.band_name(rules, met.band)}" if met.band else ""
    how = ("held" if met.held else "lost") + ", with no fight" * (not met.fights)
    return f"Year {met.year}{band}: {how}" + f", with {met.fallen} fallen" * (met.fallen > 0)


def shipment_words(rules: ColonyRules, shipment: Shipment) -> str:
    goods = words.goods_listed(rules, times(rules.trade.deals[shipment.deal].get, shipment.lots))
    return f"{goods}, in {words.date(rules, shipment.turn)}"
