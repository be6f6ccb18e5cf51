"""Which steps and rows are looked at: a bounded number, however many there are."""

from functools import lru_cache

import numpy as np

from gdviz.core.arrays import Ints

KEY_STEPS = (1, 100, 250, 500)


def key_steps(steps: int) -> list[int]:
    return [*(step for step in KEY_STEPS if step < steps), steps]


@lru_cache(64)
def sample_steps(steps: int) -> Ints:
    """Every early step, where a zigzag shows, then steps spread over the rest of the run."""
    early = np.arange(min(steps, 60) + 1)
    spread = [np.geomspace(1, max(steps, 1), 260).clip(max=steps), np.linspace(0, steps, 81)]
    return np.unique(np.concatenate([early, *spread, key_steps(steps)]).round().astype(np.int64))


def late_steps(steps: int) -> Ints:
    """Steps across the second half of a run. An odd stride sees both sides of a back-and-forth."""
    return np.arange(steps, steps // 2 - 1, -(steps // 400 | 1))[::-1]


def some_rows(rows: int, most: int) -> Ints:
    """All rows, or the same random few every time."""
    return np.arange(rows) if rows <= most else np.random.default_rng(0).choice(rows, most, replace=False)
