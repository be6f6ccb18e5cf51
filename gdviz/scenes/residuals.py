"""What each fit leaves unexplained, against the prediction of the exact answer."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.sampling import some_rows
from gdviz.descent import Descent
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
def residuals_of(descent: Descent, theta: Floats) -> Residuals | None:
    """None once the numbers have overflowed. With no exact answer, the fit is set against itself."""
    design, objective = descent.design, descent.objective
    rows, reference = (
        some_rows(design.rows, RESIDUAL_ROWS),
        descent.path.exact if objective.has_answer else theta,
    )
    predicted = descent.predictions(np.array([reference, theta]), [column[rows] for column in design.columns])
    both = design.y[rows] - predicted
    if not (abs(both) < LARGEST_DRAWN).all():
        return None
    round_off = 1e-9 * np.ptp(design.y[rows])
    limits = padded(min(both.min(), -round_off), max(both.max(), round_off))
    name, value = next(iter(objective.measures(theta, objective.units.original).items()))
    return Residuals(predicted[0], both[1], limits, f"{name} {number(value)}")
