"""Names that look like code stay text, wherever they are shown."""

import csv
import io
import os
import re
import subprocess
import sys
import tomllib
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
import tomli_w
from msgspec.structs import replace

from ploughshare.colony.referee.commands import Recruit
from ploughshare.colony.referee.setup import Setup
from ploughshare.play import RulesError, Saves
from ploughshare.playtest.design import checked
from ploughshare.playtest.results.report import report
from ploughshare.playtest.study import Study, new_id
from ploughshare.reports import lab_charts
from ploughshare.rules import load_rules, parse_rules, shipped
from ploughshare.rules.files.writing import as_toml
from ploughshare.rules.keys import SKILLS, TERMS
from ploughshare.web.lab import drafts
from tests.fuzz.samples import as_csv
from tests.support.command_line import run
from tests.support.crawling import Page
from tests.support.soak import SOAK
from tests.support.studies import made_up

NAME = """=1+1"'><zz zz=1></text>[/zz]{{7*7}}李ש&lt;*a*[b](c)\\"""
LINE = NAME.replace("{", "{{").replace("}", "}}")
CONTROL = shipped("pay-at-horn")
ESCAPE = "a\x1b[2Jb"


def renamed(section):
    """With `NAME` for every name and line that a rules file can give."""
    if isinstance(section, list):
        return list(map(renamed, section))
    if not isinstance(section, dict):
        return section
    texts = {"name": NAME} | dict.fromkeys(("text", "label", "say", "death", "foe"), LINE)
    # A score's `death` is a number.
    return {
        key: texts[key] if key in texts and not isinstance(value, int) else renamed(value)
        for key, value in section.items()
    }


def rules_text(source):
    document = renamed(tomllib.loads(as_toml(load_rules(source))))
    if "names" in document:
        document["names"] |= {"given": [NAME], "families": [NAME]}
        document["words"] = dict.fromkeys((*SKILLS, *TERMS), NAME)
    return tomli_w.dumps(document)


def check_download(answer):
    header = answer.headers.get("Content-Disposition", "")
    assert not set(header) & set("<>/\\[]{}")
    if answer.mimetype == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(answer.text)) for cell in row]
        assert not [cell for cell in cells if cell.lstrip("\ufeff").startswith("=")]
    elif answer.mimetype == "text/markdown":
        assert not [mark for mark in ("<zz", "*a*", "[b](c)") if mark in answer.text]


@pytest.mark.soak
def test_in_every_page_and_download(site):
    colony, muster = (parse_rules(rules_text(name)) for name in ("one-year+fortunes", "muster"))
    study = checked(Study(new_id(), NAME, (muster, CONTROL), 2, True))
    records = made_up(study, 2)
    testers = tuple(replace(each, nickname=f"{NAME}{each.order}") for each in records.testers)
    seasons = tuple(replace(each, comment=NAME) for each in records.seasons)
    site.studies.pool(replace(records, testers=testers, seasons=seasons))
    site.studies.enrol(study, NAME, token := new_id())
    named = {"name": NAME, "rules": colony}
    table = site.at_table(setup=Setup((Recruit(NAME, NAME, 30, (), NAME),) * 15), **named)
    games = [table, site.stewarded(5, **named), site.stewarded(13, **named)]
    games += [site.asking("own_battles", **named), site.saves.start_muster(name=NAME, rules=muster)]
    starts = [[f"/games/{game.id}"] for game in games]
    starts += [["/", f"/playtest/{token}", f"/lab/muster?{urlencode({'name': NAME})}"]]
    starts[-1] += [
        f"/lab/{part}?{urlencode(drafts.address_of(colony))}" for part in ("rules", "balance")
    ]
    showing = set()
    for urls in starts:
        # Each game's own pages, and then the rest of the site.
        beyond = ["/games/"] if "/" in urls else ["/lab"]
        beyond += [] if SOAK else ["report", "export.html", "/lab/muster", "/hindsight"]
        for page, answer in site.pages_from(*urls, skipping=beyond):
            assert answer.status_code < 500, page.url
            assert "zz" not in page.tags | page.attributes, page.url
            check_download(answer)
            if "李".encode() in answer.data:
                showing.add(answer.mimetype)
    assert showing >= {"text/html", "text/csv", "text/markdown", "application/json"}


