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
        self.start, self.end = start, problem.ols_nearest(start)
        self.directions = valley.directions
        self.q = rate * gradient_factor * valley.steepness**2
        self.distances = (problem.z - problem.A @ start) @ valley.left / valley.steepness

    @np.errstate(all="ignore")
    def shares(self, steps: Ints) -> tuple[Floats, Floats]:
        """The shares that are closed and left: a row for each step and a column for each direction."""
        k = steps[:, None]
        gentle = self.q < 0.5  # for these, 1 − q would round away the digits of q
        logs = k * np.log1p(-np.where(gentle, self.q, 0))
        left = np.exp(logs)
        left[:, ~gentle] = (1 - self.q[~gentle]) ** k
        return np.where(gentle, -np.expm1(logs), 1 - left), left

    @np.errstate(over="ignore", invalid="ignore")
    def at(self, steps: Ints) -> Floats:
        """The coefficients after each of these numbers of steps, one row each."""
        closed, left = self.shares(steps)
        # Measuring from the nearer end keeps the digits, however far away the other is.
        is_near_the_end = (abs(left) < 0.5).all(axis=1, keepdims=True)
        moves = np.where(is_near_the_end, -left, closed) * self.distances
        return np.asarray(np.where(is_near_the_end, self.end, self.start) + moves @ self.directions)

    def arrival(self, tolerance: Tolerance, last: int) -> int | None:
        """The step from which the path stays within tolerance; None if that is past step `last`.

        The error need not fall steadily, so this narrows in on the last miss and not on the first hit.
        """

        def last_miss(spread: Floats) -> tuple[int, int]:
            """The last of these steps that misses, or whose neighbour does, and the one after it."""
            probes = np.unique(spread.round().astype(np.int64))
            hits = tolerance.is_met(self.at(np.append(probes, probes + 1)))  # a zigzag misses every other one
            misses = np.flatnonzero(~hits.reshape(2, -1).all(axis=0))
            if len(misses) == 0:
                return -1, 0
            return int(probes[misses[-1]]), int(probes[min(misses[-1] + 1, len(probes) - 1)])

        low, high = last_miss(np.append(0, np.geomspace(1, last, 60)))
        if low == high:
            return None
        high = 4 * high  # the first probes are far enough apart to step over a late excursion
        while high > low + 1:
            low, high = last_miss(np.linspace(low, high, 100))
        return high
