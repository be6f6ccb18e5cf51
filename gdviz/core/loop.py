"""The one loop that serves every optimizer, on all rows or on mini-batches."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar

import numpy as np

from gdviz.core.arrays import Floats, multiplier
from gdviz.core.batches import Batch
from gdviz.core.optimizers import Knobs, Optimizer, gradient

# Told the steps done and the steps asked for, between stretches. It may raise to stop the run.
on_progress: ContextVar[Callable[[int, int], None]] = ContextVar("on_progress", default=lambda *_: None)


def decayed(rate: float, decay: float, t: int) -> float:
    """The rate of step t, counted from 1: rate / (1 + decay × (t − 1))."""
    return rate / (1 + decay * (t - 1))


def walk(
    optimizer: Optimizer,
    knobs: Knobs,
    batches: Iterator[Batch],
    theta: Floats,
    rate: float,
    decay: float,
    steps: int,
    stretch: int,
    beyond: int = 0,
) -> Iterator[Floats]:
    """The coefficients at steps 0 to `steps + beyond`, a stretch at a time, until they overflow."""
    update, memory, steady = optimizer.update, optimizer.first_memory, multiplier(rate)
    yield theta[None]
    for done in range(0, steps + beyond, stretch):
        on_progress.get()(min(done, steps), max(steps, 1))
        visited = []
        with np.errstate(all="ignore"):
            for t, (X, y, factor) in zip(
                range(done + 1, min(done + stretch, steps + beyond) + 1), batches, strict=False
            ):
                g = gradient(X, y, factor, theta)
                theta, memory = update(
                    theta, g, memory, decayed(rate, decay, t) if decay else steady, t, knobs
                )
                visited.append(theta)
        yield np.array(visited)
        if np.isnan(theta).all():
            return
