"""Paper sheets for any Muster: the facilitator's, the rules, and the record."""

from markupsafe import Markup

from ploughshare.muster.prototypes import sums
from ploughshare.reports.page import render
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.rules.prototypes import parse_chance, widened
from ploughshare.story.muster import briefing, people, telling


def sheets(rules: MusterRules) -> str:
    """One HTML file, to print."""
    return render("muster/sheets_file.html", rules=rules, body=body(rules))


def stylesheet() -> str:
    return render("muster/sheets.css")


def body(rules: MusterRules) -> Markup:
    wide = widened(rules)
    return Markup(
        render(
            "muster/sheets.html",
            rules=wide,
            briefing=briefing,
            columns=columns(wide),
            chances=[parse_chance(raid.chance) for raid in wide.all_raids],
            people=people,
        )
    )


def columns(rules: PrototypeRules) -> list[str]:
    """What is written down each turn, in the order in which it is done."""
    asked = list(telling.fields(rules).values())
    crews, wares = (asked[:2], asked[2:]) if rules.chain else ([], asked)
    kept = ["iron"] * sums.keeps_iron(rules) + ["wood", "charcoal"] * bool(rules.chain)
    return [
        "Iron in hand",
        *crews,
        *["Unfed"] * bool(rules.chain),
        *(f"{each} forged" for each in wares),
        *(f"{briefing.label(each)} kept" for each in kept),
    ]
