"""The learning rates that matter for an objective and a method."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.optimizers import Optimizer
from gdviz.core.rounding import round_down

WATCHABLE = 0.05  # in a round valley, close this share of the distance in a step, not all of it


def stable_limit(objective: Objective, method: Method) -> float | None:
    """Adaptive methods, mini-batches and decaying rates have none so simple."""
    return method.optimizer.stable_limit(float(objective.curvatures[0])) if method.is_steady else None


def best_rate(objective: Objective, method: Method) -> float | None:
    """For plain descent: the rate at which the steepest and flattest directions close equally fast."""
    steepest, flattest = objective.curvatures[[0, -1]]
    return float(2 / (steepest + max(flattest, 1e-9 * steepest))) if method.is_plain else None


def good_rate(objective: Objective, optimizer: Optimizer, batch_size: int | None, start: Floats) -> float:
    """A round rate that does not overshoot, and is slow enough to watch."""
    if optimizer.stride:
        return round_down(optimizer.stride * (abs(objective.exact(start) - start).max() or 1))
    steepest, flattest = objective.batch_share(batch_size) * objective.curvatures[[0, -1]]
    if batch_size:  # a batch may hold the longest row, and momentum repeats its push
        steepest += objective.convention.gradient_factor(batch_size) * _longest_row(objective) ** 2
        steepest *= optimizer.speedup
    return round_down(min(1 / steepest, WATCHABLE / optimizer.speedup / flattest))


def _longest_row(objective: Objective) -> float:
    """An upper bound: the length of a row that has the most extreme value of every term."""
    summary, units = objective.observations.summary, objective.units
    extremes = np.maximum(abs(summary.lows - units.shifts), abs(summary.highs - units.shifts)) / units.scales
    return float(np.linalg.norm([units.intercept, *extremes[:-1]]))