@pytest.mark.parametrize("name", [NAME, """'+(6*7)+'"+(6*7)+"\\"""])
def test_in_a_chart(name):
    study = checked(
        Study(new_id(), "Weighty", (replace(shipped("muster"), name=name), CONTROL), 2, True)
    )
    drawn = {
        "sweep": lab_charts.by_label({name: (1, 0, 2)}, name, name),
        "study": re.search("<svg.*</svg>", report(made_up(study, 1)), re.S)[0],
    }
    for chart, svg in drawn.items():
        elements = list(ElementTree.fromstring(svg).iter())
        assert not [each for each in elements if "zz" in each.tag or "zz" in each.attrib], chart
        assert [each for each in elements if (each.text or "").startswith(name[:9])], chart
        assert [each for each in elements if name in each.get("aria-label", "")], chart


def ploughshare(folder, *arguments):
    """In a terminal that knows only ASCII."""
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "COLUMNS": "200"}
    return subprocess.run(
        [sys.executable, "-m", "ploughshare", *arguments],
        capture_output=True,
        input=b"",
        cwd=folder,
        env=os.environ | plain | {"PLOUGHSHARE_DATA": str(folder)},
    )


_FEW = "--games 2 --turns 2"
COMMANDS = [
    "games list",
    "muster solve --life 1 --rules muster.toml",
]
SLOW_COMMANDS = [
    f"simulate --rules colony.toml {_FEW}",
    "roster roster.csv",
    "rules show colony.toml",
    "muster report --rules muster.toml --out report.html",
    f"compare charter colony.toml {_FEW} --out report.html",
    f"sweep --rules colony.toml buildings.log_house.name=a,<zz> {_FEW} --out report.html",
    "balance --rules colony.toml --only building:log_house --games 20 --turns 2 --out report.html",
]


@pytest.mark.soak
@pytest.mark.parametrize("command", COMMANDS + SLOW_COMMANDS * SOAK)
def test_in_an_ascii_terminal_and_its_reports(tmp_path, command):
    (tmp_path / "colony.toml").write_bytes(rules_text("charter").encode())
    (tmp_path / "muster.toml").write_bytes(rules_text("muster").encode())
    (tmp_path / "roster.csv").write_bytes(as_csv([["name"], [NAME]]))
    with Saves(tmp_path) as saves:
        saves.found_colony(name=NAME)
    done = ploughshare(tmp_path, *command.split())
    assert done.returncode == 0, done.stderr.decode(errors="replace")[-1500:]
    if "--out" in command:
        written = (tmp_path / "report.html").read_text(encoding="utf-8")
        page = Page("", written)
        assert "zz" in written
        assert not {"zz", "script"} & (page.tags | page.attributes)
    else:
        assert b"[/zz]" in done.stdout


@pytest.mark.parametrize("document", [{"name": ESCAPE}, {ESCAPE: 1}, {"extends": ESCAPE}])
def test_a_rules_file_sends_no_escape_to_the_terminal(document):
    with pytest.raises(RulesError) as refusal:
        parse_rules(tomli_w.dumps(document))
    assert "\x1b" not in str(refusal.value)


def test_a_roster_sends_no_escape_to_the_terminal(tmp_path):
    (tmp_path / "roster.csv").write_bytes(as_csv([["name", ESCAPE], ["Ann", "x"]]))
    shown = run("roster", tmp_path / "roster.csv").output
    assert "Columns not read" in shown
    assert "[2J" in shown
    assert "\x1b" not in shown


def test_no_page_imports_a_bot(site, tmp_path, monkeypatch):
    (tmp_path / "own_bot.py").write_text("class Bot: ...")
    monkeypatch.syspath_prepend(tmp_path)
    answer = site.client.post("/lab/balance/games", data={"bot": "own_bot:Bot"})
    assert answer.status_code == 422
    assert "own_bot" not in sys.modules
