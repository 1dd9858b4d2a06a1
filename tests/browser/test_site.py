"""The built site, from a plain static server under a sub-path."""

import json
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ploughshare.muster.prototypes.solver import solve
from ploughshare.muster.verdict import USUAL_LIFE
from ploughshare.play import Saves, backup, commands
from ploughshare.playtest.files.handout import handout
from ploughshare.playtest.files.importing import import_files
from ploughshare.playtest.store import Studies
from ploughshare.rules import parse_rules, shipped
from ploughshare.site.building import assembling
from ploughshare.story.muster.figures import figure
from tests.support.browsing import launch_profile, press
from tests.support.firefox import launched, on_path
from tests.support.reviews import BRIEF
from tests.support.site import UNDER, bring, follow, go, hosting, shown, visit
from tests.support.studies import a_study
from tests.support.workbooks import as_xlsx

SHORT_SEASON = 'name = "{}"\n[muster]\nturns = 1\nraid_turn = 1'
PROTOTYPE = "/lab/prototypes?rules=slow-forge"
PATIENCE = 120_000
"""Python takes seconds to start, and many times that on a busy machine."""


@pytest.fixture(scope="module")
def python_files(tmp_path_factory):
    return assembling.python_files(tmp_path_factory.mktemp("build"), squeeze=1)


@pytest.fixture
def host(python_files, tmp_path):
    assembling.write(assembling.assembled(python_files), tmp_path / "host" / UNDER)
    with hosting(tmp_path / "host") as server:
        yield server
    assert [(path, status) for path, status in server.asked if status == 404] == []


def revision(frame):
    return int(frame.locator("[name=revision]").first.input_value())


def downloaded(page, frame, selector):
    with page.expect_download() as download:
        frame.click(selector)
    return Path(download.value.path()).read_bytes()


def test_a_visitor_plays_and_keeps_their_games(new_page, host, python_files, tmp_path, playwright):
    """One story in one test, since building the site and each start of it take seconds."""
    page = new_page()
    page.context.set_default_timeout(PATIENCE)
    game = plays_from_a_link(page, host)
    plays_in_two_tabs(page, game)
    is_told_of_full_storage(page)
    plays_offline(page, host)
    takes_a_new_build(page, host, python_files, tmp_path / "host" / UNDER)
    moves_games_both_ways(page)
    plays_at_the_table(page)
    reviews_a_game(page)
    solves_the_muster(page, host)
    plays_in_firefox(on_path() or playwright.firefox.executable_path, tmp_path, host)


def plays_from_a_link(page, host):
    frame = visit(page, f"{host.url}#/landing?seed=amsel&rules=frontier")
    follow(frame, "#accept")
    press(frame, "#next")
    assert revision(frame) == 1
    frame.wait_for_function("() => document.querySelector('.track use').getBBox().width > 0")
    assert page.url.startswith(f"{host.url}#/games/")
    press(frame, "#tab-trade")
    frame.wait_for_function("() => document.querySelector('.deals use').getBBox().width > 0")
    fetched = frame.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert len([name for name in fetched if "/wares.svg" in name]) == 1
    return frame.url


def plays_in_two_tabs(page, game):
    first, second = page.frame("game"), visit(other := page.context.new_page(), game)
    assert revision(second) == 1
    press(second, "#next")
    closes_halfway_through_a_write(other)
    press(first, "#next")
    expect(first.locator("#notice")).to_contain_text("already moved on")
    assert revision(first) == 2


def closes_halfway_through_a_write(page):
    page.workers[0].evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            if (key !== "stamp") return put.call(this, value, key);
            postMessage({fault: "halfway"});
            for (;;);
        };
    }""")
    page.frame("game").click("#next")
    page.wait_for_selector("#why:has-text('halfway')")
    page.close()


def is_told_of_full_storage(page):
    """Chromium takes half a minute to notice a lower quota, so a write is failed halfway."""
    frame, (python,) = page.frame("game"), page.workers
    python.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            if (key !== "stamp") return put.call(this, value, key);
            IDBObjectStore.prototype.put = put;
            throw new DOMException("", "QuotaExceededError");
        };
    }""")
    press(frame, "#next")
    expect(frame.locator("#notice")).to_contain_text("storage is full")
    press(frame, "#next")
    assert (revision(frame), frame.locator("#notice").count()) == (3, 0)


