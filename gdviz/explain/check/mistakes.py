"""The mistakes that have a name. Each is what a program uses in place of the gradient g."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from gdviz.cache import cached_property
from gdviz.core.arrays import Floats
from gdviz.core.loop import loss_gradient
from gdviz.core.loss import Loss
from gdviz.core.objective import Objective
from gdviz.losses import MSE


@dataclass(frozen=True, eq=False)
class Rows:
    """X and y, or the few rows that stand in for them. `ones` is how a column of ones looks there."""

    X: Floats
    y: Floats
    ones: Floats
    count: int
    loss: Loss = MSE

    @property
    def factor(self) -> float:
        return self.loss.factor.on(self.count)

    @cached_property
    def steepest(self) -> float:
        """The greatest curvature, without the slope of any sigmoid."""
        return float(np.linalg.norm(self.factor * self.X.T @ self.X, 2))

    @cached_property
    def means(self) -> Floats:
        return np.asarray(self.ones @ self.X / self.count)

    @cached_property
    def pull_of_the_target(self) -> Floats:
        """The part of the gradient that comes from y about its mean."""
        centred = self.y - self.ones * (self.ones @ self.y) / self.count
        return np.asarray(centred @ self.X * self.factor)

    def batch(self, step: int, size: int) -> "Rows":
        at = step % -(-len(self.y) // size) * size  # a new pass begins after the last batch
        X, y = self.X[at : at + size], self.y[at : at + size]
        return Rows(X, y, self.ones[: len(y)], len(y), self.loss)

    def gradient(self, thetas: Floats) -> Floats:
        """The true one, at a whole stack of coefficients."""
        return loss_gradient(self.loss, thetas, (self.X, self.y, self.factor))


def rows_of(objective: Objective) -> Rows:
    return Rows(*objective.observations.scaled(objective.units), np.ones(objective.rows), objective.rows)


def stand_ins(objective: Objective) -> Rows:
    """The few rows that have the same squared errors."""
    return Rows(
        objective.ols.A, objective.ols.z, objective.observations.summary.triangle[:, 0], objective.rows
    )


@dataclass(frozen=True)
class Mistake:
    cause: str
    formula: Callable[..., Floats]  # of the rows, θ, the true gradient there, and the rate
    is_gradient: bool = True  # it needs neither the rate nor the earlier steps
    remembers: bool = False
    gradients: int = 0  # that the formula takes at new points

    def move(self, rows: Rows, thetas: Floats, rate: float) -> Floats:
        return -rate * self.formula(rows, thetas, rows.gradient(thetas), rate)

    def jump(self, rows: Rows, thetas: Floats, rate: float, *steps: int) -> Floats:
        """A step on squared errors is a matrix times (θ, 1), so many steps are a power of that matrix."""
        corners = np.eye(thetas.shape[-1] + 1)[:, :-1]  # a unit along each axis, then zero
        moves = self.move(rows, corners, rate)
        step = np.eye(len(corners))
        step[:, :-1] += np.vstack([moves[:-1] - moves[-1], moves[-1]])
        powers = [np.linalg.matrix_power(step, count)[:, :-1] for count in steps]
        return np.vstack([thetas @ power[:-1] + power[-1] for power in powers])


def _sequential(turns: list[slice], rows: Rows, theta: Floats, g: Floats, rate: float) -> Floats:
    g, theta = g.copy(), theta.copy()
    for before, turn in pairwise(turns):
        theta[..., before] -= rate * g[..., before]
        g[..., turn] = rows.gradient(theta)[..., turn]
    return g


def _broadcast(is_summed: bool, is_across: bool, rows: Rows, theta: Floats, g: Floats, rate: float) -> Floats:
    """An n × n table of errors acts as if the target, or else the prediction, were its own mean."""
    lost = rows.pull_of_the_target
    mean = g[..., :1] * rows.means - lost if is_across else g + lost
    return mean * rows.count if is_summed else mean


def _intercept_times(factor: float, g: Floats) -> Floats:
    return np.concatenate([factor * g[..., :1], g[..., 1:]], axis=-1)


def mistakes(terms: int, intercept: bool) -> list[Mistake]:
    """Those that a model of this shape allows. The intercept is the first term."""
    each = [slice(term, term + 1) for term in range(terms)]
    orders = [each, each[1:] + each[:1], [each[0], slice(1, None)], [slice(1, None), each[0]]]
    of_any_model = [
        Mistake("wrong_sign", lambda rows, theta, g, rate: -g),
        Mistake("overwritten", lambda rows, theta, g, rate: g + theta / rate, is_gradient=False),
        Mistake("gradient_not_cleared", lambda rows, theta, g, rate: g.cumsum(0), False, remembers=True),
        Mistake("stale_gradient", lambda rows, theta, g, rate: 0 * g + g[0], False, remembers=True),
        Mistake("summed_terms", lambda rows, theta, g, rate: 0 * g + g.sum(axis=-1, keepdims=True)),
        *(
            Mistake("sequential_update", partial(_sequential, turns), False, gradients=len(turns) - 1)
            for turns in orders
        ),
        *(Mistake("broadcast", partial(_broadcast, is_summed, False)) for is_summed in (False, True)),
    ]
    of_the_intercept = [
        Mistake("no_intercept", lambda rows, theta, g, rate: _intercept_times(0, g)),
        Mistake(
            "unused_intercept",
            lambda rows, theta, g, rate: rows.gradient(_intercept_times(0, theta)),
            gradients=1,
        ),
        Mistake("double_intercept", lambda rows, theta, g, rate: _intercept_times(2, g)),
        Mistake("summed_intercept", lambda rows, theta, g, rate: _intercept_times(rows.count, g)),
        Mistake(
            "summed_slopes", lambda rows, theta, g, rate: _intercept_times(1 / rows.count, rows.count * g)
        ),
        Mistake("missing_x", lambda rows, theta, g, rate: 0 * g + g[..., :1]),
        Mistake("x_in_intercept", lambda rows, theta, g, rate: np.concatenate([g[..., 1:2], g[..., 1:]], -1)),
        *(Mistake("broadcast", partial(_broadcast, is_summed, True)) for is_summed in (False, True)),
    ]
    return of_any_model + of_the_intercept if intercept else of_any_model


RIGHT = Mistake("", lambda rows, theta, g, rate: g)
NOT_CLEARED = Mistake("gradient_not_cleared", RIGHT.formula)  # for a method that does the adding up itself
ADVICE = {  # what the program does, and the corrected line
    "wrong_sign": ("steps uphill", "theta -= rate * gradient, with error = prediction - y"),
    "overwritten": ("replaces the coefficients by the step, as =- does", "theta -= rate * gradient"),
    "gradient_not_cleared": ("adds each gradient to the last", "gradient = 0, or zero_grad(), in each step"),
    "stale_gradient": ("works out its gradient only once", "error = {error}, inside the loop"),
    "sequential_update": ("updates the coefficients one after another", "theta -= rate * gradient, at once"),
    "broadcast": ("subtracts shapes (n, 1) and (n,), giving n × n", "error = prediction.ravel() - y.ravel()"),
    "no_intercept": ("has no intercept, or never updates it", "b -= rate * {times}error.mean()"),
    "unused_intercept": ("leaves the intercept out of its prediction", "{scores} = X @ w + b"),
    "double_intercept": (
        "moves the intercept twice as far as is due",
        "b -= rate * {times}error.mean(), once",
    ),
    "summed_intercept": (
        "sums the intercept's gradient but averages the slopes'",
        "db = {times}error.mean()",
    ),
    "summed_slopes": (
        "sums the slopes' gradient but averages the intercept's",
        "dw = {times}X.T @ error / n",
    ),
    "missing_x": ("leaves x out of the slopes' gradient", "dw = {times}X.T @ error / n"),
    "x_in_intercept": ("gives the intercept a slope's gradient", "db = {times}error.mean()"),
    "summed_terms": ("adds the gradients of all terms into one number", "gradient = {times}X.T @ error / n"),
    "averaged_twice": ("divides by the number of rows twice", "gradient = {times}X.T @ error / n"),
    "divided_by_columns": ("divides by the number of columns, not of rows", "n = X.shape[0]"),
}


def advice(cause: str, loss: Loss) -> str:
    does, line = ADVICE[cause]
    blanks = {
        "error": loss.derivative_code.format(scores="X @ theta", y="y"),
        "times": "" if loss.factor.above == 1 else f"{loss.factor.above} * ",
        "scores": "scores" if loss.predicts_classes else "prediction",
    }
    return f"Your program {does}. Write: {line.format(**blanks)}."
