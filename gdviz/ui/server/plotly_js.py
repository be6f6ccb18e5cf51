"""plotly.js, so that browsers keep it. Streamlit would compress it anew for each visit, and send it again."""

import gzip
from functools import cache
from zlib import crc32

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gdviz.figures.assets import PLOTLY_JS

ADDRESS = f"component/gdviz.ui.elements.chart.plotly/{PLOTLY_JS.name}"  # at which `chart.js` asks for it


def caching_plotly(app: ASGIApp) -> ASGIApp:
    async def intercept(scope: Scope, receive: Receive, send: Send) -> None:
        is_for_plotly = scope["type"] == "http" and scope["path"].endswith(ADDRESS)
        if is_for_plotly and "gzip" in (asked := Headers(scope=scope)).get("accept-encoding", ""):
            response = await run_in_threadpool(_response, asked)
            await response(scope, receive, send)
        else:
            await app(scope, receive, send)

    return intercept


def _response(asked: Headers) -> Response:
    """A browser asks each time whether its copy still holds, as the address names no version."""
    script, tag = compressed_plotly()
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if tag in asked.get("if-none-match", ""):
        return Response(None, 304, headers)
    return Response(script, 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")


@cache
def compressed_plotly() -> tuple[bytes, str]:
    script = PLOTLY_JS.read_bytes()
    return gzip.compress(script, 5), f'"{crc32(script):x}"'