def plays_offline(page, host):
    host.down = True
    page.reload()
    frame = shown(page)
    assert revision(frame) == 3
    press(frame, "#next")
    assert revision(frame) == 4
    host.down = False


def takes_a_new_build(page, host, python_files, folder):
    old = page.get_attribute("html", "data-build")
    assembling.write(assembling.assembled(python_files, f"{host.url}source"), folder)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_selector("#update")
    assert page.get_attribute("html", "data-build") == old
    with page.expect_event("domcontentloaded"):
        page.click("#restart")
    assert revision(shown(page)) == 4
    new = page.get_attribute("html", "data-build")
    assert new != old
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [new]


def moves_games_both_ways(page):
    go(frame := page.frame("game"), "/")
    expect(frame.locator("#kept-here")).to_be_visible()
    with Saves() as installed:
        theirs = installed.import_game(downloaded(page, frame, "a:text-is('Export')"))
        assert (theirs.view.turn > 1, theirs.verify()) == (True, None)
        ours = installed.found_colony(name="Overseas")
        bring(frame, ours.export())
        expect(frame.locator("h1")).to_contain_text(ours.name)
        go(frame, "/")
        restored = backup.restore(installed, downloaded(page, frame, "#back-up"))
        assert restored.told == "2 games imported."


def plays_at_the_table(page):
    frame = page.frame("game")
    for name, content in [("a.xlsx", as_xlsx([["Name"], ["Jörg"]])), ("a.csv", b"name\nJ\xf6rg")]:
        go(frame, "/table")
        frame.click("#own-roster summary")
        frame.set_input_files("#roster-file", {"name": name, "mimeType": "", "buffer": content})
        follow(frame, "#look")
        expect(frame.locator("#recruits th[scope=row]")).to_have_text(["Jörg"])
    follow(frame, "#found")
    frame.goto(f"{frame.url}/paper/colony")
    expect(frame.locator("body")).to_contain_text("Jörg")
    frame.evaluate("() => { window.print = () => (document.title = 'printed') }")
    page.keyboard.press("Control+p")
    assert frame.title() == "printed"


def reviews_a_game(page):
    with Saves() as installed:
        game = installed.found_colony(seed=1, rules=BRIEF)
        game.play(*[commands.Gather(), commands.EndInvestment()] * 2)
        bring(frame := page.frame("game"), game.export())
    follow(frame, "#to-review")
    frame.wait_for_selector("#summary")
    assert frame.locator("#graph .moon").count() == 2


def solves_the_muster(page, host):
    frame = page.frame("game")
    assert not [path for path, _ in host.asked if "solver" in path]
    host.down = True
    go(frame, PROTOTYPE)
    expect(frame.locator("#cause")).to_contain_text("needs the prototypes’ solver")
    host.down = False
    go(frame, PROTOTYPE)
    exact = solve(shipped("slow-forge"), USUAL_LIFE).value
    expect(frame.locator("main")).to_contain_text(figure(exact))
    assert page.evaluate("caches.match('solver.pack').then(Boolean)")
    go(frame, "/lab/muster")
    expect(frame.locator("#frontier svg")).to_be_visible()
    go(frame, "/lab")
    follow(frame, "a:text-is('Balance')")
    expect(frame.locator("h1")).to_contain_text("installed program")


