"""What each fit leaves unexplained, against the prediction of OLS."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.sampling import some_rows
from gdviz.descent import Descent
from gdviz.scenes.scene import Limits, padded

RESIDUAL_ROWS = 3000
LARGEST_DRAWN = 1e150


@dataclass(frozen=True)
class Residuals:
    """In original units. Those of any fit show the same rows at the same places along the bottom."""

    predicted: Floats
    heights: Floats
    limits: Limits  # they span the residuals of OLS, and grow only if these go beyond them
    rmse: float


@np.errstate(over="ignore", invalid="ignore")
def residuals_of(descent: Descent, theta: Floats) -> Residuals | None:
    """None once the numbers have overflowed."""
    design, units, rows = (
        descent.design,
        descent.objective.units,
        some_rows(descent.design.rows, RESIDUAL_ROWS),
    )
    X, y = units.scale_rows([column[rows] for column in design.columns], design.y[rows])
    of_ols, heights = (y - np.array([descent.path.exact, theta]) @ X.T) * units.scales[-1]
    if not (abs(heights) < LARGEST_DRAWN).all():
        return None
    both, round_off = np.append(of_ols, heights), 1e-9 * np.ptp(design.y[rows])
    limits = padded(min(both.min(), -round_off), max(both.max(), round_off))
    rmse = descent.objective.measures(theta, units.original)["RMSE"]
    return Residuals(design.y[rows] - of_ols, heights, limits, rmse)
