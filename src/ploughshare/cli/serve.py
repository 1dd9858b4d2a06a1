"""`ploughshare serve`: the game, in a browser."""

import errno
import os
import secrets
import socket
import struct
import sys
import threading
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import typer

from ploughshare.cli.common import DataFolder, fail, open_saves

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8713

_SIOCGIFADDR = 0x8915


def serve(
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="The address to listen on. 0.0.0.0 opens it to your network."
        ),
    ] = LOOPBACK,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help=f"By default {USUAL_PORT}, or a free one if it is taken.",
        ),
    ] = None,
    data: DataFolder = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
    locked: Annotated[
        bool,
        typer.Option(
            "--locked",
            help="Keep testers at this machine out of your own pages: ask for the owner's key.",
        ),
    ] = False,
) -> None:
    """Start the server. Ctrl-C stops it; every move is already saved."""
    # NumPy and SciPy load OpenBLAS, which ends the process if its threads find no memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here so that the other commands start without them.
    from ploughshare.web.app import create_app, prepare
    from ploughshare.web.serving import garbage
    from ploughshare.web.serving.access import SHARED_AT
    from ploughshare.web.serving.server import create_server

    with open_saves(data) as saves, _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        on_network = not ip_address(bound).is_loopback
        key = secrets.token_urlsafe(16) if on_network or locked else None
        app = create_app(saves, key)
        root = f"http://{name_for_browsers(host, bound)}:{port}"
        if on_network:
            app.config[SHARED_AT] = root
        garbage.put_off()
        server = create_server(app, listener, key)
        address = f"{root}/?key={key}" if key else f"{root}/"
        typer.echo(f"Ploughshare is at {address} (Ctrl-C stops it)")
        if key:
            typer.echo("That link holds the owner's key: keep it to yourself.")
            typer.echo("Testers need only their study's link, from Lab, under Playtests.")
        if cause := saves.database.unwritable:
            typer.echo(f"Games can be read and exported, but not saved: {cause}.")
        threading.Thread(target=prepare, args=(app,), daemon=True).start()
        if browser:
            # A text-mode browser would otherwise block the server that it waits for.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Links name an IPv4 address, so "every address" must include those.
    both = host == "::" and socket.has_dualstack_ipv6()
    wanted = USUAL_PORT if port is None else port
    try:
        return socket.create_server((host, wanted), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number != errno.EADDRINUSE:
            cause = os.strerror(number) if number and number > 0 else "no such address"
            fail(f"Cannot listen on {host}, port {wanted}: {cause}.")
        if port is not None:
            fail(
                f"Port {port} is in use. Choose another with --port, or --port 0 for any free one."
            )
        return socket.create_server((host, 0), family=family, dualstack_ipv6=both)


def name_for_browsers(host: str, bound: str) -> str:
    """What a link calls a server that was asked for `host`, and listens on the address `bound`."""
    if ip_address(bound).is_unspecified:
        outward = [each for each in _own_addresses() if not each.startswith(("127.", "169.254."))]
        return outward[0] if outward else socket.gethostname()
    name = bound if ip_address(bound).is_loopback else host
    return f"[{name}]" if ":" in name else name


def _own_addresses() -> list[str]:
    found: list[str] = []
    if sys.platform == "linux":
        # Here the machine's own name often stands for loopback, so each interface is asked.
        import fcntl

        with socket.socket() as handle:
            for _, interface in socket.if_nameindex():
                with suppress(OSError):
                    asked = struct.pack("256s", os.fsencode(interface))
                    found.append(socket.inet_ntoa(fcntl.ioctl(handle, _SIOCGIFADDR, asked)[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
