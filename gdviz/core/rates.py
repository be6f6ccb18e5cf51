"""The learning rates that matter for an objective and a method."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.blow_up import blows_up, loss_at_outset
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.optimizers import Optimizer
from gdviz.core.rounding import round_down

WATCHABLE = 0.05  # in a round valley, close this share of the distance in a step, not all of it
SURELY_STABLE = 1.5  # times a cautious rate: a step only grows from twice the rate at which it overshoots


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


def good_rate(
    objective: Objective, optimizer: Optimizer, batch_size: int | None, start: Floats, seed: int
) -> float:
    """A round rate that does not blow up, and is slow enough to watch.

    Stored links and courses that give no rate get this one, so a usual rate that works must not change.
    """
    if optimizer.stride:
        usual = round_down(optimizer.stride * (abs(objective.exact(start) - start).max() or 1))
        cautious = _short_stride(objective, optimizer, start)
    else:
        usual = _without_overshoot(objective, optimizer, batch_size, batch_size)
        last_batch = batch_size and (objective.rows % batch_size or batch_size)
        cautious = _without_overshoot(objective, optimizer, batch_size, last_batch)
    is_in_doubt = usual > SURELY_STABLE * cautious
    method = Method(optimizer, usual, batch_size=batch_size, seed=seed)
    return cautious if is_in_doubt and blows_up(objective, method, start) else usual


def _without_overshoot(
    objective: Objective, optimizer: Optimizer, batch_size: int | None, fewest_rows: int | None
) -> float:
    """Also in a batch of `fewest_rows`. Under an averaged loss, the fewer rows, the harder each pulls."""
    share = objective.batch_share(batch_size)
    steepest, flattest = share * objective.steepest_anywhere, share * objective.curvatures[-1]
    if fewest_rows:  # a batch may hold the longest row, and momentum repeats its push
        factor = objective.loss_function.most_curvature * objective.loss_function.factor.on(fewest_rows)
        steepest = (steepest + factor * _longest_row(objective) ** 2) * optimizer.speedup
    return round_down(min(1 / steepest, WATCHABLE / optimizer.speedup / flattest))


def _short_stride(objective: Objective, optimizer: Optimizer, start: Floats) -> float:
    """An adaptive step moves every coefficient about equally far, however steep the valley is.

    At this rate such a step, straight up the steepest side, adds no more than the loss at the outset.
    """
    first_step = optimizer.at_rest().update(np.zeros(len(start)), np.ones(len(start)), rate=1, step=1)
    longest = np.sqrt(2 * loss_at_outset(objective, start) / objective.steepest_anywhere)
    return round_down(float(longest / max(np.linalg.norm(first_step), np.sqrt(len(start)))))


def _longest_row(objective: Objective) -> float:
    """An upper bound: the length of a row that has the most extreme value of every term."""
    summary, units = objective.observations.summary, objective.units
    extremes = np.maximum(abs(summary.lows - units.shifts), abs(summary.highs - units.shifts)) / units.scales
    return float(np.linalg.norm([units.intercept, *extremes[:-1]]))
