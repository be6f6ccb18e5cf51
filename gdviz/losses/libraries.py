"""What the calls of scikit-learn and glmnet have in common, whatever the loss."""

from gdviz.core.library_calls import Arguments, Equivalent
from gdviz.core.objective import Objective

# By default, these solvers stop after three or four digits.
TO_THE_END: Arguments = {"tol": 1e-12, "max_iter": 1_000_000}
GLMNET_TO_THE_END: Arguments = {"thresh": 1e-24, "maxit": 10_000_000}


def strengths(objective: Objective) -> tuple[float, float]:
    """a and b. Both libraries minimize the mean of the rows' values, plus a Σ |w| + b Σ w² / 2."""
    per_row = 1 / (objective.factor * objective.rows)
    return per_row * objective.penalty.l1, per_row * 2 * objective.penalty.l2


def fit_intercept(objective: Objective) -> Arguments:
    """For scikit-learn."""
    return {} if objective.units.intercept else {"fit_intercept": False}


def glmnet(objective: Objective, family: Arguments, a: float, b: float) -> Equivalent:
    arguments = family | {"alpha": a / (a + b) if a else 0.0, "lambda": a + b, "standardize": False}
    if not objective.units.intercept:
        arguments["intercept"] = False
    columns = "X" if objective.is_slope.sum() > 1 else "cbind(X, 0)"  # it refuses a single column
    return Equivalent("glmnet", arguments | GLMNET_TO_THE_END, (columns, "y"))
