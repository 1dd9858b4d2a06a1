"""`ploughshare serve` in a process of its own, on loopback."""

import re
import subprocess
import sys

PLOUGHSHARE = (sys.executable, "-m", "ploughshare")


class Server:
    def __init__(self, data, *options, command=PLOUGHSHARE, cwd=None):
        self.data = data
        self.port = 0
        self._command = [*command, "serve", "--data", str(data), "--no-browser", *options]
        self._cwd = cwd

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Started again, it takes the port that it had."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self._cwd)
        self.greeting = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)
        assert found, f"the server did not start: {self.greeting!r}"
        self.url, self.port = found[0], int(found[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()