def plays_in_firefox(program, folder, host):
    (profile := folder / "firefox").mkdir()
    with launched(program, profile) as firefox:
        firefox.ask("Navigate", url=f"{host.url}#/landing?seed=amsel&rules=frontier")
        firefox.wait_for("window.cover.hidden || window.why.innerText")
        assert not firefox.evaluate("window.why.innerText")
        firefox.evaluate("frames[0].document.querySelector('#accept').click()")
        page = "frames[0].document"
        firefox.wait_for(f"{page}.querySelector('.has-script .track use')?.getBBox().width > 0")
        firefox.evaluate(f"{page}.querySelector('#next').click()")
        firefox.wait_for(f"{page}.querySelector('[name=revision]').value == 1")
        firefox.evaluate(f"location.hash = '{PROTOTYPE}'")
        firefox.wait_for(f"{page}.querySelector('main')?.innerText.includes('of slow-forge')")


def test_a_tester_plays_at_a_distance(new_page, python_files, tmp_path):
    short = [parse_rules(SHORT_SEASON.format(each)) for each in "ab"]
    study = a_study(1, short, briefing="Mind the <ploughs>.")
    files = assembling.assembled(python_files, study=handout(study))
    assembling.write(files, tmp_path / UNDER)
    page = new_page()
    page.context.set_default_timeout(PATIENCE)
    with hosting(tmp_path) as host:
        frame = visit(page, host.url)
        frame.fill("[name=nickname]", "Jörg")
        follow(frame, "#go")
        expect(frame.locator("main")).to_contain_text("Mind the <ploughs>.")
        follow(frame, "#go")
        frame.fill("[name=ploughs]", "1")
        frame.fill("[name=spears]", "2")
        follow(frame, "#go")
        page.reload()
        expect((frame := shown(page)).locator("#spears")).to_have_text("2")
        while frame.locator("#go").count():
            frame.eval_on_selector_all("[type=radio][value='6']", "all => all.map(e => e.click())")
            follow(frame, "#go")
        file = BytesIO(downloaded(page, frame, "#answers"))
    assert [path for path, status in host.asked if status == 404 or "solver" in path] == []

    with Saves() as saves:
        (studies := Studies(saves.database)).create(study)
        assert import_files(studies, [("sent.json", file)]).faults == []
        (season,) = studies.records(study.id).seasons
    assert (season.defenders, season.ratings.weighty) == (2, 6)


@pytest.mark.parametrize(
    ("lacking", "why"),
    [
        ("delete window.WebAssembly", "needs WebAssembly"),
        ("delete Navigator.prototype.serviceWorker", "needs a service worker"),
        ("delete Navigator.prototype.locks", "too old"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(new_page, tmp_path, lacking, why):
    assembling.write(assembling.assembled({}), tmp_path / UNDER)
    page = new_page()
    page.add_init_script(lacking)
    with hosting(tmp_path) as server:
        page.goto(server.url)
        expect(page.locator("#why")).to_contain_text(why)
    expect(page.locator("#bar")).to_be_hidden()


@contextmanager
def cover_in_a_profile(playwright, folder, preferences):
    """The shell with no Python behind it. A private window can neither install nor be set up."""
    assembling.write(assembling.assembled({}), folder / "host" / UNDER)
    (folder / "Default").mkdir()
    (folder / "Default/Preferences").write_text(json.dumps(preferences))
    with launch_profile(playwright, folder) as context, hosting(folder / "host") as server:
        context.pages[0].goto(server.url)
        yield context.pages[0]


def test_it_can_be_installed(playwright, tmp_path):
    with cover_in_a_profile(playwright, tmp_path, {}) as page:
        found = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert found == {"installabilityErrors": []}


def test_refused_storage_is_told_on_a_cover_that_everyone_can_read(playwright, tmp_path):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    with cover_in_a_profile(playwright, tmp_path, blocked) as page:
        page.wait_for_selector("#why:has-text('refuses to store anything')")
        page.evaluate("update.hidden = working.hidden = false")
        results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_a_half_uploaded_site_is_not_taken(new_page, tmp_path):
    files = assembling.assembled({"game.pack": b"new"})
    assembling.write(files | {"game.pack": b"old"}, tmp_path / UNDER)
    page = new_page()
    with hosting(tmp_path) as server:
        page.goto(server.url)
        page.wait_for_selector("#why:has-text('game.pack is not as it was built')")
