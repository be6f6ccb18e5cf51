"""The same model as a call of scikit-learn or glmnet, with what each needs to reach the exact answer."""

from dataclasses import dataclass

import numpy as np

from gdviz.descent import Descent

Arguments = dict[str, float | bool | str]

# By default, these solvers stop after three or four digits.
TO_THE_END: Arguments = {"tol": 1e-12, "max_iter": 1_000_000}
GLMNET_TO_THE_END: Arguments = {"thresh": 1e-24, "maxit": 10_000_000}
CUT_OFF = 1e10  # near this condition number, LinearRegression begins to drop the flattest direction
TOO_NARROW = 1e6  # past this condition number, solvers that descend may run out of steps


@dataclass(frozen=True)
class Equivalent:
    function: str
    arguments: Arguments
    data: tuple[str, ...] = ()  # what comes before the arguments

    def __str__(self) -> str:
        is_r = self.function == "glmnet"
        values = [f"{name}={_written(value, is_r)}" for name, value in self.arguments.items()]
        return f"{self.function}({', '.join([*self.data, *values])})"


def equivalents(descent: Descent) -> dict[str, Equivalent]:
    """Both write the objective as the half MSE or the log loss, plus a Σ |w| + b Σ w² / 2."""
    objective, rows = descent.objective, descent.design.rows
    per_row = 1 / (objective.convention.gradient_factor(rows) * rows)
    a, b = per_row * objective.penalty.l1, per_row * 2 * objective.penalty.l2
    return {"scikit-learn": _scikit_learn(descent, a, b), "glmnet": _glmnet(descent, a, b)}


def note(descent: Descent) -> str:
    """How to use the calls, and when they may not give gdviz's numbers."""
    objective = descent.objective
    said = ["Give these the rows and the scaled columns that descent works on."]
    if not objective.has_answer:
        said += ["There is no exact answer, so their numbers only show where they stopped."]
    elif objective.collinear.any():
        said += ["With collinear columns, they may give another of the many exact answers."]
    elif objective.condition_number > TOO_NARROW:
        said += ["Their answer is in scaled units. In so narrow a valley, they may stop short of it."]
    else:
        said += ["Their answer is in scaled units."]
    if descent.design.classes and objective.penalty.l1:
        said += ["From version 1.8 of scikit-learn, the argument penalty can be left out."]
    return " ".join(said)


def _scikit_learn(descent: Descent, a: float, b: float) -> Equivalent:
    objective, rows = descent.objective, descent.design.rows
    common: Arguments = {} if descent.settings.intercept else {"fit_intercept": False}
    if descent.design.classes:
        solver: Arguments = {"solver": "newton-cholesky", "tol": TO_THE_END["tol"]}
        if a:  # before version 1.8, l1_ratio is ignored unless the penalty is named
            solver = {"l1_ratio": a / (a + b), "penalty": "elasticnet", "solver": "saga", **TO_THE_END}
        strength = 1 / (rows * (a + b)) if a + b else np.inf
        return Equivalent("LogisticRegression", {"C": strength, **common, **solver})
    if a and b:
        return Equivalent("ElasticNet", {"alpha": a + b, "l1_ratio": a / (a + b), **common, **TO_THE_END})
    if a:
        return Equivalent("Lasso", {"alpha": a, **common, **TO_THE_END})
    if objective.condition_number > CUT_OFF and not objective.collinear.any():
        return Equivalent("Ridge", {"alpha": rows * b, **common, "solver": "svd"})
    return Equivalent("Ridge", {"alpha": rows * b, **common}) if b else Equivalent("LinearRegression", common)


def _glmnet(descent: Descent, a: float, b: float) -> Equivalent:
    objective, arguments = descent.objective, Arguments()
    if descent.design.classes:
        arguments["family"] = "binomial"
    else:  # glmnet always standardizes y, which divides its ridge penalty by the spread of y
        b *= float(
            np.sqrt(objective.null_loss / objective.convention.weight(objective.rows) / objective.rows)
        )
    arguments |= {"alpha": a / (a + b) if a else 0.0, "lambda": a + b, "standardize": False}
    if not descent.settings.intercept:
        arguments["intercept"] = False
    columns = "X" if len(descent.design.terms) > 1 else "cbind(X, 0)"  # it refuses a single column
    return Equivalent("glmnet", arguments | GLMNET_TO_THE_END, (columns, "y"))


def _written(value: float | bool | str, is_r: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper() if is_r else str(value)
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:.12g}" if np.isfinite(value) else 'float("inf")'
