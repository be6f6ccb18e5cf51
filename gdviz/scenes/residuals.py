"""What each fit leaves unexplained, against the prediction of the exact answer."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.sampling import some_rows
from gdviz.scenes.scene import Limits, padded
from gdviz.text import number

RESIDUAL_ROWS = 3000
LARGEST_DRAWN = 1e150


@dataclass(frozen=True)
class Residuals:
    """In original units. Those of any fit show the same rows at the same places along the bottom."""

    predicted: Floats
    heights: Floats
    limits: Limits  # they span the exact residuals, and grow only if these go beyond them
    measure: str  # how well it fits, such as "RMSE 0.86"


@np.errstate(over="ignore", invalid="ignore")
def residuals_of(objective: Objective, theta: Floats) -> Residuals | None:
    """None once the numbers have overflowed. With no exact answer, the fit is set against itself."""
    rows, units = some_rows(objective.rows, RESIDUAL_ROWS), objective.units
    y = objective.observations.y[rows]
    X, _ = units.scale_rows([column[rows] for column in objective.observations.columns], y)
    reference = objective.exact(np.zeros(len(theta))) if objective.has_answer else theta
    scores = np.array([reference, theta]) @ X.T
    predicted = objective.loss_function.predict(scores) * units.scales[-1] + units.shifts[-1]
    both = y - predicted
    if not (abs(both) < LARGEST_DRAWN).all():
        return None
    round_off = 1e-9 * np.ptp(y)
    limits = padded(min(both.min(), -round_off), max(both.max(), round_off))
    name, value = next(iter(objective.measures(theta, units.original).items()))
    return Residuals(predicted[0], both[1], limits, f"{name} {number(value)}")
