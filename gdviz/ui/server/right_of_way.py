"""Pages go before drags. Python does one thing at a time, and a few drags would halve everyone's speed."""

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


@contextmanager
def giving_way(token: str) -> Iterator[None]:
    """A drag's turn. Drags go in single file, so that a new page finds only one in its way."""
    is_first = _single_file.acquire(timeout=LONGEST_WAIT)  # but a long run holds up nobody for long
    try:
        for owner, drawer, until in list(_pages):
            if owner != token and (thread := drawer()):
                thread.join(max(until - time.monotonic(), 0))
        yield
    finally:
        if is_first:
            _single_file.release()
