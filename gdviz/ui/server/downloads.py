"""The route that makes a file for the visitor who asked for it."""

from mimetypes import guess_type

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from gdviz.ui.server.faults import explained
from gdviz.ui.server.jobs import EXPORTS, in_worker, one_of, supervised
from gdviz.ui.server.visitors import visitor_of

_threads = CapacityLimiter(40)  # of their own, or files that wait their turn would hold up pages and drags


async def send_download(request: Request) -> Response:
    return await to_thread.run_sync(_make_download, request, limiter=_threads)


def _make_download(request: Request) -> Response:

    def stop_if_gone(_done: int, _steps: int) -> None:
        if from_thread.run(request.is_disconnected):
            raise HTTPException(410)

    visitor = visitor_of(request)
    download = visitor.downloads.pop(request.path_params["ticket"], None)
    if download is None:
        raise HTTPException(404, "Press its button again.")
    try:
        with supervised(stop_if_gone), one_of(visitor.exporting):
            content = download.make() if download.is_quick else in_worker(download.make, EXPORTS)
    except HTTPException:
        raise
    except Exception as error:
        raise HTTPException(500, explained(error, "this file")) from None
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"', "Cache-Control": "no-store"}
    return Response(content, 200, headers, guess_type(download.name)[0] or "application/octet-stream")
