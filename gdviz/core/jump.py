"""A shortcut for the loop in `loop.py`: plain descent at any step, without taking the steps before it.

Where the loss is a quadratic, the gradient along each direction of the valley is curvature × distance.
So one step of the loop multiplies that distance by 1 − q, where q = rate × curvature, and k steps
multiply it by (1 − q)^k.
"""

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats, Ints
from gdviz.core.least_squares import LeastSquares
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.path import Path, Visit


class JumpedPath(Path):
    horizon = 10**15  # whole numbers stop being exact in floating point soon after

    @staticmethod
    def applies(objective: Objective, method: Method) -> bool:
        return objective.is_quadratic and method.is_plain

    @np.errstate(over="ignore")
    def __init__(self, objective: Objective, start: Floats, steps: int, method: Method) -> None:
        assert isinstance(objective, LeastSquares)
        super().__init__(objective, start, steps, method)
        self.q = method.rate * objective.curvatures
        self.distances = objective.squares.distances_from(start)

    @np.errstate(over="ignore", invalid="ignore")
    def at(self, steps: Ints | list[int]) -> Floats:
        closed, left = self._shares(steps)
        # Measuring from the nearer end keeps the digits, however far away the other is.
        is_near_the_end = (abs(left) < 0.5).all(axis=1, keepdims=True)
        moves = (np.where(is_near_the_end, -left, closed) * self.distances) @ self.objective.directions
        return np.asarray(np.where(is_near_the_end, self.exact, self.start) + moves)

    def shares_left(self) -> Floats:
        return np.asarray(self._shares([self.steps])[1][0])

    def _best_step(self) -> int:
        """The best of many steps, then of those around it. Each has its neighbour, in case of a zigzag."""
        spread = np.append(np.arange(200), np.geomspace(1, self.steps + 1, 300)).astype(np.int64)
        while True:
            probes = np.unique(np.append(spread, spread + 1).clip(max=self.steps))
            best = int(self.objective.holdout_loss(self.at(probes)).argmin())
            around = probes[max(best - 2, 0) : best + 3]
            if (np.diff(around) == 1).all():
                return int(probes[best])
            spread = np.append(np.linspace(around[0], around[-1], 50).astype(np.int64), probes[best])

    @cached_method(1)
    def visits(self) -> list[Visit]:
        """Only the last, which is for good. The error need not fall steadily, so this seeks the last miss."""
        low, high = self._last_miss(np.append(0, np.geomspace(1, self.horizon, 60)))
        if low == high:
            return []
        high = 4 * high  # the first probes are far enough apart to step over a late excursion
        while high > low + 1:
            low, high = self._last_miss(np.linspace(low, high, 100))
        return [Visit(high)]

    def _last_miss(self, spread: Floats) -> tuple[int, int]:
        """The last of these steps that misses, and the one after it. A zigzag may miss only in between."""
        probes = np.unique(spread.round().astype(np.int64))
        hits = self.tolerance.is_met(self.at(np.append(probes, probes + 1)))
        misses = np.flatnonzero(~hits.reshape(2, -1).all(axis=0))
        if len(misses) == 0:
            return -1, 0
        return int(probes[misses[-1]]), int(probes[min(misses[-1] + 1, len(probes) - 1)])

    @np.errstate(all="ignore")
    def _shares(self, steps: Ints | list[int]) -> tuple[Floats, Floats]:
        """The shares that are closed and left: a row for each step and a column for each direction."""
        k = np.asarray(steps, dtype=np.int64)[:, None]
        gentle = self.q < 0.5  # for these, 1 − q would round away the digits of q
        logs = k * np.log1p(-np.where(gentle, self.q, 0))
        left = np.exp(logs)
        left[:, ~gentle] = (1 - self.q[~gentle]) ** k
        return np.where(gentle, -np.expm1(logs), 1 - left), left
