"""Pages go before drags. Python does one thing at a time, and a few drags would halve everyone's speed."""

import time
import weakref
from collections import deque
from threading import Thread, current_thread

LONGEST_WAIT = 0.06  # seconds: enough for an ordinary page

# The latest pages: whose each is, the thread that draws it, and until when it is waited for.
_pages: deque[tuple[str, weakref.ref[Thread], float]] = deque(maxlen=8)


def claim_right_of_way(token: str) -> None:
    """For the page that this thread is drawing. Streamlit ends the thread when the page is done."""
    _pages.append((token, weakref.ref(current_thread()), time.monotonic() + LONGEST_WAIT))


def wait_for_other_pages(token: str) -> None:
    for owner, drawer, until in list(_pages):
        if owner != token and (thread := drawer()):
            thread.join(max(until - time.monotonic(), 0))
