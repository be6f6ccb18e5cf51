"""The route that makes a file for the visitor who asked for it."""

from collections.abc import Callable
from dataclasses import dataclass
from mimetypes import guess_type

from anyio import from_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from gdviz.ui.elements.failures import explained
from gdviz.ui.server.visitors import session_of


@dataclass(frozen=True)
class Download:
    name: str
    make: Callable[[], str | bytes]


def send_download(request: Request) -> Response:
    """Starlette calls this in a thread, so a slow file holds up nobody else."""
    from gdviz.core.looped import on_progress  # NumPy would delay the server's start

    def stop_if_gone(done: int, steps: int) -> None:
        if from_thread.run(request.is_disconnected):
            raise HTTPException(410)

    download = session_of(request).downloads.pop(request.path_params["ticket"], None)
    if download is None:
        raise HTTPException(404, "Press its button again.")
    on_progress.set(stop_if_gone)
    try:
        content = download.make()
    except HTTPException:
        raise
    except Exception as error:
        raise HTTPException(500, explained(error, "this file")) from None
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"', "Cache-Control": "no-store"}
    return Response(content, 200, headers, guess_type(download.name)[0] or "application/octet-stream")
