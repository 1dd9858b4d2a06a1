"""Reading a page with no browser."""

import html
import re


def page_of(client, game, leaf=""):
    answer = client.get(f"/games/{game.id}{leaf}")
    assert answer.status_code == 200
    return answer.text


def part(page, element_id):
    """The text of an element, in one line."""
    opening = re.search(rf'<(\w+) [^>]*?(?<![\w-])id="{element_id}"[^>]*>', page)
    depth = 1
    for tag in re.compile(rf"<(/?){opening[1]}\b").finditer(page, opening.end()):
        if not (depth := depth + (-1 if tag[1] else 1)):
            inner = re.sub(r"<[^>]*>", "", page[opening.end() : tag.start()])
            return " ".join(html.unescape(inner).split())
    raise AssertionError(f"{element_id} is never closed")


def notice(response):
    return html.unescape(re.search(r'id="notice"[^>]*>(.*?)</p>', response.text, re.S)[1])
