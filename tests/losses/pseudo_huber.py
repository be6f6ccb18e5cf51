"""A loss that gdviz does not have, in one file: a parabola near zero, and straight lines far from it."""

import numpy as np

from gdviz.core.factor import Factor
from gdviz.core.newton import Newton
from gdviz.core.on_rows import OnRows
from gdviz.losses.of_errors import LossOfErrors


class PseudoHuber(LossOfErrors):
    most_curvature, cost = 1.0, 5
    summary = "Pseudo-Huber gives less weight to outliers."

    def value(self, scores, y):
        return np.hypot(1, scores - y) - 1

    def derivative(self, scores, y):
        return (scores - y) / np.hypot(1, scores - y)

    def curvature(self, scores, y):
        return np.hypot(1, scores - y) ** -3

    def objective(self, observations, ols, penalty):
        return OnRows(observations, ols, self, penalty, Newton)

    definitions_tex = (r"r = \sqrt{1 + (X\theta - y)^2}",)
    curvature_tex = r"\operatorname{diag}(r^{-3}) "

    def value_tex(self, rows):
        return rf"{self.factor.tex(rows)} \sum (r - 1)"

    def derivative_tex(self, scores, y):
        return rf"(({scores} - {y}) / r)"

    derivative_code = "({scores} - {y}) / np.sqrt(1 + ({scores} - {y}) ** 2)"

    def value_code(self, X, y, theta, rows):
        return f"np.mean(np.sqrt(1 + ({X} @ {theta} - {y}) ** 2) - 1)"


PSEUDO_HUBER = PseudoHuber("pseudo_huber", "pseudo-Huber loss", Factor())
