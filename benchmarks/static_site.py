"""The built site in Chromium on loopback: its size, its starts, and clicks in large towns.

python benchmarks/static_site.py [--built dist/site] [--games 6] [--visits 3]
"""

import argparse
import gzip
import os
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks import pages
from ploughshare.play import Saves
from ploughshare.rules import shipped
from ploughshare.site.building import assembling
from tests.support.browsing import launch
from tests.support.site import UNDER, follow, go, hosting, shown
from tests.support.staging import stewarded

UNCOVERED = """addEventListener("DOMContentLoaded", () => window.cover &&
    new MutationObserver(() => (window.playable ??= performance.now()))
        .observe(cover, {attributeFilter: ["hidden"]}))"""
VISIT = "visit: picture {:.1f} s, playable {:.1f} s, CPU {:.1f} s"
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def cpu(browser):
    """Seconds, in all of its processes. Unlike the clock, this hardly grows on a busy machine."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {each["id"]: each["cpuTime"] for each in listed}


def since(browser, before):
    return sum(now - before.get(process, 0) for process, now in cpu(browser).items())


def start(browser, context, address):
    page, before = context.new_page(), cpu(browser)
    page.add_init_script(UNCOVERED)
    page.goto(address)
    shown(page)
    times = [page.evaluate(each) / 1000 for each in (PAINTED, "playable")]
    return page, (*times, since(browser, before))


def large_towns(data, games):
    rules = shipped("frontier")
    for _, seed in zip(range(games), pages.seeds(rules), strict=False):
        folder = SimpleNamespace(data=data, url="")
        address = stewarded(folder, partial(pages.is_large, rules), seed, "frontier")
        with Saves(data) as saves:
            yield saves.open(address.rpartition("/")[2])


def bring(frame, export):
    go(frame, "/")
    frame.click("#importing summary")
    frame.set_input_files("#importing input", {"name": "a.json", "mimeType": "", "buffer": export})
    follow(frame, "#importing button")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", type=Path, help="measure this folder, and build nothing")
    parser.add_argument("--games", type=int, default=pages.GAMES)
    parser.add_argument("--visits", type=int, default=3)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        work, browser = Path(folder), launch(driver)
        if asked.built:
            files = assembling.files_in(asked.built)
        else:
            files = assembling.assembled(assembling.python_files(work))
        assembling.write(files, work / "host" / UNDER)
        size = sum(len(gzip.compress(each, 6)) for each in files.values())
        print(f"{size / 1e6:.1f} MB with gzip, {sum(map(len, files.values())) / 1e6:.1f} without")
        with hosting(work / "host") as host:
            visits = {"first": [], "later": []}
            for _ in range(asked.visits):
                context = browser.new_context(viewport={"width": 1280, "height": 800})
                context.set_default_timeout(300_000)
                for kind, times in visits.items():
                    page, taken = start(browser, context, host.url)
                    times.append(taken)
                    if kind == "first" or len(times) < asked.visits:
                        page.close()
            for kind, times in visits.items():
                medians = map(statistics.median, zip(*times, strict=True))
                print(kind, VISIT.format(*medians))
            timings, sizes, spent = [], [], 0
            for game in large_towns(work / "data", asked.games):
                sizes.append(game.view.size)
                bring(frame := page.frame("game"), game.export())
                before = cpu(browser)
                timings += [whole for whole, *_ in pages.two_moons(frame)]
                spent += since(browser, before)
    median, p95 = statistics.median(timings), statistics.quantiles(timings, n=20)[-1]
    print(f"{len(timings)} clicks in {len(sizes)} towns of {min(sizes)} to {max(sizes)} settlers")
    print(f"median {median:.0f} ms, p95 {p95:.0f} ms, CPU {1000 * spent / len(timings):.0f} ms")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
