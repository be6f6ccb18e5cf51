"""What descent minimizes: a loss with its penalty, on some rows, with its curvature and the exact answer.

Coefficients are in `units`, the scaled ones that descent works in. `thetas` is one set or a stack of them.
"""

from abc import ABC, abstractmethod

import numpy as np

from gdviz.cache import cached_method, cached_property
from gdviz.core.arrays import Flags, Floats
from gdviz.core.collinearity import ROUND_OFF
from gdviz.core.cost import Cost
from gdviz.core.loss import Loss
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols
from gdviz.core.optimality import Valley
from gdviz.core.penalty import Penalty, soft_threshold
from gdviz.core.scaling import Units
from gdviz.errors import InputError
from gdviz.text import quoted

Batch = tuple[Floats, Floats, float]  # X, y, and the factor of the loss on so many rows

EXACTNESS = 0.1  # an exact answer must be ten times closer to the least loss than descent has to come


class Objective(ABC):
    least_loss: float  # that of the exact answer
    null_loss: float  # that of a model without features
    is_quadratic = False  # if it is, limits and forecasts are exact, and plain descent can jump
    has_minimum = True  # if not, the loss falls for ever, and `exact` is only a point on the way

    # The shape of the valley at the exact answer, without l1. Directions that are exactly flat are left out.
    curvatures: Floats  # the eigenvalues of the Hessian, the steepest first
    directions: Floats  # its eigenvectors, one a row
    root: Floats  # A, for which A' A is the Hessian
    inverse_root: Floats  # R, for which R' R is the inverse of the Hessian
    collinear: Flags  # the terms whose exact values are not unique
    solved_for: list[int]  # the terms, less any that the answer leaves out as others reproduce them
    steepest_anywhere: float  # no curvature is greater, whatever the coefficients
    steepest_at_answer: float  # among the terms that l1 does not hold at zero

    def __init__(self, observations: Observations, ols: Ols, loss: Loss, penalty: Penalty) -> None:
        self.observations, self.loss_function, self.penalty = observations, loss, penalty
        self.ols, self.units = ols, ols.units  # `ols` is the unpenalized straight line, whatever the model
        self.factor, self.terms = loss.factor.on(self.rows), observations.terms(ols.units.intercept)
        self.label = penalty.name if penalty else loss.answer_label  # of the exact answer, for a legend
        self.answer = f"the {penalty.name} answer" if penalty else loss.answer  # the same within a sentence
        self.is_slope = np.arange(len(ols.solution)) >= ols.units.intercept
        self._l2_slope: Floats = np.where(self.is_slope, 2 * penalty.l2, 0.0)
        self._l1_slope: Floats = np.where(self.is_slope, penalty.l1, 0.0)

    @property
    @abstractmethod
    def all_rows(self) -> Batch:
        """The batch of a step that sees every row."""

    @abstractmethod
    def derivatives(self, theta: Floats, units: Units) -> Floats:
        """Those of the loss on `all_rows`, worked out from coefficients and columns in these units."""

    def ridge_gradient(self, theta: Floats, batch: Batch) -> Floats:
        return self._penalty_share(batch) * self._l2_slope * theta

    def shrink(self, theta: Floats, reach: Floats | float, batch: Batch) -> Floats:
        """The proximal step for l1, where a gradient of 1 would move the coefficients by `reach`."""
        return soft_threshold(theta, reach * self._penalty_share(batch) * self._l1_slope)

    @abstractmethod
    def excess_loss(self, thetas: Floats) -> Floats:
        """The loss above the least. It is never negative or NaN."""

    @abstractmethod
    def loss_on(self, observations: Observations, thetas: Floats) -> Floats:
        """The loss on any rows, without the penalty. It is never NaN."""

    @abstractmethod
    def exact(self, start: Floats) -> Floats:
        """The coefficients of least loss. If there are many, those that descent would reach from `start`."""

    @abstractmethod
    def visible(self, changes: Floats) -> Floats:
        """A change in coefficients, less the part that only leads from one exact answer to another."""

    @abstractmethod
    def error_root(self) -> Floats:
        """R, for which R' R is the covariance of the exact coefficients. With a penalty, a yardstick only."""

    @abstractmethod
    def standard_errors(self, units: Units) -> Floats:
        """NaN where there is none, as with any penalty."""

    @abstractmethod
    def closeness(self) -> tuple[float, Floats]:
        """The excess loss that counts as none, and a root like `error_root` for mere round-off."""

    @cached_property
    def has_answer(self) -> bool:
        """Whether there is a minimum, and it could be computed."""
        return self.has_minimum and self.is_minimum(self.exact(np.zeros(len(self.is_slope))))

    def is_minimum(self, theta: Floats) -> bool:
        """Whether it meets the optimality conditions, both as it is and when put in original units."""
        return bool(np.isfinite(theta).all()) and self._is_minimum(tuple(theta))

    @cached_method(2)
    @np.errstate(over="ignore", invalid="ignore")
    def _is_minimum(self, values: tuple[float, ...]) -> bool:
        theta, allowed = np.array(values), EXACTNESS * self.closeness()[0]
        both = self.units, self.units.original
        return all(self.valley(theta, units).depth() <= allowed for units in both)

    def valley(self, theta: Floats, units: Units) -> Valley:
        """The shape of the loss at an exact answer, with its gradient taken afresh in these units."""
        X, _, factor = self.all_rows
        derivatives, ridge = self.derivatives(self.units.convert(theta, units), units), self._l2_slope * theta
        # A column's round-off goes with its length as it was given, before any centring.
        given = (self.observations.summary.lengths / self.units.scales)[:-1]
        given = np.append(np.sqrt(self.rows), given) if self.units.intercept else given
        noise = ROUND_OFF * (factor * given * np.linalg.norm(derivatives) + abs(ridge))
        lengths = np.sqrt(factor * given**2 + self._l2_slope)
        parts = theta, factor * (derivatives @ X) + ridge, self.root, self._l1_slope, lengths, noise
        return Valley(*(part[..., self.solved_for] for part in parts))

    def nearby_excess(self, thetas: Floats) -> Floats:
        """`excess_loss` close to the exact answer, at a cost that does not grow with the rows."""
        return self.excess_loss(thetas)

    def loss(self, thetas: Floats) -> Floats:
        return self.least_loss + self.excess_loss(thetas)

    def holdout_loss(self, thetas: Floats) -> Floats:
        assert self.observations.held_out
        return self.loss_on(self.observations.held_out, thetas)

    def penalty_of(self, thetas: Floats) -> Floats:
        return self.penalty.of(thetas[..., self.is_slope])

    @np.errstate(over="ignore", invalid="ignore")
    def measures(self, theta: Floats, units: Units) -> dict[str, float]:
        return self.loss_function.measures(self, theta, units)

    def units_named(self, name: str) -> Units:
        if name not in ("original", "scaled"):
            raise InputError(f"There are no units {quoted(name)}. Choose original or scaled.")
        return self.units if name == "scaled" else self.units.original

    def in_units(self, thetas: Floats, name: str) -> Floats:
        return thetas if name == "scaled" else self.units.convert(thetas, self.units_named(name))

    def rmse(self, theta: Floats) -> float:
        """Of X θ as a prediction of y."""
        return float(np.sqrt((self.ols.residual_squares + self.ols.excess_squares(theta)) / self.rows))

    @property
    def total_squares(self) -> float:
        """Those of y. As in R, a model without an intercept is compared with zero and not with the mean."""
        summary = self.observations.summary
        total = (summary.spreads if self.units.intercept else summary.lengths)[-1]
        return float((total / self.units.scales[-1]) ** 2)

    @property
    def held_rows(self) -> int:
        return len(self.observations.held_out.y) if self.observations.held_out else 0

    def cost(self, rows: int | None = None) -> Cost:
        """Of a step on so many rows, or else on all."""
        return Cost(self.loss_function, rows or self.rows_read, len(self.terms))

    @property
    def is_ols(self) -> bool:
        return self.is_quadratic and not self.penalty

    @property
    def rows(self) -> int:
        return self.observations.summary.rows

    @property
    def rows_read(self) -> int:
        """By a step on all rows."""
        return len(self.all_rows[1])

    @property
    def condition_number(self) -> float:
        return float(self.curvatures[0] / self.curvatures[-1])

    def batch_share(self, size: int | None) -> float:
        """How steep the loss of a batch is on average, as a share of the loss of all rows."""
        return size / self.rows if size and not self.loss_function.factor.is_averaged else 1.0

    def _penalty_share(self, batch: Batch) -> float:
        """A batch of a summed loss carries its share of the penalty, or it would head for another answer."""
        return (
            1.0
            if self.loss_function.factor.is_averaged or batch is self.all_rows
            else len(batch[1]) / self.rows
        )
