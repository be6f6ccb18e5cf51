"""Finding the step at which a path passes through the pasted numbers, among a billion."""

from collections.abc import Callable

import numpy as np

from gdviz import limits
from gdviz.core.arrays import Floats, Ints

FAR = 1e300
KEPT_STRETCHES = 6
_HALVES = np.unique(np.append(0, np.geomspace(1, limits.MAX_STEPS // 2, 130)).astype(np.int64))
# A path may zigzag, but its even steps make a smooth curve, and so do its odd ones.
FIRST_PROBES = np.array([2 * _HALVES, 2 * _HALVES + 1]).clip(max=limits.MAX_STEPS)

Offsets = Callable[[Ints], Floats]  # for each step, how far each number is off; within ±1 is a match


def find_step(offsets_at: Offsets) -> int | None:
    """Probe the path, then look closer at the stretches that could hold a match."""
    steps = FIRST_PROBES
    while len(steps):
        offsets = np.nan_to_num(offsets_at(steps.ravel()), nan=FAR).clip(-FAR, FAR).reshape(*steps.shape, -1)
        distances = abs(offsets).max(axis=-1)
        if distances.min() <= 1:
            return int(steps.flat[distances.argmin()])
        lows, highs = steps[:, :-1], steps[:, 1:]
        nearest = np.minimum(distances[:, :-1], distances[:, 1:])
        lengths = abs(np.diff(offsets, axis=1)).max(axis=-1)
        could_hold = (highs - lows > 2) & (nearest <= lengths + 1) & (nearest < FAR)
        best = np.argsort(nearest[could_hold])[:KEPT_STRETCHES]
        lows, highs = lows[could_hold][best, None], highs[could_hold][best, None]
        steps = lows + 2 * ((highs - lows) // 2 * np.arange(25) // 24)
    return None


def roundest_step(offsets_at: Offsets, step: int) -> int:
    """Where neighbouring steps print the same digits, the one that a person would have typed."""
    rounded = np.array([round(step, -zeros) for zeros in range(9, -1, -1)])
    return int(rounded[(abs(offsets_at(rounded)) <= 1).all(axis=1).argmax()])
