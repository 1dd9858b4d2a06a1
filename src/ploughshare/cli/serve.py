"""`ploughshare serve`: the game, in a browser."""

import errno
import os
import socket
import threading
import webbrowser
from typing import Annotated

import typer

from ploughshare.cli.common import DataFolder, fail, open_saves

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8713


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help=f"By default {USUAL_PORT}, or a free one if it is taken."
        ),
    ] = None,
    data: DataFolder = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
) -> None:
    """Start the server. Ctrl-C stops it; every move is already saved."""
    # Imported here so that the other commands start without them.
    from waitress.server import create_server

    from ploughshare.web.app import create_app

    with open_saves(data) as saves, _listen(host, port) as listener:
        address = f"http://{_for_browsers(host)}:{listener.getsockname()[1]}/"
        server = create_server(create_app(saves), sockets=[listener], threads=8)
        typer.echo(f"Ploughshare is at {address} (Ctrl-C stops it)")
        if browser:
            # A text-mode browser would otherwise block the server that it waits for.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    wanted = USUAL_PORT if port is None else port
    try:
        return socket.create_server((host, wanted), family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number != errno.EADDRINUSE:
            cause = os.strerror(number) if number and number > 0 else "no such address"
            fail(f"Cannot listen on {host}, port {wanted}: {cause}.")
        if port is not None:
            fail(
                f"Port {port} is in use. Choose another with --port, or --port 0 for any free one."
            )
        return socket.create_server((host, 0), family=family)


def _for_browsers(host: str) -> str:
    if host in ("0.0.0.0", "::", ""):
        return "localhost"
    return f"[{host}]" if ":" in host else host
