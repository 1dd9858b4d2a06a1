"""The built site on a plain static server, and a visitor to it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.browsing import settle

UNDER = "some/where"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.server.down:
            super().do_GET()

    def guess_type(self, path):
        """As little as any host knows."""
        known = {"html": "text/html", "js": "text/javascript"}
        return known.get(path.rpartition(".")[2], "application/octet-stream")

    def log_request(self, code="-", size="-"):
        self.server.asked.append((self.path, code))

    def log_error(self, *_):
        pass


@contextmanager
def hosting(root):
    """The site belongs in `root / UNDER`. The server's `asked` lists each path and its status."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=root)) as server:
        server.socket.listen(64)
        server.down = False  # It then hangs up on every request.
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}/{UNDER}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def shown(page):
    """The frame that holds the game's page, once there is one."""
    page.wait_for_function("() => window.cover?.hidden || window.why?.innerText", polling=50)
    assert not page.text_content("#why")
    return page.frame("game")


def visit(page, address):
    page.goto(address)
    return shown(page)


def follow(frame, selector):
    """Press something that loads another page whole."""
    with frame.expect_navigation():
        frame.click(selector)
    settle(frame)


def go(frame, path):
    frame.goto(frame.url.partition("/play/")[0] + "/play" + path)


def bring(frame, export):
    go(frame, "/")
    frame.click("#importing summary")
    frame.set_input_files("#importing input", {"name": "a.json", "mimeType": "", "buffer": export})
    follow(frame, "#importing button")
