"""The route that makes a file for the visitor who asked for it."""

from collections.abc import Callable
from dataclasses import dataclass
from mimetypes import guess_type

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from gdviz.ui.elements.failures import explained
from gdviz.ui.server.jobs import EXPORTS, in_worker, one_of, supervised
from gdviz.ui.server.visitors import session_of

_threads = CapacityLimiter(40)  # of their own, or files that wait their turn would hold up pages and drags


@dataclass(frozen=True)
class Download:
    name: str
    make: Callable[[], str | bytes]  # it must survive pickling
    is_quick: bool = False  # whatever the data, so it is not worth a worker


async def send_download(request: Request) -> Response:
    return await to_thread.run_sync(_make_download, request, limiter=_threads)


def _make_download(request: Request) -> Response:

    def stop_if_gone(_done: int, _steps: int) -> None:
        if from_thread.run(request.is_disconnected):
            raise HTTPException(410)

    session = session_of(request)
    download = session.downloads.pop(request.path_params["ticket"], None)
    if download is None:
        raise HTTPException(404, "Press its button again.")
    try:
        with supervised(stop_if_gone), one_of(session.exporting):
            content = download.make() if download.is_quick else in_worker(download.make, EXPORTS)
    except HTTPException:
        raise
    except Exception as error:
        raise HTTPException(500, explained(error, "this file")) from None
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"', "Cache-Control": "no-store"}
    return Response(content, 200, headers, guess_type(download.name)[0] or "application/octet-stream")
