"""Freeing the data of visitors who have left, on an idle server too."""

import asyncio
import gc
import sys
from weakref import WeakSet

import streamlit as st

from gdviz.ui.internals import Visit, empty_visit, open_visits
from gdviz.ui.server.jobs import dismiss_idle_workers


async def keep_forgetting() -> None:
    """A dead connection is noticed within a minute, and then waited for for two. This adds at most one."""
    # A full collection stops everyone, for 0.2 s with 200 visitors, so it is mostly left to this timer.
    gc.set_threshold(5000, 10, 100)
    known: WeakSet[Visit] = WeakSet()
    while True:
        await asyncio.sleep(max(st.get_option("server.disconnectedSessionTTL") / 2, 0.5))
        _empty_ended(known)
        gc.collect()  # a session is full of cycles
        _forget_work()
        if arrow := sys.modules.get("pyarrow"):
            arrow.system_memory_pool().release_unused()  # which hands back what NumPy has freed, too


def _forget_work() -> None:
    from gdviz.ui.server.designs import forget_unseen_designs  # pandas would delay the server's start

    forget_unseen_designs()
    dismiss_idle_workers()


def _empty_ended(known: WeakSet[Visit]) -> None:
    still_open = open_visits()
    for visit in set(known) - still_open:
        empty_visit(visit)
    known |= still_open
