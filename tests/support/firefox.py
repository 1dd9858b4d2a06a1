"""An ordinary Firefox, driven by its own protocol, Marionette. Playwright needs a special build."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

PREFERENCES = {
    "marionette.port": 0,
    # With no names to look up, it can reach only the server, which is asked for by number.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def on_path():
    return shutil.which("firefox") or shutil.which("firefox-esr")


def until(condition, what):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Firefox never came to this: {what}"
        time.sleep(0.1)
    return result


@contextmanager
def launched(program, profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--marionette", "--profile", str(profile)]
    with subprocess.Popen(command) as process:
        try:
            told = profile / "MarionetteActivePort"
            port = int(until(lambda: told.exists() and told.read_text(), "listening"))
            with socket.create_connection(("127.0.0.1", port)) as line, line.makefile("rwb") as io:
                yield (firefox := Firefox(io))
                # The process may be only a script that started it, and would leave it running.
                firefox.ask("Quit", of="Marionette")
        finally:
            process.terminate()


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self.ask("NewSession")

    def ask(self, command, of="WebDriver", **parameters):
        message = json.dumps([0, 1, f"{of}:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def evaluate(self, expression):
        return self.ask("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def wait_for(self, expression):
        until(lambda: self.evaluate(expression), expression)

    def click(self, selector):
        (element,) = self.ask("FindElement", using="css selector", value=selector)["value"].values()
        self.ask("ElementClick", id=element)
        self.wait_for("!document.documentElement.hasAttribute('aria-busy')")

    @property
    def url(self):
        return self.evaluate("location.href")
