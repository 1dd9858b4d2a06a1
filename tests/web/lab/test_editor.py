"""The rules editor and its preview of events, without a browser."""

import html
import io
import re

import pytest

from ploughshare.rules import ColonyRules, parse_rules, shipped, shipped_for, shipped_names
from ploughshare.rules.files.catalogue import shipped_text
from ploughshare.web.lab import drafts, trial
from ploughshare.web.lab.editor import EXAMPLE
from tests.support.authoring import TOLL, long_text
from tests.support.rules import VOCABULARY

EDITOR = "/lab/rules/text"


def sent(client, text, **form):
    return client.post(EDITOR, data={"text": text.replace("\n", "\r\n"), **form})


def checked(client, text, **form):
    return client.get(sent(client, text, **form).location)


def opened(client, content):
    data = {"file": (io.BytesIO(content), "mine.toml")}
    return client.post(f"{EDITOR}/open", data=data, follow_redirects=True)


def text_of(page):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", page.text, re.S)[1])


def said(page):
    beside = page.text.partition('<div id="beside">')[2].partition("</form>")[0]
    return " ".join(html.unescape(re.sub("<[^>]+>", "", beside)).split())


def test_it_opens_on_an_example_that_works(client):
    page = client.get(EDITOR)
    assert text_of(page) == EXAMPLE.read_text(encoding="utf-8")
    assert said(page).startswith("No faults Event")
    assert "sights a hull on the reef." in said(page)
    assert "would not happen" not in said(page)
    assert "<code>longhouse</code>" in page.text


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_set_comes_with_its_comments_and_without_faults(client, name):
    page = client.get(f"{EDITOR}?rules={name}")
    assert text_of(page) == shipped_text(name)
    assert said(page).startswith("No faults")


@pytest.mark.parametrize(
    "text",
    [TOLL, "", "\n\n[unclosed </textarea>", long_text(), long_text(300_000), "# 雪\n" * 40_000],
    ids=["sound", "empty", "faulty", "long", "too long", "not ASCII"],
)
def test_the_text_comes_back_and_is_saved_as_it_was_typed(client, text):
    assert text_of(checked(client, text)) == text
    assert sent(client, text, use="save").text == text


@pytest.mark.parametrize(
    ("wrong", "right", "told"),
    [
        ("stock.oar", "stock.ore", "Line 6 events.toll.when: "),
        ("{whom} meets", "{who} meets", "Line 8 events.toll.text: "),
        ("{ oer =", "{ ore =", "Line 11 events.toll.choices[2].do[1].gain.oer: "),
        ("name = Toll", 'name = "Toll"', "Line 3 this is not a TOML file"),
    ],
)
def test_a_fault_names_its_line_and_stops_any_use(client, wrong, right, told):
    text = TOLL.replace(right, wrong)
    page = checked(client, text, use="play")
    assert said(page).startswith(f"1 fault {told}")
    assert f'<mark id="line-{told.split()[1]}">' in page.text
    assert text_of(page) == text


def test_a_warning_names_its_line(client):
    assert said(checked(client, TOLL)).startswith("No faults, 1 warning Line 4 events.toll: ")


def test_the_preview_says_why_an_event_would_not_happen_and_shows_it_all_the_same(client):
    page = checked(client, TOLL)
    preview = said(page)
    assert "but stock.ore is 10." in preview
    assert "settlers is" not in preview
    assert re.findall(r"Nobody is left to be (\w+)", preview) == ["who"]
    assert "A <i>toll</i>" in preview
    assert re.search(r"(\w+ \w+) meets the keeper\..*\1 who: ", preview)
    assert re.search(r"Pay him Pay 99 Thalers\. .*Let \w+ \w+ dig the default .*3d6 Ore", preview)
    assert preview.count("On this throw") == 1


def test_each_throw_has_dice_of_its_own_and_keeps_them():
    rules = parse_rules(TOLL)
    colony = trial.sample(rules, 4)
    dug = [trial.tried(rules, colony, "toll", n).answers[1].outcome for n in (1, 1, 2, 3, 4)]
    assert dug[0] == dug[1]
    assert len({tuple(each) for each in dug}) > 2
    assert all("Ore" in each[-1].text and "keeper" not in each[0].text for each in dug)


def test_the_turn_decides_the_season(client):
    example = EXAMPLE.read_text(encoding="utf-8")
    assert "winter is true" in said(checked(client, example, turn="12"))


def test_a_cast_larger_than_the_colony_is_told(client):
    roles = ", ".join(f'r{n} = "true"' for n in range(6))
    text = "start = { settlers = 5, jobs = {} }\ncharter.fewest_settlers = 1\n"
    text += f'[events.moot]\nname = "Moot"\ncast = {{ {roles} }}'
    assert "too few settlers" in said(checked(client, text))


@pytest.mark.parametrize("name", [*shipped_for(ColonyRules), "vocabulary"])
def test_every_event_can_be_tried_in_summer_and_winter(name):
    rules = parse_rules(VOCABULARY) if name == "vocabulary" else shipped(name)
    for turn in (1, rules.calendar.moons):
        colony = trial.sample(rules, turn)
        for key in rules.events:
            assert trial.tried(rules, colony, key, turn).cards, key


@pytest.mark.parametrize("text", [TOLL, long_text()], ids=["short", "long"])
@pytest.mark.parametrize(
    ("use", "path"),
    [
        ("play", "/games/"),
        ("table", "/table?"),
        ("study", "/lab/balance?"),
        ("values", "/lab/rules?"),
    ],
)
def test_it_leads_on(client, text, use, path):
    answer = sent(client, text, use=use)
    assert answer.location.startswith(path)
    page = client.get(answer.location, follow_redirects=True)
    assert page.status_code == 200
    assert use == "play" or "Toll" in page.text


def test_a_file_is_opened_as_its_editor_saved_it(client):
    assert text_of(opened(client, TOLL.replace("\n", "\r\n").encode("utf-16"))) == TOLL


@pytest.mark.parametrize(
    ("content", "cause"), [(b"a\0\0\0\0b", "text"), (b"#" * 480_000, "448 KB")]
)
def test_what_cannot_be_opened_leaves_the_text(client, content, cause):
    address = sent(client, TOLL).location.replace(EDITOR, f"{EDITOR}/open")
    page = client.post(address, data={"file": (io.BytesIO(content), "mine.toml")})
    assert re.search(f"Nothing was opened: .*{cause}", page.text)
    assert text_of(page) == TOLL


def test_no_path_is_read(client, tmp_path):
    (path := tmp_path / "other.toml").write_text('name = "Private"')
    assert client.get(EDITOR, query_string={"rules": str(path)}).status_code == 422
    assert "1 fault Line 1 extends" in said(checked(client, f"extends = ['{path}']"))


def test_a_long_draft_that_has_been_let_go_says_so(client, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_KEPT", 1)
    monkeypatch.setattr(drafts, "_long_drafts", {})
    first, second = (sent(client, long_text(size)).location for size in (60_000, 70_000))
    assert [client.get(each).status_code for each in (first, second)] == [410, 200]
