"""One step on a parabola, drawn and worked out: the tangent's slope is the gradient."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.loop import objective_gradient
from gdviz.descent import Descent
from gdviz.scenes.plane import Plane
from gdviz.text import exact, number


def has_tangent(descent: Descent, plane: Plane) -> bool:
    """Only then is each step on view just the rate times the gradient."""
    return plane.is_parabola and plane.is_as_descent_sees_it and descent.jumps


@np.errstate(over="ignore", invalid="ignore")
def gradients_at(descent: Descent, thetas: Floats) -> Floats:
    return objective_gradient(descent.objective, thetas, descent.objective.all_rows)[:, 0]


def working(descent: Descent, gradient: float) -> str:
    if not np.isfinite(gradient):
        return "The gradient has overflowed."
    if not descent.steps:
        return f"gradient = slope of the tangent = {_signed(gradient)}"
    rate = descent.method.rate
    return f"step = −rate × gradient = −{exact(rate)} × ({_signed(gradient)}) = {_signed(-rate * gradient)}"


def _signed(value: float) -> str:
    return f"{'−' if value < 0 else '+' if value else ''}{number(abs(value), 3)}"
