"""Pages go before drags and heavy jobs. Python does one thing at a time, so these would halve their speed."""

import time
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Thread, current_thread

LONGEST_WAIT = 0.06  # seconds: enough for an ordinary page

# The latest pages: whose each is, the thread that draws it, and until when it is waited for.
_pages: deque[tuple[str, weakref.ref[Thread], float]] = deque(maxlen=8)
_single_file = Lock()


def claim_right_of_way(token: str) -> None:
    """For the page that this thread is drawing. Streamlit ends the thread when the page is done."""
    _pages.append((token, weakref.ref(current_thread()), time.monotonic() + LONGEST_WAIT))


def wait_for_pages(but: str = "") -> None:
    for owner, drawer, until in list(_pages):
        if owner != but and (thread := drawer()) and thread is not current_thread():
            thread.join(max(until - time.monotonic(), 0))


@contextmanager
def giving_way(token: str) -> Iterator[None]:
    """A drag's turn. Drags go in single file, so that a new page finds only one in its way."""
    is_first = _single_file.acquire(timeout=LONGEST_WAIT)  # but a long run holds up nobody for long
    try:
        wait_for_pages(but=token)
        yield
    finally:
        if is_first:
            _single_file.release()
