"""What is kept of a run that had to be looped: a bounded number of its steps."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.core.tolerance import Tolerance


def stay(step: int) -> int:
    """For how many more steps a run must match OLS, before a match at this step is more than luck."""
    return max(step // 10, 20)


@dataclass(frozen=True)
class Recording:
    steps: Ints
    thetas: Floats  # NaN from where the run overflowed
    matches: Flags  # for every step from 0, whether it is within tolerance

    def has(self, steps: Ints) -> bool:
        return bool(np.isin(steps, self.steps).all())

    def at(self, steps: Ints) -> Floats:
        return self.thetas[np.searchsorted(self.steps, steps)]

    def visits(self) -> list[range]:
        """The stretches of steps in which it matches OLS, and for longer than luck would have it."""
        edges = np.flatnonzero(np.diff(self.matches, prepend=False, append=False)).tolist()
        stretches = map(range, edges[::2], edges[1::2])
        return [steps for steps in stretches if len(steps) > stay(steps.start)]


def record(stretches: Iterator[Floats], wanted: Ints, tolerance: Tolerance) -> Recording:
    """It goes on past the last wanted step only while the run matches OLS, to see whether it stays."""
    steps = np.unique(wanted)
    thetas = np.full((len(steps), len(tolerance.ols)), np.nan)
    first, matches = 0, []
    for stretch in stretches:
        here = (first <= steps) & (steps < first + len(stretch))
        thetas[here] = stretch[steps[here] - first]
        matches.append(tolerance.is_met(stretch))
        first += len(stretch)
        if first > steps[-1] and not matches[-1][-1]:
            break
    return Recording(steps, thetas, np.concatenate(matches))
