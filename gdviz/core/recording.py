"""What is kept of a run that had to be looped: a bounded number of its steps."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.tolerance import Tolerance


@dataclass(frozen=True)
class Recording:
    steps: Ints
    thetas: Floats  # NaN from where the run overflowed
    converged_from: int | None  # every step from this one to the last is within tolerance

    def has(self, steps: Ints) -> bool:
        return bool(np.isin(steps, self.steps).all())

    def at(self, steps: Ints) -> Floats:
        return self.thetas[np.searchsorted(self.steps, steps)]


def record(stretches: Iterator[Floats], wanted: Ints, tolerance: Tolerance) -> Recording:
    steps = np.unique(wanted)
    thetas = np.full((len(steps), len(tolerance.ols)), np.nan)
    first, last_miss = 0, -1
    for stretch in stretches:
        here = (first <= steps) & (steps < first + len(stretch))
        thetas[here] = stretch[steps[here] - first]
        misses = np.flatnonzero(~tolerance.is_met(stretch))
        last_miss = first + int(misses[-1]) if len(misses) else last_miss
        first += len(stretch)
    return Recording(steps, thetas, last_miss + 1 if last_miss + 1 < first else None)
