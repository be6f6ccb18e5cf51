"""The learning rates that matter for an objective and a method."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.optimizers import Optimizer
from gdviz.core.rounding import round_down

WATCHABLE = 0.05  # in a round valley, close this share of the distance in a step, not all of it


def stable_limit(objective: Objective, method: Method) -> float | None:
    """Below it descent converges, and above it descent diverges. Only a quadratic has such a rate."""
    return settling_limit(objective, method) if objective.is_quadratic else None


def settling_limit(objective: Objective, method: Method) -> float | None:
    """Above it the exact answer repels descent. Adaptive methods, batches and decay have none so simple."""
    applies = method.is_steady and objective.has_answer and objective.steepest_at_answer
    return method.optimizer.stable_limit(objective.steepest_at_answer) if applies else None


def safe_limit(objective: Objective, method: Method) -> float | None:
    """Below it, every step of plain descent lowers the loss, from any start."""
    return 2 / objective.steepest_anywhere if method.is_plain else None


def best_rate(objective: Objective, method: Method) -> float | None:
    """For plain descent: the rate at which the steepest and flattest directions close equally fast."""
    steepest, flattest = objective.curvatures[[0, -1]]
    applies = method.is_plain and objective.is_quadratic
    return float(2 / (steepest + max(flattest, 1e-9 * steepest))) if applies else None


def good_rate(objective: Objective, optimizer: Optimizer, batch_size: int | None, start: Floats) -> float:
    """A round rate that does not overshoot, and is slow enough to watch."""
    if optimizer.stride:
        return round_down(optimizer.stride * (abs(objective.exact(start) - start).max() or 1))
    share = objective.batch_share(batch_size)
    steepest, flattest = share * objective.steepest_anywhere, share * objective.curvatures[-1]
    if batch_size:  # a batch may hold the longest row, and momentum repeats its push
        factor = objective.row_curvature * objective.convention.gradient_factor(batch_size)
        steepest = (steepest + factor * _longest_row(objective) ** 2) * optimizer.speedup
    return round_down(min(1 / steepest, WATCHABLE / optimizer.speedup / flattest))


def _longest_row(objective: Objective) -> float:
    """An upper bound: the length of a row that has the most extreme value of every term."""
    summary, units = objective.observations.summary, objective.units
    extremes = np.maximum(abs(summary.lows - units.shifts), abs(summary.highs - units.shifts)) / units.scales
    return float(np.linalg.norm([units.intercept, *extremes[:-1]]))
