"""The chronicle and the map as one HTML file, for a campaign blog."""

from collections.abc import Sequence

from markupsafe import Markup

from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.reports.page import render
from ploughshare.rules import ColonyRules
from ploughshare.story.chronicle import chronicle
from ploughshare.story.text import words

FORMAT = 1


def campaign_page(
    name: str, rules: ColonyRules, colony: Colony, events: Sequence[Event], land: Markup
) -> str:
    """`land` is the map, as an SVG that needs nothing else."""
    book = chronicle(rules, colony, events, name)
    return render(
        "campaign.html",
        book=book,
        rules=rules,
        colony=colony,
        land=land,
        words=words,
        format=FORMAT,
    )
