"""The same penalty in the conventions of scikit-learn and glmnet."""

from dataclasses import dataclass

import numpy as np

from gdviz.descent import Descent

NOTE = "Give these the rows and the scaled columns that descent works on. Their answer is in scaled units."


@dataclass(frozen=True)
class Equivalent:
    function: str
    arguments: dict[str, float | bool | str]

    def __str__(self) -> str:
        is_r = self.function == "glmnet"
        values = [f"{name}={_written(value, is_r)}" for name, value in self.arguments.items()]
        return f"{self.function}({', '.join(['X', 'y', *values] if is_r else values)})"


def equivalents(descent: Descent) -> dict[str, Equivalent]:
    """Both write the objective as the half MSE or the log loss, plus a Σ |w| + b Σ w² / 2."""
    objective, rows = descent.objective, descent.design.rows
    per_row = 1 / (objective.convention.gradient_factor(rows) * rows)
    a, b = per_row * objective.penalty.l1, per_row * 2 * objective.penalty.l2
    return {"scikit-learn": _scikit_learn(descent, a, b), "glmnet": _glmnet(descent, a, b)}


def _scikit_learn(descent: Descent, a: float, b: float) -> Equivalent:
    rows = descent.design.rows
    common: dict[str, float | bool | str] = {} if descent.settings.intercept else {"fit_intercept": False}
    if descent.design.classes:
        if a:
            common = {"l1_ratio": a / (a + b), "solver": "saga", **common}
        return Equivalent("LogisticRegression", {"C": 1 / (rows * (a + b)) if a + b else np.inf, **common})
    if a and b:
        return Equivalent("ElasticNet", {"alpha": a + b, "l1_ratio": a / (a + b), **common})
    if a:
        return Equivalent("Lasso", {"alpha": a, **common})
    return Equivalent("Ridge", {"alpha": rows * b, **common}) if b else Equivalent("LinearRegression", common)


def _glmnet(descent: Descent, a: float, b: float) -> Equivalent:
    objective, arguments = descent.objective, dict[str, float | bool | str]()
    if descent.design.classes:
        arguments["family"] = "binomial"
    else:  # glmnet always standardizes y, which divides its ridge penalty by the spread of y
        b *= float(
            np.sqrt(objective.null_loss / objective.convention.weight(objective.rows) / objective.rows)
        )
    arguments |= {"alpha": a / (a + b) if a else 0.0, "lambda": a + b, "standardize": False}
    if not descent.settings.intercept:
        arguments["intercept"] = False
    return Equivalent("glmnet", arguments)


def _written(value: float | bool | str, is_r: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper() if is_r else str(value)
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:.7g}" if np.isfinite(value) else "np.inf"
