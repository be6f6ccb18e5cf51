"""Plain descent at any step, without taking the steps before it.

Along each direction of the valley, one step multiplies the distance to OLS by 1 − q, where
q = rate × curvature. So k steps close the share 1 − (1 − q)^k of that distance.
"""

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.problem import Problem
from gdviz.core.tolerance import Tolerance


class JumpPath:
    """The path of plain descent on all rows."""

    @np.errstate(over="ignore")
    def __init__(self, problem: Problem, start: Floats, rate: float, gradient_factor: float) -> None:
        valley = problem.valley
        self.start = start
        self.directions = valley.directions
        self.q = rate * gradient_factor * valley.steepness**2
        self.distances = (problem.z - problem.A @ start) @ valley.left / valley.steepness

    @np.errstate(all="ignore")
    def share_closed(self, steps: Ints) -> Floats:
        """1 − (1 − q)^k: a row for each step and a column for each direction."""
        k = steps[:, None]
        gentle = self.q < 0.5  # for these, 1 − q would round away the digits of q
        share = np.empty((len(steps), len(self.q)))
        share[:, gentle] = -np.expm1(k * np.log1p(-self.q[gentle]))
        share[:, ~gentle] = 1 - (1 - self.q[~gentle]) ** k
        return share

    @np.errstate(over="ignore", invalid="ignore")
    def at(self, steps: Ints) -> Floats:
        """The coefficients after each of these numbers of steps, one row each."""
        return np.asarray(self.start + (self.share_closed(steps) * self.distances) @ self.directions)

    def converged_from(self, tolerance: Tolerance, last: int) -> int | None:
        """The step from which the path stays within tolerance up to step `last`; None if it ends outside.

        The error need not fall steadily, so this narrows in on the last miss and not on the first hit.
        """
        low, high = 0, last
        probes = np.geomspace(1, max(last, 1), 120).astype(np.int64)
        while True:
            # Neighbouring steps are both tried, as a zigzag may miss on every other one.
            probes = np.sort(np.concatenate([[low, high], probes, probes + 1]).clip(low, high))
            misses = np.flatnonzero(~tolerance.is_met(self.at(probes)))
            if len(misses) == 0:
                return low
            if misses[-1] == len(probes) - 1:
                return None
            low, high = int(probes[misses[-1]]), int(probes[misses[-1] + 1])
            if high == low + 1:
                return high
            probes = np.linspace(low, high, 60).astype(np.int64)
