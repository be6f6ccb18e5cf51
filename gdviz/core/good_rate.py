"""A round learning rate that suits a problem and a method."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.losses import Loss
from gdviz.core.optimizers import Knobs, Optimizer
from gdviz.core.problem import Problem
from gdviz.core.rounding import round_down

WATCHABLE = 0.05  # in a round valley, close this share of the distance in a step, not all of it


def good_rate(
    problem: Problem,
    loss: Loss,
    optimizer: Optimizer,
    knobs: Knobs,
    batch_size: int | None,
    distances: Floats,
) -> float:
    """`distances` are how far each coefficient starts from OLS."""
    if optimizer.stride:
        return round_down(optimizer.stride * (distances.max() or 1))
    rows = batch_size or problem.rows
    factor = loss.gradient_factor(rows)
    steepest, flattest = factor * rows / problem.rows * problem.valley.steepness[[0, -1]] ** 2
    if batch_size:  # a batch may hold the longest row, and momentum repeats its push
        steepest = (steepest + factor * _longest_row(problem) ** 2) / (1 - knobs.momentum)
    return round_down(min(1 / steepest, WATCHABLE * (1 - knobs.momentum) / flattest))


def _longest_row(problem: Problem) -> float:
    """An upper bound: the length of a row that has the most extreme value of every term."""
    summary, units = problem.summary, problem.units
    extremes = np.maximum(abs(summary.lows - units.shifts), abs(summary.highs - units.shifts)) / units.scales
    return float(np.linalg.norm([units.intercept, *extremes[:-1]]))
