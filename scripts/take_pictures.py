"""Takes the README's pictures from one of the steward's campaigns."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.browsing import launch  # noqa: E402
from tests.support.server import Server  # noqa: E402
from tests.support.staging import stewarded  # noqa: E402

SEED, RULES = "1", "frontier+granary+valley"
ROUTINE = ("ship", "tribute", "pattern", "election")
SCENES = {
    "town": (lambda c: c.turn == 3 and c.stage == "investment", "", "light"),
    "horn": (lambda c: c.stage == "horn" and c.turn > 13, "", "light"),
    "event": (lambda c: c.turn > 16 and c.choice and c.choice.event not in ROUTINE, "", "light"),
    "map": (lambda c: c.turn == 25 and c.stage == "investment", "?view=map&area=2", "dark"),
}

with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
    size = {"width": 1280, "height": 800}
    page = launch(driver).new_page(viewport=size, reduced_motion="reduce")
    camera = page.context.new_cdp_session(page)
    for name, (moment, query, scheme) in SCENES.items():
        page.emulate_media(color_scheme=scheme)
        page.goto(stewarded(server, moment, SEED, RULES) + query, wait_until="networkidle")
        shot = camera.send("Page.captureScreenshot", {"format": "webp", "quality": 88})
        (ROOT / "docs/pictures" / f"{name}.webp").write_bytes(base64.b64decode(shot["data"]))
