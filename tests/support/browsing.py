"""What a player does on a page."""

import shutil

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# With none on PATH, Playwright uses its own.
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def launch_profile(playwright, folder):
    """An ordinary window, where those of `launch` are private. It needs the whole browser."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=CHROMIUM, channel="chromium", args=FLAGS
    )


def settle(page):
    """Wait until the page has been brought up to date, in place or by loading another."""
    # This looks at every frame, where waiting for a selector backs off to a tenth of a second.
    page.wait_for_function("() => document.documentElement?.ariaBusy === null")


def press(page, selector):
    page.click(selector)
    settle(page)


def begin(page, server, button, seed, rules=None):
    page.goto(server.url)
    page.click("#options summary")
    page.fill("[name=seed]", str(seed))
    if button == "#found":
        page.select_option("[name=rules]", rules or "charter")
    elif rules:
        page.select_option("[name=muster_rules]", rules)
    page.click(button)
    page.wait_for_selector("#next")


def is_open(page, selector):
    """Whether a control is on the page and would not be refused."""
    return page.locator(f"{selector}:not([aria-disabled])").count() > 0


def number(page, selector):
    return int(page.inner_text(selector))
