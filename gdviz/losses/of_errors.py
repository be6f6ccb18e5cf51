"""What losses have in common whose score is the prediction itself, so that a row's error is score − y."""

from typing import ClassVar

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.loss import Loss
from gdviz.core.objective import Objective
from gdviz.core.scaling import Units


class LossOfErrors(Loss):
    def predict(self, scores: Floats) -> Floats:
        return scores

    def without_features(self, y: Floats, intercept: bool) -> float:
        return float(self.value(np.full(len(y), y.mean() if intercept else 0.0), y).mean())

    def measures(self, objective: Objective, theta: Floats, units: Units) -> dict[str, float]:
        rmse = objective.rmse(theta)
        unexplained = np.square(rmse) * objective.rows / objective.total_squares
        # Without an intercept it is another measure, which cannot be compared with the usual one.
        r_squared = "R²" if objective.units.intercept else "R² (uncentred)"
        return {
            "RMSE": float(rmse * objective.units.scales[-1] / units.scales[-1]),
            r_squared: float(1 - unexplained),
        }

    totals_code: ClassVar = {"sse": "np.sum((X @ {theta} - y) ** 2)"}
    measures_code: ClassVar = {
        "RMSE": "np.sqrt(sse / n){rescaled}",
        "R squared{uncentred}": "1 - sse / {total_squares}",
    }
