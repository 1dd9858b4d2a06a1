"""The shipped Norse settlement, as its player reads it."""

import html
import re

from ploughshare.bots import Steward, play_out
from ploughshare.rules import shipped

BOOKS = ("/settlers", "/settlers/1", "/rulebook", "/chronicle", "/chronicle.md")


def test_no_page_says_thaler_governor_or_sevari(client, saves):
    rules, pages = shipped("norse"), []
    game = saves.found_colony(seed="fjord", rules=rules)

    def read(*leaves):
        for leaf in leaves:
            answer = client.get(f"/games/{game.id}{leaf}")
            assert answer.status_code == 200, leaf
            pages.append(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)))

    for command, outcome in play_out(rules, Steward(), "fjord", turns=14):
        before = game.view.stage
        game.play(command)
        stage, turn = outcome.state.stage, outcome.state.turn
        if stage != before and (turn % 13 == 1 or not outcome.state.open_stage):
            read("", "?panel=trade", "?panel=govern")
    read(*BOOKS)
    said = " ".join(" ".join(pages).split())
    assert all(word in said for word in ("Marks", "Chieftain", "Aunai", "Walrus hunter"))
    assert set(re.findall(r"(?i).{0,30}(?:thaler|governor|sevari).{0,30}", said)) == set()
