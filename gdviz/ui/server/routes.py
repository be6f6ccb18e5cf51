"""gdviz's own routes. Each is behind the guard, and under the token of one visitor."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from gdviz.ui.server.downloads import send_download
from gdviz.ui.server.guard import guarded, vouching_for_uploads
from gdviz.ui.server.hosts import explaining_refusals
from gdviz.ui.server.live import answer_questions
from gdviz.ui.server.plotly_js import caching_plotly
from gdviz.ui.server.upload_budget import within_budget


def routes() -> list[BaseRoute]:
    own = [Route("/download/{ticket}", send_download), WebSocketRoute("/live", answer_questions)]
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [Mount(f"{base}/{address_of('{token}', '')}", routes=own, middleware=[Middleware(guarded)])]


def middleware() -> list[Middleware]:
    """What every request passes through, Streamlit's too."""
    layers = [explaining_refusals, caching_plotly, vouching_for_uploads, within_budget]
    return [Middleware(layer) for layer in layers]


def address_of(token: str, route: str) -> str:
    """Relative to the page."""
    return f"visit/{token}/{route}"
