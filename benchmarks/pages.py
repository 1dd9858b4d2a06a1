"""From a click to the updated page in Chromium, and the server's share of it, in large towns.

python benchmarks/pages.py [--rules frontier] [--games 6]
"""

import argparse
import statistics
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from ploughshare.bots import Steward, play_out
from ploughshare.rules import load_rules
from ploughshare.rules.drawing import drawn
from tests.support.browsing import launch
from tests.support.server import Server
from tests.support.staging import saved, stewarded

SETTLERS = 80
LATE = 29
"""A turn early in the last year, when the forge has most wares and three bands to reckon with."""
PAUSE = 200  # Milliseconds between clicks: a quick player.

# The clock stops once the frame after the update has been drawn.
CLICK = """async (id) => {
    const control = document.getElementById(id);
    if (!control || control.ariaDisabled || control.innerText?.includes("muster")) return null;
    performance.clearResourceTimings();
    const start = performance.now();
    const updated = new Promise((done) => document.addEventListener("updated", done, {once: true}));
    control.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
    await updated;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const whole = performance.now() - start;
    const sent = performance.getEntriesByType("resource").find((e) => e.initiatorType === "fetch");
    if (!sent) return [whole];  // On the site, a click is no request.
    return [whole, sent.responseEnd - sent.startTime, sent.responseStart - sent.requestStart];
}"""
MOON = [
    *["fewer-lumberjack", "more-lumberjack", "fewer-builder", "undo", "tab-map", "tab-town"],
    *["next", "build-log_house", "undo", "tab-trade", "deal-buy_food-1", "undo", "tab-build"],
    *["split-1", "split-3", "more-of-ploughs", "next"],
]


def is_large(rules, colony):
    grown = colony.turn >= LATE if rules.warbands else colony.size >= SETTLERS
    return grown and colony.stage == "work"


def seeds(rules):
    """Those on which the steward has such a town with two moons still to play."""
    for seed in map(str, count()):
        last = drawn(rules, seed).last_turn
        states = (done.state for _, done in play_out(rules, Steward(), seed))
        if any(is_large(rules, state) and state.turn <= last - 2 for state in states):
            yield seed


def two_moons(page):
    timings = []
    for control in MOON * 2:
        page.wait_for_timeout(PAUSE)
        timings += filter(None, [page.evaluate(CLICK, control)])
        while page.locator(".deciding").count():
            timings += filter(None, [page.evaluate(CLICK, "next")])
    return timings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="frontier")
    parser.add_argument("--games", type=int, default=6)
    given = parser.parse_args()
    name = given.rules
    rules, timings, sizes = load_rules(name), [], []
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        page = launch(driver).new_page(viewport={"width": 1280, "height": 800})
        for _, seed in zip(range(given.games), seeds(rules), strict=False):
            address = stewarded(server, partial(is_large, rules), seed, name)
            page.goto(address, wait_until="networkidle")
            sizes.append(saved(server, page).size)
            timings += two_moons(page)
    print(f"{len(timings)} clicks in {given.games} towns of {min(sizes)} to {max(sizes)} settlers")
    for measure, times in zip(
        ("click to page", "the whole request", "request sent to first byte"),
        zip(*timings, strict=True),
        strict=True,
    ):
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{measure}: median {median:.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    main()
