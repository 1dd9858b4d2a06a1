"""The HTTP server around the app: how many it serves at once, and how much it takes in."""

import logging
import socket
import sys
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, cast

import waitress.server
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge

from ploughshare.saves.limits import MB, MOST_BYTES
from ploughshare.web.serving import access, bodies, garbage

MOST_CONNECTIONS = 500
"""A browser opens up to six. On Windows, select() fails if it is given more than 512."""

# A connection may hold a file for its request and one for its answer.
_FILES_EACH = 3
_FILES_BESIDES = 64


def create_server(
    app: Flask, listener: socket.socket, owner_key: str | None
) -> waitress.server.BaseWSGIServer:
    class Parser(_Parser):
        is_owners = staticmethod(partial(access.is_owners, app, owner_key))

    class Channel(HTTPChannel):
        parser_class = Parser

        def service(self) -> None:
            super().service()
            garbage.collect_if_due()

    # A queue of requests is no news to a player.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    settings: dict[str, Any] = {
        "sockets": [listener],
        "threads": 8,
        "max_request_body_size": bodies.LARGEST,
        "connection_limit": _room_for_connections(),
        # Where there is poll(), select() would fail on any file numbered above 1,023.
        "asyncore_use_poll": True,
        # A browser keeps its connections while its user thinks, and others may be waiting.
        "channel_timeout": 20,
        "cleanup_interval": 5,
    }
    server = cast(waitress.server.BaseWSGIServer, waitress.server.create_server(app, **settings))
    server.channel_class = Channel
    return server


def _room_for_connections() -> int:
    """Asks for enough open files, since macOS starts a program with only 256."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS * _FILES_EACH + _FILES_BESIDES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if each == resource.RLIM_INFINITY else each for each in limits)
    files = min(wanted, hard)
    if soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, limits[1]))
    return max(files - _FILES_BESIDES, _FILES_BESIDES) // _FILES_EACH


class _Parser(HTTPRequestParser):
    """Waitress stores a whole body before the app sees it, so a tester's limit must apply here."""

    path: str
    is_owners: Callable[[str, str], bool]
    _refusal = f"That is too much to send: no page takes more than {MOST_BYTES // MB} MB."

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is None or self.is_owners(self.path, self.headers.get("COOKIE", "")):
            return
        self.adj = copy(self.adj)
        self.adj.max_request_body_size = bodies.TESTERS + 1
        self._refusal = f"That is too much to send here: at most {bodies.TESTERS // 1024} KB."

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error.body = f"{self._refusal} Nothing was done."
            # Or waitress would ask for the body that it has just refused.
            self.expect_continue = False
        return consumed
