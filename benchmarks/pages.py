"""From a click to the updated page in Chromium, and the server's share of it, with 80 settlers."""

import statistics
import sys
import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from ploughshare.bots import Steward, play_out
from ploughshare.rules import shipped
from tests.support.browsing import launch
from tests.support.server import Server
from tests.support.staging import stewarded

SETTLERS = 80
GAMES = 6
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
    return [whole, sent.responseEnd - sent.startTime, sent.responseStart - sent.requestStart];
}"""
MOON = [
    *["fewer-lumberjack", "more-lumberjack", "fewer-builder", "undo", "tab-map", "tab-town"],
    *["next", "build-log_house", "undo", "tab-trade", "deal-buy_food-1", "undo", "tab-build"],
    "next",
]


def large(colony):
    return colony.size >= SETTLERS and colony.stage == "work"


def seeds():
    """Those on which the steward has the settlers with two moons still to play."""
    rules = shipped("charter")
    for seed in map(str, count()):
        states = (done.state for _, done in play_out(rules, Steward(), seed))
        if any(large(state) and state.turn <= rules.last_turn - 2 for state in states):
            yield seed


def main():
    timings = []
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        page = launch(driver).new_page(viewport={"width": 1280, "height": 800})
        for _, seed in zip(range(GAMES), seeds(), strict=False):
            page.goto(stewarded(server, large, seed), wait_until="networkidle")
            for control in MOON * 2:
                page.wait_for_timeout(PAUSE)
                timings += filter(None, [page.evaluate(CLICK, control)])
    print(f"{len(timings)} clicks in {GAMES} towns of {SETTLERS} settlers or more")
    for name, times in zip(
        ("click to page", "the whole request", "request sent to first byte"),
        zip(*timings, strict=True),
        strict=True,
    ):
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    main()
