"""Under rules that rename every noun, no page of a game uses an old one."""

import html
import re

from ploughshare.bots import Steward, play_out
from tests.support.rules import CHARTER, pinned

# Those that are also plain English, such as "harvest" and "idle", are sought only as names.
OLD = re.compile(
    r"\b(Food|Lumber|Ore|Harvest|Favours?|Charter|Navy|Hardship|Defence|Proficient|Sevari"
    r"|Idle|Sortie|Field watch|Good Governance"
    r"|(?i:thalers?|governors?|trinkets?|firearms?|ploughs?|spears?|militia|pirates?|raiders?"
    r"|army|homeland|lumberjacks?|hunters?|miners?|builders?|smiths?|clerks?|explorers?"
    r"|field hands?|orchard hands?|gatherers?))\b"
)


def renamed():
    nouns = [
        f'{key} = {{ one = "Ux{n}", many = "Ux{n}en" }}' for n, key in enumerate(CHARTER.nouns)
    ]
    records = [
        f'{table}.{key}.name = "Ax{table[0]}{n}"'
        for table in ("buildings", "events")
        for n, key in enumerate(getattr(CHARTER, table))
    ]
    return pinned(
        "\n".join([*records, 'name = "Ux"', "charter.years = 2", "[words]", *nouns]),
        'names = { given = ["Ada", "Bo", "Cy", "Di"], families = ["Ek", "Fo", "Gu", "Ho"] }',
    )


def wording(page):
    """All that is read or heard."""
    spoken = re.findall(r'(?:title|aria-label)="([^"]*)"', page)
    return html.unescape(" | ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))


def test_no_page_of_a_whole_game_has_an_old_word(client, saves):
    rules, found, seen = renamed(), {}, set()
    game = saves.found_colony(seed="1", rules=rules, name="Vik")

    def read(*leaves):
        for leaf in leaves:
            answer = client.get(f"/games/{game.id}{leaf}")
            assert answer.status_code == 200, leaf
            text = " ".join(wording(answer.text).split())
            for old in OLD.finditer(text):
                around = text[max(0, old.start() - 25) : old.end() + 25]
                found.setdefault(re.sub(r"\d+", "N", around), leaf)

    for command, _ in play_out(rules, Steward(), "1"):
        colony = game.view
        if (colony.turn, colony.stage) not in seen:
            seen.add((colony.turn, colony.stage))
            if colony.stage != "investment":
                read("")
            elif colony.turn % 3 == 1 or colony.threats.camp or colony.threats.blockade:
                read("?later=shown", "?panel=trade&view=table", "?panel=govern&view=map")
            if colony.turn % 7 == 1 or not colony.open_stage:
                read("/steward")
        game.play(command)
    settlers = [f"/settlers/{number}" for number in list(game.view.everyone())[:16]]
    read("", "/settlers", "/steward/report?since=1", *settlers)
    assert {"campaign", "horn"} <= {stage for _, stage in seen}
    assert not found, "\n".join(f"{leaf}: {text}" for text, leaf in found.items())
