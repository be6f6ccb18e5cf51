"""The route that makes a file for the visitor who asked for it."""

from collections.abc import Callable
from dataclasses import dataclass
from mimetypes import guess_type

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from gdviz.stopping import on_progress
from gdviz.ui.elements.failures import explained
from gdviz.ui.server.heavy_jobs import Job
from gdviz.ui.server.visitors import session_of

_threads = CapacityLimiter(40)  # of their own, or files that wait their turn would hold up pages and drags


@dataclass(frozen=True)
class Download:
    name: str
    make: Callable[[], str | bytes]


async def send_download(request: Request) -> Response:
    return await to_thread.run_sync(_make_download, request, limiter=_threads)


def _make_download(request: Request) -> Response:

    def stop_if_gone() -> None:
        if from_thread.run(request.is_disconnected):
            raise HTTPException(410)

    def give_way(done: int, steps: int) -> None:
        stop_if_gone()
        job.pause()

    download = session_of(request).downloads.pop(request.path_params["ticket"], None)
    if download is None:
        raise HTTPException(404, "Press its button again.")
    on_progress.set(give_way)
    try:
        with Job(stop_if_gone) as job:
            job.wait_for_turn()
            content = download.make()
    except HTTPException:
        raise
    except Exception as error:
        raise HTTPException(500, explained(error, "this file")) from None
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"', "Cache-Control": "no-store"}
    return Response(content, 200, headers, guess_type(download.name)[0] or "application/octet-stream")
