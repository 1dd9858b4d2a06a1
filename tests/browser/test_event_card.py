"""The fullest card that the frontier's writers may make: ninety words, and four advised answers."""

from axe_playwright_python.sync_playwright import Axe

from ploughshare.play import commands as do
from tests.support.staging import founded, riverside

STORY = "Somebody has left the gate open, and the cattle are in the barley again this week. " * 5
ANSWER = """
[[events.full.choices]]
key = "answer%d"
label = "Drive them out before dark"
do = [{ lose = { food = 1 } }]
hint = "They will remember the way."
advice = { %s = "I have said so since the spring, and nobody has listened." }
"""
RULES = riverside(
    f"""
tables.omens.results = {{ 2-12 = "full" }}
[events.full]
name = "Cattle in the barley"
text = "{STORY}And {{who}} says that they are not ours at all."
picture = "field at dusk: who pointing, 2 cow, one waiting"
cast = {{ who = true }}
advisers = {{ one = true, other = true }}
"""
    + "".join(ANSWER % each for each in enumerate(("one", "other", "one", "other")))
)


def test_the_fullest_card_fits_the_desk_and_a_phone(page, server):
    page.goto(founded(server, RULES, do.RollTable("omens")))
    assert page.locator(".deciding .counsel .face").count() == 4
    assert page.eval_on_selector(".deck", "deck => deck.scrollHeight - deck.clientHeight") == 0
    assert page.evaluate("document.documentElement.scrollHeight") <= 800
    assert not Axe().run(page, context=".deck").response["violations"]
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".deciding .telling").bounding_box()["width"] > 280
    answers, decide = (page.locator(each).bounding_box() for each in (".deciding", "#next"))
    assert decide["y"] >= answers["y"] + answers["height"]
