"""The loss of linear regression. Courses write it in four ways, which differ only in their factor."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.lasso import Lasso
from gdviz.core.least_squares import LeastSquares
from gdviz.core.library_calls import Equivalent
from gdviz.core.objective import Objective
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols
from gdviz.core.penalty import Penalty
from gdviz.losses.libraries import TO_THE_END, fit_intercept, glmnet, strengths
from gdviz.losses.of_errors import LossOfErrors

CUT_OFF = 1e10  # near this condition number, LinearRegression begins to drop the flattest direction


class SquaredError(LossOfErrors):
    """A row's value is half its squared error, so the factor of the MSE is 2/n."""

    is_quadratic, most_curvature, cost = True, 1.0, 0

    def value(self, scores: Floats, y: Floats) -> Floats:
        return (scores - y) ** 2 / 2

    def derivative(self, scores: Floats, y: Floats) -> Floats:
        return scores - y

    def curvature(self, scores: Floats, y: Floats) -> Floats:
        return np.ones_like(scores)

    def objective(self, observations: Observations, ols: Ols, penalty: Penalty) -> Objective:
        return (Lasso if penalty.l1 else LeastSquares)(observations, ols, self, penalty)

    summary = "MSE is the mean of the squared errors and SSE is their sum."
    answer_label = answer = "OLS"

    @property
    def averaged_form(self) -> str:
        return self.name.replace("sse", "mse")

    curvature_tex = ""

    def value_tex(self, rows: str) -> str:
        return rf"{self.factor.half.tex(rows)} \lVert X\theta - y \rVert^2"

    def derivative_tex(self, scores: str, y: str) -> str:
        return f"({scores} - {y})"

    derivative_code = "{scores} - {y}"

    def value_code(self, X: str, y: str, theta: str, rows: str) -> str:
        return self.factor.half.times(f"np.sum(({X} @ {theta} - {y}) ** 2)", rows)

    def library_calls(self, objective: Objective) -> dict[str, Equivalent]:
        a, b = strengths(objective)
        # glmnet always standardizes y, which divides its ridge penalty by the spread of y.
        spread = float(np.sqrt(objective.total_squares / objective.rows))
        return {
            "scikit-learn": _scikit_learn(objective, a, b),
            "glmnet": glmnet(objective, {}, a, b * spread),
        }


def _scikit_learn(objective: Objective, a: float, b: float) -> Equivalent:
    common, ridge = fit_intercept(objective), objective.rows * b
    if a and b:
        return Equivalent("ElasticNet", {"alpha": a + b, "l1_ratio": a / (a + b), **common, **TO_THE_END})
    if a:
        return Equivalent("Lasso", {"alpha": a, **common, **TO_THE_END})
    if objective.condition_number > CUT_OFF and not objective.collinear.any():
        return Equivalent("Ridge", {"alpha": ridge, **common, "solver": "svd"})
    return Equivalent("Ridge", {"alpha": ridge, **common}) if b else Equivalent("LinearRegression", common)
