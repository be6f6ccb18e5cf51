"""The names under which the server answers. Under any name, a foreign site could pose as this machine."""

from html import escape
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from gdviz.ui.internals import is_host_listed, is_origin_listed

LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
REFUSAL = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>gdviz: unknown host name</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 40rem; margin: 4rem auto; padding: 0 1rem">
<h1>gdviz does not answer under this name</h1>
<p>The server is running, but it has not been told that <b>{name}</b> is its own name.
If it is yours, start it again in one of these ways. If not, show this page to whoever runs it.</p>
<p>With a flag:<br><code>gdviz --server.allowedHosts {name}</code></p>
<p>With an environment variable:<br><code>STREAMLIT_SERVER_ALLOWED_HOSTS={name}</code></p>
<p>Or in <code>.streamlit/config.toml</code>, under <code>[server]</code>:<br>
<code>allowedHosts = ["{name}"]</code></p>
<p>There is no login: anyone who can reach that name can then use the app.</p>
"""


def is_host_allowed(host: str | None) -> bool:
    """Loopback, an address at which the server listens, and the names in `server.allowedHosts`."""
    return _is_this_machine(host) or is_host_listed(host)


def is_page_allowed(origin: str | None, host: str | None) -> bool:
    """The one rule for Streamlit's connection and gdviz's routes, so a page that opens can also drag."""
    if not is_host_allowed(host):
        return False
    if origin is None:  # as when a page fetches from its own server
        return True
    page_host = origin.partition("://")[2]
    # A proxy may put the server's address in place of the public name. A wildcard vouches for no page.
    public_names = [name.lower() for name in st.get_option("server.allowedHosts")]
    is_behind_proxy = _is_this_machine(host) and _name_in(page_host) in public_names
    return page_host == host or is_behind_proxy or is_origin_listed(origin)


def is_private() -> bool:
    """Whether the server is set up for this machine alone."""
    names = st.get_option("server.allowedHosts") or ["*"]
    return {st.get_option("server.address"), *names} <= set(LOOPBACK)


def explaining_refusals(app: ASGIApp) -> ASGIApp:
    """Streamlit sends its page under any name and then refuses to connect, which leaves a grey skeleton.

    A service's check of health passes under any name.
    """

    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        is_checked = scope["type"] == "http" and not scope["path"].endswith("/_stcore/health")
        if is_checked and not is_host_allowed(host := Headers(scope=scope).get("host")):
            page = REFUSAL.format(name=escape(_name_in(host)))
            await HTMLResponse(page, 403, {"Cache-Control": "no-store"})(scope, receive, send)
        else:
            await app(scope, receive, send)

    return check


def _is_this_machine(host: str | None) -> bool:
    name, address = _name_in(host), st.get_option("server.address")
    is_listened_at = _is_address(name) if address in EVERY_ADDRESS else name == str(address).lower()
    return name in LOOPBACK or is_listened_at


def _name_in(host: str | None) -> str:
    try:
        return urlsplit(f"//{host or ''}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
