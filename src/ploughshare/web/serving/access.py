"""Who may ask for what: other sites never, and on a network only the owner or a tester."""

import hmac
import socket
from collections.abc import Callable
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlencode, urlsplit

from flask import Flask, abort, current_app, redirect, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_cookie

SHARED_AT = "SHARED_AT"
"""The setting that holds the address at which other machines reach this server, if they can."""

REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
"""For a self-contained report, which carries its own styles and has no script."""

_HEADERS = {
    "Content-Security-Policy": (
        # Firefox 128 judges a drawing's <use> by default-src alone, so that cannot be 'none'.
        "default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'none'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under "no-referrer" a browser would send our own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

_View = TypeVar("_View", bound=Callable[..., object])
_keyless: set[object] = set()


def guard(app: Flask, owner_key: str | None) -> None:
    """With a key, the server is taken to be on a network, and every route is the owner's."""

    @app.before_request
    def admit() -> Response | None:
        if not _is_our_name(_host_name(), on_network=owner_key is not None):
            abort(400, "This server does not answer to that name. Use the link that it printed.")
        if _from_another_site():
            abort(403, "That came from another site’s page, so nothing was done.")
        return None if owner_key is None else _ask_for(owner_key)

    app.after_request(_add_headers)


def needs_no_key(view: _View) -> _View:
    """Marks a route that holds nothing private, or checks a secret in its own address."""
    _keyless.add(view)
    return view


def is_keyless(endpoint: str) -> bool:
    return endpoint == "static" or current_app.view_functions.get(endpoint) in _keyless


def is_owners(app: Flask, owner_key: str | None, path: str, cookies: str) -> bool:
    """Whether a form is the owner's, for one of the owner's routes, judged before it is read."""
    try:
        endpoint, _ = app.url_map.bind("").match(path, "POST")
    except HTTPException:
        return False
    if app.view_functions[endpoint] in _keyless:
        return False
    held = parse_cookie(cookies).values()
    return owner_key is None or any(_matches(each, owner_key) for each in held)


def shared_address() -> str | None:
    """How another machine reaches this server, without a closing slash. None if none can."""
    # An address that brought the owner here over the network is known to work.
    if _is_loopback(_host_name()):
        return current_app.config.get(SHARED_AT)
    return request.host_url.rstrip("/")


def _host_name() -> str:
    try:
        return (urlsplit(f"//{request.host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _is_our_name(name: str, on_network: bool) -> bool:
    """Another site can point a name of its own at this machine (DNS rebinding), but no number."""
    if _is_loopback(name) or not on_network:
        return _is_loopback(name)
    try:
        ip_address(name)
    except ValueError:
        machine = socket.gethostname().lower()
        given = urlsplit(current_app.config.get(SHARED_AT, "")).hostname
        return name in (machine, f"{machine}.local", given)
    return True


def _from_another_site() -> bool:
    headers = request.headers
    if "Origin" in headers and headers["Origin"].partition("://")[2] != request.host.lower():
        return True
    if headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"):
        return False
    # A link in a message must still open. The page that held it can read nothing.
    return not (request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document")


def _ask_for(owner_key: str) -> Response | None:
    if is_keyless(request.endpoint or ""):
        return None
    # Cookies are shared between ports, and two servers have two keys.
    cookie = f"owner-{request.environ['SERVER_PORT']}"
    if request.method == "GET" and _matches(request.args.get("key"), owner_key):
        # The key leaves the address bar, where a tester could read it.
        rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
        response = redirect(request.base_url + (f"?{rest}" if rest else ""), 303)
        response.set_cookie(cookie, owner_key, httponly=True, samesite="Lax")
        return response
    if not _matches(request.cookies.get(cookie), owner_key):
        abort(
            403,
            "This page needs the owner’s key. If you are a tester, use the link that you were "
            "given. If this is your server, open the link that it printed when it last started.",
        )
    return None


def _matches(offered: str | None, key: str) -> bool:
    return bool(offered) and hmac.compare_digest(str(offered).encode(), key.encode())


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
