"""What the constants of a theory say. People type round numbers, so an odd one hides a factor."""

import numpy as np

from gdviz.core.objective import Objective
from gdviz.explain.check.methods import ADAPTIVE, CHANGING, PLAIN
from gdviz.explain.check.theory import Theory

# Each is a share: how far a fitted constant may be from the one that it is taken for.
AS_STATED = 0.01
AS_ROUND = 1e-4  # far closer, as many numbers are near some round one
AS_FACTOR = 0.002  # closer than the factors of neighbouring numbers of columns are to each other
AS_LEFT_OVER = 0.01

FEWEST_ROWS = 10  # with no more, one over the rows is too like a momentum to be called a bug


def has_typed_rate(theory: Theory, stated: float | None) -> bool:
    """Under some usual form of the loss, its rate is the stated one, or else a round number."""
    method, rows = theory.method, theory.log.table.count
    if method is CHANGING:
        return False
    batch = method.batch_size or rows
    # The gradient may be averaged or summed, over a batch or all rows, and the momentum may be an average.
    forms = np.array([1, batch, batch / rows, 1 - theory.momentum])
    factors = np.ones(1) if method in ADAPTIVE else np.outer(forms, [1, 0.5]).ravel()
    rates = theory.rate / factors
    if stated:
        return bool(min(abs(rates / stated - 1)) < AS_STATED)
    averaged = rates[:2]  # among all forms, some would be round by chance
    return bool(min(distance_from_round(rate) for rate in averaged) < AS_ROUND / method.stride)


def distance_from_round(value: float) -> float:
    """From the nearest number of two digits, as a share."""
    return abs(float(f"{value:.2g}") / value - 1)


def wrong_factor(theory: Theory, factor: float, objective: Objective) -> str | None:
    """The mistake that makes plain steps so many times as long as the stated rate would, if one does."""
    if theory.method is not PLAIN:
        return None
    rows, widths = objective.rows, (len(objective.terms), int(objective.is_slope.sum()))
    causes = {1 / rows: "averaged_twice"} | {rows / width: "divided_by_columns" for width in widths}
    for size, cause in causes.items():
        if min(abs(factor / size - 1), abs(2 * factor / size - 1)) < AS_FACTOR:
            return cause
    return None


def is_momentum_left_over(theory: Theory) -> bool:
    """If a sum is not cleared, the last average stays in it and is divided by the rows again."""
    rows = theory.log.table.count
    is_one_over_rows = abs(theory.momentum * rows - 1) < AS_LEFT_OVER
    return theory.method.optimizer == "momentum" and rows > FEWEST_ROWS and is_one_over_rows
