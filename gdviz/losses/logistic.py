"""The loss of logistic regression: the mean cross-entropy of the probabilities σ(X θ)."""

from typing import ClassVar

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.library_calls import Equivalent
from gdviz.core.loss import Loss
from gdviz.core.objective import Objective
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols
from gdviz.core.on_rows import OnRows
from gdviz.core.penalty import Penalty
from gdviz.core.scaling import Units
from gdviz.losses.libraries import TO_THE_END, fit_intercept, glmnet, strengths
from gdviz.losses.separation import NewtonForClasses


class Logistic(Loss):
    """A row's margin is its score with the sign of its class, so it is positive on the right side."""

    predicts_classes = is_likelihood = True
    most_curvature = 1 / 4  # the steepest slope of σ
    cost = 20

    def predict(self, scores: Floats) -> Floats:
        return 0.5 + 0.5 * np.tanh(0.5 * scores)  # this is 1 / (1 + e^−score), but cannot overflow

    def value(self, scores: Floats, y: Floats) -> Floats:
        return np.asarray(np.logaddexp(0, scores) - y * scores)

    def derivative(self, scores: Floats, y: Floats) -> Floats:
        return self.predict(scores) - y

    def curvature(self, scores: Floats, y: Floats) -> Floats:
        return self.predict(scores) * self.predict(-scores)

    def objective(self, observations: Observations, ols: Ols, penalty: Penalty) -> Objective:
        return OnRows(observations, ols, self, penalty, NewtonForClasses)

    def total(self, thetas: Floats, X: Floats, y: Floats) -> Floats:
        """A row costs log(1 + e^−|margin|), plus |margin| if it is on the wrong side."""
        margins = thetas @ (X.T * (2 * y - 1))
        factors = 1 + np.exp(-abs(margins))  # one logarithm of their product is much quicker. 2¹⁰⁰⁰ fits
        return np.asarray(np.log(factors.prod(axis=-1)) - margins.clip(max=0).sum(axis=-1))

    def parabola(self, scores: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
        """From the probability of the wrong class, which keeps its digits however small it is."""
        signs = 2 * y - 1
        margins = signs * scores
        small = np.exp(-abs(margins))
        wrong = np.maximum(small, margins < 0) / (1 + small)
        return np.log1p(small) - np.minimum(margins, 0), -signs * wrong, wrong * (1 - wrong)

    def without_features(self, y: Floats, intercept: bool) -> float:
        share = y.mean() if intercept else np.float64(0.5)
        return float(self.value(np.log(share / (1 - share)), np.asarray(share)))

    def measures(self, objective: Objective, theta: Floats, units: Units) -> dict[str, float]:
        X, y, _ = objective.all_rows
        return {"Accuracy": float(np.mean((X @ theta > 0) == y)) if np.isfinite(theta).all() else np.nan}

    summary = "Logistic predicts a probability."
    answer_label, answer = "max. likelihood", "the maximum-likelihood answer"
    in_a_menu, in_a_sentence = "logistic, for classes", "logistic loss"

    def why_no_minimum(self, least_loss: float, positive: str) -> str:
        but = ", apart from rows that lie right on it" if least_loss else ""
        return (
            f"A boundary splits {positive} from the other rows without a mistake{but}, so the classes are "
            "separable: larger weights along it always lower the loss, and descent has nowhere to arrive."
        )

    definitions_tex = (r"p = \sigma(X\theta) = 1 / (1 + e^{-X\theta})",)
    curvature_tex = r"\operatorname{diag}(p(1 - p)) "

    def value_tex(self, rows: str) -> str:
        return rf"-{self.factor.tex(rows)} \sum [y \log p + (1 - y) \log(1 - p)]"

    def derivative_tex(self, scores: str, y: str) -> str:
        return rf"(\sigma({scores}) - {y})"

    functions_code: ClassVar = {
        "python": [
            "def sigmoid(scores):",
            "    return 0.5 + 0.5 * np.tanh(scores / 2)  # 1 / (1 + exp(-scores)), with no overflow",
            "",
            "def log_loss(X, y, theta):",
            "    return np.mean(np.logaddexp(0, (1 - 2 * y) * (X @ theta)))",
        ],
        "r": [
            "sigmoid <- plogis  # 1 / (1 + exp(-score))",
            "log_loss <- function(X, y, theta) -mean(plogis((2 * y - 1) * X %*% theta, log.p = TRUE))",
        ],
    }
    derivative_code = "sigmoid({scores}) - {y}"
    totals_code: ClassVar = {"right": "np.mean((X @ {theta} > 0) == y)"}
    measures_code: ClassVar = {"Accuracy": "right"}

    def value_code(self, X: str, y: str, theta: str, rows: str) -> str:
        return f"log_loss({X}, {y}, {theta})"

    def library_calls(self, objective: Objective) -> dict[str, Equivalent]:
        a, b = strengths(objective)
        return {
            "scikit-learn": _scikit_learn(objective, a, b),
            "glmnet": glmnet(objective, {"family": "binomial"}, a, b),
        }


def _scikit_learn(objective: Objective, a: float, b: float) -> Equivalent:
    model = {"C": 1 / (objective.rows * (a + b)) if a + b else np.inf, **fit_intercept(objective)}
    if not a:
        return Equivalent(
            "LogisticRegression", model | {"solver": "newton-cholesky", "tol": TO_THE_END["tol"]}
        )
    return Equivalent(
        "LogisticRegression",
        model | {"l1_ratio": a / (a + b), "penalty": "elasticnet", "solver": "saga", **TO_THE_END},
        advice="From version 1.8 of scikit-learn, the argument penalty can be left out.",
    )
