"""The built site in Chromium on loopback: its size, its starts, and clicks in towns of 80.

python benchmarks/static_site.py [--built dist/site] [--games 3] [--visits 3]
"""

import argparse
import gzip
import os
import statistics
import sys
import tempfile
from collections import Counter
from itertools import count, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks import pages
from ploughshare.bots import Steward, play_out
from ploughshare.play import Saves
from ploughshare.rules import shipped
from ploughshare.site.building import assembling
from tests.support.browsing import launch
from tests.support.site import UNDER, bring, hosting, shown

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


def is_large(colony):
    return colony.size >= pages.SETTLERS and colony.stage == "work"


def large_towns():
    """The steward's, as each first has 80 settlers, if it then has two moons left to play."""
    rules = shipped("frontier")
    for seed in map(str, count()):
        with Saves() as saves:
            game = saves.found_colony(seed=seed, rules=rules)
            orders = []
            for command, done in play_out(rules, Steward(), seed):
                orders.append(command)
                if is_large(done.state) and done.state.turn <= game.rules.last_turn - 2:
                    game.play(*orders)
                    yield game
                    break


def print_sizes(files):
    sizes = Counter()
    for name, content in files.items():
        sizes[assembling.wanted(name)] += len(gzip.compress(content, 6)) / 1e6
    first, visit = sizes["first"], sizes["first"] + sizes["soon"]
    print(f"with gzip, a first visit is {visit:.1f} MB, of which {first:.1f} before Python starts")
    print(f"the prototypes' solver is {sizes['later']:.1f} MB more")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", type=Path, help="measure this folder, and build nothing")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--visits", type=int, default=3)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        work, browser = Path(folder), launch(driver)
        if asked.built:
            files = assembling.files_in(asked.built)
        else:
            files = assembling.assembled(assembling.python_files(work))
        assembling.write(files, work / "host" / UNDER)
        print_sizes(files)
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
            for game in islice(large_towns(), asked.games):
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
